//! Types that are no hop of a route but can stop an apply.

use crate::providers::spec::{TypeSpec, Unique};

const NAME_PREFIX: &str = "name_prefix = \"app-\" # in place of name";

const fn user(names: &'static [&'static str], uses: &'static [&'static str]) -> TypeSpec {
    TypeSpec { names, uses, ..TypeSpec::NONE }
}

pub const SUPPORTING: &[TypeSpec] = &[
    TypeSpec {
        names: &["aws_acm_certificate"],
        noun: "certificate",
        identity: &["arn"],
        in_use_retry: Some(1200),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_iam_server_certificate"],
        noun: "certificate",
        identity: &["arn"],
        unique: &[Unique::name(&[], NAME_PREFIX)],
        in_use_retry: Some(900),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_security_group"],
        noun: "security group",
        identity: &["id"],
        unique: &[Unique::name(&["vpc_id"], NAME_PREFIX)],
        in_use_retry: Some(900),
        uses: &["ingress.security_groups", "egress.security_groups"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_launch_configuration"],
        noun: "launch configuration",
        identity: &["name"],
        unique: &[Unique::name(&[], NAME_PREFIX)],
        in_use_retry: Some(120),
        mentions: &["security_groups"],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["aws_launch_template"],
        noun: "launch template",
        identity: &["id"],
        unique: &[Unique::name(&[], NAME_PREFIX)],
        mentions: &["vpc_security_group_ids", "network_interfaces.security_groups"],
        ..TypeSpec::NONE
    },
    user(&["aws_security_group_rule"], &["source_security_group_id"]),
    user(
        &["aws_vpc_security_group_ingress_rule", "aws_vpc_security_group_egress_rule"],
        &["referenced_security_group_id"],
    ),
    user(&["aws_db_instance", "aws_rds_cluster"], &["vpc_security_group_ids"]),
    user(
        &["aws_elasticache_replication_group", "aws_elasticache_cluster", "aws_vpc_endpoint"],
        &["security_group_ids"],
    ),
    user(&["aws_network_interface", "aws_efs_mount_target"], &["security_groups"]),
    user(&["aws_cloudfront_distribution"], &["viewer_certificate.acm_certificate_arn"]),
    user(&["aws_api_gateway_domain_name"], &["certificate_arn", "regional_certificate_arn"]),
    user(&["aws_apigatewayv2_domain_name"], &["domain_name_configuration.certificate_arn"]),
    TypeSpec { names: &["terraform_data", "null_resource"], passes_through: true, ..TypeSpec::NONE },
    TypeSpec { names: &["time_sleep"], noun: "sleep", passes_through: true, sleeps: true, ..TypeSpec::NONE },
];
