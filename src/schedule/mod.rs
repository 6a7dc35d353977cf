//! When each operation starts and ends.

mod run;

use serde::{Deserialize, Serialize};

pub use run::{Event, Gate, Job, run};

/// Time since the start of the apply, or a length of time.
pub type Millis = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// When its last dependency ended. From here to `start` it waits for a free slot.
    pub ready: Millis,
    pub start: Millis,
    pub end: Millis,
    /// The operation whose end made it ready.
    pub unlocked_by: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    pub length: Millis,
    pub source: DurationSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DurationSource {
    /// Given by the user.
    Override,
    /// Set in the configuration, such as a sleep.
    Configured,
    /// The median of public apply logs for this type.
    Typical,
    /// Nothing is known about this type.
    Fallback,
    /// How long the provider retries or waits before it gives up.
    Timeout,
    /// What logs show for this very instance.
    LogAddress,
    /// The median that logs show for this type.
    LogType,
    /// What it took in the log that is being replayed.
    Measured,
}
