//! What clients address first: DNS records and Elastic IPs.

use super::selectors;
use crate::analysis::NodeKind::{Backend, Balancer, Name};
use crate::plan::Value;
use crate::providers::spec::End::{At, This};
use crate::providers::spec::{LinkSpec, TypeSpec, Unique};

const fn record_link(paths: &'static [&'static str], list: bool) -> LinkSpec {
    let to = At(paths, &[Balancer, Name, Backend]);
    LinkSpec { list, when: Some(selectors::is_address_record), ..LinkSpec::new(This(Name), to) }
}

pub const EDGE: &[TypeSpec] = &[
    TypeSpec {
        names: &["aws_route53_record"],
        noun: "DNS record",
        parts: &[Name],
        addresses: &["fqdn", "name"],
        links: &[record_link(&["alias.name"], false), record_link(&["records"], true)],
        public_name: Some(selectors::record_name),
        has_weight: Some(has_weight),
        unique: &[Unique {
            overwrites: Some(|record| record.get("allow_overwrite").is_true()),
            ..Unique::new("name", "name", &["zone_id", "type", "set_identifier"])
        }],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_eip"],
        noun: "Elastic IP",
        parts: &[Name],
        identity: &["id", "allocation_id", "public_ip", "public_dns"],
        links: &[LinkSpec {
            computed: true,
            ..LinkSpec::new(This(Name), At(&["instance", "network_interface"], &[Backend]))
        }],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_eip_association"],
        noun: "association",
        links: &[LinkSpec {
            has_own_id: true,
            ..LinkSpec::new(
                At(&["allocation_id", "public_ip"], &[Name]),
                At(&["instance_id", "network_interface_id"], &[Backend]),
            )
        }],
        ..TypeSpec::NONE
    },
];

fn has_weight(record: &Value) -> bool {
    record.at("weighted_routing_policy.weight").first().and_then(|weight| weight.number()) != Some(0.0)
}
