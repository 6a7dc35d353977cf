//! The tables for CloudFormation's resource types.
//!
//! A change's values are the resource's properties and policies, all as text, and the few names below.

mod balancing;
mod compute;
mod edge;
mod leftovers;
mod rollouts;
mod supporting;

pub use balancing::{BALANCING, LISTENER, POOL, RULE};
pub use compute::{COMPUTE, GROUP};
pub use edge::{EDGE, MEMBERS, RECORD_GROUP, RECORD_SET, dns_name};
pub use rollouts::replaces_group;
pub use supporting::SUPPORTING;

use super::spec::Caveat;
use crate::plan::{Action, Change, Value};

/// What `Ref` returns.
pub const REF: &str = "Ref";
/// What `Fn::GetAtt` returns, for each attribute that is read.
pub const ATTRIBUTES: &str = "GetAtt";
/// Empty for a target group that only its own stack can use.
pub const POOL_USERS: &str = "LoadBalancerArns";

const IDENTITY: &[&str] = &[REF, ATTRIBUTES];

/// The Terraform type that waits for the same thing in AWS, for its durations.
pub fn terraform_twin(type_name: &str) -> Option<&'static str> {
    Some(match type_name.strip_prefix("AWS::")? {
        "AutoScaling::AutoScalingGroup" => "aws_autoscaling_group",
        "CertificateManager::Certificate" => "aws_acm_certificate_validation",
        "CloudFront::Distribution" => "aws_cloudfront_distribution",
        "DynamoDB::Table" => "aws_dynamodb_table",
        "EC2::Instance" => "aws_instance",
        "EC2::NatGateway" => "aws_nat_gateway",
        "ECS::Cluster" => "aws_ecs_cluster",
        "ECS::Service" => "aws_ecs_service",
        "EKS::Cluster" => "aws_eks_cluster",
        "ElasticLoadBalancing::LoadBalancer" => "aws_elb",
        "ElasticLoadBalancingV2::LoadBalancer" => "aws_lb",
        "Lambda::Function" => "aws_lambda_function",
        "RDS::DBCluster" => "aws_rds_cluster",
        "RDS::DBInstance" => "aws_db_instance",
        "Route53::RecordSet" | "Route53::RecordSetGroup" => "aws_route53_record",
        _ => return None,
    })
}

/// Whether a value is, or has in it, something that only AWS knows.
pub fn is_open(value: &Value) -> bool {
    match value.unmarked() {
        Value::Unknown => true,
        Value::Text(text) => text.contains("${") || text.contains("{{resolve:"),
        Value::List(items) => items.iter().any(is_open),
        Value::Object(fields) => fields.iter().any(|(_, field)| is_open(field)),
        _ => false,
    }
}

/// A number that decides whether traffic flows, and that this update sets to something unknown.
fn open_number(change: &Change, paths: &[&str]) -> Option<Caveat> {
    let is_doubtful = |path: &&&str| {
        let (old, new) = (change.before.at(path), change.after.at(path));
        old != new && new.iter().any(|value| is_open(value))
    };
    let path =
        paths.iter().find(is_doubtful).filter(|_| change.action == Action::Update || change.action.replaces())?;
    let name = path.rsplit('.').next().unwrap_or(path);
    Some(Caveat::Unknown(format!(
        "The {name} of `{}` changes to a value that is in none of the files.",
        change.address
    )))
}

/// For handing a value to the readers that the Terraform tables use.
fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    Value::Object(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// A field with its mark, if it is sensitive.
fn marked(values: &Value, name: &str) -> Value {
    keeping_mark(values, name, values.get(name).clone())
}

fn keeping_mark(values: &Value, name: &str, value: Value) -> Value {
    let is_secret = *values.get(name) != Value::Null && super::spec::shareable(values, name).is_none();
    if is_secret { Value::Sensitive(Box::new(value)) } else { value }
}
