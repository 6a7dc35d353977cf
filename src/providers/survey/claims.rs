//! Names, ports, priorities and addresses that two objects would need at once.

use rustc_hash::FxHashMap;

use super::{Side, Survey};
use crate::analysis::NodeKind;
use crate::arrange::grouped;
use crate::plan::{Action, ChangeId, Value};
use crate::providers::spec::{Unique, key_text};
use crate::providers::topology::{Claim, ObjectId, Tenure, Write};

const ONE_BALANCER: Unique = Unique::new("target group", "", &[]);

/// A claim, and who makes it: claims of one party never collide.
type Party = (usize, Claim);

impl Survey<'_> {
    pub(super) fn add_claims(&mut self) {
        let mut by_key = Vec::new();
        for (id, change, spec) in self.managed() {
            for unique in spec.unique {
                let before = if change.action.has_old_object() { keys(unique, &change.before) } else { Vec::new() };
                let is_updated = change.action == Action::Update;
                let after =
                    if change.action.creates() || is_updated { keys(unique, &change.after) } else { Vec::new() };
                let overwrites = unique.overwrites.is_some_and(|overwrites| overwrites(&change.after));
                let mut claim = |key: &String, party, tenure| {
                    let claim = Claim { change: id, tenure, unique, rivals: Vec::new(), overwrites };
                    by_key.push(((key.clone(), spec.names[0], unique.path), (party, claim)));
                };
                for key in &before {
                    let updated_away = (is_updated && !after.contains(key)).then_some(id.apply());
                    let until = change.action.destroys().then_some(id.destroy()).or(updated_away);
                    claim(key, id.0 * 2, Tenure { from: None, until });
                }
                for key in after.iter().filter(|key| !is_updated || !before.contains(key)) {
                    claim(key, id.0 * 2 + usize::from(!is_updated), Tenure { from: Some(id.apply()), until: None });
                }
            }
        }
        grouped(by_key).into_iter().for_each(|(_, group)| self.add_claim_group(group));
        self.balancer_claims().into_iter().for_each(|(_, group)| self.add_claim_group(group));
    }

    /// Each listener or rule claims its pools for its balancer.
    fn balancer_claims(&self) -> Vec<(ObjectId, Vec<Party>)> {
        let topology = &self.topology;
        let parents: FxHashMap<_, _> =
            topology.links.iter().filter(|link| link.selector.is_some()).map(|link| (link.to, link.from)).collect();
        let balancer_of = |object: ObjectId| {
            std::iter::successors(Some(object), |object| parents.get(object).copied())
                .take(3)
                .find(|&object| topology.objects[object].kind == NodeKind::Balancer)
        };
        let mut by_pool = Vec::new();
        for link in topology.links.iter().filter(|link| topology.objects[link.to].spec.one_balancer && !link.guessed) {
            if let Some((balancer, change)) = balancer_of(link.from).zip(topology.objects[link.from].change) {
                let tenure = topology.tenure(link);
                let claim = Claim { change, tenure, unique: &ONE_BALANCER, rivals: Vec::new(), overwrites: false };
                by_pool.push((link.to, (balancer, claim)));
            }
        }
        grouped(by_pool)
    }

    fn add_claim_group(&mut self, group: Vec<Party>) {
        if group.len() < 2 {
            return;
        }
        let mut claims = Vec::new();
        for (party, claim) in &group {
            let is_rival = |(_, (other_party, other)): &(usize, &Party)| {
                claim.tenure.from.is_some() && other_party != party && self.same_place(claim.change, other.change)
            };
            let rivals = group.iter().enumerate().filter(is_rival).map(|(position, _)| position).collect();
            claims.push(Claim { rivals, ..claim.clone() });
        }
        for claim in claims.iter().filter(|claim| claim.overwrites) {
            for until in claim.rivals.iter().filter_map(|&rival| claims[rival].tenure.until) {
                self.remove_with(claim.change, Write::off(until));
            }
        }
        if claims.iter().any(|claim| !claim.rivals.is_empty()) {
            self.topology.claims.push(claims);
        }
    }

    /// The cloud holds one record for both, so the old one's delete takes the new one too.
    fn remove_with(&mut self, id: ChangeId, write: Write) {
        if let Some(name) = self.own(id, NodeKind::Name, Side::After) {
            self.topology.facts[self.topology.objects[name].serving].writes.push(write);
        }
    }
}

/// Empty if any part is unknown: the cloud then picks a fresh value.
fn keys(unique: &Unique, values: &Value) -> Vec<String> {
    if unique.scope.iter().any(|name| values.get(name).is_unknown()) {
        return Vec::new();
    }
    let scope: Vec<_> = unique.scope.iter().map(|name| key_text(values.get(name)).unwrap_or_default()).collect();
    let key = |text: String| format!("{}\n{}", text.trim_end_matches('.'), scope.join("\n"));
    values.at(unique.path).into_iter().filter_map(key_text).map(key).collect()
}
