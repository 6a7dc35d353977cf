//! Decides which destroys are `create_before_destroy`. The flag spreads to everything a resource depends on.

use fixedbitset::FixedBitSet;

use super::catalog::{Catalog, ResourceId};
use super::symbols::{Symbols, reach};
use super::{Error, Settings};
use crate::plan::{Action, Change, ChangeId};

#[derive(Clone, Copy, Default)]
pub struct Flag {
    pub set: bool,
    /// The input does not show it, and nothing else settles it.
    pub hidden: bool,
}

/// One flag for each change.
pub fn spread(catalog: &Catalog, symbols: &Symbols, settings: &Settings) -> Result<Vec<Flag>, Error> {
    let forced = with_ancestors(catalog, symbols, find(catalog, symbols, &settings.create_before_destroy)?);
    let create_first = |id: ChangeId, change: &Change| match change.action {
        Action::CreateThenDelete => true,
        Action::DeleteThenCreate => forced[catalog.resource_of(id)],
        _ => false,
    };
    let seen = || catalog.plan.changes().filter(|&(id, change)| create_first(id, change));
    let seen = || seen().map(|(id, _)| catalog.resource_of(id));
    let inherited = with_ancestors(catalog, symbols, seen().filter_map(|resource| symbols.of_resource(resource)));
    let stored = with_stored_ancestors(catalog, seen());
    let assumed = settings.assume_stored_flag.iter();
    let assumed = assumed.map(|address| catalog.find(address).ok_or_else(|| Error::NoSuchResource(address.clone())));
    let assumed = with_stored_ancestors(catalog, assumed.collect::<Result<Vec<_>, _>>()?);
    let destroy_first: FixedBitSet = (catalog.plan.changes())
        .filter(|&(id, change)| change.action == Action::DeleteThenCreate && !create_first(id, change))
        .map(|(id, _)| catalog.resource_of(id))
        .collect();

    let flag = |(id, change): (ChangeId, &Change)| {
        let resource = catalog.resource_of(id);
        let known = |set| Flag { set, hidden: false };
        match (&change.action, change.stored_create_before_destroy) {
            _ if change.deposed.is_some() => known(true),
            (Action::Delete, _) if forced[resource] => known(true),
            (Action::Delete, Some(flag)) => known(flag),
            (Action::Delete, None) if inherited[resource] || stored[resource] => known(true),
            // With the flag it would have to go both before and after the replacement of that dependency.
            (Action::Delete, None) if dependencies(catalog, change).any(|it| destroy_first.contains(it)) => {
                known(false)
            }
            (Action::Delete, None) => Flag { set: assumed[resource], hidden: true },
            _ => known(create_first(id, change)),
        }
    };
    Ok(catalog.plan.changes().map(flag).collect())
}

/// The symbols of the resources that the user named. One that is only in the state has no source to set a flag in.
fn find(catalog: &Catalog, symbols: &Symbols, addresses: &[String]) -> Result<Vec<usize>, Error> {
    let mut found = Vec::new();
    for address in addresses {
        let resource = catalog.find(address).ok_or_else(|| Error::NoSuchResource(address.clone()))?;
        found.extend(symbols.of_resource(resource));
    }
    Ok(found)
}

fn with_ancestors(catalog: &Catalog, symbols: &Symbols, starts: impl IntoIterator<Item = usize>) -> FixedBitSet {
    let mut resources = FixedBitSet::with_capacity(catalog.resources.len());
    let reached = reach(symbols.all.len(), starts, |symbol| symbols.used_by(symbol));
    resources.extend(reached.ones().filter_map(|symbol| symbols.all[symbol].resource));
    resources
}

fn with_stored_ancestors(catalog: &Catalog, starts: impl IntoIterator<Item = ResourceId>) -> FixedBitSet {
    let next = |resource| catalog.changes_of(resource).flat_map(|(_, change)| dependencies(catalog, change));
    reach(catalog.resources.len(), starts, next)
}

fn dependencies(catalog: &Catalog, change: &Change) -> impl Iterator<Item = ResourceId> {
    change.stored_dependencies.iter().filter_map(|address| catalog.find(address))
}
