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
    records::Snapshot::write(snapshot, &mut str::to_owned)
}

pub fn read(json: &Value) -> Result<Snapshot, Error> {
    Some(records::Snapshot::read(json)?).filter(consistency::holds).ok_or(Error::Damaged)
}

/// A copy in which every text that may hold a name has gone through `rewrite`.
pub fn rewritten(snapshot: &Snapshot, rewrite: Rewrite) -> Snapshot {
    records::Snapshot::read(&records::Snapshot::write(snapshot, rewrite)).expect("what was written can be read")
}
