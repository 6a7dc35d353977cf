//! An [`Analysis`] as text for people and for programs. Text from a plan stays text in every format.

pub mod dot;
pub mod json;
pub mod terminal;
pub mod text;
pub mod text_timeline;
pub mod words;

use crate::analysis::{Analysis, Lane, Severity, Span, Timeline, Verdict};
use crate::order::OpId;
use crate::schedule::Millis;

/// The answer for one of the plans that were checked together.
pub struct Part {
    pub name: String,
    pub analysis: Analysis,
}

/// The first part with the worst verdict.
pub fn worst(parts: &[Part]) -> Option<&Part> {
    parts.iter().min_by_key(|part| part.analysis.verdict)
}

/// Whether a check fails: a finding is at least as severe as `threshold`, or the answer is not known.
pub fn fails(analysis: &Analysis, threshold: Option<Severity>) -> bool {
    analysis.verdict == Verdict::Unknown
        || threshold.is_some_and(|threshold| analysis.findings.iter().any(|finding| finding.severity <= threshold))
}

/// Operations by their start; those that never run come last.
fn by_start(timeline: &Timeline) -> Vec<OpId> {
    let mut ids: Vec<OpId> = (0..timeline.slots.len()).collect();
    ids.sort_by_key(|&id| timeline.slots[id].map_or((Millis::MAX, 0), |slot| (slot.start, slot.end)));
    ids
}

/// A lane's spans, with neighbours that differ only in capacity joined.
fn runs(lane: &Lane) -> Vec<Span> {
    let same_state = lane.spans.chunk_by(|left, right| left.state == right.state);
    same_state.map(|run| Span { end: run[run.len() - 1].end, ..run[0] }).collect()
}

/// The right edge of a chart, never zero. Backends can stay unready after the last step has ended.
fn horizon(timeline: &Timeline) -> Millis {
    let last_changes = timeline.lanes.iter().filter_map(|lane| lane.spans.last()).map(|span| span.start);
    last_changes.fold(timeline.length, Millis::max).max(1)
}
