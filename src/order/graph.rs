//! The finished apply graph. An edge from a to b says that a ends before b starts.

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Wait;
use crate::plan::Step;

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
}

#[derive(Clone, Debug)]
pub enum Node {
    Operation(Operation),
    /// Takes no time and only joins edges. Holds what it stands for, such as `var.pool_arn`.
    Junction(String),
}

/// Always acyclic.
#[derive(Clone, Debug)]
pub struct ApplyGraph {
    pub(super) graph: DiGraph<Node, Wait>,
    pub(super) operations: Vec<Operation>,
    pub(super) by_step: FxHashMap<Step, OpId>,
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
        self.by_step.get(&step).copied()
    }

    /// Grows along every edge.
    pub fn rank(&self, node: NodeIndex) -> usize {
        self.ranks[node.index()]
    }

    /// Sentences on what had to be assumed because the input hides it.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}
