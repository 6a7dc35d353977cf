//! Sentences about a log. They hold addresses, counts and times, and nothing else from it.

use super::{Log, Mismatch, Step, StepResult};
use crate::analysis::Ending;
use crate::report::words;
use crate::rules::prose;

/// Such as "the create of `aws_instance.web`".
pub fn step(step: &Step) -> String {
    format!("the {} of `{}`", prose::verb(step.verb), step.address)
}

/// How long the apply ran, and how it ended.
pub fn course(log: &Log) -> String {
    // Without a clock, nothing says how long the last steps ran on after their last lines.
    let bound = if log.rebuilt && log.ending != Ending::Complete { "at least " } else { "" };
    let length = format!("{bound}{}", words::length(log.length().max(if bound.is_empty() { 1 } else { 0 })));
    let with = |result| log.steps.iter().filter(move |step| step.result == result);
    let culprit = with(StepResult::Failed).next().map(|failed| format!(" at {}", step(failed))).unwrap_or_default();
    let running = match with(StepResult::Unfinished).count() {
        0 => String::new(),
        count => format!(", with {} unfinished", prose::count(count, "step")),
    };
    match log.ending {
        Ending::Complete => format!("The apply took {length}."),
        Ending::Failed => format!("The apply failed{culprit} and ended after {length}{running}."),
        Ending::Interrupted => format!("The apply was interrupted after {length}{running}."),
        Ending::CutOff => format!("The log stops after {length}{running}, and does not say how the apply ended."),
    }
}

/// Empty if the log has a clock of its own.
pub fn clock(log: &Log) -> &'static str {
    if log.rebuilt && !log.steps.is_empty() {
        "The log has no usable clock, so its times are rebuilt from its durations and the order of its lines."
    } else {
        ""
    }
}

pub fn mismatch(mismatch: &Mismatch) -> String {
    let reason = match mismatch {
        Mismatch::NotInPlan(address) => format!("it has a step for `{address}` that the plan lacks"),
        Mismatch::NotInLog(address) => format!("it lacks the plan's step for `{address}`"),
        Mismatch::OtherObject(address) => format!("`{address}` has another id in it"),
        Mismatch::OtherWayRound(address) => format!("it replaces `{address}` the other way round"),
    };
    format!("The log is not the apply of this plan, so it only supplies durations: {reason}.")
}
