//! Reads the `configuration` section.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::value::Json;
use crate::input::traversal::{self, Part};
use crate::plan::{
    Argument, Expression, Mode, Module, ModuleCall, Output, PathStep, ProviderConfig, Reference, Resource, Value,
};

#[derive(Deserialize)]
pub struct Configuration {
    provider_config: Option<BTreeMap<String, ProviderJson>>,
    root_module: Option<ModuleJson>,
}

#[derive(Deserialize)]
struct ProviderJson {
    module_address: Option<String>,
    version_constraint: Option<String>,
    expressions: Option<Json>,
}

#[derive(Default, Deserialize)]
struct ModuleJson {
    resources: Option<Vec<ResourceJson>>,
    module_calls: Option<BTreeMap<String, CallJson>>,
    outputs: Option<BTreeMap<String, OutputJson>>,
}

#[derive(Deserialize)]
struct ResourceJson {
    mode: Option<String>,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    provider_config_key: Option<String>,
    expressions: Option<Json>,
    count_expression: Option<Json>,
    for_each_expression: Option<Json>,
    depends_on: Option<Vec<String>>,
    provisioners: Option<Vec<ProvisionerJson>>,
}

#[derive(Deserialize)]
struct ProvisionerJson {
    expressions: Option<Json>,
}

#[derive(Deserialize)]
struct CallJson {
    module: Option<ModuleJson>,
    expressions: Option<BTreeMap<String, Json>>,
    count_expression: Option<Json>,
    for_each_expression: Option<Json>,
    depends_on: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct OutputJson {
    expression: Option<Json>,
    depends_on: Option<Vec<String>>,
}

/// The keys of the provider configurations that modules declare for themselves.
type OwnProviders = Vec<String>;

pub fn read(json: Configuration) -> Module {
    let providers = json.provider_config.unwrap_or_default();
    let own = providers.iter().filter(|(key, provider)| key.contains(':') && provider.expressions.is_some());
    let own: OwnProviders = own.map(|(key, _)| key.clone()).collect();
    let mut root = module(json.root_module.unwrap_or_default(), "", &own);
    for (key, provider) in providers {
        let path = provider.module_address.unwrap_or_default();
        let mut calls = path.split('.').skip(1).step_by(2);
        if let Some(module) = calls.try_fold(&mut root, |module, name| Some(&mut module.calls.get_mut(name)?.module)) {
            let references = all_references(provider.expressions);
            let config = ProviderConfig { references, version_constraint: provider.version_constraint };
            module.providers.insert(local_name(&key).to_owned(), config);
        }
    }
    root
}

fn local_name(provider_key: &str) -> &str {
    provider_key.rsplit(':').next().unwrap_or(provider_key)
}

fn module(json: ModuleJson, path: &str, own: &OwnProviders) -> Module {
    let resources = json.resources.into_iter().flatten().map(|json| resource(json, path, own));
    let calls = json.module_calls.into_iter().flatten().map(|(name, call)| {
        let path = [path, if path.is_empty() { "module." } else { ".module." }, &name].concat();
        let call = ModuleCall {
            module: module(call.module.unwrap_or_default(), &path, own),
            arguments: call.expressions.into_iter().flatten().map(|(name, json)| (name, expression(json))).collect(),
            repetition: call.count_expression.or(call.for_each_expression).map(expression),
            depends_on: depends_on(call.depends_on),
        };
        (name, call)
    });
    let outputs = json.outputs.into_iter().flatten().map(|(name, output)| {
        let expression = output.expression.map(expression).unwrap_or_default();
        (name, Output { expression, depends_on: depends_on(output.depends_on) })
    });
    Module {
        resources: resources.map(|it| (Module::resource_key(it.mode, &it.type_name, &it.name), it)).collect(),
        calls: calls.collect(),
        outputs: outputs.collect(),
        ..Module::default()
    }
}

fn resource(json: ResourceJson, path: &str, own: &OwnProviders) -> Resource {
    let provisioners = json.provisioners.into_iter().flatten();
    Resource {
        mode: match json.mode.as_deref() {
            Some("data") => Mode::Data,
            Some("ephemeral") => Mode::Ephemeral,
            _ => Mode::Managed,
        },
        provider: provider(json.provider_config_key.unwrap_or_default(), path, own),
        type_name: json.type_name,
        name: json.name,
        arguments: arguments(json.expressions),
        repetition: json.count_expression.or(json.for_each_expression).map(expression),
        depends_on: depends_on(json.depends_on),
        provisioners: provisioners
            .map(|it| Expression { references: all_references(it.expressions), constant: None })
            .collect(),
        ..Resource::default()
    }
}

/// Before Terraform 1.2 the key names the resource's own module even when the provider is inherited.
fn provider(key: String, mut path: &str, own: &OwnProviders) -> String {
    if !key.contains(':') || own.binary_search(&key).is_ok() {
        return key;
    }
    let name = local_name(&key);
    while !path.is_empty() {
        let candidate = format!("{path}:{name}");
        if own.binary_search(&candidate).is_ok() {
            return candidate;
        }
        path = path.rsplit_once(".module.").map_or("", |(parent, _)| parent);
    }
    name.to_owned()
}

fn arguments(body: Option<Json>) -> Vec<Argument> {
    let mut found = Vec::new();
    if let Some(Json(Value::Object(fields))) = body {
        for (name, value) in fields {
            collect_arguments(value, vec![PathStep::Name(name)], &mut found);
        }
    }
    found
}

/// A nested block is an object, list or map of expressions.
fn collect_arguments(value: Value, path: Vec<PathStep>, found: &mut Vec<Argument>) {
    let below = |step| [path.as_slice(), &[step]].concat();
    match value {
        Value::List(blocks) => {
            for (at, block) in blocks.into_iter().enumerate() {
                collect_arguments(block, below(PathStep::Index(at)), found);
            }
        }
        Value::Object(fields) if !fields.iter().all(is_expression_field) => {
            for (name, value) in fields {
                collect_arguments(value, below(PathStep::Name(name)), found);
            }
        }
        value => found.push(Argument { path, expression: expression(Json(value)) }),
    }
}

fn is_expression_field((name, value): &(String, Value)) -> bool {
    let lists_text = matches!(value, Value::List(items) if items.iter().all(|item| matches!(item, Value::Text(_))));
    name == "constant_value" || (name == "references" && lists_text)
}

fn all_references(body: Option<Json>) -> Vec<Reference> {
    arguments(body).into_iter().flat_map(|argument| argument.expression.references).collect()
}

fn expression(Json(value): Json) -> Expression {
    let mut expression = Expression::default();
    let Value::Object(fields) = value else { return expression };
    for (name, value) in fields {
        match (name.as_str(), value) {
            ("references", Value::List(items)) => expression.references = references(&items),
            (_, Value::List(_) | Value::Object(_)) => {}
            ("constant_value", scalar) => expression.constant = Some(scalar),
            _ => {}
        }
    }
    expression
}

/// Each reference is followed by its prefixes (`a.b[0].id`, `a.b[0]`, `a.b`), which are not references.
fn references(listed: &[Value]) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut previous = "";
    let mut names_an_output = false;
    for text in listed.iter().filter_map(Value::text) {
        let cut = previous.strip_prefix(text).filter(|cut| cut.starts_with(['.', '[']));
        // The prefixes of `module.m[0].out` stop at `module.m[0]`.
        let is_bare_call = || text.bytes().filter(|&byte| byte == b'.').count() == 1 && !text.contains('[');
        let is_prefix = cut.is_some_and(|cut| !(names_an_output && cut.starts_with('[') && is_bare_call()));
        if !is_prefix {
            let (parts, _) = traversal::split(text);
            names_an_output = matches!(parts.as_slice(), [Part::Name("module"), _, Part::Index(_), _, ..]);
            found.extend(traversal::reference(&parts));
        }
        previous = text;
    }
    found
}

fn depends_on(listed: Option<Vec<String>>) -> Vec<Reference> {
    listed.iter().flatten().filter_map(|text| traversal::reference(&traversal::split(text).0)).collect()
}
