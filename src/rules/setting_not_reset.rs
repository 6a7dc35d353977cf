use super::{Context, Rule, fixes, prose};
use crate::analysis::{Finding, Severity};
use crate::plan::{Action, ChangeId, Fidelity, Mode, PathStep, Resource, Value};
use crate::providers::{self, Leftover, Sticky};

pub const RULE: Rule = Rule {
    id: "setting-not-reset",
    title: "Setting not reset",
    severity: "warning; note from plan JSON",
    finds: "An argument or block that affects traffic is not in the configuration, but the object keeps a value that the \
            cloud would not have chosen: stickiness, a health check's path, port or matcher, the balancing algorithm, \
            cross-zone balancing, anomaly mitigation, connection termination, client IP preservation, mutual \
            authentication, or a group's health check type. Plan JSON does not show dynamic blocks, so there it is a note.",
    remedy: "Write the default value explicitly.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, change) in context.plan.changes().filter(|(_, change)| change.address.mode == Mode::Managed) {
        let values = match change.action {
            Action::NoOp => &change.before,
            Action::Update => &change.after,
            _ => continue,
        };
        let leftovers = providers::spec(&change.address.type_name).and_then(|spec| spec.leftovers);
        let leftovers = leftovers.filter(|_| change.action == Action::Update).into_iter().flat_map(|find| find(change));
        findings.extend(leftovers.map(|leftover| taken_out(context, id, &leftover)));
        let sticky = providers::spec(&change.address.type_name).map_or(&[][..], |spec| spec.sticky);
        let is_left = |sticky: &&Sticky| {
            (sticky.is_custom)(values)
                && context
                    .plan
                    .resource(&change.address)
                    .is_some_and(|resource| is_unmanaged(resource, sticky.argument))
        };
        findings.extend(sticky.iter().filter(is_left).map(|sticky| finding(context, id, sticky)));
    }
    findings
}

fn is_unmanaged(resource: &Resource, name: &str) -> bool {
    let mut arguments = resource
        .arguments
        .iter()
        .filter(|argument| matches!(argument.path.first(), Some(PathStep::Name(first)) if first == name));
    let mut ignored = resource.lifecycle.iter().flat_map(|lifecycle| &lifecycle.ignore_changes);
    arguments.all(|argument| argument.path.len() == 1 && argument.expression.constant == Some(Value::Null))
        && !ignored.any(|ignored| ignored == name || ignored == "all")
}

fn finding(context: &Context, id: ChangeId, sticky: &Sticky) -> Finding {
    let is_inferred = context.plan.fidelity == Fidelity::Inferred;
    let effect = format!(
        "`{}` is not set on {}, but its earlier value stays, so {}.",
        sticky.argument,
        context.name(id),
        sticky.effect
    );
    let caveat =
        if is_inferred { "If a dynamic block sets it, which plan JSON does not show, all is well." } else { "" };
    Finding {
        severity: if is_inferred { Severity::Note } else { Severity::Warning },
        message: prose::paragraph(&[&effect, caveat]),
        fixes: vec![fixes::edit(context, id, "To get the default back, write it.", sticky.reset)],
        ..context.finding([id])
    }
}

fn taken_out(context: &Context, id: ChangeId, leftover: &Leftover) -> Finding {
    let (settings, name) = (prose::list(leftover.settings.iter().map(String::as_str)), context.name(id));
    let (verb, value) = if leftover.settings.len() == 1 { ("is", "value") } else { ("are", "values") };
    let message = match leftover.is_sure {
        true => format!(
            "{settings} {verb} taken out of {name}, but CloudFormation keeps the old {value}, so {}.",
            leftover.effect
        ),
        false => format!("If {name} had {settings} set, CloudFormation keeps the old {value}, so {}.", leftover.effect),
    };
    let step = context.graph.find(id.apply());
    Finding {
        severity: if leftover.is_sure { Severity::Warning } else { Severity::Note },
        message,
        chain: step.map(|step| context.chain_step(step, "It succeeds, and resets nothing.")).into_iter().collect(),
        fixes: vec![fixes::edit(context, id, "To get the default back, write it.", &leftover.reset)],
        ..context.finding([id])
    }
}
