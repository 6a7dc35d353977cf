//! What the user can vary.

use serde::{Deserialize, Serialize};

use crate::order::Verb;
use crate::schedule::Millis;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub parallelism: usize,
    pub durations: Vec<DurationOverride>,
    /// Resources, without instance keys, to treat as `create_before_destroy`.
    pub create_before_destroy: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { parallelism: 10, durations: Vec::new(), create_before_destroy: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DurationOverride {
    pub type_name: String,
    pub verb: Verb,
    pub length: Millis,
}
