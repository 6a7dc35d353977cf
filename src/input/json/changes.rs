//! Joins `resource_changes`, `prior_state` and `resource_drift` into one list of changes.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::value::{self, Json};
use crate::input::{Error, traversal};
use crate::plan::{Action, Address, Change, PathStep};

#[derive(Deserialize)]
pub struct ResourceChange<'a> {
    #[serde(borrow)]
    address: Cow<'a, str>,
    previous_address: Option<String>,
    deposed: Option<String>,
    provider_name: Option<String>,
    action_reason: Option<String>,
    #[serde(borrow)]
    change: Difference<'a>,
}

#[derive(Deserialize)]
struct Difference<'a> {
    actions: Vec<String>,
    #[serde(borrow)]
    before: Option<&'a RawValue>,
    #[serde(borrow)]
    after: Option<&'a RawValue>,
    #[serde(borrow)]
    after_unknown: Option<&'a RawValue>,
    #[serde(borrow)]
    before_sensitive: Option<&'a RawValue>,
    #[serde(borrow)]
    after_sensitive: Option<&'a RawValue>,
    replace_paths: Option<Vec<Vec<Json>>>,
    importing: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Drift {
    address: String,
    change: Option<DriftActions>,
}

#[derive(Deserialize)]
struct DriftActions {
    actions: Vec<String>,
}

#[derive(Deserialize)]
pub struct State<'a> {
    #[serde(borrow)]
    values: Option<StateValues<'a>>,
}

#[derive(Deserialize)]
struct StateValues<'a> {
    #[serde(borrow)]
    root_module: Option<StateModule<'a>>,
}

#[derive(Deserialize)]
struct StateModule<'a> {
    address: Option<String>,
    #[serde(borrow)]
    resources: Option<Vec<StateObject<'a>>>,
    #[serde(borrow)]
    child_modules: Option<Vec<StateModule<'a>>>,
}

#[derive(Deserialize)]
struct StateObject<'a> {
    #[serde(borrow)]
    address: Cow<'a, str>,
    #[serde(borrow)]
    index: Option<&'a RawValue>,
    deposed_key: Option<String>,
    #[serde(borrow, default)]
    provider_name: Cow<'a, str>,
    #[serde(borrow)]
    values: Option<&'a RawValue>,
    #[serde(borrow)]
    sensitive_values: Option<&'a RawValue>,
    depends_on: Option<Vec<String>>,
    tainted: Option<bool>,
}

pub fn read(
    text: &Rc<String>,
    planned: Vec<ResourceChange>,
    state: Option<State>,
    drift: &[Drift],
) -> Result<Vec<Change>, Error> {
    let mut changes = planned.into_iter().map(|change| planned_change(text, change)).collect::<Result<Vec<_>, _>>()?;
    let objects = state_objects(state);
    let positions: Vec<_> = {
        let by_object: FxHashMap<_, _> = (changes.iter().enumerate())
            .map(|(at, change)| ((change.address.text.as_str(), change.deposed.as_deref()), at))
            .collect();
        objects.iter().map(|it| by_object.get(&(&*it.address, it.deposed_key.as_deref())).copied()).collect()
    };
    for (object, position) in objects.into_iter().zip(positions) {
        let at = match position {
            Some(at) => at,
            None => {
                changes.push(unchanged(text, &object)?);
                changes.len() - 1
            }
        };
        changes[at].tainted = object.tainted == Some(true);
        changes[at].stored_dependencies = object.depends_on.into_iter().flatten().map(traversal::keyless).collect();
    }

    // A move is listed as drift too, with no action.
    let is_real = |entry: &&Drift| entry.change.as_ref().is_none_or(|change| change.actions != ["no-op"]);
    let drifted: FxHashSet<_> = drift.iter().filter(is_real).map(|entry| entry.address.as_str()).collect();
    for change in &mut changes {
        change.drifted = drifted.contains(change.address.text.as_str());
    }
    Ok(changes)
}

fn planned_change(text: &Rc<String>, json: ResourceChange) -> Result<Change, Error> {
    let difference = json.change;
    let paths = difference.replace_paths.into_iter().flatten();
    Ok(Change {
        address: address(&json.address)?,
        deposed: json.deposed.filter(|key| !key.is_empty()),
        action: action(&difference.actions),
        reason: json.action_reason,
        provider: json.provider_name.unwrap_or_default(),
        moved_from: json.previous_address.filter(|previous| *previous != json.address),
        imported: difference.importing.is_some(),
        before: value::lazy(text, difference.before, None, difference.before_sensitive)?,
        after: value::lazy(text, difference.after, difference.after_unknown, difference.after_sensitive)?,
        replace_paths: paths
            .map(|path| path.into_iter().map_while(|Json(key)| PathStep::from_key(key)).collect())
            .collect(),
        ..Change::default()
    })
}

/// A data source that was read while planning, or a resource that a targeted plan leaves out.
fn unchanged(text: &Rc<String>, object: &StateObject) -> Result<Change, Error> {
    let values = || value::lazy(text, object.values, None, object.sensitive_values);
    Ok(Change {
        address: address(&object.address)?,
        deposed: object.deposed_key.clone(),
        provider: object.provider_name.to_string(),
        before: values()?,
        after: values()?,
        ..Change::default()
    })
}

fn state_objects(state: Option<State>) -> Vec<StateObject> {
    let mut objects = Vec::new();
    let mut modules = Vec::from_iter(state.and_then(|state| state.values?.root_module));
    while let Some(module) = modules.pop() {
        for mut object in module.resources.into_iter().flatten() {
            // Terraform 0.12 leaves the module and the key out of the address.
            if let Some(module) = module.address.as_ref().filter(|_| !object.address.starts_with("module.")) {
                object.address = format!("{module}.{}", object.address).into();
            }
            if let Some(key) = object.index.filter(|_| !object.address.ends_with(']')) {
                object.address = format!("{}[{key}]", object.address).into();
            }
            objects.push(object);
        }
        modules.extend(module.child_modules.into_iter().flatten().rev());
    }
    objects
}

fn address(text: &str) -> Result<Address, Error> {
    traversal::address(text).ok_or_else(|| Error::DamagedJson(format!("{text:.200?} is not a resource address")))
}

fn action(words: &[String]) -> Action {
    match words.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        // Opening an ephemeral resource changes nothing.
        ["no-op" | "open"] => Action::NoOp,
        ["create"] => Action::Create,
        ["read"] => Action::Read,
        ["update"] => Action::Update,
        ["delete"] => Action::Delete,
        ["delete", "create"] => Action::DeleteThenCreate,
        ["create", "delete"] => Action::CreateThenDelete,
        ["forget"] => Action::Forget,
        ["create", "forget"] | ["forget", "create"] => Action::CreateAndForget,
        [] => Action::Unknown("none".to_owned()),
        _ => Action::Unknown(words.join(", ")),
    }
}
