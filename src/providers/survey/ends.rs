//! Resolves the end of a link: by value, by reference, as a successor, or as the only candidate.

use super::mentions::{Mention, Weight, arguments_at, mentions, weight_beside};
use super::references::{Pairing, Trace};
use super::{Side, Survey};
use crate::analysis::NodeKind;
use crate::plan::{Action, Argument, ChangeId, Mode, Value};
use crate::providers::spec::{End, LinkSpec, shareable};
use crate::providers::topology::{Generation, ObjectId};

/// More guesses than this say nothing, and would make the links grow with the square of the plan.
const MOST_GUESSES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub object: ObjectId,
    pub guessed: bool,
    pub idle: bool,
}

/// One end of one kind of link of one resource.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub id: ChangeId,
    pub link: &'a LinkSpec,
    pub end: &'a End,
    pub side: Side,
    /// What this end was before the apply.
    pub previous: &'a [ObjectId],
}

/// An end whose value is unknown until the apply.
struct Open<'a> {
    query: Query<'a>,
    kinds: &'a [NodeKind],
    arguments: Vec<&'a Argument>,
    /// How many objects it names; none if that is unknown too.
    count: Option<usize>,
}

impl<'p> Survey<'p> {
    pub(super) fn resolve(&mut self, query: Query) -> Vec<Resolved> {
        let sure = |object| Resolved { object, guessed: false, idle: false };
        let (paths, kinds) = match *query.end {
            End::This(kind) => return self.own(query.id, kind, query.side).map(sure).into_iter().collect(),
            End::Reply if query.previous.is_empty() => {
                return vec![sure(self.add_uncounted(Some("its own response".into())))];
            }
            End::Reply => return query.previous.iter().copied().map(sure).collect(),
            End::At(paths, kinds) => (paths, kinds),
        };
        let change = self.plan.change(query.id);
        let resource = self.plan.resource(&change.address);
        let at = |path: &'static str| {
            let arguments = resource.map_or_else(Vec::new, |resource| arguments_at(resource, path));
            (path, mentions(query.side.of(change), path, query.link.weight, query.link.list), arguments)
        };
        let mut alternatives: Vec<_> =
            paths.iter().copied().map(at).filter(|(_, found, _)| !found.is_empty()).collect();
        // The provider fills in, or leaves stale, the alternatives that the configuration does not use.
        if query.side == Side::After && alternatives.iter().any(|(.., arguments)| !arguments.is_empty()) {
            alternatives.retain(|(.., arguments)| !arguments.is_empty());
        }

        let mut resolved = Vec::new();
        for (path, found, arguments) in alternatives {
            let (known, unknown): (Vec<_>, Vec<_>) = found.into_iter().partition(|mention| mention.text.is_some());
            for mention in known {
                let objects = self.by_known_value(query, path, kinds, mention.text.unwrap_or_default());
                resolved.extend(objects.into_iter().flat_map(|object| weighed(object, false, mention.weight)));
            }
            if !unknown.is_empty() {
                let count = (!unknown.iter().any(|mention| mention.stands_for_many)).then_some(unknown.len());
                resolved.extend(self.by_unknown_value(&Open { query, kinds, arguments, count }, &unknown));
            }
        }
        resolved
    }

    fn by_known_value(&mut self, query: Query, path: &str, kinds: &[NodeKind], text: &str) -> Vec<ObjectId> {
        let change = self.plan.change(query.id);
        // An update leaves an unchanged value alone, so it still means what it meant.
        let is_unchanged =
            !change.action.creates() && change.before.at(path).iter().any(|old| old.text() == Some(text));
        let side = if is_unchanged { Side::Before } else { query.side };
        let found = self.find(query.id, kinds, text, side);
        if !found.is_empty() {
            return found;
        }
        let kind = kinds[kinds.len() - 1];
        if kind == NodeKind::Backend && self.adopt_by_value(query.id, text) {
            return self.find(query.id, kinds, text, side);
        }
        let may_show = shareable(query.side.of(change), path.split('.').next().unwrap_or(path)).is_some();
        let is_entry = !matches!(kind, NodeKind::Backend | NodeKind::Name);
        let object = self.add_outside(kind, (may_show && is_entry).then(|| name_within(text).to_owned()));
        self.name(kind, text, object, false);
        vec![object]
    }

    /// Finds a destroyed ancestor, of a type without a row, that has this value: a database behind a DNS name, say.
    fn adopt_by_value(&mut self, asker: ChangeId, text: &str) -> bool {
        let has_value = |values: &Value| match values.unmarked() {
            Value::Object(fields) => fields.iter().any(|(_, value)| value.text() == Some(text)),
            _ => false,
        };
        let plan = self.plan;
        let owner =
            self.references.stored_ancestors(plan.change(asker)).into_iter().find(|&id| {
                plan.change(id).action.destroys() && self.can_adopt(id) && has_value(&plan.change(id).before)
            });
        let Some(id) = owner else { return false };
        let passes_on = plan.change(id).action.replaces() && has_value(&plan.change(id).after);
        for generation in [Generation::Old].into_iter().chain(passes_on.then_some(Generation::New)) {
            let object = self.adopt(id, generation);
            self.name(NodeKind::Backend, text, object, passes_on);
        }
        true
    }

    fn can_adopt(&self, id: ChangeId) -> bool {
        let address = &self.plan.change(id).address;
        let spec = crate::providers::spec(&address.type_name);
        let is_helper = ["random_", "time_"].iter().any(|prefix| address.type_name.starts_with(prefix));
        address.mode == Mode::Managed
            && !is_helper
            && spec.is_none_or(|spec| spec.parts.is_empty() && !spec.passes_through)
    }

    fn by_unknown_value(&mut self, open: &Open, unknown: &[Mention]) -> Vec<Resolved> {
        let change = self.plan.change(open.query.id);
        let resource = self.plan.resource(&change.address);
        let is_uniform = unknown.iter().all(|mention| mention.weight == unknown[0].weight);
        if let (Some(resource), Some(name)) = (resource, open.query.link.weight)
            && (!is_uniform || open.count.is_none())
            && open.arguments.len() > 1
        {
            // Blocks are sets, so values and source are in different orders: take each block from the source.
            let mut resolved = Vec::new();
            for &argument in &open.arguments {
                let one = Open { arguments: vec![argument], count: Some(1), ..*open };
                let weight = weight_beside(resource, argument, name);
                let objects = self.by_reference(&one, open.count.is_none()).unwrap_or_default();
                resolved.extend(objects.into_iter().flat_map(|object| weighed(object, false, weight)));
            }
            if resolved.len() >= unknown.len() {
                return resolved;
            }
        }
        let weight = if is_uniform { unknown[0].weight } else { Weight::Unknown };
        self.candidates(open).into_iter().flat_map(|(object, guessed)| weighed(object, guessed, weight)).collect()
    }

    /// What an unknown value will name, each with whether it is a guess.
    fn candidates(&mut self, open: &Open) -> Vec<(ObjectId, bool)> {
        let all =
            |objects: Vec<ObjectId>, guessed| objects.into_iter().map(|object| (object, guessed)).collect::<Vec<_>>();
        let change = self.plan.change(open.query.id);
        let is_open_ended = |pairing| {
            let trace = self.trace(open, pairing);
            trace.hidden || trace.instances.iter().any(|&id| self.plan.change(id).action != Action::NoOp)
        };
        if open.query.link.computed && !is_open_ended(Pairing::ByKey) && !is_open_ended(Pairing::Off) {
            // Nothing that it refers to is unknown, so the argument is unset or null and the cloud fills it in.
            return all(if change.action.creates() { Vec::new() } else { open.query.previous.to_vec() }, false);
        }
        if let Some(objects) = self.by_reference(open, open.count.is_none()) {
            return all(objects, false);
        }

        let trace = self.trace(open, Pairing::Off);
        let referenced = self.objects_of(&trace.instances, open.kinds, false);
        let (replaced, staying): (Vec<_>, Vec<_>) = open
            .query
            .previous
            .iter()
            .partition(|&&object| self.topology.objects[object].generation == Generation::Old);
        let successor = |&old: &ObjectId| {
            let old = &self.topology.objects[old];
            old.change.filter(|&id| self.plan.change(id).action.replaces())
        };
        let replaced: Vec<_> = replaced.iter().filter_map(successor).collect();
        let mut successors = self.objects_or_adopted(&replaced, open.kinds);
        successors.retain(|object| referenced.is_empty() || trace.hidden || referenced.contains(object));
        let is_deferred = trace.instances.iter().any(|&id| self.plan.change(id).action == Action::Read);
        if is_deferred && referenced.is_empty() {
            successors.extend(&staying);
        }
        if !successors.is_empty() && open.count.is_none_or(|count| successors.len() >= count) {
            self.assume(format!("{} points at the successor of what it points at now.", change.address));
            let unsure = staying.into_iter().filter(|object| open.count.is_none() && !successors.contains(object));
            let unsure = all(unsure.collect(), true);
            return [all(successors, false), unsure].concat();
        }

        let mut guesses = referenced;
        if guesses.is_empty() {
            guesses = self.objects_of(&self.references.stored_ancestors(change), open.kinds, false);
        }
        if guesses.is_empty() && !change.action.has_old_object() {
            guesses = open.kinds.iter().filter_map(|kind| self.created.get(kind)).flatten().copied().collect();
            guesses.retain(|&object| self.topology.objects[object].change != Some(open.query.id));
        }
        if let Some(only) = self.only_fit(open, &guesses).filter(|_| !is_deferred) {
            let address = self.topology.objects[only].change.map(|id| &self.plan.change(id).address);
            self.assume(format!(
                "{} points at {}, the only candidate.",
                change.address,
                address.unwrap_or(&change.address)
            ));
            let unsure = if open.count.is_none() { all(staying, true) } else { Vec::new() };
            return [vec![(only, false)], unsure].concat();
        }
        guesses.extend(staying);
        let kind = open.kinds[open.kinds.len() - 1];
        if guesses.len() > MOST_GUESSES && kind != NodeKind::Backend {
            self.topology.lost.push(open.query.id);
        }
        if guesses.is_empty() || guesses.len() > MOST_GUESSES {
            guesses = vec![self.add_outside(kind, None)];
        }
        all(guesses, true)
    }

    /// The single guess, or the one with the asker's own key if all are instances of one resource.
    fn only_fit(&self, open: &Open, guesses: &[ObjectId]) -> Option<ObjectId> {
        let address = |object: ObjectId| self.topology.objects[object].change.map(|id| &self.plan.change(id).address);
        let asker = &self.plan.change(open.query.id).address;
        let first = address(*guesses.first()?)?;
        let is_sibling = |&object: &ObjectId| {
            address(object).is_some_and(|other| other.name == first.name && other.module == first.module)
        };
        let has_own_key = |&object: &ObjectId| address(object).is_some_and(|other| other.key == asker.key);
        match guesses {
            _ if open.count.is_some_and(|count| count > 1) => None,
            [only] => Some(*only),
            _ if asker.key.is_some() && guesses.iter().all(is_sibling) => guesses.iter().copied().find(has_own_key),
            _ => None,
        }
    }

    /// The objects that the references lead to, if they leave no doubt.
    fn by_reference(&mut self, open: &Open, unchanged_too: bool) -> Option<Vec<ObjectId>> {
        [Pairing::ByKey, Pairing::Off].into_iter().find_map(|pairing| {
            let trace = self.trace(open, pairing);
            let mut objects = self.objects_of(&trace.instances, open.kinds, unchanged_too);
            objects
                .extend(trace.instances.iter().filter_map(|&id| self.read_by_name(id, open.kinds)).collect::<Vec<_>>());
            if objects.is_empty() && !trace.hidden {
                objects = self.objects_or_adopted(&trace.instances, open.kinds);
            }
            let fits = match open.count {
                Some(count) => objects.len() == count || objects.len() < count && !trace.hidden,
                None => !trace.hidden,
            };
            (fits && !objects.is_empty()).then_some(objects)
        })
    }

    fn trace(&self, open: &Open, pairing: Pairing) -> Trace {
        let change = self.plan.change(open.query.id);
        let mut whole = Trace { instances: Vec::new(), hidden: open.arguments.is_empty() && !open.query.link.computed };
        for argument in &open.arguments {
            let trace = self.references.trace(change, &argument.expression, pairing);
            whole.instances.extend(trace.instances);
            whole.hidden |= trace.hidden;
        }
        whole.instances.sort_unstable();
        whole.instances.dedup();
        whole
    }

    /// The objects of these instances after the apply. Only a new or updated one can be behind an unknown value.
    fn objects_of(&self, instances: &[ChangeId], kinds: &[NodeKind], unchanged_too: bool) -> Vec<ObjectId> {
        let has_unknown_name = |id: ChangeId, object: ObjectId| {
            let (change, spec) = (self.plan.change(id), self.topology.objects[object].spec);
            let mut names = spec.identity.iter().chain(spec.addresses).flat_map(|path| change.after.at(path));
            change.action.creates() || change.action == Action::Update && names.any(Value::is_unknown)
        };
        let object_of = |&id: &ChangeId| {
            let object = kinds.iter().find_map(|&kind| self.own(id, kind, Side::After))?;
            (unchanged_too || has_unknown_name(id, object)).then_some(object)
        };
        instances.iter().filter_map(object_of).collect()
    }

    fn objects_or_adopted(&mut self, instances: &[ChangeId], kinds: &[NodeKind]) -> Vec<ObjectId> {
        for &id in instances {
            if kinds.contains(&NodeKind::Backend) && self.plan.change(id).action.creates() && self.can_adopt(id) {
                self.adopt(id, Generation::New);
            }
        }
        self.objects_of(instances, kinds, false)
    }

    /// What a data source will find when it is read during the apply, if it looks up a known name.
    fn read_by_name(&mut self, id: ChangeId, kinds: &[NodeKind]) -> Option<ObjectId> {
        let change = self.plan.change(id);
        let spec = crate::providers::spec(&change.address.type_name).filter(|_| change.action == Action::Read)?;
        let kind = *kinds.iter().find(|kind| spec.parts.contains(kind))?;
        if let Some(found) =
            change.after.get("arn").text().and_then(|arn| self.find(id, &[kind], arn, Side::After).pop())
        {
            return Some(found);
        }
        let public = spec.public_name?(&change.after)?;
        let namesakes = self.by_public_key.get(&(kind, public.keys[0].clone())).into_iter().flatten();
        let found = namesakes.copied().find(|&object| self.topology.objects[object].exists_after());
        found.or_else(|| public.label.map(|label| self.add_outside(kind, Some(label))))
    }
}

/// A link of unknown weight is surely a use, and perhaps carries traffic.
fn weighed(object: ObjectId, guessed: bool, weight: Weight) -> Vec<Resolved> {
    match weight {
        Weight::Carries => vec![Resolved { object, guessed, idle: false }],
        Weight::Zero => vec![Resolved { object, guessed, idle: true }],
        Weight::Unknown => {
            vec![Resolved { object, guessed, idle: true }, Resolved { object, guessed: true, idle: false }]
        }
    }
}

/// The name inside a resource name such as `...:targetgroup/web/73aa` or `...:listener/app/shop/5db5/0827`.
fn name_within(text: &str) -> &str {
    let path = text.rsplit(':').next().unwrap_or(text);
    path.split('/').skip(1).find(|part| !matches!(*part, "app" | "net" | "gwy")).unwrap_or(path)
}
