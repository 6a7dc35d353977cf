//! Questions about a finished graph: what must end before what starts, and by which chain of waits.

use crate::arrange::Arrange;
use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::{ApplyGraph, OpId, Reason, Wait};

impl ApplyGraph {
    /// Whether `earlier` ends before `later` starts in every order.
    pub fn precedes(&self, earlier: OpId, later: OpId) -> bool {
        self.path(earlier, later).is_some()
    }

    /// The operations after `earlier` on a shortest chain to `later`, each with why it waits for the one before.
    pub fn path(&self, earlier: OpId, later: OpId) -> Option<Vec<(OpId, Wait)>> {
        let mut came_from = FxHashMap::default();
        let mut queue = VecDeque::from([earlier]);
        while !came_from.contains_key(&later) {
            let node = queue.pop_front()?;
            for edge in self.graph.edges(NodeIndex::new(node)) {
                let next = edge.target().index();
                if self.ranks[next] <= self.ranks[later] && !came_from.contains_key(&next) {
                    came_from.insert(next, (node, *edge.weight()));
                    queue.push_back(next);
                }
            }
        }
        let mut path: Vec<(OpId, Wait)> = Vec::new();
        let mut node = later;
        while let Some(&(previous, wait)) = came_from.get(&node) {
            match path.last_mut() {
                Some((_, through)) if node >= self.operations.len() => {
                    through.assumed |= wait.assumed;
                    if through.reason == Reason::Joins {
                        through.reason = wait.reason;
                    }
                }
                _ => path.push((node, wait)),
            }
            node = previous;
        }
        path.reverse();
        Some(path)
    }

    /// For each of these distinct operations, the positions of those among them that start after it has ended.
    pub fn followers_among(&self, operations: &[OpId]) -> Vec<FixedBitSet> {
        self.followers_through(operations, |_| true)
    }

    /// The same, counting only chains on which the first or a middle operation is a `barrier`.
    pub fn followers_through(&self, operations: &[OpId], barrier: impl Fn(OpId) -> bool) -> Vec<FixedBitSet> {
        let positions: FxHashMap<_, _> = operations.iter().enumerate().map(|(position, &id)| (id, position)).collect();
        let nothing = FixedBitSet::with_capacity(operations.len());
        let mut below = FxHashMap::<usize, [FixedBitSet; 2]>::default();
        for node in self.between(operations).into_iter().rev() {
            let [mut any, mut barred] = [nothing.clone(), nothing.clone()];
            for next in self.successors(node) {
                any.extend(positions.get(&next).copied());
                if let Some([next_any, next_barred]) = below.get(&next) {
                    any.union_with(next_any);
                    barred.union_with(next_barred);
                }
            }
            if node < self.operations.len() && barrier(node) {
                barred.clone_from(&any);
            }
            if !any.is_clear() {
                below.insert(node, [any, barred]);
            }
        }
        operations.iter().map(|id| below.remove(id).map_or_else(|| nothing.clone(), |[_, barred]| barred)).collect()
    }

    /// Every node that could lie on a chain from one of these to another, in topological order.
    fn between(&self, operations: &[OpId]) -> Vec<usize> {
        let last = operations.iter().map(|&id| self.ranks[id]).max().unwrap_or(0);
        let mut nodes = operations.to_vec();
        let mut seen: rustc_hash::FxHashSet<_> = nodes.iter().copied().collect();
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            nodes.extend(self.successors(node).filter(|&next| self.ranks[next] < last && seen.insert(next)));
            done += 1;
        }
        nodes.arrange_by_key(|&node| self.ranks[node]);
        nodes
    }

    /// The nodes, junctions included, that wait directly for this one.
    pub fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        self.graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index)
    }
}
