//! Keeping findings short: alike ones fold into one, and a long chain keeps its ends.

use std::ops::Range;

use crate::analysis::{Analysis, Finding};
use crate::arrange::grouped;

/// Fewer alike findings than this each keep their own card.
const FOLD_FROM: usize = 3;
/// A longer chain shows half as many steps from each end. Thousands would freeze the page and flood a CI log.
const STEPS_SHOWN: usize = 20;

/// The positions in a finding's chain that are counted rather than listed.
pub fn skipped_steps(finding: &Finding) -> Range<usize> {
    let first = finding.chain.len().min(STEPS_SHOWN / 2);
    first..first + finding.chain.len().saturating_sub(STEPS_SHOWN)
}

/// Positions in `Analysis::findings`, one list per card, in the order of their first members.
pub fn fold<'a>(analysis: &'a Analysis) -> Vec<Vec<usize>> {
    let story = |(position, finding): (usize, &'a Finding)| {
        let steps = finding.chain.iter().map(|step| &analysis.operations[step.operation]);
        let steps: Vec<_> = steps.map(|operation| (&operation.type_name, operation.verb)).collect();
        ((&finding.title, finding.severity, finding.accepted, steps), position)
    };
    let mut cards = Vec::new();
    for (_, group) in grouped(analysis.findings.iter().enumerate().map(story)) {
        if group.len() >= FOLD_FROM {
            cards.push(group);
        } else {
            cards.extend(group.into_iter().map(|position| vec![position]));
        }
    }
    cards
}
