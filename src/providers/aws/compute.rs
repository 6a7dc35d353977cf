//! Backends: Auto Scaling groups, instances, ECS services and Lambda functions.

use super::sticky;
use crate::analysis::NodeKind::{Backend, Pool};
use crate::plan::{Change, Value};
use crate::providers::durations::parse_length;
use crate::providers::spec::End::{At, This};
use crate::providers::spec::{Grant, HealthWait, InFlightLimit, LinkSpec, Restart, TypeSpec, Unique};

const fn group_link(paths: &'static [&'static str], list: bool) -> LinkSpec {
    LinkSpec { list, computed: true, detaches_first: true, ..LinkSpec::new(At(paths, &[Pool]), This(Backend)) }
}

pub const COMPUTE: &[TypeSpec] = &[
    TypeSpec {
        names: &["aws_autoscaling_group"],
        noun: "Auto Scaling group",
        parts: &[Backend],
        identity: &["name", "id"],
        links: &[
            LinkSpec {
                lists: |attachment| source_type(attachment) == "elbv2",
                ..group_link(&["target_group_arns"], true)
            },
            LinkSpec { lists: |attachment| source_type(attachment) == "elb", ..group_link(&["load_balancers"], true) },
            group_link(&["traffic_source.identifier"], false),
        ],
        size: Some(group_size),
        is_group: true,
        restart: Some(group_restart),
        waits_for_health: Some(group_waits),
        health_wait: Some(HealthWait {
            argument: "min_elb_capacity",
            code: |size| format!("min_elb_capacity = {size}"),
            link_code: group_link_code,
        }),
        health_timeout: Some(capacity_timeout),
        unique: &[Unique::name(&[], "name_prefix = \"app-\" # in place of name")],
        uses: &["launch_configuration"],
        launches_from: &[
            "launch_template.id",
            "launch_configuration",
            "mixed_instances_policy.launch_template.launch_template_specification.launch_template_id",
        ],
        relaunches: |change| refreshes(change) || group_size(&change.after) == Some(0),
        mentions: &["launch_template.id"],
        sticky: sticky::GROUP,
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_autoscaling_attachment"],
        noun: "attachment",
        links: &[LinkSpec::new(
            At(&["lb_target_group_arn", "alb_target_group_arn", "elb"], &[Pool]),
            At(&["autoscaling_group_name"], &[Backend]),
        )],
        in_flight_limit: Some(InFlightLimit {
            most: 10,
            waits_until_settled: false,
            retries_since: Some(("aws", [4, 31, 0])),
        }),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_autoscaling_traffic_source_attachment"],
        noun: "attachment",
        links: &[LinkSpec::new(
            At(&["traffic_source.identifier"], &[Pool]),
            At(&["autoscaling_group_name"], &[Backend]),
        )],
        in_flight_limit: Some(InFlightLimit { most: 10, waits_until_settled: true, retries_since: None }),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_instance"],
        noun: "instance",
        parts: &[Backend],
        identity: &["id", "primary_network_interface_id", "public_ip", "public_dns"],
        addresses: &["private_ip"],
        size: Some(|instance| Some(u32::from(instance.get("instance_state").text() != Some("stopped")))),
        restart: Some(instance_restart),
        unique: &[Unique::new("address", "private_ip", &["subnet_id"])],
        uses: &["vpc_security_group_ids"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_ecs_service"],
        noun: "ECS service",
        parts: &[Backend],
        links: &[
            LinkSpec::new(At(&["load_balancer.target_group_arn"], &[Pool]), This(Backend)),
            LinkSpec::new(At(&["load_balancer.elb_name"], &[Pool]), This(Backend)),
            LinkSpec::new(
                At(&["load_balancer.advanced_configuration.alternate_target_group_arn"], &[Pool]),
                This(Backend),
            ),
            LinkSpec::new(At(&["vpc_lattice_configurations.target_group_arn"], &[Pool]), This(Backend)),
        ],
        size: Some(service_size),
        is_group: true,
        restart: Some(service_restart),
        // An update is a rolling deployment, which ECS itself gates on health.
        waits_for_health: Some(|change| {
            !change.action.creates() || change.after.get("wait_for_steady_state").is_true()
        }),
        health_wait: Some(HealthWait {
            argument: "wait_for_steady_state",
            code: |_| "wait_for_steady_state = true".into(),
            link_code: |_, _| String::new(),
        }),
        needs_pool_in_use: true,
        unique: &[Unique::new("name", "name", &["cluster"])],
        uses: &["network_configuration.security_groups"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lambda_function"],
        noun: "Lambda function",
        parts: &[Backend],
        identity: &["arn", "qualified_arn", "function_name"],
        ready_at_once: true,
        needs_grant: true,
        unique: &[Unique::new("name", "function_name", &[])],
        uses: &["vpc_config.security_group_ids"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lambda_alias"],
        noun: "Lambda alias",
        parts: &[Backend],
        identity: &["arn"],
        ready_at_once: true,
        needs_grant: true,
        unique: &[Unique::new("name", "name", &["function_name"])],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_lambda_permission"],
        noun: "Lambda permission",
        grant: Some(Grant {
            when: |permission| permission.get("principal").text() == Some("elasticloadbalancing.amazonaws.com"),
            backend: At(&["function_name"], &[Backend]),
            pool: At(&["source_arn"], &[Pool]),
        }),
        unique: &[Unique {
            code: Some("statement_id_prefix = \"balancer-\" # in place of statement_id"),
            ..Unique::new("statement id", "statement_id", &["function_name", "qualifier"])
        }],
        ..TypeSpec::NONE
    },
];

fn count(value: &Value) -> Option<u32> {
    value.number().map(|number| number as u32)
}

fn group_size(group: &Value) -> Option<u32> {
    let least = count(group.get("min_size"));
    let wanted = count(group.get("desired_capacity")).map(|wanted| wanted.max(least.unwrap_or(0))).or(least)?;
    Some(wanted.min(count(group.get("max_size")).unwrap_or(u32::MAX)))
}

fn source_type(attachment: &Value) -> &str {
    let is_classic = attachment.get("elb").is_unknown() || attachment.get("elb").text().is_some();
    let stated = attachment.at("traffic_source.type").first().and_then(|kind| kind.text());
    stated.unwrap_or(if is_classic { "elb" } else { "elbv2" })
}

fn group_link_code(pool: &TypeSpec, address: Option<&str>) -> String {
    let (argument, attribute, variable) = match pool.names {
        ["aws_elb"] => ("load_balancers", "name", "var.load_balancer_name"),
        _ => ("target_group_arns", "arn", "var.target_group_arn"),
    };
    let value = address.map_or_else(|| variable.to_owned(), |address| format!("{address}.{attribute}"));
    format!("{argument} = [{value}] # and any others that it is attached to\n\n")
}

fn capacity_timeout(group: &Value) -> u64 {
    match group.get("wait_for_capacity_timeout").text() {
        Some("0") => 0,
        text => text.and_then(parse_length).map_or(600, |length| length / 1000),
    }
}

fn group_waits(change: &Change) -> bool {
    let is_set =
        |name| count(change.after.get(name)).is_some_and(|least| least > 0) || change.after.get(name).is_unknown();
    let asks = if change.action.creates() {
        is_set("min_elb_capacity") || is_set("wait_for_elb_capacity")
    } else {
        is_set("wait_for_elb_capacity") && changes_any(change, &["min_size", "desired_capacity"])
    };
    let lattice = change.after.at("traffic_source.type").iter().any(|kind| kind.text() == Some("vpc-lattice"));
    asks && capacity_timeout(&change.after) > 0 && !lattice
}

fn changes_any(change: &Change, names: &[&str]) -> bool {
    let is_blank = |value: &Value| matches!(value, Value::Null) || *value == Value::Text(String::new());
    names.iter().any(|name| {
        let (before, after) = (change.before.get(name), change.after.get(name));
        before != after && !(is_blank(before) && is_blank(after))
    })
}

fn refreshes(change: &Change) -> bool {
    !change.after.at("instance_refresh").is_empty()
        && changes_any(change, &["launch_template", "launch_configuration", "mixed_instances_policy"])
}

fn group_restart(change: &Change) -> Option<Restart> {
    let percent = |name: &str| change.after.at(&format!("instance_refresh.preferences.{name}")).first()?.number();

    let least = percent("min_healthy_percentage").unwrap_or(90.0);
    let launches_first = percent("max_healthy_percentage").is_some_and(|most| most > 100.0) || least >= 100.0;
    let takes_all = least == 0.0 || group_size(&change.before) == Some(1);
    (refreshes(change) && takes_all && !launches_first).then_some(Restart {
        cause: "starts an instance refresh that terminates every instance before it launches any",
        seconds: 120,
remedy: "Let the refresh launch new instances before it terminates old ones.",
        code: Some("instance_refresh {\n  strategy = \"Rolling\"\n\n  preferences {\n    min_healthy_percentage = 100\n    max_healthy_percentage = 200\n  }\n}"),
    })
}

fn instance_restart(change: &Change) -> Option<Restart> {
    // The provider plans the twin of a changed user data argument as unknown, which is no change by itself.
    let edits = |name| !change.after.get(name).is_unknown() && changes_any(change, &[name]);
    (changes_any(change, &["instance_type", "user_data"]) || edits("user_data_base64")).then_some(Restart {
        cause: "stops it and starts it again",
        seconds: 50,
        remedy: "Plan with `-replace` on the instance instead, and make the replacement create-first, attachments included.",
        code: None,
    })
}

fn service_size(service: &Value) -> Option<u32> {
    match service.get("desired_count") {
        _ if service.get("scheduling_strategy").text() == Some("DAEMON") => Some(1),
        Value::Null => Some(0),
        wanted => count(wanted),
    }
}

fn service_restart(change: &Change) -> Option<Restart> {
    let tasks = f64::from(service_size(&change.after)?);
    let least = change.after.get("deployment_minimum_healthy_percent").number()?;
    let most = change.after.get("deployment_maximum_percent").number().unwrap_or(200.0);
    let has_room = (tasks * most / 100.0).floor() > tasks;
    (least == 0.0 && !has_room && changes_any(change, &["task_definition"])).then_some(Restart {
        cause: "stops every task before it starts any, as its deployment limits leave no room for both",
        seconds: 90,
        remedy: "Give the deployment room to start new tasks first.",
        code: Some("deployment_minimum_healthy_percent = 100\ndeployment_maximum_percent         = 200"),
    })
}
