//! Turns lists of records into a record of lists, and back. Like values then sit together and compress far better.
//!
//! `[{"a": 1, "b": 2}, {"a": 3}]` becomes `{"#": 2, "a": [1, 3], "b": [2, null]}`.

use serde_json::{Map, Value};

const ROWS: &str = "#";
/// A column's name is copied into each of its rows.
const LONGEST_NAME: usize = 64;

pub fn pack(value: &mut Value) {
    if let Some(rows) = value.as_array_mut().filter(|rows| rows.len() > 1 && rows.iter().all(Value::is_object)) {
        let (count, mut columns) = (rows.len(), Map::new());
        columns.insert(ROWS.to_owned(), count.into());
        for (index, row) in rows.iter_mut().filter_map(Value::as_object_mut).enumerate() {
            for (name, field) in row {
                columns.entry(name).or_insert_with(|| vec![Value::Null; count].into())[index] = field.take();
            }
        }
        *value = columns.into();
    }
    children(value).for_each(pack);
}

/// None if the columns do not match their count of rows, or there are more rows in all than `rows_left`.
pub fn unpack(value: &mut Value, rows_left: &mut usize) -> Option<()> {
    children(value).try_for_each(|child| unpack(child, rows_left))?;
    let Some(columns) = value.as_object_mut().filter(|columns| columns.contains_key(ROWS)) else { return Some(()) };
    let count = usize::try_from(columns[ROWS].as_u64()?).ok()?;
    *rows_left = rows_left.checked_sub(count)?;
    let mut rows = vec![Value::Object(Map::new()); count];
    for (name, column) in columns.iter_mut().filter(|(name, _)| *name != ROWS) {
        let column = column.as_array_mut().filter(|column| column.len() == count && name.len() <= LONGEST_NAME)?;
        for (row, field) in rows.iter_mut().zip(column).filter(|(_, field)| !field.is_null()) {
            row[name.as_str()] = field.take();
        }
    }
    *value = rows.into();
    Some(())
}

fn children(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    let (items, fields) = match value {
        Value::Array(items) => (Some(items.iter_mut()), None),
        Value::Object(fields) => (None, Some(fields.values_mut())),
        _ => (None, None),
    };
    items.into_iter().flatten().chain(fields.into_iter().flatten())
}
