//! Folding findings that tell the same story about different resources.

use crate::analysis::{Analysis, Finding};
use crate::arrange::grouped;

/// Fewer alike findings than this each keep their own card.
const FOLD_FROM: usize = 3;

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
