//! Application, network and classic load balancers.

use super::{selectors, sticky};
use crate::analysis::NodeKind::{Backend, Balancer, Listener, Pool, Rule};
use crate::plan::Value;
use crate::providers::spec::End::{At, Reply, This};
use crate::providers::spec::{LinkSpec, TypeSpec, Unique};

const LISTENER_TARGETS: &[&str] = &["default_action.target_group_arn", "default_action.forward.target_group.arn"];
const RULE_TARGETS: &[&str] = &["action.target_group_arn", "action.forward.target_group.arn"];
const SHORT_PREFIX: &str = "name_prefix = \"app-\" # in place of name; at most six characters";

pub const BALANCING: &[TypeSpec] = &[
    TypeSpec {
        names: &["aws_lb", "aws_alb"],
        noun: "load balancer",
        parts: &[Balancer],
        identity: &["arn", "id", "dns_name"],
        public_name: Some(selectors::own_name),
        unique: &[Unique::name(&[], SHORT_PREFIX), Unique::new("address", "subnet_mapping.allocation_id", &[])],
        uses: &["security_groups"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lb_listener", "aws_alb_listener"],
        noun: "listener",
        parts: &[Listener],
        identity: &["arn", "id"],
        links: &[
            LinkSpec {
                selectors: Some(selectors::listener_port),
                ..LinkSpec::new(At(&["load_balancer_arn"], &[Balancer]), This(Listener))
            },
            LinkSpec {
                when: Some(|listener| forwards(listener, "default_action")),
                weight: Some("weight"),
                ..LinkSpec::new(This(Listener), At(LISTENER_TARGETS, &[Pool]))
            },
            LinkSpec {
                when: Some(|listener| replies(listener, "default_action")),
                ..LinkSpec::new(This(Listener), Reply)
            },
        ],
        unique: &[Unique::new("port", "port", &["load_balancer_arn"])],
        uses: &[LISTENER_TARGETS[0], LISTENER_TARGETS[1], "certificate_arn"],
        sticky: sticky::LISTENER,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lb_listener_rule", "aws_alb_listener_rule"],
        noun: "listener rule",
        parts: &[Rule],
        links: &[
            LinkSpec {
                selectors: Some(selectors::rule_conditions),
                ..LinkSpec::new(At(&["listener_arn"], &[Listener]), This(Rule))
            },
            LinkSpec {
                when: Some(|rule| forwards(rule, "action")),
                weight: Some("weight"),
                ..LinkSpec::new(This(Rule), At(RULE_TARGETS, &[Pool]))
            },
            LinkSpec { when: Some(|rule| replies(rule, "action")), ..LinkSpec::new(This(Rule), Reply) },
        ],
        priority: Some("priority"),
        unique: &[Unique::new("priority", "priority", &["listener_arn"])],
        uses: RULE_TARGETS,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lb_listener_certificate", "aws_alb_listener_certificate"],
        noun: "listener certificate",
        unique: &[Unique {
            overwrites: Some(|_| true),
            ..Unique::new("certificate", "certificate_arn", &["listener_arn"])
        }],
        uses: &["certificate_arn"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lb_target_group", "aws_alb_target_group"],
        noun: "target group",
        parts: &[Pool],
        identity: &["arn", "id"],
        public_name: Some(selectors::own_name),
        used_by: Some("load_balancer_arns"),
        one_balancer: true,
        unique: &[Unique::name(&[], SHORT_PREFIX)],
        in_use_retry: Some(120),
        sticky: sticky::TARGET_GROUP,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lb_target_group_attachment", "aws_alb_target_group_attachment"],
        noun: "attachment",
        links: &[LinkSpec {
            keyed_by: Some("port"),
            ..LinkSpec::new(At(&["target_group_arn"], &[Pool]), At(&["target_id"], &[Balancer, Backend]))
        }],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_elb"],
        noun: "classic load balancer",
        parts: &[Balancer, Pool],
        identity: &["name", "id", "dns_name"],
        links: &[
            LinkSpec { selectors: Some(selectors::classic_ports), ..LinkSpec::new(This(Balancer), This(Pool)) },
            LinkSpec { list: true, computed: true, ..LinkSpec::new(This(Pool), At(&["instances"], &[Backend])) },
        ],
        public_name: Some(selectors::own_name),
        unique: &[Unique::name(&[], SHORT_PREFIX)],
        uses: &["security_groups", "listener.ssl_certificate_id"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_elb_attachment"],
        noun: "attachment",
        links: &[LinkSpec::new(At(&["elb"], &[Pool]), At(&["instance"], &[Backend]))],
        ..TypeSpec::NONE
    },
];

fn forwards(object: &Value, block: &str) -> bool {
    object.get(block).at("type").iter().any(|kind| kind.is_unknown() || kind.text() == Some("forward"))
}

/// A redirect or a successful fixed response serves its clients. A fixed 404 or 503 does not.
fn replies(object: &Value, block: &str) -> bool {
    object.at(block).iter().any(|action| match action.get("type").text() {
        Some("redirect") => true,
        Some("fixed-response") => {
            action.at("fixed_response.status_code").iter().any(|code| code.number().is_some_and(|code| code < 400.0))
        }
        _ => false,
    })
}

/// A rule that only makes the balancer check the health of a target group's targets.
pub fn temporary_rule(target_group: Option<&str>) -> String {
    let arn = target_group.map_or_else(|| "var.target_group_arn".to_owned(), |address| format!("{address}.arn"));
    format!(
        "resource \"aws_lb_listener_rule\" \"warm_up\" {{
  listener_arn = var.listener_arn

  action {{
    type             = \"forward\"
    target_group_arn = {arn}
  }}

  condition {{
    host_header {{
      values = [\"warm-up.invalid\"]
    }}
  }}
}}"
    )
}
