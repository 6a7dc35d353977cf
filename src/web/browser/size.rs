//! The size of an element, as a signal.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

struct Watch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Zero until the element has been laid out.
pub fn size_of(element: NodeRef<Div>) -> ReadSignal<Size> {
    let (size, set_size) = signal(Size::default());
    Effect::new(move || {
        let Some(element) = element.get() else { return };
        let measured = element.clone();
        let callback = Closure::new(move || {
            set_size.set(Size { width: measured.client_width().into(), height: measured.client_height().into() });
        });
        let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) else { return };
        observer.observe(&element);
        super::keep_while_mounted(Watch { observer, _callback: callback });
    });
    size
}
