//! Reduces a graph to its pairs of "A ends before B starts".

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, Walker};
use plangap::input::{self, Document};
use plangap::order::{ApplyGraph, Operation, Verb};
use plangap::plan::Plan;

pub type Pairs = BTreeSet<(String, String)>;

pub fn read(bytes: Vec<u8>) -> Plan {
    match input::read(bytes).unwrap().pop() {
        Some(Document::Plan(plan)) => plan,
        other => panic!("not a plan: {other:?}"),
    }
}

/// The name that Terraform's graph gives an operation. It has no node worth comparing for a forget.
fn name(plan: &Plan, operation: &Operation) -> Option<String> {
    let change = plan.change(operation.step.change);
    match (operation.verb, &change.deposed) {
        (Verb::Forget, _) => None,
        (Verb::Destroy, Some(key)) => Some(format!("{} (destroy deposed {key})", change.address)),
        (Verb::Destroy, None) => Some(format!("{} (destroy)", change.address)),
        _ => Some(change.address.to_string()),
    }
}

pub fn ours(plan: &Plan, order: &ApplyGraph) -> Pairs {
    let names: Vec<_> = order.operations().iter().map(|operation| name(plan, operation)).collect();
    let mut pairs = Pairs::new();
    for (at, earlier) in names.iter().enumerate() {
        for later in Dfs::new(order.graph(), NodeIndex::new(at)).iter(order.graph()).skip(1) {
            if let (Some(earlier), Some(Some(later))) = (earlier, names.get(later.index())) {
                pairs.insert((earlier.clone(), later.clone()));
            }
        }
    }
    pairs
}

pub fn recorded(dot: &str, plan: &Plan, order: &ApplyGraph) -> Pairs {
    let names: BTreeSet<_> = order.operations().iter().filter_map(|operation| name(plan, operation)).collect();
    let operation = |node: &str| {
        // The key of a replacement's deposed object is invented for the graph.
        let replaced = node.split_once(" (destroy deposed").map(|(address, _)| format!("{address} (destroy)"));
        names.get(node).or_else(|| names.get(&replaced?)).cloned()
    };
    let unquote = |text: &str| serde_json::from_str::<String>(text.trim()).unwrap().replace("[root] ", "");
    let mut waits_for = BTreeMap::<String, Vec<String>>::new();
    for (later, earlier) in dot.lines().filter_map(|line| line.split_once(" -> ")) {
        waits_for.entry(unquote(later)).or_default().push(unquote(earlier));
    }
    let mut pairs = Pairs::new();
    for (node, later) in waits_for.keys().filter_map(|node| Some((node, operation(node)?))) {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![node]);
        while let Some(next) = pending.pop() {
            pending.extend(waits_for.get(next).into_iter().flatten().filter(|other| seen.insert(*other)));
        }
        pairs.extend(seen.into_iter().filter_map(|earlier| Some((operation(earlier)?, later.clone()))));
    }
    pairs
}

/// Says how two orders differ, if they do.
pub fn difference(ours: &Pairs, recorded: &Pairs) -> Option<String> {
    let some = |pairs: &Pairs, other| pairs.difference(other).take(4).cloned().collect::<Vec<_>>();
    (ours != recorded).then(|| format!("missing {:?}, invented {:?}", some(recorded, ours), some(ours, recorded)))
}
