//! VPC Lattice.

use super::selectors;
use crate::analysis::NodeKind::{Backend, Balancer, Listener, Pool, Rule};
use crate::providers::spec::End::{At, This};
use crate::providers::spec::{LinkSpec, TypeSpec, Unique};

const LISTENER_TARGETS: &[&str] = &["default_action.forward.target_groups.target_group_identifier"];
const RULE_TARGETS: &[&str] = &["action.forward.target_groups.target_group_identifier"];

pub const LATTICE: &[TypeSpec] = &[
    TypeSpec {
        names: &["aws_vpclattice_service"],
        noun: "Lattice service",
        parts: &[Balancer],
        identity: &["arn", "id", "dns_entry.domain_name"],
        public_name: Some(selectors::own_name),
        unique: &[Unique::new("name", "name", &[])],
        uses: &["certificate_arn"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_vpclattice_listener"],
        noun: "Lattice listener",
        parts: &[Listener],
        identity: &["arn", "listener_id"],
        links: &[
            LinkSpec {
                selectors: Some(selectors::listener_port),
                ..LinkSpec::new(At(&["service_identifier", "service_arn"], &[Balancer]), This(Listener))
            },
            LinkSpec { weight: Some("weight"), ..LinkSpec::new(This(Listener), At(LISTENER_TARGETS, &[Pool])) },
        ],
        unique: &[Unique::new("name", "name", &["service_identifier"])],
        uses: LISTENER_TARGETS,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_vpclattice_listener_rule"],
        noun: "Lattice rule",
        parts: &[Rule],
        links: &[
            LinkSpec {
                selectors: Some(selectors::lattice_conditions),
                ..LinkSpec::new(At(&["listener_identifier"], &[Listener]), This(Rule))
            },
            LinkSpec { weight: Some("weight"), ..LinkSpec::new(This(Rule), At(RULE_TARGETS, &[Pool])) },
        ],
        priority: Some("priority"),
        unique: &[Unique::new("priority", "priority", &["listener_identifier"])],
        uses: RULE_TARGETS,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_vpclattice_target_group"],
        noun: "Lattice target group",
        parts: &[Pool],
        identity: &["arn", "id"],
        public_name: Some(selectors::own_name),
        // The resource does not export this, so such a group always counts as possibly used elsewhere.
        used_by: Some("service_arns"),
        unique: &[Unique::new("name", "name", &[])],
        in_use_retry: Some(1800),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_vpclattice_target_group_attachment"],
        noun: "attachment",
        links: &[LinkSpec::new(At(&["target_group_identifier"], &[Pool]), At(&["target.id"], &[Balancer, Backend]))],
        ..TypeSpec::NONE
    },
];
