//! Which CloudFormation template is taken as the old one, and the button that swaps them.

use leptos::prelude::*;

use crate::app::App;

const SWAP: &str = "swap-templates";

#[component]
pub fn TemplateSides(app: App) -> impl IntoView {
    let side = |role: &'static str, file: &Option<String>| match file.clone() {
        Some(file) => view! { <span>{role}<code>{file}</code></span> }.into_any(),
        None => view! { <span class="muted">{role}"not given"</span> }.into_any(),
    };
    move || {
        let [old, new] = app.plans.read().get(app.plan.get())?.templates.clone();
        (old.is_some() || new.is_some()).then(|| {
            view! {
                <section class="strip" aria-label="Templates">
                    {side("Old template: ", &old)}
                    {side("New template: ", &new)}
                    <button id=SWAP on:click=move |_| app.swap_templates()>"Swap old and new"</button>
                </section>
            }
        })
    }
}
