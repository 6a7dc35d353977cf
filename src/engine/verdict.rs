//! The answer in a word, a sentence and a few lines.

use super::operations::left_behind;
use crate::analysis::{Finding, Gap, Severity, Verdict};
use crate::outcome::{Cause, Outcome};
use crate::rules::{Context, prose};
use crate::traffic::{Doubt, Service};

pub struct Conclusion {
    pub verdict: Verdict,
    pub gap: Gap,
    pub headline: String,
    pub summary: String,
    pub unknowns: Vec<String>,
}

pub fn conclude(context: &Context, findings: &[Finding]) -> Conclusion {
    let unknowns = unknowns(context);
    let gaps = context.judgements.iter().map(|judgement| judgement.service.gap());
    let gap = gaps.fold(if unknowns.is_empty() { Gap::None } else { Gap::Unknown }, Gap::min);
    let worry = findings.first().filter(|finding| finding.severity != Severity::Note);
    let (verdict, headline) = if let Some(headline) = outage(context, findings) {
        (Verdict::Outage, headline)
    } else if let Some(refusal) = context.outcomes.failure() {
        (Verdict::ApplyFails, format!("The apply fails at {}.", context.step(refusal.operation)))
    } else if !unknowns.is_empty() {
        (Verdict::Unknown, "plangap cannot tell whether traffic will drop.".into())
    } else if let Some(worry) = worry {
        (Verdict::Risk, risk(context, worry))
    } else if context.entries.is_empty() {
        (Verdict::NoEntryPoints, "No entry point was recognised, so this says nothing about traffic.".into())
    } else {
        (Verdict::Clear, clear(context))
    };
    let doubt = unknowns.first().filter(|_| verdict == Verdict::Unknown).map_or("", String::as_str);
    let summary = prose::paragraph(&[doubt, &failure(context), &capacity(context), &extent(context)]);
    Conclusion { verdict, gap, headline, summary, unknowns }
}

fn entries_that(context: &Context, wanted: impl Fn(Service) -> bool) -> Vec<usize> {
    (0..context.entries.len()).filter(|&entry| wanted(context.judgements[entry].service)).collect()
}

/// One entry point by its label, several by their number.
fn subject(context: &Context, entries: &[usize]) -> String {
    if entries.len() == 1 { context.labels(entries) } else { prose::count(entries.len(), "entry point") }
}

fn outage(context: &Context, findings: &[Finding]) -> Option<String> {
    let kinds = [Service::Stuck, Service::Removed { on_purpose: false }, Service::Broken, Service::Racy];
    let mut kinds = kinds.into_iter().map(|kind| (kind, entries_that(context, |service| service == kind)));
    let (kind, entries) = kinds.find(|(_, entries)| !entries.is_empty())?;
    let is_of_kind = |finding: &&Finding| {
        finding.entry_points.first().is_some_and(|&entry| context.judgements[entry].service == kind)
    };
    let longest = findings.iter().filter(is_of_kind).filter_map(|finding| finding.length).max();
    let up_to = if entries.len() == 1 { "for" } else { "for up to" };
    let span = longest.map(|length| format!(" {up_to} {}", prose::about(length))).unwrap_or_default();
    let subject = subject(context, &entries);
    Some(match kind {
        Service::Stuck if context.plan.tool.updates_stacks() => {
            format!("The update fails, and {subject} is down until it has rolled back.")
        }
        Service::Stuck => format!("The apply fails and leaves {subject} down."),
        Service::Broken => format!("Traffic to {subject} will drop{span}."),
        Service::Racy => format!("Traffic to {subject} may drop{span}."),
        _ => format!("Traffic to {subject} will stop for good."),
    })
}

fn risk(context: &Context, worry: &Finding) -> String {
    let unready: Vec<_> = (0..context.entries.len()).filter(|&entry| context.judgements[entry].unready).collect();
    let deleted = entries_that(context, |service| matches!(service, Service::Removed { .. }));
    if !unready.is_empty() {
        format!("No gap, but traffic to {} goes to backends that may not be ready.", subject(context, &unready))
    } else if !deleted.is_empty() && worry.severity == Severity::Warning {
        format!("This apply deletes {}, which clients may still use.", subject(context, &deleted))
    } else {
        let start = if context.entries.is_empty() { "No entry point was recognised" } else { "No gap" };
        format!("{start}, but there is a risk: {}.", worry.title.to_lowercase())
    }
}

fn clear(context: &Context) -> String {
    match &entries_that(context, Service::served_before)[..] {
        _ if context.graph.operations().is_empty() => "No gap: this plan changes nothing.".into(),
        [] => "No gap: nothing in this plan serves traffic yet.".into(),
        served @ [_] => format!("No gap: {} is served throughout, in every order.", context.labels(served)),
        served @ [_, _] => format!("No gap: {} are served throughout, in every order.", context.labels(served)),
        served => format!("No gap: all {} entry points are served throughout, in every order.", served.len()),
    }
}

fn unknowns(context: &Context) -> Vec<String> {
    let mut unknowns = [&context.plan.blind_spots[..], &context.topology.unknowns].concat();
    if !context.topology.lost.is_empty() {
        unknowns.push(format!("It is not known what {} will point at.", context.names(&context.topology.lost)));
    }
    let reasons = [
        (
            Doubt::UnresolvedLink,
            "rests on a link whose far end is not known until the apply, or is fed from another state",
        ),
        (Doubt::TooLarge, "needs more routes or orders than plangap searches"),
    ];
    for (doubt, reason) in reasons {
        let entries = entries_that(context, |service| service == Service::Unknown(doubt));
        unknowns
            .extend((!entries.is_empty()).then(|| format!("The answer for {} {reason}.", context.labels(&entries))));
    }
    unknowns
}

/// What a failure leaves undone and behind.
fn failure(context: &Context) -> String {
    let Some(refusal) = context.outcomes.failure() else { return orphans(context) };
    let steps = 0..context.graph.operations().len();
    let done = steps.clone().filter(|&step| context.outcomes.succeeds(step)).count();
    let never = steps.filter(|&step| matches!(context.outcomes.of(step), Outcome::NeverRuns(_))).count();
    let failed = context.graph.operations().len() - done - never;
    let when = if refusal.cause == Cause::Chosen { "If" } else { "As" };
    let step = context.step(refusal.operation);
    let progress = format!(
        "{when} {step} fails, the apply ends with {} done, {failed} failed and {never} never started.",
        prose::count(done, "step")
    );
    let deposed: Vec<_> = left_behind(context).into_iter().map(|step| context.id(step)).collect();
    let deposed = (!deposed.is_empty()).then(|| format!("Left behind deposed: {}.", context.names(&deposed)));
    let is_certain =
        context.judgements.iter().all(|judgement| !judgement.hinges_on_flag && judgement.service.gap() != Gap::Unknown);
    let traffic = match &entries_that(context, |service| service == Service::Stuck)[..] {
        [] if context.entries.is_empty() || !is_certain => String::new(),
        [] => "The failure leaves no entry point down.".into(),
        stuck => format!("Traffic to {} stays down until someone acts.", context.labels(stuck)),
    };
    prose::paragraph(&[&progress, &deposed.unwrap_or_default(), &traffic])
}

/// What a clean-up phase fails to delete.
fn orphans(context: &Context) -> String {
    let orphans: Vec<_> = left_behind(context).into_iter().map(|step| context.id(step)).collect();
    match &orphans[..] {
        [] => String::new(),
        orphans => format!("The update completes, but leaves {} behind outside the stack.", context.names(orphans)),
    }
}

/// The deepest dip of an entry point that has no gap.
fn capacity(context: &Context) -> String {
    let lanes = &context.timelines[0].lanes;
    let dips = entries_that(context, |service| service == Service::Unbroken)
        .into_iter()
        .filter(|&entry| lanes[entry].least_capacity < lanes[entry].initial_capacity);
    let share =
        |&entry: &usize| u64::from(lanes[entry].least_capacity) * 1000 / u64::from(lanes[entry].initial_capacity);
    dips.min_by_key(share).map_or_else(String::new, |entry| {
        let lane = &lanes[entry];
        format!(
            "{} goes down to {} of its {} backends.",
            context.labels(&[entry]),
            lane.least_capacity,
            lane.initial_capacity
        )
    })
}

fn extent(context: &Context) -> String {
    match context.graph.operations().len() {
        _ if context.outcomes.apply_fails() => String::new(),
        0 => "The plan has no steps.".into(),
        steps => format!(
            "The apply has {} and takes {}.",
            prose::count(steps, "step"),
            prose::about(context.timelines[0].length)
        ),
    }
}
