//! What plangap knows about resource types, and the [`Topology`] that this knowledge makes of a plan.
//!
//! A resource type is a row in a table. Nothing here knows the order of the apply.

mod aws;
pub mod cloudformation;
pub mod durations;
mod selector;
mod spec;
mod survey;
mod topology;
mod versions;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use aws::temporary_rule;
pub use spec::{HealthWait, InFlightLimit, Leftover, Restart, Rollout, Selector, Sticky, TypeSpec, Unique};
pub use survey::survey;
pub use topology::{
    Claim, Contest, Fact, FactId, Generation, Hold, Link, LinkId, Moment, Need, Object, ObjectId, Owner, Ownership,
    Prerequisite, Tenure, Topology, Write,
};
pub use versions::version_range;

const TABLES: &[&[TypeSpec]] = &[
    aws::BALANCING,
    aws::COMPUTE,
    aws::EDGE,
    aws::LATTICE,
    aws::SUPPORTING,
    cloudformation::BALANCING,
    cloudformation::COMPUTE,
    cloudformation::EDGE,
    cloudformation::SUPPORTING,
];

/// The row of a resource type, if it has one.
pub fn spec(type_name: &str) -> Option<&'static TypeSpec> {
    static BY_NAME: LazyLock<FxHashMap<&str, &TypeSpec>> =
        LazyLock::new(|| rows().flat_map(|row| row.names.iter().map(move |name| (*name, row))).collect());
    BY_NAME.get(type_name).copied()
}

pub fn rows() -> impl Iterator<Item = &'static TypeSpec> {
    TABLES.iter().copied().flatten()
}
