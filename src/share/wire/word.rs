//! How the model's enums are spelled in a snapshot. A spelling never changes; a new variant gets a new one.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::mirror::{Mirror, Rewrite};
use crate::analysis::{Gap, LaneState, NodeKind, Severity, Verdict};
use crate::order::{Reason, Verb};
use crate::plan::{Fidelity, Tool};
use crate::schedule::DurationSource;

/// Starts the error for a spelling that only a later release knows.
pub const UNKNOWN_WORD: &str = "unknown word";

pub struct Word<T>(T);

impl<T: Copy> Mirror<T> for Word<T> {
    fn of(model: &T, _: Rewrite) -> Self {
        Self(*model)
    }

    fn into_model(self) -> T {
        self.0
    }
}

trait Spelled: Copy {
    fn spelling(self) -> &'static str;
    fn parse(spelling: &str) -> Option<Self>;
}

impl<T: Spelled> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.spelling())
    }
}

impl<'de, T: Spelled> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::parse(&String::deserialize(input)?).map(Word).ok_or_else(|| D::Error::custom(UNKNOWN_WORD))
    }
}

macro_rules! spell {
    ($($kind:ident { $($variant:ident = $spelling:literal),+ $(,)? })+) => {$(
        impl Spelled for $kind {
            fn spelling(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling),+
                }
            }

            fn parse(spelling: &str) -> Option<Self> {
                match spelling {
                    $($spelling => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    )+};
}

spell! {
    Tool { Terraform = "terraform", OpenTofu = "opentofu" }
    Fidelity { Exact = "exact", Inferred = "inferred" }
    Verdict {
        Outage = "outage", ApplyFails = "apply-fails", Unknown = "unknown", Risk = "risk",
        NoEntryPoints = "no-entry-points", Clear = "clear",
    }
    Gap { Certain = "certain", Possible = "possible", Unknown = "unknown", None = "none" }
    Severity { Error = "error", Warning = "warning", Note = "note" }
    Verb {
        Create = "create", Update = "update", Read = "read", Destroy = "destroy", Forget = "forget",
        Unknown = "unknown",
    }
    DurationSource {
        Override = "override", Configured = "configured", Typical = "typical", Fallback = "fallback",
        Timeout = "timeout",
    }
    LaneState { Serving = "serving", Unready = "unready", Down = "down", Idle = "idle", Unknown = "unknown" }
    NodeKind {
        Name = "name", Balancer = "balancer", Listener = "listener", Rule = "rule", Pool = "pool", Backend = "backend",
    }
    Reason {
        Joins = "joins", Refers = "refers", DependsOn = "depends-on", ProviderConfiguration = "provider",
        DestroyFirst = "destroy-first", CreateFirst = "create-first",
        DependentDestroyedFirst = "dependent-first", ApplyAfterDependentDestroy = "after-dependent",
        ApplyAfterDependencyDestroy = "after-dependency", KeptUntilApplied = "kept", CheckedLast = "checked-last",
    }
}
