//! How the model's enums are spelled in a snapshot. A spelling never changes; a new variant gets a new one.

use std::marker::PhantomData;

use serde_json::Value;

use super::mirror::{Mirror, Rewrite};
use crate::analysis::{Ending, Gap, LaneState, NodeKind, Severity, Verdict};
use crate::order::{Reason, Verb};
use crate::plan::{Fidelity, Tool};
use crate::schedule::DurationSource;
use crate::share::Error;

pub struct Word<T>(PhantomData<T>);

macro_rules! spell {
    ($($kind:ident { $($variant:ident = $spelling:literal),+ $(,)? })+) => {$(
        impl Mirror<$kind> for Word<$kind> {
            fn write(model: &$kind, _: Rewrite) -> Value {
                Value::from(match model {
                    $($kind::$variant => $spelling),+
                })
            }

            fn read(json: &Value) -> Result<$kind, Error> {
                match json.as_str().ok_or(Error::Damaged)? {
                    $($spelling => Ok($kind::$variant),)+
                    _ => Err(Error::Newer),
                }
            }
        }
    )+};
}

spell! {
    Tool { Terraform = "terraform", OpenTofu = "opentofu", CloudFormation = "cloudformation" }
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
        Timeout = "timeout", LogAddress = "log-address", LogType = "log-type", Measured = "measured",
    }
    Ending { Complete = "complete", Failed = "failed", Interrupted = "interrupted", CutOff = "cut-off" }
    LaneState { Serving = "serving", Unready = "unready", Down = "down", Idle = "idle", Unknown = "unknown" }
    NodeKind {
        Name = "name", Balancer = "balancer", Listener = "listener", Rule = "rule", Pool = "pool", Backend = "backend",
    }
    Reason {
        Joins = "joins", Refers = "refers", DependsOn = "depends-on", ProviderConfiguration = "provider",
        DestroyFirst = "destroy-first", CreateFirst = "create-first",
        DependentDestroyedFirst = "dependent-first", ApplyAfterDependentDestroy = "after-dependent",
        ApplyAfterDependencyDestroy = "after-dependency", KeptUntilApplied = "kept", CleanUp = "clean-up", CheckedLast = "checked-last",
    }
}
