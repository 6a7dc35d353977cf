//! Applies the tables to a plan, one named step after another.

mod claims;
mod conditions;
mod ends;
mod holds;
mod links;
mod mentions;
mod objects;
mod other_states;
mod prerequisites;
mod references;
mod unknown_ends;
mod weights;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::spec::{Caveat, TypeSpec};
use super::topology::{Fact, FactId, Generation, LinkId, ObjectId, Topology};
use crate::analysis::NodeKind;
use crate::plan::{Change, ChangeId, Mode, Plan, Value};

pub fn survey(plan: &Plan) -> Topology {
    let mut survey = Survey::new(plan);
    survey.add_objects();
    survey.add_links();
    survey.add_contests();
    survey.presume_other_states();
    survey.add_rule_precedence();
    survey.add_record_weights();
    survey.add_grants();
    survey.add_claims();
    survey.add_holds();
    survey.add_pool_prerequisites();
    survey.add_caveats();
    survey.topology
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

impl Side {
    fn of(self, change: &Change) -> &Value {
        match self {
            Self::Before => &change.before,
            Self::After => &change.after,
        }
    }
}

struct Survey<'p> {
    plan: &'p Plan,
    /// The instances whose type has a row.
    known: Vec<(ChangeId, &'p Change, &'static TypeSpec)>,
    topology: Topology,
    references: references::Index<'p>,
    by_value: FxHashMap<(NodeKind, String), Vec<objects::Named>>,
    by_change: FxHashMap<(ChangeId, Generation, NodeKind), ObjectId>,
    by_public_key: FxHashMap<(NodeKind, String), Vec<ObjectId>>,
    /// The objects that this apply creates.
    created: FxHashMap<NodeKind, Vec<ObjectId>>,
    by_ends: FxHashMap<links::LinkKey, LinkId>,
}

impl<'p> Survey<'p> {
    fn new(plan: &'p Plan) -> Self {
        let with_row = |(id, change): (_, &'p Change)| Some((id, change, super::spec(&change.address.type_name)?));
        let known: Vec<_> = plan.changes().filter_map(with_row).collect();
        Self {
            plan,
            topology: Topology::default(),
            references: references::Index::new(plan),
            by_value: FxHashMap::with_capacity_and_hasher(2 * known.len(), FxBuildHasher),
            by_change: FxHashMap::with_capacity_and_hasher(known.len(), FxBuildHasher),
            by_public_key: FxHashMap::default(),
            created: FxHashMap::default(),
            by_ends: FxHashMap::with_capacity_and_hasher(known.len(), FxBuildHasher),
            known,
        }
    }

    fn managed(&self) -> Vec<(ChangeId, &'p Change, &'static TypeSpec)> {
        self.known.iter().copied().filter(|(_, change, _)| change.address.mode == Mode::Managed).collect()
    }

    fn add_fact(&mut self, fact: Fact) -> FactId {
        self.topology.facts.push(fact);
        self.topology.facts.len() - 1
    }

    fn add_caveats(&mut self) {
        for caveat in self.known.iter().filter_map(|(_, change, spec)| spec.caveats?(change)) {
            match caveat {
                Caveat::Assumed(sentence) => self.topology.assumptions.push(sentence),
                Caveat::Unknown(sentence) => self.topology.unknowns.push(sentence),
            }
        }
    }

    fn assume(&mut self, sentence: String) {
        self.topology.assumptions.push(sentence);
    }
}
