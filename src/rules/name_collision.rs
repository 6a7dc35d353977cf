use super::failures::Aftermath;
use super::{Context, Rule, fixes, prose, template_fixes};
use crate::analysis::{Finding, Fix};
use crate::order::{OpId, Verb};
use crate::outcome::{Cause, Outcome, Refusal};
use crate::plan::{Action, Change};
use crate::providers::Claim;

pub const RULE: Rule = Rule {
    id: "name-collision",
    title: "Name collision",
    severity: "error",
    finds: "Two objects need the same name, port, priority or address at once, or two balancers need the same target \
            group. Usually these are the old and the new object of a create-first replacement, also where \
            `create_before_destroy` is only inherited from a dependent. The second create is refused.",
    remedy: "Use `name_prefix`, or change the value along with the replacement. Declare a rename with a `moved` block.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let aftermath = Aftermath::new(context);
    let mut reported = rustc_hash::FxHashSet::default();
    let finding = |refusal: &Refusal| {
        let Cause::Taken { group, claim, rival } = refusal.cause else { return None };
        let claims = &context.topology.claims[group];
        let pair = [claims[claim].change.min(claims[rival].change), claims[claim].change.max(claims[rival].change)];
        reported.insert(pair).then(|| finding(context, refusal, &claims[claim], &claims[rival], &aftermath))
    };
    context.outcomes.refusals.iter().filter_map(finding).collect()
}

fn finding(context: &Context, refusal: &Refusal, claim: &Claim, rival: &Claim, aftermath: &Aftermath) -> Finding {
    let (name, what) = (context.name(claim.change), claim.unique.what);
    let release = rival.tenure.until.and_then(|step| context.graph.find(step));
    let is_replacement = claim.change == rival.change && context.verb(refusal.operation) == Verb::Create;
    let cause = match refusal.sure {
        _ if is_replacement => format!(
            "{name} is replaced create-first{}, so old and new need the same {what} at once.",
            inherited(context, claim)
        ),
        true if rival.tenure.from.is_some() => {
            format!("{name} and {} both take the same {what}.", context.name(rival.change))
        }
        true if release.is_some_and(|release| {
            context.outcomes.of(release) == Outcome::Fails && context.verb(release) == Verb::Update
        }) =>
        {
            format!("{name} needs the {what} of {}, whose own update is refused too.", context.name(rival.change))
        }
        true => format!("{name} needs the {what} that {} still has.", context.name(rival.change)),
        false => format!("{name} needs the same {what} as {}, and nothing orders the two.", context.name(rival.change)),
    };
    let effect = if refusal.sure { "The cloud refuses it." } else { "If both have it at once, the apply fails." };
    Finding {
        message: prose::paragraph(&[&cause, effect, &aftermath.sentence(context, refusal)]),
        chain: match release.filter(|&release| release != refusal.operation) {
            Some(release) => context
                .chain((refusal.operation, &format!("Its {what} is taken.")), (release, "Only this step frees it.")),
            None => vec![context.chain_step(refusal.operation, &format!("Its {what} is taken."))],
        },
        fixes: remedies(context, refusal.operation, claim, release),
        ..context.finding_at(refusal.operation, [claim.change, rival.change])
    }
}

/// Where the flag comes from, if it is not known to be the resource's own.
fn inherited(context: &Context, claim: &Claim) -> String {
    let address = &context.plan.change(claim.change).address;
    let lifecycle = context.plan.resource(address).and_then(|resource| resource.lifecycle.as_ref());
    if context.plan.tool.updates_stacks() || lifecycle.is_some_and(|lifecycle| lifecycle.create_before_destroy) {
        return String::new();
    }
    let resource = address.resource();
    let passes_it_on = |change: &Change| {
        let lifecycle = context.plan.resource(&change.address).and_then(|resource| resource.lifecycle.as_ref());
        lifecycle.map_or(change.action == Action::CreateThenDelete, |lifecycle| lifecycle.create_before_destroy)
            && change.stored_dependencies.contains(&resource)
    };
    let dependent = context.plan.changes().find(|(_, change)| passes_it_on(change)).map(|(id, _)| context.name(id));
    match (lifecycle, dependent) {
        (Some(_), dependent) => format!(", which it inherits from {}", dependent.as_deref().unwrap_or("a dependent")),
        (None, Some(dependent)) => format!(", which it may inherit from {dependent}"),
        (None, None) => String::new(),
    }
}

fn remedies(context: &Context, taking: OpId, claim: &Claim, release: Option<OpId>) -> Vec<Fix> {
    let (name, what) = (context.name(claim.change), claim.unique.what);
    let moved = release.and_then(|release| fixes::moved(context, release, taking));
    let own_value = match claim.unique.code {
        _ if context.plan.tool.updates_stacks() => template_fixes::own_value(context, claim),
        Some(code) => {
            fixes::edit(context, claim.change, format!("Let each object of {name} have a {what} of its own."), code)
        }
        None => fixes::advice(format!("Give {name} another {what}, or free this one in an earlier apply.")),
    };
    moved.into_iter().chain([own_value]).collect()
}
