//! The allow-list: a snapshot holds these fields and no others.
//!
//! A new field of the model does not compile until it is listed here. List it under `may_have`, so that earlier
//! snapshots still open; earlier releases pass over it. Never rename or remove one.

use serde_json::Value;

use super::mirror::{Fixed, Mirror, Rewrite, records};
use super::word::Word;
use crate::analysis::{self, Ending, Gap, LaneState, NodeKind, Severity, Verdict};
use crate::order::{self, Reason, Verb};
use crate::plan::{self, Fidelity, Tool};
use crate::schedule::{self, DurationSource};
use crate::share;

records! {
    Snapshot mirrors share::Snapshot {
        needs { analysis: Analysis }
        may_have { trials: Vec<Trial>, shown_trial: Option<usize>, view: View }
    }
    Trial mirrors share::Trial {
        needs { analysis: Analysis }
        may_have { create_before_destroy: Vec<String>, fail_step: Option<StepName> }
    }
    StepName mirrors analysis::StepName {
        needs {}
        may_have { address: String, verb: Option<Word<Verb>>, deposed: Option<Fixed> }
    }
    View mirrors share::View {
        needs { timeline: usize }
        may_have {
            playhead: Option<u64>, finding: Option<usize>, operation: Option<usize>, entry_point: Option<usize>,
            tab: Fixed,
        }
    }
    Analysis mirrors analysis::Analysis {
        needs { source: Source, verdict: Word<Verdict>, gap: Word<Gap>, parallelism: usize, map: TrafficMap }
        may_have {
            headline: String, summary: String, assumptions: Vec<String>, unknowns: Vec<String>,
            findings: Vec<Finding>, entry_points: Vec<EntryPoint>, operations: Vec<Operation>, junctions: Vec<String>,
            edges: Vec<Edge>, timelines: Vec<Timeline>, left_behind: Vec<usize>,
        }
    }
    Source mirrors analysis::Source {
        needs { tool: Word<Tool>, order: Word<Fidelity> }
        may_have {
            tool_version: Option<Fixed>, timestamp: Option<Fixed>, hash: Option<Fixed>, shared: bool, anonymised: bool,
            left_out: Vec<Fixed>, from_log: bool,
        }
    }
    Finding mirrors analysis::Finding {
        needs { severity: Word<Severity>, timeline: usize }
        may_have {
            rule: Fixed, title: Fixed, resources: Vec<String>, message: String, chain: Vec<ChainStep>, fixes: Vec<Fix>,
            entry_points: Vec<usize>, at: Option<u64>, length: Option<u64>, source: Option<SourceLine>, accepted: bool,
        }
    }
    ChainStep mirrors analysis::ChainStep {
        needs { operation: usize }
        may_have { text: String }
    }
    Fix mirrors analysis::Fix {
        needs {}
        may_have { text: String, code: Option<String>, create_before_destroy: Vec<String>, preview: Option<Preview> }
    }
    Preview mirrors analysis::Preview {
        needs { verdict: Word<Verdict>, gap: Word<Gap> }
        may_have { headline: String, causes: Vec<Fixed> }
    }
    SourceLine mirrors plan::SourceLine {
        needs { line: u32 }
        may_have { file: String }
    }
    EntryPoint mirrors analysis::EntryPoint {
        needs { gap: Word<Gap> }
        may_have { label: String, served_before: bool, served_after: bool, links: Vec<usize> }
    }
    Operation mirrors analysis::OperationView {
        needs { verb: Word<Verb>, change: usize, duration: Estimate }
        may_have {
            address: String, module: String, type_name: Fixed, deposed: Option<Fixed>, partner: Option<usize>,
            deposes: bool, fate: Failure, source: Option<SourceLine>,
        }
    }
    Estimate mirrors schedule::Estimate {
        needs { length: u64, source: Word<DurationSource> }
        may_have {}
    }
    Edge mirrors analysis::Edge {
        needs { from: usize, to: usize, wait: Wait }
        may_have {}
    }
    Wait mirrors order::Wait {
        needs { reason: Word<Reason> }
        may_have { assumed: bool }
    }
    TrafficMap mirrors analysis::TrafficMap {
        needs {}
        may_have { nodes: Vec<MapNode>, links: Vec<MapLink> }
    }
    MapNode mirrors analysis::MapNode {
        needs { kind: Word<NodeKind>, size: u32 }
        may_have {
            noun: Fixed, label: String, address: Option<String>, created_by: Option<usize>, updated_by: Option<usize>,
            destroyed_by: Option<usize>,
        }
    }
    MapLink mirrors analysis::MapLink {
        needs { from: usize, to: usize }
        may_have { operations: Vec<usize> }
    }
    Timeline mirrors analysis::Timeline {
        needs { length: u64 }
        may_have {
            slots: Vec<Option<Slot>>, lanes: Vec<Lane>, nodes: Vec<Presence>, links: Vec<Presence>,
            actual: Option<Actual>,
        }
    }
    Actual mirrors analysis::Actual {
        needs { ending: Word<Ending> }
        may_have {
            rebuilt: bool, failed: Vec<usize>, unfinished: Vec<usize>, out_of_order: Vec<OutOfOrder>,
            account: Vec<String>,
        }
    }
    OutOfOrder mirrors analysis::OutOfOrder {
        needs { operation: usize, awaited: usize }
        may_have {}
    }
    Slot mirrors schedule::Slot {
        needs { ready: u64, start: u64, end: u64 }
        may_have { unlocked_by: Option<usize> }
    }
    Lane mirrors analysis::Lane {
        needs { initial: Word<LaneState>, initial_capacity: u32, least_capacity: u32 }
        may_have { spans: Vec<Span> }
    }
    Span mirrors analysis::Span {
        needs { start: u64, state: Word<LaneState>, capacity: u32 }
        may_have { end: Option<u64> }
    }
    Presence mirrors analysis::Presence {
        needs {}
        may_have { initially: bool, flips: Vec<u64> }
    }
}

/// Such as `{"never_runs": 3}`. A step that succeeds has none.
pub enum Failure {}

impl Mirror<analysis::Fate> for Failure {
    fn write(fate: &analysis::Fate, rewrite: Rewrite) -> Value {
        let (kind, cause): (_, Value) = match fate {
            analysis::Fate::Succeeds => return Value::Null,
            analysis::Fate::Fails(why) => ("fails", rewrite(why).into()),
            analysis::Fate::MayFail(why) => ("may_fail", rewrite(why).into()),
            analysis::Fate::NeverRuns(cause) => ("never_runs", (*cause).into()),
        };
        let mut failure = Value::Null;
        failure[kind] = cause;
        failure
    }

    fn read(json: &Value) -> Result<analysis::Fate, share::Error> {
        let (kind, cause) = json.as_object().and_then(|fields| fields.iter().next()).ok_or(share::Error::Damaged)?;
        match kind.as_str() {
            "fails" => String::read(cause).map(analysis::Fate::Fails),
            "may_fail" => String::read(cause).map(analysis::Fate::MayFail),
            "never_runs" => usize::read(cause).map(analysis::Fate::NeverRuns),
            _ => Err(share::Error::Newer),
        }
    }
}
