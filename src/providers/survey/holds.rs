//! Who still names each object that the plan destroys, and which step lets go of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Survey;
use super::mentions::arguments_at;
use crate::analysis::NodeKind;
use crate::plan::{Action, ChangeId, Value};
use crate::providers::spec::End;
use crate::providers::topology::{Generation, Hold, Object, Owner, Ownership};

impl Survey<'_> {
    pub(super) fn add_holds(&mut self) {
        self.add_holds_by_value();
        self.add_holds_through_templates();
        self.add_holds_by_link();
        self.add_holds_from_elsewhere();
    }

    fn add_holds_by_value(&mut self) {
        let managed = self.managed();
        let mut doomed = FxHashMap::default();
        for &(id, change, spec) in &managed {
            if change.action.destroys() && (spec.in_use_retry.is_some() || spec.parts.is_empty()) {
                let names = spec.identity.iter().flat_map(|path| change.before.at(path)).filter_map(Value::text);
                doomed.extend(names.map(|name| (name, (id, spec.in_use_retry.is_some()))));
            }
        }
        for (id, change, spec) in managed.into_iter().filter(|(_, change, _)| change.action.has_old_object()) {
            let paths =
                spec.uses.iter().map(|path| (*path, true)).chain(spec.mentions.iter().map(|path| (*path, false)));
            let mut seen = FxHashSet::default();
            for (path, is_use) in paths.filter(|_| !doomed.is_empty()) {
                for name in change.before.at(path).into_iter().filter_map(Value::text) {
                    let Some(&(held, refuses)) = doomed.get(name) else { continue };
                    let argument = path.split('.').next().unwrap_or(path);
                    if held == id || !seen.insert(held) || !self.same_place(id, held) || self.is_mirror(id, path) {
                        continue;
                    }
                    let until = match change.action {
                        Action::Update if !self.keeps(id, argument, name) => Some(id.apply()),
                        _ => change.action.destroys().then_some(id.destroy()),
                    };
                    self.topology.holds.push(Hold {
                        held,
                        holder: Some(id),
                        argument,
                        until,
                        blocks: is_use && refuses,
                    });
                }
            }
        }
    }

    /// A new version of a template does not change the backends that are running.
    fn add_holds_through_templates(&mut self) {
        let mut mentioned = FxHashMap::<&str, Vec<ChangeId>>::default();
        let spec_of = |id: ChangeId| crate::providers::spec(&self.plan.change(id).address.type_name);
        for hold in
            self.topology.holds.iter().filter(|hold| spec_of(hold.held).is_some_and(|spec| spec.in_use_retry.is_some()))
        {
            let Some((template, spec)) = hold.holder.and_then(|id| Some((self.plan.change(id), spec_of(id)?))) else {
                continue;
            };
            let names = spec.identity.iter().flat_map(|path| template.before.at(path)).filter_map(Value::text);
            names.for_each(|name| mentioned.entry(name).or_default().push(hold.held));
        }
        for (id, change, spec) in self.managed().into_iter().filter(|_| !mentioned.is_empty()) {
            let is_running =
                || change.action.has_old_object() && spec.size.is_some_and(|size| size(&change.before) > Some(0));
            for argument in spec.launches_from.iter().filter(|_| is_running()) {
                let is_relaunched = change.action == Action::Update && (spec.relaunches)(change);
                let until = change.action.destroys().then_some(id.destroy()).or(is_relaunched.then_some(id.apply()));
                let held =
                    change.before.at(argument).into_iter().filter_map(|name| mentioned.get(name.text()?)).flatten();
                self.topology.holds.extend(held.map(|&held| Hold {
                    held,
                    holder: Some(id),
                    argument,
                    until,
                    blocks: true,
                }));
            }
        }
    }

    /// A security group's state also lists the rules that rule resources own, and those hold for themselves.
    fn is_mirror(&self, id: ChangeId, path: &str) -> bool {
        let address = &self.plan.change(id).address;
        crate::providers::spec(&address.type_name)
            .is_some_and(|spec| spec.in_use_retry.is_some() && spec.uses.contains(&path))
            && self.plan.resource(address).is_none_or(|resource| arguments_at(resource, path).is_empty())
    }

    /// Whether an update leaves the name in an alternative that the configuration really uses.
    fn keeps(&self, id: ChangeId, argument: &str, name: &str) -> bool {
        let change = self.plan.change(id);
        let Some(spec) = crate::providers::spec(&change.address.type_name) else { return false };
        let paths = spec.uses.iter().chain(spec.mentions).filter(|path| path.starts_with(argument));
        let (configured, others): (Vec<&&str>, Vec<_>) = paths.partition(|path| {
            let is_set =
                self.plan.resource(&change.address).is_some_and(|resource| !arguments_at(resource, path).is_empty());
            is_set && change.after.at(path).iter().any(|value| value.is_unknown() || value.text().is_some())
        });
        let paths = if configured.is_empty() { others } else { configured };
        paths.iter().flat_map(|path| change.after.at(path)).any(|value| value.text() == Some(name))
    }

    /// A link that nothing removes, to an end that is destroyed.
    fn add_holds_by_link(&mut self) {
        let topology = &self.topology;
        let blocked: FxHashSet<_> = topology.holds.iter().map(|hold| (hold.held, hold.holder)).collect();
        // A link to an address is there from the start for the object that will take the address over.
        let inherited: FxHashSet<_> = (topology.links.iter())
            .filter(|link| topology.facts[link.present].initially && !topology.objects[link.to].exists_before())
            .filter_map(|link| Some((link.from, topology.objects[link.to].change?)))
            .collect();
        let mut holds = Vec::new();
        for link in topology.links.iter().filter(|link| !link.guessed && topology.tenure(link).until.is_none()) {
            for end in [link.from, link.to].map(|end| &topology.objects[end]) {
                let is_destroyed =
                    |id: &ChangeId| end.generation == Generation::Old && self.plan.change(*id).action.destroys();
                let Some(held) = end.change.filter(is_destroyed) else { continue };
                // The cloud itself drops a dead backend from a mirror.
                let stays = |owner: &&Owner| {
                    owner.after
                        && owner.change != held
                        && !(owner.ownership == Ownership::Mirror && end.kind == NodeKind::Backend)
                };
                let owner =
                    link.owners.iter().find(stays).filter(|owner| !blocked.contains(&(held, Some(owner.change))));
                if let Some(owner) = owner.filter(|_| !inherited.contains(&(link.from, held))) {
                    holds.push(Hold {
                        held,
                        holder: Some(owner.change),
                        argument: self.argument_naming(owner, end),
                        until: None,
                        blocks: false,
                    });
                }
            }
        }
        self.topology.holds.extend(holds);
    }

    /// An attachment names each of its ends in an argument of its own.
    fn argument_naming(&self, owner: &Owner, end: &Object) -> &'static str {
        let change = self.plan.change(owner.change);
        let links = crate::providers::spec(&change.address.type_name).map_or(&[][..], |spec| spec.links);
        let ends = links.iter().filter(|link| link.is_attachment()).flat_map(|link| [&link.from, &link.to]);
        let mut paths = ends.flat_map(|side| match side {
            End::At(paths, kinds) if kinds.contains(&end.kind) => *paths,
            _ => &[],
        });
        let set = paths.find(|path| change.before.at(path).iter().any(|value| value.text().is_some()));
        set.and_then(|path| path.split('.').next()).unwrap_or(owner.argument)
    }

    fn add_holds_from_elsewhere(&mut self) {
        for pool in
            self.topology.objects.iter().filter(|pool| pool.used_elsewhere && pool.generation == Generation::Old)
        {
            let Some((held, argument)) = pool.change.zip(pool.spec.used_by) else { continue };
            let change = self.plan.change(held);
            if change.action.destroys() && !change.before.at(argument).is_empty() {
                self.topology.holds.push(Hold { held, holder: None, argument, until: None, blocks: true });
            }
        }
    }
}
