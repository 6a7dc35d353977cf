//! What the rules about refused steps share.

use super::Context;
use super::cutover::Cutover;
use super::prose;
use crate::order::OpId;
use crate::outcome::{Cause, Outcome, Refusal};
use crate::providers::Need;
use crate::traffic::Service;

/// Why a step is refused, for its bar in the timeline.
pub fn refusal_sentence(context: &Context, refusal: &Refusal) -> String {
    let topology = context.topology;
    match refusal.cause {
        Cause::InUse { hold } => match topology.holds[hold].holder {
            Some(holder) => format!("{} still uses it.", context.name(holder)),
            None => "A balancer in another state still uses it.".into(),
        },
        Cause::Taken { group, rival, .. } => {
            let rival = &topology.claims[group][rival];
            format!("{} still has its {}.", context.name(rival.change), rival.unique.what)
        }
        Cause::Unmet { prerequisite } => match topology.prerequisites[prerequisite].need {
            Need::HealthChecks => "It waits for health checks that do not run.".into(),
            Need::PoolInUse => "No listener or rule uses its target group yet.".into(),
            Need::Grant => "The balancer has no permission to call its target yet.".into(),
        },
        Cause::TooManyInFlight => "Too many attachments of its group are in flight.".into(),
        Cause::Chosen => "It is assumed to fail.".into(),
    }
}

/// The step that would bring an entry point back, and the failure that keeps it from that.
pub fn blocked_return(context: &Context, cutover: &Cutover) -> Option<(OpId, OpId)> {
    let blocked = cutover.switches.iter().filter(|switch| switch.up).filter_map(|switch| {
        match context.outcomes.of(switch.operation) {
            Outcome::Succeeds => None,
            Outcome::Fails => Some((switch.operation, switch.operation)),
            Outcome::NeverRuns(skipped) if skipped == switch.operation => None,
            Outcome::NeverRuns(failure) => Some((switch.operation, failure)),
        }
    });
    blocked.max_by_key(|&(operation, _)| context.graph.rank(petgraph::graph::NodeIndex::new(operation)))
}

/// The entry points that each failure leaves down.
pub struct Aftermath(Vec<(OpId, usize)>);

impl Aftermath {
    pub fn new(context: &Context) -> Self {
        let stuck = (0..context.entries.len()).filter(|&entry| context.judgements[entry].service == Service::Stuck);
        let failure = |entry| Some((blocked_return(context, &Cutover::of(context, entry))?.1, entry));
        Self(stuck.filter(|_| context.outcomes.apply_fails()).filter_map(failure).collect())
    }

    /// Whether the failed apply leaves traffic down.
    pub fn sentence(&self, context: &Context, refusal: &Refusal) -> String {
        let down: Vec<_> =
            self.0.iter().filter(|(failure, _)| *failure == refusal.operation).map(|&(_, entry)| entry).collect();
        let is_hidden = context.judgements.iter().any(|judgement| judgement.hinges_on_flag);
        match &down[..] {
            _ if !refusal.sure || context.outcomes.lets_on(refusal.operation) => String::new(),
            [] if is_hidden || !context.plan.blind_spots.is_empty() => "The apply stops there.".into(),
            [] if context.entries.is_empty() => "The apply stops there.".into(),
            [] => "The apply stops there, which by itself leaves no entry point down.".into(),
            down => prose::paragraph(&[
                "The apply stops there, and leaves",
                &context.labels(down),
                "down until someone acts.",
            ]),
        }
    }
}
