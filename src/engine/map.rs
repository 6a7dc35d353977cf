//! The part of the topology that entry points use, under numbers of its own and without any value.

use rustc_hash::FxHashMap;

use super::study::Study;
use crate::analysis::{MapLink, MapNode, NodeKind, TrafficMap};
use crate::order::ApplyGraph;
use crate::plan::Mode;
use crate::providers::{Generation, LinkId, ObjectId};
use crate::traffic::Entry;

pub struct Map {
    pub drawing: TrafficMap,
    /// What each node and each link of the drawing stands for, ascending.
    pub objects: Vec<ObjectId>,
    pub links: Vec<LinkId>,
}

impl Map {
    pub fn new(study: &Study, graph: &ApplyGraph) -> Self {
        let topology = &study.topology;
        let links = sorted(study.entries.iter().flat_map(|entry| entry.links.iter().copied()));
        let objects = sorted(links.iter().flat_map(|&link| [topology.links[link].from, topology.links[link].to]));
        let nodes: FxHashMap<_, _> = objects.iter().enumerate().map(|(node, &object)| (object, node)).collect();
        let drawn_link = |&id: &LinkId| {
            let link = &topology.links[id];
            let operations = topology.facts[link.present].writes.iter().filter_map(|write| graph.find(write.step));
            MapLink { from: nodes[&link.from], to: nodes[&link.to], operations: sorted(operations) }
        };
        let nodes = objects.iter().map(|&object| node(study, graph, object)).collect();
        Self { drawing: TrafficMap { nodes, links: links.iter().map(drawn_link).collect() }, objects, links }
    }

    pub fn links_of(&self, entry: &Entry) -> Vec<usize> {
        entry.links.iter().filter_map(|link| self.links.binary_search(link).ok()).collect()
    }
}

fn node(study: &Study, graph: &ApplyGraph, id: ObjectId) -> MapNode {
    let object = &study.topology.objects[id];
    let address = object.change.map(|id| &study.plan.change(id).address);
    let own_name = address.map(|address| {
        let name = address
            .within_module()
            .splitn(if address.mode == Mode::Managed { 2 } else { 3 }, '.')
            .last()
            .unwrap_or_default();
        // Modules tend to call their one resource `this`, which says nothing.
        match address.module_text().rsplit_once("module.") {
            Some((_, module)) if address.name == "this" => format!("{module}{}", name.trim_start_matches("this")),
            _ => name.to_owned(),
        }
    });
    let is_public = object.kind == NodeKind::Name || own_name.is_none();
    let label = object.public_label.clone().filter(|_| is_public).or(own_name);
    let step = |generation, step: fn(_) -> _| {
        object.change.filter(|_| object.generation == generation).and_then(|id| graph.find(step(id)))
    };
    MapNode {
        kind: object.kind,
        noun: if object.spec.names.is_empty() { noun(object.kind) } else { object.spec.noun }.to_owned(),
        label: label.unwrap_or_else(|| "outside this plan".to_owned()),
        address: address.map(|address| address.text.clone()),
        size: if object.kind == NodeKind::Backend { object.size_after.max(object.size_before) } else { 0 },
        created_by: step(Generation::New, crate::plan::ChangeId::apply),
        updated_by: step(Generation::Kept, crate::plan::ChangeId::apply),
        destroyed_by: step(Generation::Old, crate::plan::ChangeId::destroy),
    }
}

fn noun(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Name => "name",
        NodeKind::Balancer => "load balancer",
        NodeKind::Listener => "listener",
        NodeKind::Rule => "rule",
        NodeKind::Pool => "target group",
        NodeKind::Backend => "backend",
    }
}

fn sorted(ids: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}
