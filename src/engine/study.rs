//! What holds for a plan in any order, and the trial of one apply graph against it.

use super::Error;
use super::timelines::Timelines;
use crate::analysis::{Options, StepName};
use crate::arrange::Arrange;
use crate::logs::Evidence;
use crate::order::{ApplyGraph, OpId, Operation, Orderer, Settings};
use crate::outcome::{self, Cause, Outcomes};
use crate::plan::{Half, Plan};
use crate::providers::{self, Need, Topology, durations};
use crate::rules::Context;
use crate::schedule::{DurationSource, Estimate};
use crate::traffic::{self, Entry, Judge, Judgement, Script, Service};

pub struct Study<'a> {
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub evidence: &'a Evidence,
    orderer: Orderer<'a>,
    pub topology: Topology,
    pub entries: Vec<Entry>,
}

pub struct Trial {
    pub graph: ApplyGraph,
    pub estimates: Vec<Estimate>,
    pub outcomes: Outcomes,
    pub script: Script,
    /// Per entry point.
    pub judgements: Vec<Judgement>,
}

impl<'a> Study<'a> {
    pub fn new(plan: &'a Plan, options: &'a Options, evidence: &'a Evidence) -> Self {
        let topology = providers::survey(plan);
        let entries = if plan.hides_routes { Vec::new() } else { traffic::find_entries(plan, &topology) };
        Self { plan, options, evidence, orderer: Orderer::new(plan), entries, topology }
    }

    pub fn parallelism(&self) -> usize {
        if self.plan.tool.updates_stacks() { self.plan.changes.len().max(1) } else { self.options.parallelism }
    }

    pub fn trial(&self, settings: &Settings) -> Result<Trial, Error> {
        let Self { plan, topology, options, .. } = self;
        let graph = self.orderer.build(settings)?;
        let estimate = |operation: &Operation| {
            let change = plan.change(operation.step.change);
            let default = durations::estimate(change, operation.verb, &options.durations);
            self.evidence.durations.refine(default, &change.address, operation.verb)
        };
        let mut estimates: Vec<_> = graph.operations().iter().map(estimate).collect();
        let chosen_failure = options.fail_step.as_ref().map(|name| self.find_step(&graph, name)).transpose()?;
        let parallelism = self.parallelism();
        let outcomes = Outcomes::decide(&outcome::Inputs {
            plan,
            topology,
            graph: &graph,
            estimates: &estimates,
            parallelism,
            chosen_failure,
        });
        for refusal in outcomes.refusals.iter().filter(|refusal| refusal.sure) {
            let seconds = self.patience(&graph.operations()[refusal.operation], refusal.cause);
            let timeout = seconds.map(|seconds| Estimate {
                length: seconds.max(1).saturating_mul(1000),
                source: DurationSource::Timeout,
            });
            estimates[refusal.operation] = timeout.unwrap_or(estimates[refusal.operation]);
        }
        let script = Script::actual(topology, &graph, &outcomes);
        let mut judge = Judge::new(plan, topology, &graph, &script);
        let judgements = self.entries.iter().map(|entry| judge.judge(entry)).collect();
        Ok(Trial { graph, estimates, outcomes, script, judgements })
    }

    /// The seconds for which a provider keeps trying a step that cannot succeed.
    fn patience(&self, operation: &Operation, cause: Cause) -> Option<u64> {
        let change = self.plan.change(operation.step.change);
        let spec = providers::spec(&change.address.type_name)?;
        match cause {
            Cause::InUse { .. } => spec.in_use_retry,
            Cause::Unmet { prerequisite } if self.topology.prerequisites[prerequisite].need == Need::HealthChecks => {
                spec.health_timeout.map(|timeout| timeout(&change.after))
            }
            Cause::Taken { .. } => Some(0),
            Cause::Unmet { .. } | Cause::TooManyInFlight | Cause::Chosen => None,
        }
    }

    fn find_step(&self, graph: &ApplyGraph, name: &StepName) -> Result<OpId, Error> {
        let is_named = |(_, operation): &(OpId, &Operation)| {
            let change = self.plan.change(operation.step.change);
            change.address.text == name.address
                && name.verb.is_none_or(|verb| verb == operation.verb)
                && (name.deposed.is_none() || name.deposed == change.deposed)
        };
        let named = graph.operations().iter().enumerate().filter(is_named);
        let best = named.min_by_key(|(_, operation)| {
            (operation.step.half == Half::Destroy, self.plan.change(operation.step.change).deposed.is_some())
        });
        best.map(|(id, _)| id).ok_or_else(|| Error::NoSuchStep(name.address.clone()))
    }

    pub fn put_affected_first(&mut self, trial: &mut Trial) {
        let mut pairs: Vec<_> = self.entries.drain(..).zip(trial.judgements.drain(..)).collect();
        pairs.arrange_by_key(|(_, judgement)| match judgement.service {
            Service::Stuck => 0,
            Service::Broken => 1,
            Service::Racy => 2,
            Service::Removed { .. } => 3,
            Service::Unknown(_) => 4,
            Service::Unbroken if judgement.unready => 5,
            Service::Unbroken => 6,
            Service::Idle { served_after } => 8 - u8::from(served_after),
        });
        (self.entries, trial.judgements) = pairs.into_iter().unzip();
    }

    pub fn context<'b>(&'b self, trial: &'b Trial, timelines: &'b Timelines) -> Context<'b> {
        Context {
            plan: self.plan,
            topology: &self.topology,
            graph: &trial.graph,
            outcomes: &trial.outcomes,
            entries: &self.entries,
            judgements: &trial.judgements,
            timelines: &timelines.all,
            shown_in: &timelines.shown_in,
            indexes: Default::default(),
        }
    }

    pub fn assumptions(&self, trial: &Trial) -> Vec<String> {
        const LISTED: usize = 12;
        let mut seen = rustc_hash::FxHashSet::default();
        let mut of_links = self.topology.assumptions.iter().filter(|sentence| seen.insert(*sentence));
        let mut all: Vec<_> = self
            .plan
            .assumptions
            .iter()
            .chain(trial.graph.assumptions())
            .chain(of_links.by_ref().take(LISTED))
            .cloned()
            .collect();
        match of_links.count() {
            0 => {}
            more => all.push(format!("Like assumptions were made about {more} more links.")),
        }
        all
    }
}
