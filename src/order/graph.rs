//! The finished apply graph. An edge from a to b says that a ends before b starts.

use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use super::Wait;
use crate::plan::{Plan, Step};

/// Operations are the first nodes of the graph, so this is also a node index.
pub type OpId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    Create,
    Update,
    Read,
    Destroy,
    Forget,
    /// An action that this release does not know.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub step: Step,
    pub verb: Verb,
    /// For a destroy: `create_before_destroy` is in force, set or inherited.
    pub create_before_destroy: bool,
    /// For a destroy: the input hides that flag and nothing else settles it.
    pub flag_hidden: bool,
    /// It is planned, but a targeted apply does not run it. It has no edges.
    pub skipped: bool,
}

#[derive(Clone, Debug)]
pub enum Node {
    Operation(Operation),
    /// Takes no time and only joins edges. Holds what it stands for, such as `var.pool_arn`.
    Junction(String),
}

/// The operation of each half of each change.
#[derive(Clone, Debug)]
pub(super) struct ByStep(Vec<[Option<OpId>; 2]>);

impl ByStep {
    pub fn new(plan: &Plan) -> Self {
        Self(vec![[None; 2]; plan.changes.len()])
    }

    pub fn insert(&mut self, step: Step, operation: OpId) {
        self.0[step.change.0][step.half as usize] = Some(operation);
    }

    pub fn get(&self, step: Step) -> Option<OpId> {
        self.0.get(step.change.0)?[step.half as usize]
    }
}

/// Always acyclic.
#[derive(Clone, Debug)]
pub struct ApplyGraph {
    pub(super) graph: DiGraph<Node, Wait>,
    pub(super) operations: Vec<Operation>,
    pub(super) by_step: ByStep,
    /// Each node's position in one topological order.
    pub(super) ranks: Vec<usize>,
    pub(super) assumptions: Vec<String>,
}

impl ApplyGraph {
    pub fn graph(&self) -> &DiGraph<Node, Wait> {
        &self.graph
    }

    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }

    pub fn find(&self, step: Step) -> Option<OpId> {
        self.by_step.get(step)
    }

    /// Grows along every edge.
    pub fn rank(&self, node: NodeIndex) -> usize {
        self.ranks[node.index()]
    }

    /// Sentences on what had to be assumed because the input hides it, and on what a target leaves out.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}
