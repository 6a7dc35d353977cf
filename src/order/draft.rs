//! The graph while it is being built, and the last step that prunes and checks it.

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::Catalog;
use super::flags::Flag;
use super::symbols::reach;
use super::{ApplyGraph, Error, Node, OpId, Operation, Reason, Verb, Wait};
use crate::plan::{Action, ChangeId, Plan, Step};

#[derive(Clone, Default)]
pub struct Draft {
    pub graph: DiGraph<Node, Wait>,
    pub operations: Vec<Operation>,
    by_step: FxHashMap<Step, OpId>,
}

impl Draft {
    /// One node for each operation, and no edges.
    pub fn with_operations(catalog: &Catalog, flags: &[Flag]) -> Self {
        Self::with_flags(catalog.plan, |id| (flags[id.0].set, flags[id.0].hidden))
    }

    /// The same, given for each change whether it is `create_before_destroy` and whether the input hides that.
    pub fn with_flags(plan: &Plan, flag: impl Fn(ChangeId) -> (bool, bool)) -> Self {
        let mut draft = Self::default();
        for (id, change) in plan.changes() {
            let verbs: &[Verb] = match change.action {
                Action::NoOp => &[],
                Action::Create => &[Verb::Create],
                Action::Read => &[Verb::Read],
                Action::Update => &[Verb::Update],
                Action::Delete => &[Verb::Destroy],
                Action::DeleteThenCreate => &[Verb::Destroy, Verb::Create],
                Action::CreateThenDelete => &[Verb::Create, Verb::Destroy],
                Action::Forget => &[Verb::Forget],
                Action::CreateAndForget => &[Verb::Create, Verb::Forget],
                Action::Unknown(_) => &[Verb::Unknown],
            };
            for &verb in verbs {
                let operation = Operation {
                    step: if matches!(verb, Verb::Destroy | Verb::Forget) { id.destroy() } else { id.apply() },
                    verb,
                    create_before_destroy: verb == Verb::Destroy && flag(id).0,
                    flag_hidden: verb == Verb::Destroy && flag(id).1,
                };
                draft.by_step.insert(operation.step, draft.operations.len());
                draft.operations.push(operation);
                draft.graph.add_node(Node::Operation(operation));
            }
        }
        draft
    }

    pub fn node(&self, step: Step) -> Option<NodeIndex> {
        self.by_step.get(&step).map(|&id| NodeIndex::new(id))
    }

    pub fn junction(&mut self, name: &str) -> NodeIndex {
        self.graph.add_node(Node::Junction(name.to_owned()))
    }

    pub fn connect(&mut self, earlier: NodeIndex, later: NodeIndex, wait: Wait) {
        self.graph.add_edge(earlier, later, wait);
    }

    pub fn join(&mut self, earlier: NodeIndex, later: NodeIndex) {
        self.connect(earlier, later, Wait::proven(Reason::Joins));
    }

    /// A node that ends when all of `nodes` have ended.
    pub fn after_all(&mut self, nodes: &[NodeIndex], name: &str) -> Option<NodeIndex> {
        if nodes.len() < 2 {
            return nodes.first().copied();
        }
        let junction = self.junction(name);
        nodes.iter().for_each(|&node| self.join(node, junction));
        Some(junction)
    }

    /// A node that holds back all of `nodes`.
    pub fn before_all(&mut self, nodes: &[NodeIndex], name: &str) -> Option<NodeIndex> {
        if nodes.len() < 2 {
            return nodes.first().copied();
        }
        let junction = self.junction(name);
        nodes.iter().for_each(|&node| self.join(junction, node));
        Some(junction)
    }

    pub fn finish(self, plan: &Plan, assumptions: Vec<String>) -> Result<ApplyGraph, Error> {
        let graph = without_idle_junctions(self.graph, self.operations.len());
        let order = toposort(&graph, None).map_err(|_| Error::Cycle(cycle(&graph, plan)))?;
        let mut ranks = vec![0; order.len()];
        for (rank, node) in order.into_iter().enumerate() {
            ranks[node.index()] = rank;
        }
        Ok(ApplyGraph { graph, operations: self.operations, by_step: self.by_step, ranks, assumptions })
    }
}

/// Keeps the junctions that lie between two operations, and the first of parallel edges.
fn without_idle_junctions(graph: DiGraph<Node, Wait>, operations: usize) -> DiGraph<Node, Wait> {
    let reached = |direction| {
        let next = |node| graph.neighbors_directed(NodeIndex::new(node), direction).map(NodeIndex::index);
        reach(graph.node_count(), 0..operations, next)
    };
    let needed = &reached(Outgoing) & &reached(Incoming);
    let (nodes, edges) = graph.into_nodes_edges();
    let mut pruned = DiGraph::new();
    let moved: Vec<_> =
        nodes.into_iter().enumerate().map(|(at, node)| needed[at].then(|| pruned.add_node(node.weight))).collect();
    let mut seen = FxHashSet::default();
    for edge in edges {
        if let (Some(earlier), Some(later)) = (moved[edge.source().index()], moved[edge.target().index()])
            && seen.insert((earlier, later))
        {
            pruned.add_edge(earlier, later, edge.weight);
        }
    }
    pruned
}

/// The names along one cycle: its operations, or its junctions if it has no operation.
fn cycle(graph: &DiGraph<Node, Wait>, plan: &Plan) -> Vec<String> {
    let is_cyclic = |nodes: &Vec<NodeIndex>| nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]);
    let component: FxHashSet<_> = kosaraju_scc(graph).into_iter().find(is_cyclic).into_iter().flatten().collect();
    let (mut path, mut places) = (Vec::new(), FxHashMap::default());
    let mut next = component.iter().min().copied();
    while let Some(node) = next {
        if let Some(&start) = places.get(&node) {
            path.drain(..start);
            break;
        }
        places.insert(node, path.len());
        path.push(&graph[node]);
        next = graph.neighbors(node).filter(|other| component.contains(other)).min();
    }
    if path.iter().any(|node| matches!(node, Node::Operation(_))) {
        path.retain(|node| matches!(node, Node::Operation(_)));
    }
    let name = |node: &Node| match node {
        Node::Junction(name) => name.clone(),
        Node::Operation(Operation { step, verb: Verb::Destroy, .. }) => {
            let change = plan.change(step.change);
            format!("{} (destroy{})", change.address, if change.deposed.is_some() { " deposed" } else { "" })
        }
        Node::Operation(operation) => plan.change(operation.step.change).address.to_string(),
    };
    path.into_iter().map(name).collect()
}
