//! Reruns the analysis for each `create_before_destroy` fix, and keeps only those that remove their finding.

use rustc_hash::{FxHashMap, FxHashSet};

use super::study::Study;
use super::timelines::Timelines;
use super::{hidden_flags, verdict};
use crate::analysis::{Finding, Fix, Preview, Severity};
use crate::arrange::{distinct, grouped};
use crate::order::Settings;
use crate::rules::{self, prose};

/// With more different fixes than this, one rerun tries them all together.
const MOST_RERUNS: usize = 6;

/// What a finding is about: an entry point, or an address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject<'a> {
    Entry(usize),
    Resource(&'a str),
}

struct Rerun {
    preview: Preview,
    findings: Vec<Finding>,
    is_shared: bool,
}

pub fn test_fixes(study: &Study, settings: &Settings, findings: &mut [Finding]) {
    let candidate = |(position, finding): (usize, &Finding)| {
        Some((finding.fixes.iter().find(|fix| is_candidate(fix))?.create_before_destroy.clone(), position))
    };
    let mut candidates = grouped(findings.iter().enumerate().filter_map(candidate));
    let is_shared = candidates.len() > MOST_RERUNS;
    if is_shared {
        let (resources, positions): (Vec<_>, Vec<_>) = candidates.into_iter().unzip();
        candidates = vec![(distinct(resources.concat()), positions.concat())];
    }
    for (resources, positions) in candidates {
        let rerun = rerun(study, settings, resources, is_shared);
        let effects = rerun.as_ref().map(|rerun| effects(rerun, findings, &positions)).unwrap_or_default();
        for (at, position) in positions.into_iter().enumerate() {
            let result = rerun.as_ref().zip(effects.get(at).and_then(Option::as_deref));
            settle(&mut findings[position], result);
        }
    }
}

fn is_candidate(fix: &Fix) -> bool {
    !fix.create_before_destroy.is_empty()
}

/// None if the flags make a cycle.
fn rerun(study: &Study, settings: &Settings, resources: Vec<String>, is_shared: bool) -> Option<Rerun> {
    let create_before_destroy = [settings.create_before_destroy.clone(), resources].concat();
    let trial = hidden_flags::settle(study, &Settings { create_before_destroy, ..settings.clone() }).ok()?;
    let timelines = Timelines::new(study, &trial);
    let context = study.context(&trial, &timelines);
    let findings = rules::check(&context);
    let verdict::Conclusion { verdict, gap, headline, .. } = verdict::conclude(&context, &findings);
    Some(Rerun { preview: Preview { verdict, gap, headline, causes: Vec::new() }, findings, is_shared })
}

fn subjects(finding: &Finding) -> impl Iterator<Item = Subject<'_>> {
    let resources = finding.resources.iter().map(|resource| Subject::Resource(resource));
    finding.entry_points.iter().map(|&entry| Subject::Entry(entry)).chain(resources)
}

/// Per position: none if that finding remains, else the findings that are new.
fn effects<'r>(rerun: &'r Rerun, before: &[Finding], positions: &[usize]) -> Vec<Option<Vec<&'r Finding>>> {
    let known: FxHashSet<_> = before.iter().map(|finding| (&finding.rule, finding.resources.first())).collect();
    let is_new = |finding: &&Finding| {
        finding.severity != Severity::Note && !known.contains(&(&finding.rule, finding.resources.first()))
    };
    let mut by_subject = FxHashMap::<_, Vec<&Finding>>::default();
    for finding in &rerun.findings {
        subjects(finding).for_each(|subject| by_subject.entry(subject).or_default().push(finding));
    }
    let effect = |finding: &Finding| {
        let related: Vec<&Finding> =
            subjects(finding).filter_map(|subject| by_subject.get(&subject)).flatten().copied().collect();
        let remains = related.iter().any(|other| other.rule == finding.rule);
        let suspects = if rerun.is_shared { related } else { rerun.findings.iter().collect() };
        (!remains).then(|| suspects.into_iter().filter(is_new).collect())
    };
    positions.iter().map(|&position| effect(&before[position])).collect()
}

/// Drops the candidate, or completes it with what the rerun showed.
fn settle(Finding { fixes, message, .. }: &mut Finding, result: Option<(&Rerun, &[&Finding])>) {
    let Some(position) = fixes.iter().position(is_candidate) else { return };
    let mut fix = fixes.remove(position);
    let is_as_bad = |finding: &&Finding| rules::LOSSES.contains(&finding.rule.as_str());
    let Some((rerun, caused)) = result.filter(|(_, caused)| !caused.iter().any(is_as_bad)) else {
        return message.push_str(" In a preview, `create_before_destroy` alone is no cure.");
    };
    let mut seen = FxHashSet::default();
    let caused: Vec<_> = caused.iter().filter(|finding| seen.insert(&finding.rule)).collect();
    let describe = |finding: &&&Finding| {
        let remedy = finding.fixes.iter().find(|fix| !is_candidate(fix)).map(|fix| fix.text.as_str());
        let remedy = remedy.map(|remedy| match fixes.iter().any(|own| own.text == remedy) {
            true => ", which another fix here avoids.".to_owned(),
            false => format!(", which has a fix of its own: {remedy}"),
        });
        format!("It would newly cause `{}`{}", finding.rule, remedy.as_deref().unwrap_or("."))
    };
    let effects = caused.iter().map(describe).collect::<Vec<_>>().join(" ");
    let effects = if effects.is_empty() { "It causes nothing new." } else { &effects };
    fix.text = prose::paragraph(&[&fix.text, "In a preview, that removes this finding.", effects]);
    fix.preview =
        Some(Preview { causes: caused.iter().map(|finding| finding.rule.clone()).collect(), ..rerun.preview.clone() });
    // A fix that brings a new finding goes behind those that have code and bring none.
    let last_with_code = fixes.iter().rposition(|other| other.code.is_some()).filter(|_| !caused.is_empty());
    fixes.insert(last_with_code.map_or(position, |last| position.max(last + 1)), fix);
}
