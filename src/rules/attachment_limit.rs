use super::{Context, Rule, fixes, prose};
use crate::analysis::{Finding, Fix, Severity};
use crate::order::Verb;
use crate::outcome::Crowd;

pub const RULE: Rule = Rule {
    id: "attachment-limit",
    title: "Too many attachments at once",
    severity: "warning; error where the provider is known not to retry; note if a provisioner staggers them",
    finds: "More than ten attachments of one group can be in flight, on create or on destroy. `aws_autoscaling_attachment` \
            returns before AWS has finished, so only a pause separates two batches; from provider 4.31.0 it retries, and \
            the limit is a delay. Traffic source attachments never retry, but hold their slot, so they need a parallelism \
            above ten to reach it. Inline lists are fine.",
    remedy: "List the target groups inline, or split the attachments into batches of ten with a `time_sleep` between.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    context.outcomes.crowds.iter().map(|crowd| finding(context, crowd)).collect()
}

fn finding(context: &Context, crowd: &Crowd) -> Finding {
    let first = crowd.operations[0];
    let group = context.topology.objects[crowd.group].change;
    let done = if context.verb(first) == Verb::Create { "created" } else { "destroyed" };
    let cause = format!(
        "{} attachments of {} can be {done} at once, and the cloud accepts {}.",
        crowd.most_at_once,
        group.map_or_else(|| "one group".to_owned(), |id| context.name(id)),
        crowd.limit
    );
    let (severity, effect) = match crowd.retries {
        _ if crowd.staggered => (Severity::Note, "Their provisioners may space them out far enough."),
        Some(true) => (Severity::Warning, "This provider version retries, so the apply is delayed."),
        Some(false) => (Severity::Error, "This provider version does not retry, so the apply can fail halfway."),
        None => (Severity::Warning, "Newer providers retry, which is a delay; older ones fail the apply halfway."),
    };
    let batches = format!(
        "Split them into batches of {}, each waiting for a sleep that waits for the batch before.",
        crowd.limit
    );
    let code = "resource \"time_sleep\" \"between_batches\" {\n  depends_on       = [FIRST_BATCH] # and the second batch depends on this\n  create_duration  = \"60s\"\n  destroy_duration = \"60s\"\n}";
    let address = &context.change(first).address;
    let code = code.replace("FIRST_BATCH", &format!("{}.{}", address.type_name, address.name));
    Finding {
        severity,
        message: prose::paragraph(&[&cause, effect]),
        chain: vec![
            context.chain_step(first, &format!("No pause separates it from {} others.", crowd.most_at_once - 1)),
        ],
        fixes: vec![
            fixes::advice("List the target groups inline on the group, where the provider makes the batches."),
            Fix { code: Some(code), ..fixes::advice(batches) },
        ],
        ..context.finding_at(first, crowd.operations.iter().map(|&step| context.id(step)).chain(group))
    }
}
