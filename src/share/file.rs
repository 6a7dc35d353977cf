//! A snapshot as a file: its JSON, with a first field that names the format and its version.

use serde_json::Value;

use super::Error;
use super::wire::VERSION;

pub const MAX_SNAPSHOT_BYTES: usize = 128 << 20;

/// The `$` keeps it first when a tool sorts the keys.
const MARK: &str = "$plangap_snapshot";

/// `start` is the start of a file, without its white space.
pub(super) fn is_snapshot(start: &str) -> bool {
    start.strip_prefix("{\"").is_some_and(|key| key.starts_with(MARK))
}

pub(super) fn encode(mut snapshot: Value) -> Value {
    snapshot[MARK] = VERSION.into();
    snapshot
}

pub(super) fn decode(text: &str) -> Result<Value, Error> {
    if text.len() > MAX_SNAPSHOT_BYTES {
        return Err(Error::TooLarge);
    }
    let snapshot: Value =
        serde_json::from_str(text).map_err(|error| if error.is_eof() { Error::FileCutOff } else { Error::Damaged })?;
    match snapshot[MARK].as_u64() {
        Some(version) if version == u64::from(VERSION) => Ok(snapshot),
        Some(version) if version > u64::from(VERSION) => Err(Error::Newer),
        _ => Err(Error::Damaged),
    }
}
