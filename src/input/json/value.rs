//! JSON values, kept as slices of the input until someone looks at them.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::arrange::Arrange;
use crate::input::Error;
use crate::input::limits::MAX_DEPTH;
use crate::plan::{Attributes, Value};

/// A value, with the masks of its unknown and its sensitive parts. All must be slices of `text`.
pub fn lazy(
    text: &Rc<String>,
    value: Option<&RawValue>,
    unknown: Option<&RawValue>,
    sensitive: Option<&RawValue>,
) -> Result<Attributes, Error> {
    let (value, unknown, sensitive) = (span(text, value)?, span(text, unknown)?, span(text, sensitive)?);
    let text = Rc::clone(text);
    Ok(Attributes::lazy(move || {
        let mut value = decode(&text[value]);
        mark_unknown(&mut value, decode(&text[unknown]));
        mark_sensitive(&mut value, &decode(&text[sensitive]));
        value
    }))
}

fn span(text: &str, raw: Option<&RawValue>) -> Result<Range<usize>, Error> {
    let Some(raw) = raw.map(RawValue::get) else { return Ok(0..0) };
    if too_deep(raw.as_bytes()) {
        return Err(Error::TooDeep);
    }
    let start = raw.as_ptr().addr() - text.as_ptr().addr();
    Ok(start..start + raw.len())
}

fn too_deep(json: &[u8]) -> bool {
    // Counting brackets vectorises, and settles nearly every value.
    let openings = |chunk: &[u8]| chunk.iter().map(|byte| u8::from(byte | 0x20 == b'{')).sum::<u8>();
    if json.chunks(128).map(|chunk| usize::from(openings(chunk))).sum::<usize>() <= MAX_DEPTH {
        return false;
    }
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    json.iter().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

fn decode(json: &str) -> Value {
    if json.is_empty() {
        return Value::Null;
    }
    // Syntax and depth were checked on reading. What can still fail is a number too large for a float.
    serde_json::from_str(json).map_or(Value::Unknown, |Json(value)| value)
}

/// An unknown field is missing from its object and an unknown item is null, so the mask may add to the value.
fn mark_unknown(value: &mut Value, mask: Value) {
    match (value, mask) {
        (value, Value::Bool(true)) => *value = Value::Unknown,
        (value @ Value::Null, mask @ (Value::Object(_) | Value::List(_))) if marks_any(&mask) => {
            *value = if matches!(mask, Value::List(_)) { Value::List(Vec::new()) } else { Value::Object(Vec::new()) };
            mark_unknown(value, mask);
        }
        (Value::Object(fields), Value::Object(masks)) => {
            fields.arrange_by(|a, b| a.0.cmp(&b.0));
            let known = fields.len();
            for (name, mask) in masks.into_iter().filter(|(_, mask)| marks_any(mask)) {
                let at = fields[..known].binary_search_by(|field| field.0.cmp(&name)).unwrap_or_else(|_| {
                    fields.push((name, Value::Null));
                    fields.len() - 1
                });
                mark_unknown(&mut fields[at].1, mask);
            }
            fields.arrange_by(|a, b| a.0.cmp(&b.0));
        }
        (Value::List(items), Value::List(masks)) => {
            for (at, mask) in masks.into_iter().enumerate().filter(|(_, mask)| marks_any(mask)) {
                if items.len() <= at {
                    items.resize(at + 1, Value::Null);
                }
                mark_unknown(&mut items[at], mask);
            }
        }
        _ => {}
    }
}

fn mark_sensitive(value: &mut Value, mask: &Value) {
    match (value, mask) {
        (_, mask) if !marks_any(mask) => {}
        (Value::Object(fields), Value::Object(masks)) => {
            let masks: rustc_hash::FxHashMap<_, _> = masks.iter().map(|(name, mask)| (name, mask)).collect();
            for (name, field) in fields {
                mark_sensitive(field, masks.get(name).unwrap_or(&&Value::Null));
            }
        }
        (Value::List(items), Value::List(masks)) => {
            items.iter_mut().zip(masks).for_each(|(item, mask)| mark_sensitive(item, mask));
        }
        // Also where the shapes differ: hiding too much is the safe mistake.
        (value, _) => *value = Value::Sensitive(Box::new(std::mem::take(value))),
    }
}

fn marks_any(mask: &Value) -> bool {
    match mask {
        Value::Bool(marked) => *marked,
        Value::Unknown => true,
        Value::List(items) => items.iter().any(marks_any),
        Value::Object(fields) => fields.iter().any(|(_, mask)| marks_any(mask)),
        _ => false,
    }
}

/// A [`Value`] read from JSON.
#[derive(Default)]
pub struct Json(pub Value);

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Self)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Json(item)) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, Json(value))) = map.next_entry()? {
            fields.push((name, value));
        }
        Ok(Value::Object(fields))
    }
}
