//! The links of a plan: which exist at the start, and which steps make and break them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ends::{Query, Resolved};
use super::mentions::arguments_at;
use super::references::Pairing;
use super::{Side, Survey};
use crate::analysis::NodeKind;
use crate::arrange::Arrange;
use crate::plan::{Action, ChangeId, Mode};
use crate::providers::spec::{End, LinkSpec, Selector, TypeSpec, key_text};
use crate::providers::topology::{Contest, Fact, Generation, Link, LinkId, Moment, ObjectId, Owner, Ownership, Write};

/// What makes two links the same fact in the cloud.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LinkKey {
    from: ObjectId,
    to: ObjectId,
    selector: Option<Selector>,
    detail: Option<String>,
    idle: bool,
    guessed: bool,
}

impl LinkKey {
    pub fn plain(from: ObjectId, to: ObjectId, guessed: bool) -> Self {
        Self { from, to, selector: None, detail: None, idle: false, guessed }
    }
}

/// One kind of link of one resource.
#[derive(Clone, Copy)]
struct Source {
    id: ChangeId,
    spec: &'static TypeSpec,
    link: &'static LinkSpec,
}

impl Survey<'_> {
    pub(super) fn add_links(&mut self) {
        let mut sources = Vec::new();
        for &(id, change, spec) in &self.known {
            // A data source tells where a listener hangs, but is no authority on what is behind it.
            let counts = |link: &&LinkSpec| change.address.mode == Mode::Managed || link.selectors.is_some();
            sources.extend(spec.links.iter().filter(counts).map(|link| Source { id, spec, link }));
        }
        // Mirrors come last, so that they can be matched with the links that they mirror.
        sources.arrange_by_key(|source| (source.link.computed, matches!(source.link.from, End::This(_))));
        let mut seeded = Seeded::default();
        let old: Vec<_> = sources.iter().map(|&source| self.seed(source, &mut seeded)).collect();
        for (source, old) in sources.into_iter().zip(old) {
            self.add_writes(source, &old);
        }
    }

    /// Adds the links that a resource has before the apply.
    fn seed(&mut self, source: Source, seeded: &mut Seeded) -> Vec<LinkId> {
        let change = self.plan.change(source.id);
        if !change.action.has_old_object() {
            return Vec::new();
        }
        let ownership = self.ownership(source);
        let mut links = Vec::new();
        for key in self.keys(source, Side::Before, &[]) {
            let (from, to) = (key.from, key.to);
            let backend = &self.topology.objects[to];
            let is_address = self.topology.objects[from].kind == NodeKind::Name;
            if ownership == Ownership::Mirror
                && backend.change.is_none()
                && (is_address || seeded.with_group.contains(&from))
            {
                // It shows a group's own instances, or a gateway's interface, which come and go with their owner.
                continue;
            }
            if backend.spec.is_group || source.spec.in_flight_limit.is_some() {
                seeded.with_group.insert(from);
            }
            let mirrored = seeded.attached.get(&(from, to)).copied().filter(|_| source.link.computed);
            let link = mirrored.unwrap_or_else(|| self.link(key));
            if ownership == Ownership::Attachment {
                seeded.attached.insert((from, to), link);
            }
            if self.topology.links[link].owners.last().is_some_and(|last| last.change == source.id)
                && links.contains(&link)
            {
                continue;
            }
            self.topology.facts[self.topology.links[link].present].initially = true;
            let after = !change.action.destroys();
            let owner = Owner { change: source.id, ownership, argument: source.link.argument(), before: true, after };
            self.topology.links[link].owners.push(owner);
            links.push(link);
        }
        links
    }

    fn add_writes(&mut self, source: Source, old: &[LinkId]) {
        let Source { id, link: spec, .. } = source;
        let action = &self.plan.change(id).action;
        if action.destroys() && self.ownership(source) != Ownership::Mirror {
            old.iter().for_each(|&link| self.write(link, Write::off(id.destroy())));
        }
        if !action.creates() && *action != Action::Update {
            return;
        }
        let mut new: Vec<_> = self.keys(source, Side::After, old).into_iter().map(|key| self.link(key)).collect();
        new.sort_unstable();
        new.dedup();
        let kept: FxHashSet<_> =
            old.iter().filter(|link| !action.creates() && new.binary_search(link).is_ok()).collect();
        if *action == Action::Update && !self.is_unchanged(source) {
            let moment = if spec.detaches_first { Moment::Start } else { Moment::End };
            for &link in old.iter().filter(|link| !kept.contains(link)) {
                self.write(link, Write { moment, ..Write::off(id.apply()) });
                self.topology.links[link]
                    .owners
                    .iter_mut()
                    .filter(|owner| owner.change == id)
                    .for_each(|owner| owner.after = false);
            }
        } else if *action == Action::Update {
            return;
        }
        let ownership = if spec.is_attachment() { Ownership::Attachment } else { Ownership::Inline };
        for link in new.into_iter().filter(|link| !kept.contains(link)) {
            self.write(link, Write { unchecked: self.is_unchecked(source, link), ..Write::on(id.apply()) });
            let owner = Owner { change: id, ownership, argument: spec.argument(), before: false, after: true };
            self.topology.links[link].owners.push(owner);
        }
    }

    /// Whether an update leaves a computed argument exactly as it is.
    fn is_unchanged(&self, source: Source) -> bool {
        let (change, name) = (self.plan.change(source.id), source.link.argument());
        source.link.computed && change.before.get(name) == change.after.get(name)
    }

    fn is_unchecked(&self, source: Source, link: LinkId) -> bool {
        let link = &self.topology.links[link];
        let (pool, backend) = (&self.topology.objects[link.from], &self.topology.objects[link.to]);
        let waits = source.spec.waits_for_health.is_some_and(|waits| waits(self.plan.change(source.id)));
        pool.kind == NodeKind::Pool && !backend.spec.ready_at_once && !waits
    }

    fn ownership(&self, source: Source) -> Ownership {
        if source.link.is_attachment() {
            Ownership::Attachment
        } else if source.link.computed && !self.is_configured(source) {
            Ownership::Mirror
        } else {
            Ownership::Inline
        }
    }

    /// Whether the source sets a computed argument, and to more than a variable that nobody fills.
    fn is_configured(&self, source: Source) -> bool {
        let (change, name) = (self.plan.change(source.id), source.link.argument());
        let Some(resource) = self.plan.resource(&change.address) else { return false };
        let mut ignored = resource.lifecycle.iter().flat_map(|lifecycle| &lifecycle.ignore_changes);
        !ignored.any(|ignored| ignored == name || ignored == "all")
            && arguments_at(resource, name).iter().any(|argument| {
                let trace = self.references.trace(change, &argument.expression, Pairing::ByKey);
                argument.expression.references.is_empty() || trace.hidden || !trace.instances.is_empty()
            })
    }

    pub(super) fn add_contests(&mut self) {
        let mut contests = Vec::new();
        for link in self.topology.links.iter().filter(|link| !link.guessed) {
            let is_new = |owner: &&Owner| owner.ownership == Ownership::Attachment && !owner.before;
            let Some(attachment) = link.owners.iter().find(is_new).map(|owner| owner.change) else { continue };
            for end in [link.from, link.to].map(|end| &self.topology.objects[end]) {
                let Some(id) = end.change.filter(|_| end.generation != Generation::Outside) else { continue };
                let is_own = |side: &End| matches!(side, End::This(kind) if *kind == end.kind);
                let lists =
                    end.spec.links.iter().filter(|list| list.computed && (is_own(&list.from) || is_own(&list.to)));
                let lists = lists.filter(|&list| {
                    (list.lists)(&self.plan.change(attachment).after)
                        && self.is_configured(Source { id, spec: end.spec, link: list })
                });
                contests.extend(lists.map(|list| Contest { attachment, lister: id, argument: list.argument() }));
            }
        }
        self.topology.contests = contests;
    }

    fn keys(&mut self, source: Source, side: Side, old: &[LinkId]) -> Vec<LinkKey> {
        let Source { id, link, .. } = source;
        let values = side.of(self.plan.change(id));
        if link.when.is_some_and(|when| !when(values)) {
            return Vec::new();
        }
        let mut resolve = |end: &End, pick: fn(&Link) -> ObjectId| {
            let mut previous: Vec<_> = old.iter().map(|&link| pick(&self.topology.links[link])).collect();
            previous.sort_unstable();
            previous.dedup();
            self.resolve(Query { id, link, end, side, previous: &previous })
        };
        let (froms, tos) = (resolve(&link.from, |link| link.from), resolve(&link.to, |link| link.to));
        let selectors = self.selectors(source, side, old);
        let mut keys = Vec::new();
        for (from, to) in froms.iter().flat_map(|from| tos.iter().map(move |to| (from, to))) {
            let Resolved { object, guessed, idle } = *to;
            let detail = self.detail(source, side, from.object);
            keys.extend(selectors.iter().map(|selector| LinkKey {
                selector: selector.clone(),
                detail: detail.clone(),
                idle,
                ..LinkKey::plain(from.object, object, guessed || from.guessed)
            }));
        }
        keys
    }

    /// Conditions with an unknown part are taken to stay as they were.
    fn selectors(&mut self, source: Source, side: Side, old: &[LinkId]) -> Vec<Option<Selector>> {
        let change = self.plan.change(source.id);
        let Some(read) = source.link.selectors else { return vec![None] };
        let selectors = read(side.of(change));
        if selectors.iter().any(|selector| selector.has_unknown_part) && !old.is_empty() {
            self.assume(format!(
                "{} keeps its port and conditions, which are unknown until the apply.",
                change.address
            ));
            return old.iter().map(|&link| self.topology.links[link].selector.clone()).collect();
        }
        selectors.into_iter().map(Some).collect()
    }

    fn detail(&self, source: Source, side: Side, from: ObjectId) -> Option<String> {
        if source.link.has_own_id {
            return Some(format!("{} {side:?}", source.id.0));
        }
        let name = source.link.keyed_by?;
        key_text(side.of(self.plan.change(source.id)).get(name)).or_else(|| {
            let from = &self.topology.objects[from];
            let side = if from.generation == Generation::New { Side::After } else { Side::Before };
            key_text(side.of(self.plan.change(from.change?)).get(name))
        })
    }

    pub(super) fn link(&mut self, key: LinkKey) -> LinkId {
        if let Some(&link) = self.by_ends.get(&key) {
            return link;
        }
        let present = self.add_fact(Fact::default());
        let LinkKey { from, to, idle, guessed, .. } = key;
        let selector = key.selector.clone();
        let link = Link { from, to, present, selector, idle, guessed, conditions: Vec::new(), owners: Vec::new() };
        self.topology.links.push(link);
        self.by_ends.insert(key, self.topology.links.len() - 1);
        self.topology.links.len() - 1
    }

    fn write(&mut self, link: LinkId, write: Write) {
        let writes = &mut self.topology.facts[self.topology.links[link].present].writes;
        if !writes.contains(&write) {
            writes.push(write);
        }
    }
}

#[derive(Default)]
struct Seeded {
    attached: FxHashMap<(ObjectId, ObjectId), LinkId>,
    /// Pools that a group feeds.
    with_group: FxHashSet<ObjectId>,
}
