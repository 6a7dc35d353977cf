//! A scrolling list that draws only the rows in view.

use std::ops::RangeInclusive;

use leptos::html::Div;
use leptos::prelude::*;

use crate::browser::size::size_of;

/// Rows drawn beyond each edge, so that quick scrolling shows no blank.
const SPARE_ROWS: usize = 4;
/// Taken as the list's height until it has been measured.
const FIRST_HEIGHT: f64 = 400.0;

#[component]
pub fn VirtualList(
    class: &'static str,
    label: &'static str,
    row_height: f64,
    count: Signal<usize>,
    /// Rows to scroll into view whenever they or the list's height change.
    reveal: Signal<Option<RangeInclusive<usize>>>,
    /// It is redrawn when a signal that it reads changes, and may then be asked for a row past the end.
    row: Callback<usize, Option<AnyView>>,
) -> impl IntoView {
    let scroller = NodeRef::<Div>::new();
    let size = size_of(scroller);
    let height = Memo::new(move |_| size.get().height);
    let top = RwSignal::new(0.0);
    let visible = Memo::new(move |_| {
        let height = if height.get() > 0.0 { height.get() } else { FIRST_HEIGHT };
        let end = (((top.get() + height) / row_height) as usize + SPARE_ROWS).min(count.get());
        ((top.get() / row_height) as usize).saturating_sub(SPARE_ROWS).min(end)..end
    });
    Effect::new(move || {
        let (Some(rows), Some(scroller), true) = (reveal.get(), scroller.get(), height.get() > 0.0) else { return };
        let (first, last) = (*rows.start() as f64, *rows.end() as f64);
        let (shown, room) = (f64::from(scroller.scroll_top()) / row_height, height.get() / row_height);
        if first < shown || last + 1.0 > shown + room {
            // In the middle if they fit, else from the first.
            let spare = ((room - (last + 1.0 - first)) / 2.0).floor().max(0.0);
            scroller.set_scroll_top(((first - spare) * row_height) as i32);
        }
    });
    view! {
        <div
            class=format!("list {class}")
            node_ref=scroller
            tabindex="0"
            role="group"
            aria-label=label
            style=("--row", format!("{row_height}px"))
            on:scroll=move |event| top.set(event_target::<web_sys::Element>(&event).scroll_top().into())
        >
            <div class="list-extent" style:height=move || format!("{}px", count.get() as f64 * row_height)>
                <For each=move || visible.get() key=|index| *index let:index>
                    <div class="list-row" style:top=format!("{}px", index as f64 * row_height)>
                        {move || row.run(index)}
                    </div>
                </For>
            </div>
        </div>
    }
}
