//! Events on the whole window, and facts about single events.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, PointerEvent};

pub fn on_window<E: JsCast>(name: &'static str, handle: impl Fn(&E) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    let handle = move |event: &Event| handle(event.unchecked_ref());
    super::keep_while_mounted(EventListener::new_with_options(&gloo::utils::window(), name, options, handle));
}

/// Whether the event comes from within an element that matches `selector`.
pub fn comes_from(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// How far across an element the pointer is, from 0 to 1.
pub fn fraction_across(event: &MouseEvent, element: &Element) -> f64 {
    let bounds = element.get_bounding_client_rect();
    ((f64::from(event.client_x()) - bounds.left()) / bounds.width().max(1.0)).clamp(0.0, 1.0)
}

/// For `pointerdown` and `pointermove`: how far across the listening element a drag that began on it is.
pub fn drag_fraction(event: &PointerEvent) -> Option<f64> {
    let element: Element = event.current_target()?.unchecked_into();
    if event.type_() == "pointerdown" && event.button() == 0 {
        element.set_pointer_capture(event.pointer_id()).ok()?;
    }
    element.has_pointer_capture(event.pointer_id()).then(|| fraction_across(event, &element))
}
