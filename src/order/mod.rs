//! From a plan to the graph of what waits for what.

mod ancestors;
mod applies;
mod catalog;
mod destroys;
mod draft;
mod finish;
mod flags;
mod graph;
mod hidden;
mod precedence;
mod reason;
mod stack;
mod symbols;
mod targets;
mod unused;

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
    /// The tool finished this plan, so the cycle comes from something that plan JSON hides.
    #[error(
        "By what plan JSON shows, these steps wait for each other in a cycle: {}. Use the saved plan file, which has \
        the exact order.", .0.join(", ")
    )]
    ApparentCycle(Vec<String>),
}

pub fn build(plan: &Plan, settings: &Settings) -> Result<ApplyGraph, Error> {
    Orderer::new(plan).build(settings)
}

/// Does once what no setting changes, so that many settings can be tried on one plan.
pub struct Orderer<'a> {
    catalog: Catalog<'a>,
    source: SourceOrder<'a>,
}

impl<'a> Orderer<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let catalog = Catalog::new(plan);
        let mut symbols = Symbols::new(&catalog);
        let mut assumptions = Vec::new();
        if plan.fidelity == Fidelity::Inferred {
            assumptions = hidden::recover_references(&catalog, &mut symbols);
            assumptions.extend(hidden::assumed_providers(&catalog));
        }
        Self { source: SourceOrder::new(&catalog, symbols, assumptions), catalog }
    }

    pub fn build(&self, settings: &Settings) -> Result<ApplyGraph, Error> {
        let Self { catalog, source } = self;
        if catalog.plan.tool.updates_stacks() {
            return stack::build(catalog, &source.symbols, settings);
        }
        let members = match source.complete(catalog, settings) {
            Err(Error::Cycle(members)) if catalog.plan.fidelity == Fidelity::Inferred => members,
            other => return other,
        };
        if *settings != Settings::default() && source.complete(catalog, &Settings::default()).is_ok() {
            return Err(Error::Cycle(members));
        }
        // Stored dependencies may be stale, so a cycle through them proves nothing.
        let visible = SourceOrder::new(catalog, Symbols::new(catalog), vec![hidden::CONTRADICTED.to_owned()]);
        let is_as_planned = *settings == Settings::default() && catalog.plan.blind_spots.is_empty();
        let error = if is_as_planned { Error::ApparentCycle(members) } else { Error::Cycle(members) };
        visible.complete(catalog, settings).map_err(|_| error)
    }
}

/// The part of the order that comes from the source.
struct SourceOrder<'a> {
    symbols: Symbols<'a>,
    draft: Draft,
    assumptions: Vec<String>,
}

impl<'a> SourceOrder<'a> {
    fn new(catalog: &Catalog<'a>, mut symbols: Symbols<'a>, assumptions: Vec<String>) -> Self {
        unused::bypass(catalog, &mut symbols);
        let mut draft = Draft::new(catalog, &symbols);
        applies::follow_references(catalog, &symbols, &mut draft);
        applies::read_checks_last(catalog, &mut draft);
        Self { symbols, draft, assumptions }
    }

    /// Adds the part that comes from the state.
    fn complete(&self, catalog: &Catalog, settings: &Settings) -> Result<ApplyGraph, Error> {
        let (symbols, mut draft, mut assumptions) = (&self.symbols, self.draft.with_room(), self.assumptions.clone());
        let flags = flags::decide(catalog, symbols, settings)?;
        assumptions.extend(hidden::assumed_flags(catalog, &flags));
        draft.set_flags(&flags);
        destroys::order_within_instances(catalog, &mut draft);
        destroys::follow_stored_dependencies(catalog, symbols, &mut draft);
        assumptions.extend(targets::skip_the_rest(catalog, symbols, &mut draft));
        finish::finish(catalog, symbols, draft, assumptions)
    }
}
