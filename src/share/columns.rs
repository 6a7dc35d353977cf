//! Turns lists of records into a record of lists, and back. Like values then sit together and compress far better.
//!
//! `[{"a": 1, "b": 2}, {"a": 3}]` becomes `{"#": 2, "a": [1, 3], "b": [2, null]}`.

use serde_json::{Map, Value};

const ROWS: &str = "#";

pub fn pack(value: Value) -> Value {
    match value {
        Value::Array(rows) if rows.len() > 1 && rows.iter().all(Value::is_object) => {
            let count = rows.len();
            let mut columns = std::collections::BTreeMap::<String, Vec<Value>>::new();
            for (index, row) in rows.into_iter().enumerate() {
                let Value::Object(fields) = row else { continue };
                for (name, field) in fields {
                    columns.entry(name).or_insert_with(|| vec![Value::Null; count])[index] = field;
                }
            }
            let columns = columns.into_iter().map(|(name, column)| (name, pack(Value::Array(column))));
            Value::Object(std::iter::once((ROWS.to_owned(), count.into())).chain(columns).collect())
        }
        Value::Array(items) => items.into_iter().map(pack).collect(),
        Value::Object(fields) => Value::Object(fields.into_iter().map(|(name, field)| (name, pack(field))).collect()),
        other => other,
    }
}

/// None if the columns do not match their count of rows, or there are more rows in all than `rows_left`.
pub fn unpack(value: Value, rows_left: &mut usize) -> Option<Value> {
    match value {
        Value::Object(mut columns) if columns.contains_key(ROWS) => {
            let count = usize::try_from(columns.remove(ROWS)?.as_u64()?).ok()?;
            *rows_left = rows_left.checked_sub(count)?;
            let mut rows = vec![Map::new(); count];
            for (name, column) in columns {
                let Value::Array(column) = unpack(column, rows_left)? else { return None };
                if column.len() != count || name.len() > 64 {
                    return None;
                }
                for (row, field) in rows.iter_mut().zip(column).filter(|(_, field)| !field.is_null()) {
                    row.insert(name.clone(), field);
                }
            }
            Some(rows.into_iter().map(Value::Object).collect())
        }
        Value::Array(items) => items.into_iter().map(|item| unpack(item, rows_left)).collect(),
        Value::Object(fields) => {
            let fields = fields.into_iter().map(|(name, field)| Some((name, unpack(field, rows_left)?)));
            fields.collect::<Option<_>>().map(Value::Object)
        }
        other => Some(other),
    }
}
