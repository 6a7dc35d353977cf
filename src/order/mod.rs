//! From a plan to the graph of what waits for what.

mod graph;
mod reason;

pub use graph::{ApplyGraph, Node, OpId, Operation, Verb};
pub use reason::{Reason, Wait};
