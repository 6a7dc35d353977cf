//! The panel above the timeline, with a tab per view.

use leptos::prelude::*;

use crate::changes::Changes;
use crate::graph::DependencyGraph;
use crate::map::TrafficMap;
use crate::review::Review;
use crate::widgets::aria;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Traffic,
    Graph,
    Changes,
}

impl Tab {
    /// In the order of their number keys.
    pub const ALL: &[Self] = &[Self::Traffic, Self::Graph, Self::Changes];

    /// Links hold this, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Traffic => "traffic",
            Self::Graph => "graph",
            Self::Changes => "changes",
        }
    }

    pub fn named(name: &str) -> Self {
        Self::ALL.iter().copied().find(|tab| tab.name() == name).unwrap_or_default()
    }

    fn title(self) -> &'static str {
        match self {
            Self::Traffic => "Traffic",
            Self::Graph => "Dependency graph",
            Self::Changes => "Changes",
        }
    }

    fn view(self, review: Review) -> AnyView {
        match self {
            Self::Traffic => view! { <TrafficMap review /> }.into_any(),
            Self::Graph => view! { <DependencyGraph review /> }.into_any(),
            Self::Changes => view! { <Changes review /> }.into_any(),
        }
    }
}

#[component]
pub fn Views(review: Review) -> impl IntoView {
    let current = review.app.tab;
    let button = move |&tab: &Tab| {
        view! {
            <button role="tab" aria-selected=move || aria(current.get() == tab) on:click=move |_| current.set(tab)>
                {tab.title()}
            </button>
        }
    };
    view! {
        <section class="views panel" class:tall=move || current.get() != Tab::Traffic aria-label="Views">
            <div class="tabs" role="tablist">{Tab::ALL.iter().map(button).collect::<Vec<_>>()}</div>
            <div class="view" role="tabpanel" aria-label=move || current.get().title()>
                {move || current.get().view(review)}
            </div>
        </section>
    }
}
