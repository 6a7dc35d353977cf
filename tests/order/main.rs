//! The apply graph against the one that `terraform graph -plan` printed.

mod corpus;
mod differential;
mod pairs;
mod shapes;
