//! The objects of a plan, when each is up, and finding them by the values that name them.

use super::{Side, Survey};
use crate::analysis::NodeKind;
use crate::plan::{Action, Change, ChangeId, Mode, Value};
use crate::providers::spec::TypeSpec;
use crate::providers::topology::{Fact, Generation, Object, ObjectId, Write};

const OUTSIDE: TypeSpec = TypeSpec::NONE;

#[derive(Clone, Copy)]
pub struct Named {
    object: ObjectId,
    /// The value is an address, which passes to whichever object has it.
    is_address: bool,
}

impl Survey<'_> {
    pub(super) fn add_objects(&mut self) {
        for (id, change, spec) in self.managed() {
            for &kind in spec.parts {
                for &generation in generations(&change.action) {
                    self.add_object(id, spec, kind, generation);
                }
            }
        }
        for (id, change, spec) in self.known.clone() {
            if change.address.mode == Mode::Data && change.action == Action::NoOp {
                spec.parts.iter().for_each(|&kind| self.add_data_source(id, spec, kind));
            }
        }
    }

    fn add_data_source(&mut self, id: ChangeId, spec: &'static TypeSpec, kind: NodeKind) {
        let values = &self.plan.change(id).before;
        let mut names = spec.identity.iter().flat_map(|path| values.at(path)).filter_map(Value::text);
        match names.find_map(|name| self.find(id, &[kind], name, Side::Before).pop()) {
            Some(managed) => drop(self.by_change.insert((id, Generation::Outside, kind), managed)),
            None => drop(self.add_object(id, spec, kind, Generation::Outside)),
        }
    }

    pub(super) fn add_object(
        &mut self,
        id: ChangeId,
        spec: &'static TypeSpec,
        kind: NodeKind,
        generation: Generation,
    ) -> ObjectId {
        let change = self.plan.change(id);
        let is_updated = generation == Generation::Kept && change.action == Action::Update;
        let values: &Value = if generation == Generation::New { &change.after } else { &change.before };
        let size_of = |values| spec.size.map_or(Some(1), |size| size(values));
        let size_before = size_of(values).unwrap_or(1);
        let size_after = if is_updated { size_of(&change.after).unwrap_or(size_before.max(1)) } else { size_before };
        let serving = self.add_fact(lifetime(id, change, spec, kind, generation, [size_before, size_after]));

        let object = self.topology.objects.len();
        let public = spec.public_name.and_then(|name| name(values));
        let mut public_id = object;
        for key in public.iter().flat_map(|public| &public.keys) {
            let namesakes = self.by_public_key.get(&(kind, key.clone())).into_iter().flatten();
            if let Some(&namesake) =
                namesakes.into_iter().find(|&&other| other != object && self.is_same_entry(other, id, generation))
            {
                public_id = self.topology.objects[namesake].public_id;
            }
            self.by_public_key.entry((kind, key.clone())).or_default().push(object);
        }
        self.topology.objects.push(Object {
            kind,
            generation,
            change: Some(id),
            spec,
            serving,
            size_before,
            size_after,
            size_meanwhile: spec.rollout.and_then(|rollout| rollout(change)).map(|rollout| rollout.least),
            public_id,
            public_label: public.and_then(|public| public.label),
            used_elsewhere: generation == Generation::Outside,
        });
        self.by_change.insert((id, generation, kind), object);
        if generation == Generation::New {
            self.created.entry(kind).or_default().push(object);
        }
        self.index(object, values);
        if is_updated {
            self.index(object, &change.after);
        }
        object
    }

    /// Records of one name are alternatives. Other things share a name only across accounts, or as old and new.
    fn is_same_entry(&self, other: ObjectId, id: ChangeId, generation: Generation) -> bool {
        let other = &self.topology.objects[other];
        let succeeds = matches!(
            (other.generation, generation),
            (Generation::Old, Generation::New) | (Generation::New, Generation::Old)
        );
        other.kind == NodeKind::Name || succeeds && other.change.is_some_and(|other| self.same_place(other, id))
    }

    /// False where two resources are known to be in different regions or accounts.
    pub(super) fn same_place(&self, one: ChangeId, other: ChangeId) -> bool {
        let [one, other] = [one, other].map(|id| {
            let change = self.plan.change(id);
            let region = change.after.get("region").text().or_else(|| change.before.get("region").text());
            [region, self.plan.resource(&change.address).map(|resource| resource.provider.as_str())]
        });
        one.iter().zip(other).all(|(one, other)| one.is_none() || other.is_none() || *one == other)
    }

    fn index(&mut self, object: ObjectId, values: &Value) {
        let Object { kind, spec, .. } = self.topology.objects[object];
        for (paths, is_address) in [(spec.identity, false), (spec.addresses, true)] {
            for text in paths.iter().flat_map(|path| values.at(path)).filter_map(Value::text) {
                self.name(kind, text, object, is_address);
            }
        }
    }

    pub(super) fn name(&mut self, kind: NodeKind, text: &str, object: ObjectId, is_address: bool) {
        let named = self.by_value.entry((kind, normal_form(text))).or_default();
        if named.last().is_none_or(|last| last.object != object) {
            named.push(Named { object, is_address });
        }
    }

    /// A resource's own object on one side of the apply.
    pub(super) fn own(&self, id: ChangeId, kind: NodeKind, side: Side) -> Option<ObjectId> {
        let changing = if side == Side::Before { Generation::Old } else { Generation::New };
        [changing, Generation::Kept, Generation::Outside]
            .iter()
            .find_map(|&generation| self.by_change.get(&(id, generation, kind)).copied())
    }

    /// The objects that a value of `asker` names: one, or each holder of an address.
    pub(super) fn find(&self, asker: ChangeId, kinds: &[NodeKind], text: &str, side: Side) -> Vec<ObjectId> {
        let text = normal_form(text);
        let named = kinds.iter().find_map(|&kind| self.by_value.get(&(kind, text.clone())));
        let named = named.map_or(&[][..], Vec::as_slice);
        if named.iter().any(|named| named.is_address) {
            return named.iter().map(|named| named.object).collect();
        }
        let asking = self.plan.change(asker);
        let fit = |&object: &ObjectId| {
            let object = &self.topology.objects[object];
            let on_side = if side == Side::Before { object.exists_before() } else { object.exists_after() };
            let nearness = object.change.filter(|_| named.len() > 1).map(|id| {
                let change = self.plan.change(id);
                let same_era = change.deposed.is_some() == asking.deposed.is_some();
                (self.same_place(id, asker), change.address.module == asking.address.module, same_era)
            });
            (on_side, nearness)
        };
        named.iter().map(|named| named.object).max_by_key(fit).into_iter().collect()
    }

    /// An object that the plan only names. It is taken to be up throughout.
    pub(super) fn add_outside(&mut self, kind: NodeKind, public_label: Option<String>) -> ObjectId {
        let object = self.topology.objects.len();
        let serving = self.add_fact(Fact { initially: true, writes: Vec::new() });
        if let Some(label) = &public_label {
            self.by_public_key.entry((kind, label.clone())).or_default().push(object);
        }
        self.topology.objects.push(Object {
            kind,
            generation: Generation::Outside,
            change: None,
            spec: &OUTSIDE,
            serving,
            size_before: 1,
            size_after: 1,
            size_meanwhile: None,
            public_id: object,
            public_label,
            used_elsewhere: true,
        });
        object
    }

    /// A backend that stands for any number: a balancer's own response, or whatever another state attaches.
    pub(super) fn add_uncounted(&mut self, label: Option<String>) -> ObjectId {
        let id = self.add_outside(NodeKind::Backend, label);
        let object = &mut self.topology.objects[id];
        (object.size_before, object.size_after) = (0, 0);
        id
    }

    /// Lets a resource of any type be the backend that something points at.
    pub(super) fn adopt(&mut self, id: ChangeId, generation: Generation) -> ObjectId {
        let adopted = self.by_change.get(&(id, generation, NodeKind::Backend)).copied();
        adopted.unwrap_or_else(|| self.add_object(id, &OUTSIDE, NodeKind::Backend, generation))
    }
}

fn generations(action: &Action) -> &'static [Generation] {
    match action {
        Action::Create => &[Generation::New],
        Action::Delete => &[Generation::Old],
        _ if action.replaces() => &[Generation::Old, Generation::New],
        _ => &[Generation::Kept],
    }
}

fn lifetime(
    id: ChangeId,
    change: &Change,
    spec: &TypeSpec,
    kind: NodeKind,
    generation: Generation,
    sizes: [u32; 2],
) -> Fact {
    let [before, after] = sizes.map(|size| size > 0);
    let (on, off) = (Write::on(id.apply()), Write::off(id.apply()));
    let writes = match generation {
        Generation::New if after => vec![on],
        Generation::Old if change.action.destroys() => vec![Write::off(id.destroy())],
        Generation::Kept if change.action == Action::Update => match (before, after) {
            (true, false) => vec![off],
            (false, true) => {
                let waits = spec.waits_for_health.is_some_and(|waits| waits(change));
                vec![Write { unchecked: kind == NodeKind::Backend && !waits, ..on }]
            }
            (true, true) if spec.restart.is_some_and(|restart| restart(change).is_some()) => vec![off, on],
            // The last batch that was checked makes way for one that is not, with no moment between them.
            (true, true) if spec.rollout.and_then(|rollout| rollout(change)).is_some_and(|it| !it.is_checked) => {
                vec![Write { value: false, ..on }, Write { unchecked: true, ..on }]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    Fact { initially: before && generation != Generation::New, writes }
}

/// Host names compare without case, a final dot or the dual-stack prefix.
fn normal_form(text: &str) -> String {
    if text.contains('.') {
        text.to_lowercase().trim_start_matches("dualstack.").trim_end_matches('.').to_owned()
    } else {
        text.to_owned()
    }
}
