//! A callback on every animation frame.

use gloo::render::{AnimationFrame, request_animation_frame};
use leptos::prelude::*;

/// A tab in the background gets no frames; it goes on from where it was.
const LONGEST_FRAME: f64 = 250.0;

/// Calls `step` with the milliseconds since the last frame, for as long as `running` holds.
pub fn each_frame(running: Signal<bool>, step: impl Fn(f64) + Copy + 'static) {
    let pending = StoredValue::new_local(None);
    Effect::new(move || if running.get() { schedule(pending, None, step) } else { pending.set_value(None) });
}

fn schedule(
    pending: StoredValue<Option<AnimationFrame>, LocalStorage>,
    last: Option<f64>,
    step: impl Fn(f64) + Copy + 'static,
) {
    pending.set_value(Some(request_animation_frame(move |now| {
        schedule(pending, Some(now), step);
        step(last.map_or(0.0, |last| (now - last).min(LONGEST_FRAME)));
    })));
}
