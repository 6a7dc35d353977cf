//! Folding findings that tell the same story about different resources.

use rustc_hash::FxHashMap;

use crate::analysis::Analysis;

/// Fewer alike findings than this each keep their own card.
const FOLD_FROM: usize = 3;

/// Positions in `Analysis::findings`, one list per card, in the order of their first members.
pub fn fold(analysis: &Analysis) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut by_story = FxHashMap::default();
    for (position, finding) in analysis.findings.iter().enumerate() {
        let steps = finding.chain.iter().map(|step| &analysis.operations[step.operation]);
        let steps: Vec<_> = steps.map(|operation| (&operation.type_name, operation.verb)).collect();
        let story = (&finding.rule, &finding.title, finding.severity as u8, finding.accepted, steps);
        let group = *by_story.entry(story).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[group].push(position);
    }
    let mut cards = Vec::new();
    for group in groups {
        if group.len() >= FOLD_FROM {
            cards.push(group);
        } else {
            cards.extend(group.into_iter().map(|position| vec![position]));
        }
    }
    cards
}
