//! The writes to each fact, as events of one apply graph.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashSet;

use crate::arrange::Arrange;
use crate::order::ApplyGraph;
use crate::outcome::{Cause, Outcomes};
use crate::providers::{FactId, Topology, Write};
use crate::schedule::Event;

#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub event: Event,
    pub value: bool,
    pub unchecked: bool,
}

pub struct Script {
    /// Per fact, in an order that the graph allows.
    cues: Vec<Vec<Cue>>,
}

impl Script {
    /// What the plan means to do.
    pub fn planned(topology: &Topology, graph: &ApplyGraph) -> Self {
        let cue = |write: &Write| {
            Some(Cue { event: (graph.find(write.step)?, write.moment), value: write.value, unchecked: write.unchecked })
        };
        let of_fact = |fact: &crate::providers::Fact| {
            let mut cues: Vec<_> = fact.writes.iter().filter_map(cue).collect();
            cues.arrange_by_key(|cue| (position(graph, cue.event), cue.value));
            cues
        };
        Self { cues: topology.facts.iter().map(of_fact).collect() }
    }

    /// What will really happen.
    pub fn actual(topology: &Topology, graph: &ApplyGraph, outcomes: &Outcomes) -> Self {
        Self::of_events(topology, graph, outcomes, |(operation, _)| outcomes.succeeds(operation))
    }

    /// What happens if just these events take effect.
    pub fn of_events(
        topology: &Topology,
        graph: &ApplyGraph,
        outcomes: &Outcomes,
        happens: impl Fn(Event) -> bool,
    ) -> Self {
        let mut script = Self::planned(topology, graph);
        script.cues.iter_mut().for_each(|cues| cues.retain(|cue| happens(cue.event)));
        // A delete that races with its last user is retried, so the object outlives that use.
        let in_use = outcomes.refusals.iter().filter(|refusal| matches!(refusal.cause, Cause::InUse { .. }));
        let retried: FxHashSet<_> = in_use.map(|refusal| refusal.operation).collect();
        for object in topology.objects.iter().filter(|_| !retried.is_empty()) {
            script.cues[object.serving].retain(|cue| !retried.contains(&cue.event.0));
        }
        script
    }

    pub fn cues(&self, fact: FactId) -> &[Cue] {
        &self.cues[fact]
    }
}

/// Sorts events into an order that the graph allows.
pub fn position(graph: &ApplyGraph, (operation, moment): Event) -> impl Ord + use<> {
    (graph.rank(NodeIndex::new(operation)), moment)
}
