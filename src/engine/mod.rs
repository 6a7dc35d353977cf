//! Runs the stages in order and gathers their results into an [`Analysis`].

mod actual;
mod dialect;
mod hidden_flags;
mod map;
mod operations;
mod previews;
mod study;
mod timelines;
mod verdict;

use self::map::Map;
use self::study::Study;
use self::timelines::Timelines;
use self::verdict::Conclusion;
use crate::analysis::{Analysis, EntryPoint, Options, Source};
use crate::logs::Evidence;
use crate::order::{self, Settings};
use crate::plan::Plan;
use crate::rules;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Order(#[from] order::Error),
    #[error("The plan has no such step for {0}. Give the address of a changed instance, with its keys.")]
    NoSuchStep(String),
}

pub fn analyse(plan: &Plan, options: &Options) -> Result<Analysis, Error> {
    analyse_with(plan, options, &Evidence::default())
}

/// With the durations that logs supply and, if one is of this plan, the apply as it ran.
pub fn analyse_with(plan: &Plan, options: &Options, evidence: &Evidence) -> Result<Analysis, Error> {
    let mut study = Study::new(plan, options, evidence);
    let settings = Settings { create_before_destroy: options.create_before_destroy.clone(), ..Settings::default() };
    let mut trial = hidden_flags::settle(&study, &settings)?;
    study.put_affected_first(&mut trial);

    let mut map = Map::new(&study, &trial.graph);
    let mut timelines = Timelines::new(&study, &trial);
    timelines.add_presence(&study, &trial, &map);
    let context = study.context(&trial, &timelines);
    let mut findings = rules::check(&context);
    previews::test_fixes(&study, &settings, &mut findings);
    let Conclusion { verdict, gap, headline, summary, unknowns } = verdict::conclude(&context, &findings);

    let entry_points = study.entries.iter().zip(&trial.judgements).map(|(entry, judgement)| EntryPoint {
        label: entry.label.clone(),
        gap: judgement.service.gap(),
        served_before: judgement.service.served_before(),
        served_after: judgement.service.served_after(),
        links: map.links_of(entry),
    });
    let mut analysis = Analysis {
        source: Source {
            tool: plan.tool,
            tool_version: plan.tool_version.clone(),
            timestamp: plan.timestamp.clone(),
            order: plan.fidelity,
            ..Source::default()
        },
        verdict,
        gap,
        headline,
        summary,
        assumptions: study.assumptions(&trial),
        unknowns,
        findings,
        entry_points: entry_points.collect(),
        operations: operations::views(&context, &trial.estimates),
        junctions: operations::junctions(&trial.graph),
        edges: operations::edges(&trial.graph),
        left_behind: operations::left_behind(&context),
        map: std::mem::take(&mut map.drawing),
        timelines: timelines.all,
        parallelism: options.parallelism,
    };
    actual::add(&mut analysis, &study, &trial, &map);
    dialect::reword(&mut analysis);
    analysis.accept(&options.accepted);
    Ok(analysis)
}
