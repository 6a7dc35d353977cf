//! A snapshot as JSON. The types here are apart from the model, so that the model can change and stored snapshots
//! still open.

mod mirror;
mod records;
mod word;

use mirror::{Mirror, Rewrite};
use serde_json::Value;

use super::{Error, Snapshot, consistency};

/// Grows only if earlier releases would misread a snapshot. New fields and new words do not need it.
pub const VERSION: u32 = 1;

pub fn write(snapshot: &Snapshot) -> Value {
    let record = records::Snapshot::of(snapshot, &mut str::to_owned);
    let mut json = serde_json::to_value(record).expect("records have only text as keys");
    drop_empty_fields(&mut json);
    json
}

pub fn read(json: Value) -> Result<Snapshot, Error> {
    let record: records::Snapshot = serde_json::from_value(json).map_err(|error| {
        if error.to_string().starts_with(word::UNKNOWN_WORD) { Error::Newer } else { Error::Damaged }
    })?;
    Some(record.into_model()).filter(consistency::holds).ok_or(Error::Damaged)
}

/// A copy in which every text that may hold a name has gone through `rewrite`.
pub fn rewritten(snapshot: &Snapshot, rewrite: Rewrite) -> Snapshot {
    records::Snapshot::of(snapshot, rewrite).into_model()
}

fn drop_empty_fields(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fields),
        Value::Object(fields) => fields.retain(|_, field| {
            drop_empty_fields(field);
            match field {
                Value::Null | Value::Bool(false) => false,
                Value::String(text) => !text.is_empty(),
                Value::Array(items) => !items.is_empty(),
                _ => true,
            }
        }),
        _ => {}
    }
}
