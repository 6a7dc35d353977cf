//! What a preview changes, and what a failed apply leaves.

use crate::analysis::{Analysis, Fate, LaneState};
use crate::report::words::count;

/// Lists of names stop after this many.
const NAMED: usize = 3;

/// The titles of the findings that `analysis` has more of than `other`, as one list.
pub fn extra_findings(analysis: &Analysis, other: &Analysis) -> Option<String> {
    let mut counts: Vec<(&str, isize)> = Vec::new();
    for (findings, weight) in [(&analysis.findings, 1), (&other.findings, -1)] {
        for finding in findings {
            match counts.iter_mut().find(|(title, _)| *title == finding.title) {
                Some((_, count)) => *count += weight,
                None => counts.push((&finding.title, weight)),
            }
        }
    }
    let name = |(title, count): (&str, isize)| if count == 1 { title.to_owned() } else { format!("{title} ×{count}") };
    let extra: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 0).map(name).collect();
    (!extra.is_empty()).then(|| extra.join(", "))
}

/// Sentences on how far the apply gets, which deposed objects remain, and whether traffic stays down.
pub fn aftermath(analysis: &Analysis) -> String {
    let with_fate = |wanted: fn(&Fate) -> bool| analysis.operations.iter().filter(|step| wanted(&step.fate)).count();
    let failed = with_fate(|fate| matches!(fate, Fate::Fails(_)));
    let skipped = with_fate(|fate| matches!(fate, Fate::NeverRuns(_)));
    let done = analysis.operations.len() - failed - skipped;
    let mut sentences = vec![format!("{} done, {failed} failed, {skipped} never run.", count(done, "step"))];

    let deposed = listed(analysis.left_behind.iter().map(|&id| &analysis.operations[id].address).collect());
    sentences.push(deposed.map_or("Nothing is left deposed.".to_owned(), |names| format!("Left deposed: {names}.")));

    let ending = |state: LaneState| {
        let lanes = analysis.entry_points.iter().zip(&analysis.timelines[0].lanes);
        let ends_so = lanes.filter(|(_, lane)| lane.spans.last().map_or(lane.initial, |span| span.state) == state);
        listed(ends_so.map(|(entry_point, _)| &entry_point.label).collect())
    };
    sentences.extend(match (ending(LaneState::Down), ending(LaneState::Unknown)) {
        (Some(names), _) => Some(format!("Traffic stays down at {names}.")),
        (None, Some(names)) => Some(format!("Whether traffic stays down at {names} is not known.")),
        (None, None) if analysis.entry_points.is_empty() || !analysis.unknowns.is_empty() => None,
        (None, None) => Some("No entry point stays down.".to_owned()),
    });
    sentences.join(" ")
}

fn listed(names: Vec<&String>) -> Option<String> {
    let shown: Vec<_> = names.iter().take(NAMED).map(|name| format!("`{name}`")).collect();
    match names.len() - shown.len() {
        _ if names.is_empty() => None,
        0 => Some(shown.join(", ")),
        more => Some(format!("{} and {more} more", shown.join(", "))),
    }
}
