//! plangap's engine: from the bytes of a plan to a verdict on its traffic. See `docs/architecture.md`.

pub mod analysis;
pub mod arrange;
pub mod case;
pub mod cloudformation;
pub mod engine;
pub mod input;
pub mod inspect;
pub mod layout;
pub mod logs;
pub mod order;
pub mod outcome;
pub mod plan;
pub mod present;
pub mod providers;
pub mod report;
pub mod rules;
pub mod schedule;
pub mod session;
pub mod share;
pub mod traffic;
