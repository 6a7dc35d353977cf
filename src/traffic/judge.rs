//! Turns an entry point's routes into a search problem, and the answers into a judgement.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::entries::Entry;
use super::script::{Cue, Script, position};
use super::search::{self, Answer, Problem};
use crate::analysis::{Gap, NodeKind};
use crate::order::ApplyGraph;
use crate::plan::{Action, Plan};
use crate::providers::{FactId, Generation, Moment, Topology};
use crate::schedule::{Event, Gate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Service {
    /// Not served before the apply.
    Idle {
        served_after: bool,
    },
    Unbroken,
    /// Some order has a moment with no live route.
    Racy,
    /// Every order has.
    Broken,
    /// It goes down, and the step that would bring it back fails or never runs.
    Stuck,
    /// The plan leaves it unserved.
    Removed {
        on_purpose: bool,
    },
    Unknown(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubt {
    UnresolvedLink,
    TooLarge,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub service: Service,
    /// It is never without a route, but can be left with only backends that nothing has checked.
    pub unready: bool,
    /// Steers a run into the gap, or into the unready moment.
    pub witness: Option<Rc<Gate>>,
    /// The answer differs with a stored flag that the input hides.
    pub hinges_on_flag: bool,
}

impl Service {
    pub fn gap(self) -> Gap {
        match self {
            Self::Broken | Self::Stuck => Gap::Certain,
            Self::Racy => Gap::Possible,
            Self::Unknown(_) => Gap::Unknown,
            Self::Idle { .. } | Self::Unbroken | Self::Removed { .. } => Gap::None,
        }
    }

    pub fn served_before(self) -> bool {
        !matches!(self, Self::Idle { .. })
    }

    pub fn served_after(self) -> bool {
        !matches!(self, Self::Idle { served_after: false } | Self::Stuck | Self::Removed { .. })
    }
}

impl From<Service> for Judgement {
    fn from(service: Service) -> Self {
        Self { service, unready: false, witness: None, hinges_on_flag: false }
    }
}

/// Routes without the facts that never change.
type Routes = Vec<Vec<FactId>>;

pub struct Judge<'a> {
    plan: &'a Plan,
    topology: &'a Topology,
    graph: &'a ApplyGraph,
    planned: Script,
    actual: &'a Script,
    /// The rules of a listener often share everything that changes.
    known: FxHashMap<Routes, Judgement>,
}

impl<'a> Judge<'a> {
    pub fn new(plan: &'a Plan, topology: &'a Topology, graph: &'a ApplyGraph, actual: &'a Script) -> Self {
        Self { plan, topology, graph, planned: Script::planned(topology, graph), actual, known: FxHashMap::default() }
    }

    pub fn judge(&mut self, entry: &Entry) -> Judgement {
        let hopeful = self.judge_routes(entry, true);
        let has_guesses = entry.routes.iter().any(|route| route.guessed);
        let sure = if has_guesses { self.judge_routes(entry, false) } else { hopeful.clone() };
        match (hopeful.service, sure.service) {
            (_, Service::Unbroken) => Judgement { unready: hopeful.unready, ..sure },
            _ if entry.incomplete => Service::Unknown(Doubt::TooLarge).into(),
            // More routes can only help, so what is bad with every guess right is bad.
            (Service::Unbroken, Service::Idle { .. }) => hopeful,
            (Service::Unbroken, _) | (_, Service::Idle { .. }) if hopeful.service.served_before() => {
                Service::Unknown(Doubt::UnresolvedLink).into()
            }
            (Service::Removed { .. }, _) => Service::Removed { on_purpose: self.is_deleted_on_purpose(entry) }.into(),
            _ => hopeful,
        }
    }

    fn judge_routes(&mut self, entry: &Entry, with_guesses: bool) -> Judgement {
        let changes = |fact: &FactId| !self.planned.cues(*fact).is_empty();
        let routes = entry.routes.iter().filter(|route| with_guesses || !route.guessed);
        let routes = routes.filter(|route| route.facts.iter().all(|fact| changes(fact) || self.initially(*fact)));
        let mut routes: Routes = routes.map(|route| route.facts.iter().copied().filter(changes).collect()).collect();
        routes.sort_unstable();
        routes.dedup();
        if routes.first().is_some_and(Vec::is_empty) {
            return Service::Unbroken.into();
        }
        if let Some(known) = self.known.get(&routes) {
            return known.clone();
        }
        let judgement = self.decide(&routes);
        self.known.insert(routes, judgement.clone());
        judgement
    }

    fn decide(&self, routes: &Routes) -> Judgement {
        let (problem, events) = self.problem(routes, self.actual, |_| true);
        if !routes.iter().any(|route| route.iter().all(|&fact| self.initially(fact))) {
            return Service::Idle { served_after: problem.can_end_served() }.into();
        }
        if !problem.can_end_served() {
            let was_to_be_served = self.problem(routes, &self.planned, |_| true).0.can_end_served();
            return if was_to_be_served { Service::Stuck } else { Service::Removed { on_purpose: false } }.into();
        }
        match problem.answer() {
            Answer::Always(_) => Service::Broken.into(),
            Answer::Sometimes(done) => Judgement { witness: Some(gate(&events, &done)), ..Service::Racy.into() },
            Answer::OverBudget => Service::Unknown(Doubt::TooLarge).into(),
            Answer::Never => self.decide_readiness(routes),
        }
    }

    /// Asks the same question again, as if unchecked backends never came up.
    fn decide_readiness(&self, routes: &Routes) -> Judgement {
        if !routes.iter().flatten().flat_map(|&fact| self.actual.cues(fact)).any(|cue| cue.unchecked) {
            return Service::Unbroken.into();
        }
        let (problem, events) = self.problem(routes, self.actual, |cue| !cue.unchecked);
        match problem.answer() {
            Answer::Always(_) => Judgement { unready: true, ..Service::Unbroken.into() },
            Answer::Sometimes(done) => {
                Judgement { unready: true, witness: Some(gate(&events, &done)), ..Service::Unbroken.into() }
            }
            Answer::OverBudget => Service::Unknown(Doubt::TooLarge).into(),
            Answer::Never => Service::Unbroken.into(),
        }
    }

    fn problem(&self, routes: &Routes, script: &Script, counts: fn(&Cue) -> bool) -> (Problem, Vec<Event>) {
        let mut facts: Vec<_> = routes.iter().flatten().copied().collect();
        facts.sort_unstable();
        facts.dedup();
        let cues = |fact: FactId| script.cues(fact).iter().filter(|cue| counts(cue));
        let mut events: Vec<_> = facts.iter().flat_map(|&fact| cues(fact)).map(|cue| cue.event).collect();
        events.sort_unstable_by_key(|&event| position(self.graph, event));
        events.dedup();
        let numbers: FxHashMap<_, _> = events.iter().enumerate().map(|(number, &event)| (event, number)).collect();
        let numbered = |&fact: &FactId| {
            // One event can both remove and add a link; it then adds it.
            let mut writes: Vec<_> = cues(fact).map(|cue| (numbers[&cue.event], cue.value)).collect();
            writes.dedup_by(|later, earlier| {
                later.0 == earlier.0 && {
                    earlier.1 |= later.1;
                    true
                }
            });
            search::Fact { initially: self.initially(fact), writes }
        };
        let routes =
            routes.iter().map(|route| route.iter().map(|fact| facts.partition_point(|other| other < fact)).collect());
        (Problem::new(self.order_of(&events), facts.iter().map(numbered).collect(), routes.collect()), events)
    }

    /// For each of these sorted events, those that must come after it.
    fn order_of(&self, events: &[Event]) -> Vec<FixedBitSet> {
        let mut operations: Vec<_> = events.iter().map(|&(operation, _)| operation).collect();
        operations.dedup();
        let mut ranges = Vec::new();
        for chunk in events.chunk_by(|one, other| one.0 == other.0) {
            let start = ranges.last().map_or(0, |last: &std::ops::Range<usize>| last.end);
            ranges.push(start..start + chunk.len());
        }
        let mut after = Vec::new();
        for (own, followers) in ranges.iter().zip(self.graph.followers_among(&operations)) {
            let mut later = FixedBitSet::with_capacity(events.len());
            later.extend(followers.ones().flat_map(|follower| ranges[follower].clone()));
            for event in own.clone() {
                after.push(later.clone());
                after[event].insert_range(event + 1..own.end);
            }
        }
        after
    }

    fn initially(&self, fact: FactId) -> bool {
        self.topology.facts[fact].initially
    }

    /// The name, port or rule itself is taken out of the configuration, and not just what is behind it.
    fn is_deleted_on_purpose(&self, entry: &Entry) -> bool {
        let topology = self.topology;
        let remains = |fact: FactId| self.planned.cues(fact).last().map_or(self.initially(fact), |cue| cue.value);
        let is_deleted = |id: usize| {
            let object = &topology.objects[id];
            let is_renamed = object.kind == NodeKind::Name && object.generation == Generation::Old;
            is_renamed || object.change.is_some_and(|id| self.plan.change(id).action == Action::Delete)
        };
        let mut deleted = false;
        for (root, front) in &entry.fronts {
            let links = || front.iter().map(|&link| &topology.links[link]);
            if topology.objects[*root].exists_after()
                && links().all(|link| remains(link.present) && topology.objects[link.to].exists_after())
            {
                return false;
            }
            let is_dropped = |link: &crate::providers::Link| {
                link.selector.is_some() && topology.objects[link.from].exists_after() && !remains(link.present)
            };
            deleted |= is_deleted(*root) || links().any(|link| is_deleted(link.to) || is_dropped(link));
        }
        deleted
    }
}

fn gate(events: &[Event], done: &FixedBitSet) -> Rc<Gate> {
    let first: Vec<_> = done.ones().map(|event| events[event]).collect();
    let has_started = |event: usize| event > 0 && events[event - 1].0 == events[event].0 && done.contains(event - 1);
    // A step that has no part in the gap is started late, which looks more natural than ending late.
    let held = |event: usize| (events[event].0, if has_started(event) { Moment::End } else { Moment::Start });
    let mut later: Vec<_> = done.zeroes().map(held).collect();
    later.dedup();
    Rc::new(Gate { first, later })
}
