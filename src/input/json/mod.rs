//! Reads the output of `terraform show -json PLAN`.

mod changes;
mod config;
pub mod value;

use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Error;
use crate::plan::{Action, Fidelity, Plan, Tool};

#[derive(Deserialize)]
struct PlanJson<'a> {
    format_version: Option<String>,
    terraform_version: Option<String>,
    timestamp: Option<String>,
    errored: Option<bool>,
    applyable: Option<bool>,
    #[serde(borrow)]
    resource_changes: Option<Vec<changes::ResourceChange<'a>>>,
    resource_drift: Option<Vec<changes::Drift>>,
    deferred_changes: Option<Vec<IgnoredAny>>,
    action_invocations: Option<Vec<IgnoredAny>>,
    #[serde(borrow)]
    prior_state: Option<changes::State<'a>>,
    configuration: Option<config::Configuration>,
}

/// Reads the plan that starts at `start`, and says where it ends.
pub fn read(text: &Rc<String>, start: usize) -> Result<(Plan, usize), Error> {
    let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<PlanJson>();
    let json = stream.next().ok_or(Error::Empty)?.map_err(|error| explain(&error, &text[start..]))?;
    let format_version = json.format_version.unwrap_or_default();
    check_version(&format_version)?;

    let has_state = json.prior_state.is_some();
    let mut plan = Plan {
        tool_version: json.terraform_version,
        timestamp: json.timestamp,
        fidelity: Fidelity::Inferred,
        changes: changes::read(
            text,
            json.resource_changes.unwrap_or_default(),
            json.prior_state,
            &json.resource_drift.unwrap_or_default(),
        )?,
        root: json.configuration.map(config::read).unwrap_or_default(),
        marks_all_secrets: !matches!(format_version.as_str(), "" | "0.1"),
        ..Plan::default()
    };
    plan.tool = tool(&plan, json.applyable.is_some(), json.errored.is_some());
    plan.blind_spots = super::blind_spots::list(
        &plan,
        &super::blind_spots::Signs {
            errored: json.errored == Some(true),
            deferred_changes: json.deferred_changes.map_or(0, |list| list.len()),
            action_invocations: json.action_invocations.map_or(0, |list| list.len()),
        },
    );
    plan.blind_spots.extend(missing_sections(&plan, has_state));
    Ok((plan, start + stream.byte_offset()))
}

pub fn check_version(format_version: &str) -> Result<(), Error> {
    match format_version.split('.').next() {
        Some("" | "0" | "1") => Ok(()),
        _ => Err(Error::JsonTooNew(format!("{format_version:.20}"))),
    }
}

/// Both tools write `terraform_version` and `errored`, but only Terraform writes `applyable`, from 1.8 on.
fn tool(plan: &Plan, says_applyable: bool, says_errored: bool) -> Tool {
    let from = |registry: &str| plan.changes.iter().any(|change| change.provider.starts_with(registry));
    let unsaid = !says_applyable && plan.version().is_some_and(|version| version >= (1, 8));
    if from("registry.opentofu.org/") || (unsaid && (says_errored || !from("registry.terraform.io/"))) {
        Tool::OpenTofu
    } else {
        Tool::Terraform
    }
}

/// Plans are sometimes trimmed before they are passed on, which takes their order away.
fn missing_sections(plan: &Plan, has_state: bool) -> Option<String> {
    let changed = || plan.changes.iter().filter(|change| change.action != Action::NoOp);
    let several_steps = changed().count() > 1;
    let applies = changed().any(|change| change.action.creates() || change.action == Action::Update);
    let section = if applies && plan.root.resources.is_empty() && plan.root.calls.is_empty() {
        "configuration"
    } else if !has_state && changed().any(|change| change.action.destroys()) {
        "prior_state"
    } else {
        return None;
    };
    several_steps.then(|| format!("The plan has no `{section}` section, so the order of its steps is not known."))
}

/// What is wrong with the plan that `text` starts with.
pub fn explain(error: &serde_json::Error, text: &str) -> Error {
    let message = error.to_string();
    // A plan is written as one line. If a log cuts that short, the parser runs on into the next.
    let is_one_line = text.lines().next().is_some_and(|line| line.contains('"'));
    if error.is_eof() || (is_one_line && (error.line() > 1 || message.starts_with("control character"))) {
        Error::CutOff
    } else if message.starts_with("recursion limit") {
        Error::TooDeep
    } else if error.is_data() {
        // serde's own message quotes the value, which may be a secret.
        let fault = if message.starts_with("missing field") || message.starts_with("duplicate field") {
            message
        } else {
            format!("a value of the wrong type at line {} column {}", error.line(), error.column())
        };
        Error::DamagedJson(fault)
    } else {
        Error::DamagedJson(message)
    }
}
