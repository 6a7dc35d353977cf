//! The expected schedule, and schedules steered into what only some orders show.

use super::map::Map;
use super::study::{Study, Trial};
use crate::analysis::{LaneState, Timeline};
use crate::schedule::{self, Gate, Job, Slot};
use crate::traffic::{Replay, WARM_UP};

/// Each steers toward every witness that is left, so one usually shows them all.
const MOST_WITNESSES: usize = 3;

pub struct Timelines {
    pub all: Vec<Timeline>,
    /// Per entry point.
    pub shown_in: Vec<usize>,
}

impl Timelines {
    pub fn new(study: &Study, trial: &Trial) -> Self {
        let mut timelines = Self { all: vec![run(study, trial, &[])], shown_in: vec![0; study.entries.len()] };
        let shows = |timeline: &Timeline, entry: usize| {
            let sought = if trial.judgements[entry].unready { LaneState::Unready } else { LaneState::Down };
            timeline.lanes[entry].spans.iter().any(|span| span.state == sought)
        };
        let witnesses = trial
            .judgements
            .iter()
            .enumerate()
            .filter_map(|(entry, judgement)| Some((entry, judgement.witness.as_deref()?)));
        let mut left: Vec<_> = witnesses.filter(|&(entry, _)| !shows(&timelines.all[0], entry)).collect();
        while !left.is_empty() && timelines.all.len() <= MOST_WITNESSES {
            let mut seen = rustc_hash::FxHashSet::default();
            let gates: Vec<_> =
                left.iter().map(|&(_, gate)| gate).filter(|&gate| seen.insert(std::ptr::from_ref(gate))).collect();
            let timeline = run(study, trial, &gates);
            let shown: Vec<_> = left.extract_if(.., |(entry, _)| shows(&timeline, *entry)).collect();
            if shown.is_empty() {
                break;
            }
            shown.into_iter().for_each(|(entry, _)| timelines.shown_in[entry] = timelines.all.len());
            timelines.all.push(timeline);
        }
        timelines
    }

    pub fn add_presence(&mut self, study: &Study, trial: &Trial, map: &Map) {
        for timeline in &mut self.all {
            let replay = replay(study, trial, &timeline.slots);
            timeline.nodes =
                map.objects.iter().map(|&id| replay.presence(study.topology.objects[id].serving)).collect();
            timeline.links = map.links.iter().map(|&id| replay.presence(study.topology.links[id].present)).collect();
        }
    }
}

fn run(study: &Study, trial: &Trial, gates: &[&Gate]) -> Timeline {
    let jobs = trial
        .estimates
        .iter()
        .enumerate()
        .map(|(id, estimate)| Job { length: estimate.length, succeeds: trial.outcomes.lets_on(id) });
    let slots = schedule::run(&trial.graph, &jobs.collect::<Vec<_>>(), study.parallelism(), gates);
    let replay = replay(study, trial, &slots);
    let lanes = study
        .entries
        .iter()
        .zip(&trial.judgements)
        .map(|(entry, judgement)| replay.lane(entry, judgement.service))
        .collect();
    Timeline {
        length: slots.iter().flatten().map(|slot| slot.end).max().unwrap_or(0),
        lanes,
        slots,
        ..Timeline::default()
    }
}

fn replay<'a>(study: &'a Study, trial: &'a Trial, slots: &'a [Option<Slot>]) -> Replay<'a> {
    Replay { topology: &study.topology, graph: &trial.graph, script: &trial.script, slots, warm_up: WARM_UP }
}
