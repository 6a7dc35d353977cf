//! The apply as its log shows it, played through the plan's routes and set against the prediction.

use super::map::Map;
use super::study::{Study, Trial};
use crate::analysis::{
    Actual, Analysis, ChainStep, Fate, Finding, Gap, LaneState, OutOfOrder, Presence, Severity, Timeline, Verdict,
};
use crate::arrange::Arrange;
use crate::logs::{Match, StepResult, wording};
use crate::order::OpId;
use crate::plan::Fidelity;
use crate::providers::Moment;
use crate::report::words;
use crate::rules::prose;
use crate::schedule::{DurationSource, Millis, Slot};
use crate::traffic::{Replay, Script, WARM_UP};

/// Entry points past this many are counted.
const LISTED: usize = 5;
const UNFORESEEN: &str =
    "A step whose failure was not predicted is taken to have removed what it removes, and added nothing.";

/// Says where the durations came from and, if one of the logs is this plan's apply, adds it.
pub fn add(analysis: &mut Analysis, study: &Study, trial: &Trial, map: &Map) {
    if !study.evidence.durations.is_empty() {
        analysis.assumptions.push(duration_sources(analysis));
    }
    if study.options.is_trial() {
        return;
    }
    let mut mismatch = None;
    for log in study.evidence.logs.iter().rev() {
        match Match::find(log, study.plan, &trial.graph) {
            Ok(found) => return compare(analysis, timeline(study, trial, map, &found), &found),
            Err(reason) => mismatch = mismatch.or(Some(reason)),
        }
    }
    analysis.assumptions.extend(mismatch.as_ref().map(wording::mismatch));
}

fn duration_sources(analysis: &Analysis) -> String {
    let count = |source| analysis.operations.iter().filter(|step| step.duration.source == source).count();
    let (by_address, by_type) = (count(DurationSource::LogAddress), count(DurationSource::LogType));
    format!(
        "Logs supply the durations of {} of {}: {by_address} by address and {by_type} by type.",
        by_address + by_type,
        prose::count(analysis.operations.len(), "step")
    )
}

fn timeline(study: &Study, trial: &Trial, map: &Map, found: &Match) -> Timeline {
    let Match { log, steps, slots, .. } = found;
    let is_refused = |id| trial.outcomes.refusals.iter().any(|refusal| refusal.operation == id);
    let script = Script::of_events(&study.topology, &trial.graph, &trial.outcomes, |(id, moment)| {
        match steps[id].map(|step| step.result) {
            Some(StepResult::Done) => true,
            Some(StepResult::Failed) if is_refused(id) => false,
            // A detachment that timed out while it drained has detached all the same.
            Some(StepResult::Failed | StepResult::Unfinished) => moment == Moment::Start,
            None => false,
        }
    });
    // Lines of the same millisecond keep their order, or a gap between two steps of "0s" would not show.
    let ticks = log.steps.iter().map(|step| step.lines[1] as Millis + 1).max().unwrap_or(1);
    let in_ticks = steps.iter().map(|step| {
        let step = (*step)?;
        let at = |time: Millis, line: usize| time.saturating_mul(ticks).saturating_add(line as Millis);
        let (start, end) = (at(step.start, step.lines[0]), at(step.end, step.lines[1]));
        Some(Slot { ready: start, start, end, unlocked_by: None })
    });
    let in_ticks: Vec<_> = in_ticks.collect();
    let topology = &study.topology;
    let replay = Replay { topology, graph: &trial.graph, script: &script, slots: &in_ticks, warm_up: WARM_UP * ticks };
    let presence = |fact| {
        let Presence { initially, flips } = replay.presence(fact);
        Presence { initially, flips: flips.into_iter().map(|flip| flip / ticks).collect() }
    };
    let lanes = study.entries.iter().zip(&trial.judgements).map(|(entry, judgement)| {
        let mut lane = replay.lane(entry, judgement.service);
        for span in &mut lane.spans {
            (span.start, span.end) = (span.start / ticks, span.end.map(|end| end / ticks));
        }
        lane
    });
    Timeline {
        length: log.length(),
        slots: slots.clone(),
        lanes: lanes.collect(),
        nodes: map.objects.iter().map(|&id| presence(topology.objects[id].serving)).collect(),
        links: map.links.iter().map(|&id| presence(topology.links[id].present)).collect(),
        actual: None,
    }
}

fn compare(analysis: &mut Analysis, mut timeline: Timeline, found: &Match) {
    let Match { log, steps, out_of_order, .. } = found;
    let mut actual = Actual { out_of_order: out_of_order.clone(), ..Actual::new(log, steps.iter().copied()) };
    let order = match out_of_order.len() {
        0 => "No step ran against the predicted order.".to_owned(),
        count => format!("{} ran against the predicted order.", prose::count(count, "step")),
    };
    let predicted =
        format!("The prediction, which uses the log's durations, is {}.", words::length(analysis.timelines[0].length));
    let is_unforeseen = |&id: &OpId| analysis.operations[id].fate == Fate::Succeeds;
    let failures = if actual.failed.iter().any(is_unforeseen) { UNFORESEEN } else { "" };
    let course = prose::paragraph(&[&wording::course(log), &predicted]);
    let caveats = prose::paragraph(&[failures, wording::clock(log)]);
    actual.account = [gaps(analysis, &timeline), vec![course, order, caveats]].concat();
    actual.account.retain(|sentence| !sentence.is_empty());
    timeline.actual = Some(actual);
    analysis.timelines.push(timeline);
    if !out_of_order.is_empty() {
        distrust_order(analysis, out_of_order);
    }
}

fn gaps(analysis: &Analysis, timeline: &Timeline) -> Vec<String> {
    let describe = |index: usize| {
        let entry = &analysis.entry_points[index];
        let (actual, predicted) = (timeline.lanes[index].downtime(), analysis.timelines[0].lanes[index].downtime());
        let is_unknown = timeline.lanes[index].spans.iter().any(|span| span.state == LaneState::Unknown);
        let happened = match actual {
            None if is_unknown => "may have dropped; its routes are not all known".to_owned(),
            None if predicted.is_none() && entry.gap == Gap::None => return None,
            None => "did not drop in this run".to_owned(),
            Some((start, None)) => format!("dropped at {} and was down when the log ended", words::clock(start)),
            Some((start, Some(length))) => {
                format!("was down for {} from {}", words::length(length.max(1)), words::clock(start))
            }
        };
        let foreseen = match predicted {
            Some((_, Some(length))) => words::length(length),
            Some((_, None)) => "stays down".to_owned(),
            None if entry.gap == Gap::None => "no gap".to_owned(),
            None if entry.gap == Gap::Unknown => "unknown".to_owned(),
            None => format!("a {} gap", words::gap(entry.gap)),
        };
        Some((actual.is_none(), format!("Traffic to `{}` {happened} (predicted: {foreseen}).", entry.label)))
    };
    let mut told: Vec<_> = (0..analysis.entry_points.len()).filter_map(describe).collect();
    told.arrange_by_key(|&(stayed_up, _)| stayed_up);
    let closing = match told.len() {
        0 if !analysis.entry_points.is_empty() && analysis.unknowns.is_empty() => {
            Some("No entry point lost its last route.".to_owned())
        }
        0..=LISTED => None,
        count => Some(format!("The timeline shows {}.", prose::count(count - LISTED, "more affected entry point"))),
    };
    told.into_iter().take(LISTED).map(|(_, sentence)| sentence).chain(closing).collect()
}

/// The verdict rests on the graph, so a log that contradicts the graph rules out an all-clear.
fn distrust_order(analysis: &mut Analysis, out_of_order: &[OutOfOrder]) {
    let findings: Vec<_> = out_of_order.iter().map(|&pair| order_finding(analysis, pair)).collect();
    analysis.findings.extend(findings);
    analysis.findings.arrange_by_key(|finding| finding.severity);
    analysis.unknowns.push("The apply did not keep to the order that this verdict rests on.".into());
    analysis.gap = analysis.gap.min(Gap::Unknown);
    if analysis.verdict > Verdict::Unknown {
        analysis.verdict = Verdict::Unknown;
        analysis.headline = "The apply ran against the predicted order, so plangap cannot vouch for this plan.".into();
    }
}

fn order_finding(analysis: &Analysis, OutOfOrder { operation, awaited }: OutOfOrder) -> Finding {
    let timeline = analysis.timelines.len() - 1;
    let address = |id: OpId| analysis.operations[id].address.clone();
    let name = |id: OpId| format!("the {} of `{}`", prose::verb(analysis.operations[id].verb), address(id));
    let step =
        |operation, text| ChainStep { operation, text: format!("{} {text}.", prose::capitalised(&name(operation))) };
    let cause = match analysis.source.order {
        Fidelity::Exact => "If the log is unedited, that is a bug in plangap's graph; please report it.",
        Fidelity::Inferred => "Plan JSON hides part of the order; check the saved plan file instead.",
    };
    Finding {
        rule: "out-of-order".into(),
        title: "Ran against the predicted order".into(),
        severity: Severity::Warning,
        resources: vec![address(operation), address(awaited)],
        message: format!("In the log, {} did not wait for {}. {cause}", name(operation), name(awaited)),
        chain: vec![step(operation, "starts"), step(awaited, "has not ended by then")],
        timeline,
        at: analysis.timelines[timeline].slots[operation].map(|slot| slot.start),
        source: analysis.operations[operation].source.clone(),
        ..Finding::default()
    }
}
