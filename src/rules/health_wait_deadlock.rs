use super::failures::Aftermath;
use super::{Context, Rule, fixes, prose};
use crate::analysis::{Finding, Fix};
use crate::order::{OpId, Verb};
use crate::outcome::{Cause, Refusal};
use crate::plan::ChangeId;
use crate::providers::{Need, Prerequisite};

pub const RULE: Rule = Rule {
    id: "health-wait-deadlock",
    title: "Health wait deadlock",
    severity: "error",
    finds: "A group waits for health in a target group that no listener or rule can use until that wait has ended. \
            Health checks run only in a target group that is in use, so the wait times out. A temporary rule breaks \
            the deadlock, unless it waits for the group too or is itself refused.",
    remedy: "Add a rule that matches no real request, forwards to the new target group and does not depend on the group.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let aftermath = Aftermath::new(context);
    let finding = |refusal: &Refusal| {
        let Cause::Unmet { prerequisite } = refusal.cause else { return None };
        let prerequisite = &context.topology.prerequisites[prerequisite];
        (prerequisite.need == Need::HealthChecks).then(|| finding(context, refusal, prerequisite, &aftermath))
    };
    context.outcomes.refusals.iter().filter_map(finding).collect()
}

fn finding(context: &Context, refusal: &Refusal, prerequisite: &Prerequisite, aftermath: &Aftermath) -> Finding {
    let (wait, group) = (refusal.operation, prerequisite.step.change);
    let pool = context.topology.objects[prerequisite.subject].change;
    let users: Vec<OpId> = prerequisite.met_by.iter().filter_map(|tenure| context.graph.find(tenure.from?)).collect();
    let (waiting, refused): (Vec<OpId>, Vec<OpId>) =
        users.iter().partition(|&&user| context.graph.precedes(wait, user));
    let ids = |steps: &[OpId]| steps.iter().map(|&step| context.id(step)).collect::<Vec<_>>();
    let pool_name = pool.map_or_else(|| "its target group".to_owned(), |pool| context.name(pool));

    let effect = format!(
        "{} waits for healthy targets in {pool_name}, where no health check runs until a listener or rule uses it.",
        context.name(group)
    );
    let held_up =
        (!waiting.is_empty()).then(|| format!("{} would, but only after that wait.", context.names(&ids(&waiting))));
    let blocked =
        (!refused.is_empty()).then(|| format!("{} would, but is itself blocked.", context.names(&ids(&refused))));
    let unused = if users.is_empty() { "None does." } else { "" };
    let sentences =
        [&effect, &held_up.unwrap_or_default(), &blocked.unwrap_or_default(), unused, "The wait times out."];

    let is_new_rule = |&&user: &&OpId| context.verb(user) == Verb::Create && !context.change(user).action.replaces();
    let unblock = waiting.iter().find(is_new_rule).map(|&user| {
        fixes::advice(format!(
            "Let {} run first: it must not depend on {}.",
            context.name(context.id(user)),
            context.name(group)
        ))
    });
    Finding {
        message: prose::paragraph(&[&prose::paragraph(&sentences), &aftermath.sentence(context, refusal)]),
        chain: match users.first() {
            Some(&user) => {
                context.chain((wait, "It waits for health."), (user, "Only this step would start the checks."))
            }
            None => vec![context.chain_step(wait, "It waits for health.")],
        },
        fixes: unblock.into_iter().chain([temporary_rule(context, pool)]).collect(),
        ..context.finding_at(wait, [group].into_iter().chain(pool).chain(ids(&users)))
    }
}

fn temporary_rule(context: &Context, pool: Option<ChangeId>) -> Fix {
    let pool = pool.map(|pool| &context.plan.change(pool).address);
    Fix {
        code: Some(crate::providers::temporary_rule(pool.map(|pool| pool.within_module()))),
        ..fixes::advice(
            "Put the target group in use first, with a rule that matches no real request. Take the listener's ARN from a \
             variable or a data source: a reference to a listener that waits for the group would make the rule wait too.",
        )
    }
}
