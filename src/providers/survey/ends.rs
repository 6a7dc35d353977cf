//! Resolves the end of a link: by the value that names it.

use super::mentions::{Weight, arguments_at, mentions};
use super::unknown_ends::Open;
use super::{Side, Survey};
use crate::analysis::NodeKind;
use crate::plan::{ChangeId, Mode, Value};
use crate::providers::spec::{End, LinkSpec, shareable};
use crate::providers::topology::{Generation, ObjectId};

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
        let mut alternatives = Vec::new();
        for &path in paths {
            let found = mentions(query.side.of(change), path, query.link.weight, query.link.list);
            let needs_source = query.side == Side::After || found.iter().any(|mention| mention.text.is_none());
            if !found.is_empty() {
                let resource = needs_source.then(|| self.plan.resource(&change.address)).flatten();
                alternatives.push((path, found, resource.map_or_else(Vec::new, |it| arguments_at(it, path))));
            }
        }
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

    pub(super) fn can_adopt(&self, id: ChangeId) -> bool {
        let address = &self.plan.change(id).address;
        let spec = crate::providers::spec(&address.type_name);
        let is_helper = ["random_", "time_"].iter().any(|prefix| address.type_name.starts_with(prefix));
        address.mode == Mode::Managed
            && !is_helper
            && spec.is_none_or(|spec| spec.parts.is_empty() && !spec.passes_through)
    }
}

/// A link of unknown weight is surely a use, and perhaps carries traffic.
pub fn weighed(object: ObjectId, guessed: bool, weight: Weight) -> Vec<Resolved> {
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
