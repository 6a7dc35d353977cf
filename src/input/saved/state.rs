//! Reads the refreshed state, as one unchanged entry for each object.

use std::borrow::Cow;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::changes::provider;
use super::damaged;
use crate::input::json::value::{self, Json};
use crate::input::{Error, traversal};
use crate::plan::{Address, Change, InstanceKey, Value};

#[derive(Deserialize)]
struct State<'a> {
    #[serde(borrow)]
    resources: Option<Vec<Resource<'a>>>,
}

#[derive(Deserialize)]
struct Resource<'a> {
    module: Option<String>,
    #[serde(borrow)]
    mode: Cow<'a, str>,
    #[serde(borrow, rename = "type")]
    type_name: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    provider: Option<String>,
    #[serde(borrow)]
    instances: Option<Vec<Object<'a>>>,
}

#[derive(Deserialize)]
struct Object<'a> {
    index_key: Option<Json>,
    deposed: Option<String>,
    status: Option<String>,
    /// OpenTofu names the provider here when that has instances.
    provider: Option<String>,
    #[serde(borrow)]
    attributes: Option<&'a RawValue>,
    dependencies: Option<Vec<String>>,
    create_before_destroy: Option<bool>,
}

pub fn read(bytes: Vec<u8>) -> Result<Vec<Change>, Error> {
    let text = Rc::new(String::from_utf8(bytes).map_err(|_| damaged("tfstate"))?);
    let state: State = serde_json::from_str(&text).map_err(|_| damaged("tfstate"))?;
    let mut objects = Vec::new();
    for mut resource in state.resources.into_iter().flatten() {
        for object in resource.instances.take().into_iter().flatten() {
            let (provider, config) =
                provider(object.provider.as_ref().or(resource.provider.as_ref()).map_or("", |it| it));
            let values = || value::lazy(&text, object.attributes, None, None);
            objects.push(Change {
                before: values()?,
                after: values()?,
                address: address(&resource, object.index_key).ok_or_else(|| damaged("tfstate"))?,
                deposed: object.deposed,
                provider,
                provider_config: config,
                tainted: object.status.as_deref() == Some("tainted"),
                stored_dependencies: object.dependencies.into_iter().flatten().map(traversal::keyless).collect(),
                stored_create_before_destroy: Some(object.create_before_destroy == Some(true)),
                ..Change::default()
            });
        }
    }
    Ok(objects)
}

fn address(resource: &Resource, key: Option<Json>) -> Option<Address> {
    let module = resource.module.iter().flat_map(|module| [module.as_str(), "."]);
    let mode = (resource.mode != "managed").then_some([&*resource.mode, "."]).into_iter().flatten();
    let mut text: String = module.chain(mode).chain([&*resource.type_name, ".", &resource.name]).collect();
    match key {
        Some(Json(Value::Number(number))) => text += &traversal::brackets(&InstanceKey::Number(number as u64)),
        Some(Json(Value::Text(key))) => text += &traversal::brackets(&InstanceKey::Text(key)),
        _ => {}
    }
    traversal::address(&text)
}
