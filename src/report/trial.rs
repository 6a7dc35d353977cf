//! What a previewed change or a failing step does to the answer.

use super::words;
use crate::analysis::{Analysis, Finding};

/// Labelled lines: both verdicts, then the findings that go away and those that are new.
pub(super) fn comparison(before: &Analysis, after: &Analysis) -> Vec<(&'static str, String)> {
    let verdict = |analysis: &Analysis| {
        format!("{} ({})", analysis.headline.trim_end_matches('.'), words::verdict(analysis.verdict))
    };
    let mut lines = vec![("before", verdict(before)), ("after", verdict(after))];
    lines.extend(only_in(before, after).map(|finding| ("goes away", name(finding))));
    lines.extend(only_in(after, before).map(|finding| ("new", name(finding))));
    lines
}

/// The findings of `one` for which `other` has none of the same rule about the same resource.
pub(super) fn only_in<'a>(one: &'a Analysis, other: &'a Analysis) -> impl Iterator<Item = &'a Finding> {
    let others: rustc_hash::FxHashSet<String> = other.findings.iter().map(name).collect();
    one.findings.iter().filter(move |finding| !others.contains(&name(finding)))
}

fn name(finding: &Finding) -> String {
    finding.resources.first().map_or_else(|| finding.rule.clone(), |address| format!("{} at `{address}`", finding.rule))
}
