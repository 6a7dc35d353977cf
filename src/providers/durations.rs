//! How long an operation is expected to take.

use crate::analysis::DurationOverride;
use crate::order::Verb;
use crate::plan::Change;
use crate::schedule::{DurationSource, Estimate, Millis};

use Figure::{Guess, Median, Unknown};

const SECOND: Millis = 1000;
/// For a type or action that is not in the table.
const UNKNOWN_SECONDS: u64 = 2;

/// A length in seconds.
#[derive(Clone, Copy)]
enum Figure {
    /// Of public apply logs.
    Median(u64),
    /// There is no sample; judged from what the provider waits for.
    Guess(u64),
    Unknown,
}

/// Create, update and destroy, sorted by type.
const TABLE: &[(&str, [Figure; 3])] = &[
    ("aws_acm_certificate", [Median(2), Guess(1), Guess(1)]),
    ("aws_acm_certificate_validation", [Median(32), Unknown, Guess(1)]),
    ("aws_autoscaling_attachment", [Median(0), Unknown, Guess(1)]),
    ("aws_autoscaling_group", [Median(46), Unknown, Median(141)]),
    ("aws_autoscaling_traffic_source_attachment", [Median(14), Unknown, Median(74)]),
    ("aws_cloudfront_distribution", [Median(219), Median(893), Median(443)]),
    ("aws_db_instance", [Median(295), Guess(60), Median(244)]),
    ("aws_dynamodb_table", [Median(10), Unknown, Unknown]),
    ("aws_ec2_transit_gateway", [Median(78), Unknown, Guess(78)]),
    ("aws_ecs_cluster", [Median(12), Unknown, Unknown]),
    ("aws_ecs_service", [Median(169), Median(16), Median(64)]),
    ("aws_ecs_task_definition", [Guess(1), Guess(1), Guess(1)]),
    ("aws_efs_mount_target", [Median(188), Unknown, Unknown]),
    ("aws_eip_association", [Median(1), Unknown, Guess(1)]),
    ("aws_eks_addon", [Median(15), Unknown, Unknown]),
    ("aws_eks_cluster", [Median(546), Guess(546), Median(228)]),
    ("aws_eks_node_group", [Median(129), Guess(129), Median(379)]),
    ("aws_elasticache_replication_group", [Median(453), Unknown, Guess(453)]),
    ("aws_elb", [Median(11), Guess(1), Guess(1)]),
    ("aws_elb_attachment", [Guess(1), Unknown, Guess(1)]),
    ("aws_instance", [Median(22), Median(2), Median(31)]),
    ("aws_lambda_function", [Median(13), Unknown, Unknown]),
    ("aws_lambda_permission", [Guess(1), Unknown, Guess(1)]),
    ("aws_launch_configuration", [Guess(1), Unknown, Guess(1)]),
    ("aws_launch_template", [Guess(1), Guess(1), Guess(1)]),
    ("aws_lb", [Median(172), Median(33), Median(3)]),
    ("aws_lb_listener", [Median(0), Guess(1), Guess(1)]),
    ("aws_lb_listener_certificate", [Guess(1), Unknown, Median(0)]),
    ("aws_lb_listener_rule", [Guess(1), Guess(1), Median(0)]),
    ("aws_lb_target_group", [Median(1), Guess(1), Guess(1)]),
    ("aws_lb_target_group_attachment", [Guess(1), Unknown, Guess(1)]),
    ("aws_msk_cluster", [Median(1854), Unknown, Unknown]),
    ("aws_nat_gateway", [Median(105), Unknown, Median(54)]),
    ("aws_opensearch_domain", [Guess(600), Guess(600), Guess(600)]),
    ("aws_rds_cluster", [Median(222), Unknown, Median(63)]),
    ("aws_rds_cluster_instance", [Guess(295), Guess(60), Median(707)]),
    ("aws_route53_record", [Median(37), Median(48), Median(25)]),
    ("aws_security_group_rule", [Median(1), Guess(1), Guess(1)]),
    ("aws_vpc_endpoint", [Median(6), Median(6), Unknown]),
    ("aws_vpn_connection", [Median(290), Unknown, Unknown]),
    ("azurerm_application_gateway", [Median(336), Unknown, Median(221)]),
    ("azurerm_kubernetes_cluster", [Median(285), Unknown, Unknown]),
    ("azurerm_linux_virtual_machine", [Median(49), Unknown, Unknown]),
    ("azurerm_linux_virtual_machine_scale_set", [Median(130), Unknown, Unknown]),
    ("google_compute_backend_service", [Median(63), Unknown, Unknown]),
    ("google_compute_global_forwarding_rule", [Median(22), Unknown, Unknown]),
    ("google_compute_instance", [Median(17), Unknown, Unknown]),
    ("google_compute_url_map", [Median(12), Unknown, Unknown]),
    ("google_container_cluster", [Median(272), Unknown, Unknown]),
    ("google_container_node_pool", [Median(94), Unknown, Unknown]),
    ("google_sql_database_instance", [Median(568), Unknown, Median(115)]),
    ("helm_release", [Median(71), Unknown, Unknown]),
    ("kubernetes_deployment", [Median(16), Unknown, Unknown]),
    ("kubernetes_deployment_v1", [Median(16), Unknown, Unknown]),
    ("null_resource", [Guess(1), Guess(1), Guess(1)]),
    ("terraform_data", [Guess(1), Guess(1), Guess(1)]),
];

/// The last override that matches, else the configured length, else the table's.
///
/// Only a forget takes no time: a gap that is certain must not be shown as zero seconds long.
pub fn estimate(change: &Change, verb: Verb, overrides: &[DurationOverride]) -> Estimate {
    let type_name = change.address.type_name.as_str();
    let given = overrides.iter().rfind(|given| given.verb == verb && same_type(&given.type_name, type_name));
    let (length, source) = match (given, configured(change, verb)) {
        (Some(given), _) => (given.length, DurationSource::Override),
        (None, Some(length)) => (length, DurationSource::Configured),
        (None, None) => match figure(change, verb) {
            Median(seconds) => (seconds * SECOND, DurationSource::Typical),
            Guess(seconds) => (seconds * SECOND, DurationSource::Fallback),
            Unknown => (UNKNOWN_SECONDS * SECOND, DurationSource::Fallback),
        },
    };
    Estimate { length: if verb == Verb::Forget { length } else { length.max(SECOND) }, source }
}

/// Reads a length as Go writes it, such as `90s`, `1.5m` or `1h2m3s`. Anything over a year is refused.
pub fn parse_length(text: &str) -> Option<Millis> {
    const UNITS: [(&str, f64); 4] = [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("h", 3.6e6)];
    const YEAR: f64 = 365.0 * 24.0 * 3.6e6;
    let mut rest = text;
    let mut total = 0.0;
    loop {
        let (number, tail) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
        let (unit, size) = UNITS.iter().find(|(unit, _)| tail.starts_with(unit))?;
        total += number.parse::<f64>().ok()? * size;
        rest = &tail[unit.len()..];
        if rest.is_empty() {
            return (total <= YEAR).then_some(total.round() as Millis);
        }
    }
}

/// `aws_alb*` is an older spelling of `aws_lb*`.
fn same_type(one: &str, other: &str) -> bool {
    one == other || balancer_suffix(one).is_some_and(|suffix| balancer_suffix(other) == Some(suffix))
}

fn balancer_suffix(type_name: &str) -> Option<&str> {
    type_name.strip_prefix("aws_alb").or_else(|| type_name.strip_prefix("aws_lb"))
}

fn configured(change: &Change, verb: Verb) -> Option<Millis> {
    let length = match (change.address.type_name.as_str(), verb) {
        ("time_sleep", Verb::Create) => change.after.get("create_duration"),
        ("time_sleep", Verb::Destroy) => change.before.get("destroy_duration"),
        _ => return None,
    };
    parse_length(length.text()?)
}

fn figure(change: &Change, verb: Verb) -> Figure {
    let column = match verb {
        Verb::Create => 0,
        Verb::Update => 1,
        Verb::Destroy => 2,
        Verb::Read => return Guess(1),
        Verb::Forget => return Guess(0),
        Verb::Unknown => return Unknown,
    };
    let type_name = change.address.type_name.as_str();
    // Unlike a gateway endpoint, an interface endpoint waits for its network interfaces.
    if (type_name, verb) == ("aws_vpc_endpoint", Verb::Create)
        && change.after.get("vpc_endpoint_type").text() == Some("Interface")
    {
        return Median(118);
    }
    if let Some(seconds) = (verb == Verb::Update).then(|| interruption(change)).flatten() {
        return Guess(seconds);
    }
    let type_name = super::cloudformation::terraform_twin(type_name).unwrap_or(type_name);
    let respelled = type_name.strip_prefix("aws_alb").map(|suffix| ["aws_lb", suffix].concat());
    let row = TABLE.binary_search_by_key(&respelled.as_deref().unwrap_or(type_name), |(name, _)| name);
    row.map_or(Unknown, |row| TABLE[row].1[column])
}

/// An update that restarts its backends, or drains them, takes far longer than one that sets a tag.
fn interruption(change: &Change) -> Option<u64> {
    const DRAIN_AND_ATTACH: u64 = 88;
    let spec = super::spec(&change.address.type_name)?;
    let loses_a_link = |argument| change.before.at(argument).iter().any(|old| !change.after.at(argument).contains(old));
    let drains = || spec.links.iter().any(|link| link.detaches_first && loses_a_link(link.argument()));
    spec.restart
        .and_then(|restart| restart(change))
        .map(|restart| restart.seconds)
        .or_else(|| Some(spec.rollout?(change)?.seconds))
        .or_else(|| drains().then_some(DRAIN_AND_ATTACH))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{Address, Attributes, Value};

    fn change(type_name: &str) -> Change {
        Change {
            address: Address { type_name: type_name.into(), ..Address::default() },
            before: Attributes::lazy(|| panic!("decoded a value that is not needed")),
            after: Attributes::lazy(|| panic!("decoded a value that is not needed")),
            ..Change::default()
        }
    }

    fn check(change: &Change, verb: Verb, overrides: &[DurationOverride], length: Millis, source: DurationSource) {
        assert_eq!(estimate(change, verb, overrides), Estimate { length, source });
    }

    #[test]
    fn the_table_says_whether_a_figure_was_sampled() {
        let attachment = change("aws_autoscaling_traffic_source_attachment");
        check(&attachment, Verb::Destroy, &[], 74_000, DurationSource::Typical);
        check(&change("aws_launch_template"), Verb::Update, &[], 1000, DurationSource::Fallback);
        check(&change("acme_widget"), Verb::Create, &[], 2000, DurationSource::Fallback);
    }

    #[test]
    fn the_table_is_sorted() {
        assert!(TABLE.is_sorted_by_key(|(name, _)| *name));
    }

    #[test]
    fn only_a_forget_takes_no_time() {
        check(&change("aws_lb_listener"), Verb::Create, &[], 1000, DurationSource::Typical);
        check(&change("aws_lb_listener"), Verb::Forget, &[], 0, DurationSource::Fallback);
    }

    #[test]
    fn both_spellings_of_a_balancer_share_figures_and_overrides() {
        check(&change("aws_alb"), Verb::Create, &[], 172_000, DurationSource::Typical);
        let given =
            |type_name: &str, length| DurationOverride { type_name: type_name.into(), verb: Verb::Create, length };
        let overrides = [given("aws_lb", 5000), given("aws_alb", 9000), given("aws_lb_listener", 7000)];
        check(&change("aws_lb"), Verb::Create, &overrides, 9000, DurationSource::Override);
        check(&change("aws_alb_listener"), Verb::Create, &overrides, 7000, DurationSource::Override);
    }

    #[test]
    fn a_sleep_takes_as_long_as_it_is_told_to() {
        let with = |name: &str, text: &str| Value::Object(vec![(name.into(), Value::Text(text.into()))]).into();
        let sleep = Change {
            before: with("destroy_duration", "1.5m"),
            after: with("create_duration", "30s"),
            ..change("time_sleep")
        };
        check(&sleep, Verb::Create, &[], 30_000, DurationSource::Configured);
        check(&sleep, Verb::Destroy, &[], 90_000, DurationSource::Configured);
    }

    #[test]
    fn lengths_are_read_as_go_writes_them() {
        assert_eq!(parse_length("1h2m3s"), Some(3_723_000));
        assert_eq!(parse_length("250ms"), Some(250));
        for wrong in ["", "5", "s", "-1s", "1m5", "1d", "99999999999999999999h"] {
            assert_eq!(parse_length(wrong), None, "{wrong}");
        }
    }
}
