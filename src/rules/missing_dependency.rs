use super::failures::Aftermath;
use super::{Context, Rule, fixes, prose};
use crate::analysis::{Finding, Severity};
use crate::outcome::{Cause, Refusal};
use crate::providers::Need;

pub const RULE: Rule = Rule {
    id: "missing-dependency",
    title: "Missing dependency",
    severity: "warning; error if the prerequisite cannot come first",
    finds: "A step can start before a prerequisite that it does not refer to: an ECS service before the listener or rule \
            that uses its target group, or a Lambda target before its permission. It can also start after the \
            prerequisite is removed.",
    remedy: "Name the prerequisite in `depends_on`.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let aftermath = Aftermath::new(context);
    context.outcomes.refusals.iter().filter_map(|refusal| finding(context, refusal, &aftermath)).collect()
}

fn finding(context: &Context, refusal: &Refusal, aftermath: &Aftermath) -> Option<Finding> {
    let Cause::Unmet { prerequisite } = refusal.cause else { return None };
    let prerequisite = &context.topology.prerequisites[prerequisite];
    let (need, effect) = match prerequisite.need {
        Need::HealthChecks => return None,
        Need::PoolInUse => (
            "a listener or rule uses its target group",
            "The cloud refuses it until then, and the provider retries for only a few minutes.",
        ),
        Need::Grant => {
            ("the balancer may call its target", "The cloud refuses it until then, and the provider does not retry.")
        }
    };
    let (step, id) = (refusal.operation, prerequisite.step.change);
    let providers = prerequisite.met_by.iter().filter_map(|tenure| context.graph.find(tenure.from?));
    let first = providers.min_by_key(|&first| context.graph.precedes(step, first));
    // Where the prerequisite fails, that failure has a finding of its own, and this one only follows from it.
    let is_reversed = first.is_none_or(|first| context.graph.precedes(step, first));
    let verb = if refusal.sure { "starts" } else { "can start" };
    let starts = format!("{} {verb}", prose::capitalised(&context.step(step)));
    let removal = prerequisite.met_by.iter().find_map(|tenure| context.graph.find(tenure.until?));
    let (story, chain) = match (first, removal) {
        (None, Some(removal)) => (
            format!("{starts} after {}, but works only while {need}.", context.step(removal)),
            context.chain((removal, "The prerequisite goes."), (step, "It is refused from then on.")),
        ),
        _ => {
            let cause = first.map(|first| format!("That takes {}.", context.step(first))).unwrap_or_default();
            (
                prose::paragraph(&[&format!("{starts} before {need}."), &cause, effect]),
                context.chain((step, "It is refused if it comes first."), (first.unwrap_or(step), "")),
            )
        }
    };
    let fix = first.map(|first| match is_reversed {
        true => fixes::advice(format!(
            "Turn the dependency round: {} must not wait for {}.",
            context.name(context.id(first)),
            context.name(id)
        )),
        false => fixes::depends_on(context, id, context.id(first)),
    });
    Some(Finding {
        severity: if refusal.sure && is_reversed { Severity::Error } else { Severity::Warning },
        message: prose::paragraph(&[&story, &aftermath.sentence(context, refusal)]),
        chain,
        fixes: vec![
            fix.unwrap_or_else(|| fixes::advice(format!("Keep what it needs until {} has ended.", context.step(step)))),
        ],
        ..context.finding_at(step, [id].into_iter().chain(first.map(|first| context.id(first))))
    })
}
