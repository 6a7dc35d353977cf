//! What is made of a case for others to see.

use serde::{Deserialize, Serialize};

use super::{Case, Content, Error};
use crate::analysis::{Analysis, Options};
use crate::report::{Part, json, markdown, words};
use crate::share::{Snapshot, Trial, View};

const MOST_PREVIEWS: usize = 8;
/// Over all previews, so that sharing a large plan stays quick.
const MOST_PREVIEWED_STEPS: usize = 20_000;

/// Everything that the page offers to copy or save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shareables {
    pub link: String,
    /// All that the link holds, as JSON.
    pub contents: String,
    /// A sentence on what had to go to keep the link short.
    pub left_out: Option<String>,
    /// The whole snapshot.
    pub file: String,
    /// Markdown for a pull request.
    pub comment: String,
}

impl Case {
    pub fn share(
        &self,
        index: usize,
        options: &Options,
        view: View,
        anonymise: bool,
        base_url: &str,
    ) -> Result<Shareables, Error> {
        let snapshot = self.snapshot(index, options, view, anonymise)?;
        let link = snapshot.link(base_url)?;
        Ok(Shareables {
            contents: json::document(&link.snapshot.contents()),
            left_out: words::left_out(&link.snapshot.analysis.source),
            file: json::compact(&snapshot.contents()),
            comment: markdown::check(&[self.part_of(index, snapshot, Some(link.url.clone()))]),
            link: link.url,
        })
    }

    /// The plan as it stands, the trial that `options` ask for, and previews of the suggested fixes.
    pub fn snapshot(&self, index: usize, options: &Options, view: View, anonymise: bool) -> Result<Snapshot, Error> {
        let mut snapshot = Snapshot {
            analysis: self.analyse(index, &options.without_trial())?,
            trials: Vec::new(),
            shown_trial: options.is_trial().then_some(0),
            view,
        };
        let asked = options.is_trial().then(|| options.clone());
        for wanted in asked.into_iter().chain(self.previews(index, &snapshot.analysis, options)?) {
            if !snapshot.trials.iter().any(|trial| trial.answers(&wanted)) {
                let analysis = self.analyse(index, &wanted)?;
                let Options { create_before_destroy, fail_step, .. } = wanted;
                snapshot.trials.push(Trial { create_before_destroy, fail_step, analysis });
            }
        }
        snapshot.analyses_mut().for_each(|analysis| analysis.source.shared = true);
        Ok(if anonymise { snapshot.anonymised() } else { snapshot })
    }

    /// A report's part with what the snapshot shows, so that a comment and its link agree.
    pub fn part_of(&self, index: usize, snapshot: Snapshot, link: Option<String>) -> Part {
        let Snapshot { analysis, mut trials, shown_trial, .. } = snapshot;
        let name = if analysis.source.anonymised { format!("plan {}", index + 1) } else { self.name(index).to_owned() };
        match shown_trial.map(|shown| trials.swap_remove(shown)) {
            None => Part { name, analysis, trial: None, link },
            Some(Trial { create_before_destroy, fail_step, analysis: after }) => {
                let change = words::trial(&create_before_destroy, fail_step.as_ref());
                Part { name, analysis: after, trial: Some((change, analysis)), link }
            }
        }
    }

    fn previews(&self, index: usize, analysis: &Analysis, options: &Options) -> Result<Vec<Options>, Error> {
        let with = |flags: &[String]| Options { create_before_destroy: flags.to_vec(), ..options.without_trial() };
        if let Content::Snapshot(stored) = &self.entry(index)?.content {
            let again =
                |trial: &Trial| Options { fail_step: trial.fail_step.clone(), ..with(&trial.create_before_destroy) };
            return Ok(stored.trials.iter().map(again).collect());
        }
        let fixes = analysis.findings.iter().flat_map(|finding| &finding.fixes);
        let most = (MOST_PREVIEWED_STEPS / analysis.operations.len().max(1)).clamp(1, MOST_PREVIEWS);
        let previews = fixes.map(|fix| with(&fix.create_before_destroy)).filter(Options::is_trial);
        Ok(previews.take(most).collect())
    }
}
