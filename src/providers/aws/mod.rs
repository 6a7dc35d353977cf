//! The AWS provider's tables.

mod balancing;
mod compute;
mod edge;
mod lattice;
pub mod selectors;
mod sticky;
mod supporting;

pub use balancing::{BALANCING, temporary_rule};
pub use compute::COMPUTE;
pub use edge::EDGE;
pub use lattice::LATTICE;
pub use supporting::SUPPORTING;
