//! The apply graph as plain data.

use rustc_hash::FxHashMap;

use crate::analysis::{Edge, Fate, OperationView};
use crate::order::{ApplyGraph, Node, OpId, Operation, Verb};
use crate::outcome::Outcome;
use crate::plan::Half;
use crate::rules::{Context, refusal_sentence};
use crate::schedule::Estimate;

pub fn views(context: &Context, estimates: &[Estimate]) -> Vec<OperationView> {
    let refusals: FxHashMap<_, _> =
        context.outcomes.refusals.iter().rev().map(|refusal| (refusal.operation, refusal)).collect();
    let view = |(id, operation): (OpId, &Operation)| {
        let change = context.change(id);
        let reason = refusals.get(&id).map(|refusal| refusal_sentence(context, refusal));
        OperationView {
            address: change.address.text.clone(),
            module: change.address.module_text().to_owned(),
            type_name: change.address.type_name.clone(),
            verb: operation.verb,
            change: operation.step.change.0,
            deposed: change.deposed.clone(),
            partner: partner(context.graph, operation),
            deposes: deposes(context.graph, operation),
            duration: estimates[id],
            fate: match context.outcomes.of(id) {
                Outcome::Succeeds => reason.map_or(Fate::Succeeds, Fate::MayFail),
                Outcome::Fails => Fate::Fails(reason.unwrap_or_default()),
                Outcome::NeverRuns(failure) => Fate::NeverRuns(failure),
            },
            source: context.plan.resource(&change.address).and_then(|resource| resource.source.clone()),
        }
    };
    context.graph.operations().iter().enumerate().map(view).collect()
}

fn partner(graph: &ApplyGraph, operation: &Operation) -> Option<OpId> {
    let id = operation.step.change;
    graph.find(if operation.step.half == Half::Apply { id.destroy() } else { id.apply() })
}

fn deposes(graph: &ApplyGraph, operation: &Operation) -> bool {
    operation.verb == Verb::Destroy && operation.create_before_destroy && partner(graph, operation).is_some()
}

/// The destroys of deposed objects that do not succeed.
pub fn left_behind(context: &Context) -> Vec<OpId> {
    let Context { graph, outcomes, .. } = context;
    if context.plan.tool.updates_stacks() {
        // A rollback takes back all that was made, so only a delete that fails leaves something.
        let is_orphaned = |&id: &OpId| outcomes.of(id) == Outcome::Fails && outcomes.lets_on(id);
        return (0..graph.operations().len()).filter(is_orphaned).collect();
    }
    let is_deposed = |id: OpId| {
        let operation = &graph.operations()[id];
        let is_succeeded = partner(graph, operation).is_some_and(|create| outcomes.succeeds(create));
        context.change(id).deposed.is_some() || deposes(graph, operation) && is_succeeded
    };
    (0..graph.operations().len()).filter(|&id| !outcomes.succeeds(id) && is_deposed(id)).collect()
}

pub fn junctions(graph: &ApplyGraph) -> Vec<String> {
    let label = |node: &Node| match node {
        Node::Junction(label) => Some(label.clone()),
        Node::Operation(_) => None,
    };
    graph.graph().node_weights().filter_map(label).collect()
}

pub fn edges(graph: &ApplyGraph) -> Vec<Edge> {
    let edges = graph.graph().raw_edges().iter();
    edges.map(|edge| Edge { from: edge.source().index(), to: edge.target().index(), wait: edge.weight }).collect()
}
