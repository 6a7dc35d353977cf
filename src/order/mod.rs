//! From a plan to the graph of what waits for what.

mod ancestors;
mod applies;
mod catalog;
mod destroys;
mod draft;
mod flags;
mod graph;
mod hidden;
mod precedence;
mod reason;
mod stack;
mod symbols;

pub use graph::{ApplyGraph, Node, OpId, Operation, Verb};
pub use reason::{Reason, Wait};

use self::catalog::Catalog;
use self::draft::Draft;
use self::symbols::Symbols;
use crate::plan::{Fidelity, Plan};

/// Departures from the plan as it stands. Addresses have no instance keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Resources to treat as if their source set `create_before_destroy`. As in the tool, that does not reach a plain
    /// delete, which goes by the flag in the state.
    pub create_before_destroy: Vec<String>,
    /// Deleted resources whose stored `create_before_destroy` flag is taken to be set. Where it is hidden and would be
    /// guessed to be set anyway, it is taken not to be.
    pub assume_stored_flag: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "The plan has no resource {0}. Give its address without instance keys, such as module.web.aws_instance.app."
    )]
    NoSuchResource(String),
    #[error("CloudFormation always creates before it deletes, so there is no create_before_destroy to preview.")]
    AlwaysCreatesFirst,
    /// Each member waits for the one before it, and the first for the last.
    #[error("These steps wait for each other in a cycle, so none of them can start: {}.", .0.join(", "))]
    Cycle(Vec<String>),
}

pub fn build(plan: &Plan, settings: &Settings) -> Result<ApplyGraph, Error> {
    if plan.tool.updates_stacks() {
        return stack::build(plan, settings);
    }
    let catalog = Catalog::new(plan);
    let mut symbols = Symbols::new(&catalog);
    if plan.fidelity == Fidelity::Exact {
        return connect(&catalog, &symbols, settings, Vec::new());
    }
    let assumptions = hidden::recover_references(&catalog, &mut symbols);
    connect(&catalog, &symbols, settings, assumptions).or_else(|error| {
        // Stored dependencies may be stale, so a cycle through them proves nothing.
        if !matches!(error, Error::Cycle(_)) || !symbols.forget_assumed() {
            return Err(error);
        }
        connect(&catalog, &symbols, settings, vec![hidden::CONTRADICTED.to_owned()]).map_err(|_| error)
    })
}

fn connect(
    catalog: &Catalog,
    symbols: &Symbols,
    settings: &Settings,
    mut assumptions: Vec<String>,
) -> Result<ApplyGraph, Error> {
    let flags = flags::decide(catalog, symbols, settings)?;
    assumptions.extend(hidden::assumed_flags(catalog, &flags));
    let mut draft = Draft::with_operations(catalog, &flags);
    applies::follow_references(catalog, symbols, &mut draft);
    applies::read_checks_last(catalog, &mut draft);
    destroys::order_within_instances(catalog, &mut draft);
    destroys::follow_stored_dependencies(catalog, symbols, &mut draft);
    draft.finish(catalog.plan, assumptions)
}
