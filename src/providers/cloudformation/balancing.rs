//! Application, network and classic load balancers.

use super::{IDENTITY, POOL_USERS, keeping_mark, leftovers, marked, object, open_number};
use crate::analysis::NodeKind::{Backend, Balancer, Listener, Pool, Rule};
use crate::plan::Value;
use crate::providers::aws::selectors;
use crate::providers::spec::End::{At, Reply, This};
use crate::providers::spec::{LinkSpec, Selector, TypeSpec, Unique};

pub const LISTENER: &str = "AWS::ElasticLoadBalancingV2::Listener";
pub const RULE: &str = "AWS::ElasticLoadBalancingV2::ListenerRule";
pub const POOL: &str = "AWS::ElasticLoadBalancingV2::TargetGroup";

const LISTENER_TARGETS: &[&str] =
    &["DefaultActions.TargetGroupArn", "DefaultActions.ForwardConfig.TargetGroups.TargetGroupArn"];
const RULE_TARGETS: &[&str] = &["Actions.TargetGroupArn", "Actions.ForwardConfig.TargetGroups.TargetGroupArn"];

pub const BALANCING: &[TypeSpec] = &[
    TypeSpec {
        names: &["AWS::ElasticLoadBalancingV2::LoadBalancer"],
        noun: "load balancer",
        parts: &[Balancer],
        identity: IDENTITY,
        unique: &[Unique::new("name", "Name", &[]), Unique::new("address", "SubnetMappings.AllocationId", &[])],
        leftovers: Some(leftovers::of_balancer),
        caveats: Some(|change| leftovers::unconfirmed(change, "LoadBalancerAttributes")),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &[LISTENER],
        noun: "listener",
        parts: &[Listener],
        identity: IDENTITY,
        links: &[
            LinkSpec { selectors: Some(port), ..LinkSpec::new(At(&["LoadBalancerArn"], &[Balancer]), This(Listener)) },
            LinkSpec { weight: Some("Weight"), ..LinkSpec::new(This(Listener), At(LISTENER_TARGETS, &[Pool])) },
            LinkSpec {
                when: Some(|listener| replies(listener, "DefaultActions")),
                ..LinkSpec::new(This(Listener), Reply)
            },
        ],
        unique: &[Unique::new("port", "Port", &["LoadBalancerArn"])],
        uses: LISTENER_TARGETS,
        leftovers: Some(leftovers::of_listener),
        caveats: Some(|change| {
            let open = open_number(change, &["Port", "DefaultActions.ForwardConfig.TargetGroups.Weight"]);
            open.or_else(|| leftovers::unconfirmed(change, "ListenerAttributes"))
        }),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &[RULE],
        noun: "listener rule",
        parts: &[Rule],
        links: &[
            LinkSpec { selectors: Some(conditions), ..LinkSpec::new(At(&["ListenerArn"], &[Listener]), This(Rule)) },
            LinkSpec { weight: Some("Weight"), ..LinkSpec::new(This(Rule), At(RULE_TARGETS, &[Pool])) },
            LinkSpec { when: Some(|rule| replies(rule, "Actions")), ..LinkSpec::new(This(Rule), Reply) },
        ],
        priority: Some("Priority"),
        unique: &[Unique::new("priority", "Priority", &["ListenerArn"])],
        uses: RULE_TARGETS,
        caveats: Some(|change| open_number(change, &["Actions.ForwardConfig.TargetGroups.Weight"])),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &[POOL],
        noun: "target group",
        parts: &[Pool],
        identity: IDENTITY,
        links: &[LinkSpec::new(This(Pool), At(&["Targets.Id"], &[Balancer, Backend]))],
        used_by: Some(POOL_USERS),
        one_balancer: true,
        unique: &[Unique::new("name", "Name", &[])],
        in_use_retry: Some(RETRIES),
        leftovers: Some(leftovers::of_pool),
        caveats: Some(|change| leftovers::unconfirmed(change, "TargetGroupAttributes")),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::ElasticLoadBalancing::LoadBalancer"],
        noun: "classic load balancer",
        parts: &[Balancer, Pool],
        identity: IDENTITY,
        links: &[
            LinkSpec { selectors: Some(classic_ports), ..LinkSpec::new(This(Balancer), This(Pool)) },
            LinkSpec { list: true, ..LinkSpec::new(This(Pool), At(&["Instances"], &[Backend])) },
        ],
        unique: &[Unique::new("name", "LoadBalancerName", &[])],
        ..TypeSpec::NONE
    },
];

/// A guess at the seconds that CloudFormation's three tries at a delete take.
const RETRIES: u64 = 360;

/// A redirect or a successful fixed response serves its clients. A fixed 404 or 503 does not.
fn replies(values: &Value, actions: &str) -> bool {
    values.at(actions).iter().any(|action| {
        let status = action.get("FixedResponseConfig").get("StatusCode").number();
        action.get("Type").text() == Some("redirect") || status.is_some_and(|status| status < 400.0)
    })
}

fn port(listener: &Value) -> Vec<Selector> {
    selectors::listener_port(&object([("port", marked(listener, "Port")), ("protocol", marked(listener, "Protocol"))]))
}

fn classic_ports(balancer: &Value) -> Vec<Selector> {
    let ports = Value::List(balancer.at("Listeners.LoadBalancerPort").into_iter().cloned().collect());
    selectors::classic_ports(&object([("listener", keeping_mark(balancer, "Listeners", object([("lb_port", ports)])))]))
}

/// A host or path can be written as `Values` or inside its own `...Config`, and is the same entry point either way.
fn conditions(rule: &Value) -> Vec<Selector> {
    let uniform = |condition: &Value| {
        let values = |config: &str, name: &str| {
            let found = [condition, condition.get(config)].into_iter().flat_map(|holder| holder.at(name));
            Value::List(found.cloned().collect())
        };
        let patterns =
            |config| object([("values", values(config, "Values")), ("regex_values", values(config, "RegexValues"))]);
        let is = |field, config| condition.get("Field").text() == Some(field) || *condition.get(config) != Value::Null;
        match condition {
            Value::Unknown => Value::Unknown,
            _ if is("host-header", "HostHeaderConfig") => object([("host_header", patterns("HostHeaderConfig"))]),
            _ if is("path-pattern", "PathPatternConfig") => object([("path_pattern", patterns("PathPatternConfig"))]),
            Value::Object(fields) => {
                Value::Object(fields.iter().filter(|(name, _)| name != "Field").cloned().collect())
            }
            _ => Value::Null,
        }
    };
    let conditions = Value::List(rule.at("Conditions").into_iter().map(uniform).collect());
    selectors::rule_conditions(&object([("condition", keeping_mark(rule, "Conditions", conditions))]))
}
