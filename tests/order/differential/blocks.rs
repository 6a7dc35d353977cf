//! Configuration as data, written out in either syntax.

use serde_json::{Map, Value, json};

/// In JSON syntax these hold expressions without `${ }`.
const BARE: [&str; 5] = ["depends_on", "replace_triggered_by", "provider", "from", "to"];

#[derive(Clone)]
pub struct Block {
    head: Vec<String>,
    attributes: Vec<(String, Value)>,
    blocks: Vec<Block>,
}

impl Block {
    /// The type and the labels.
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(|&word| word.to_owned()).collect(), attributes: Vec::new(), blocks: Vec::new() }
    }

    /// A string is an expression. An empty list is left out.
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if value != json!([]) && !value.is_null() {
            self.attributes.push((name.to_owned(), value));
        }
        self
    }

    /// An empty block is left out.
    pub fn with(mut self, block: impl Into<Option<Block>>) -> Self {
        self.blocks.extend(block.into().filter(|it| !it.attributes.is_empty() || !it.blocks.is_empty()));
        self
    }

    pub fn native(&self) -> String {
        let labels: String = self.head[1..].iter().map(|label| format!(" {label:?}")).collect();
        let attributes: String =
            self.attributes.iter().map(|(name, it)| format!("{name} = {}\n", native(it))).collect();
        let blocks: String = self.blocks.iter().map(Self::native).collect();
        format!("{}{labels} {{\n{attributes}{blocks}}}\n", self.head[0])
    }

    pub fn json(&self) -> Value {
        let mut body = Map::new();
        for (name, value) in &self.attributes {
            body.insert(name.clone(), if BARE.contains(&name.as_str()) { value.clone() } else { template(value) });
        }
        for block in &self.blocks {
            body.extend(block.json().as_object().unwrap().clone());
        }
        self.head.iter().rev().fold(Value::Object(body), |inner, word| json!({ word: inner }))
    }
}

fn native(value: &Value) -> String {
    match value {
        Value::String(expression) => expression.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(native).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

fn template(value: &Value) -> Value {
    match value.as_str() {
        Some(quoted) if quoted.starts_with('"') => quoted.trim_matches('"').into(),
        Some(expression) => format!("${{{expression}}}").into(),
        None => value.clone(),
    }
}
