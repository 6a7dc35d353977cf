//! Backends: Auto Scaling groups, instances, ECS services and Lambda functions.

use super::rollouts::{self, group_size, service_size};
use super::{IDENTITY, leftovers};
use crate::analysis::NodeKind::{Backend, Pool};
use crate::plan::{Change, Value};
use crate::providers::spec::End::{At, This};
use crate::providers::spec::{HealthWait, LinkSpec, Restart, TypeSpec, Unique};

pub const GROUP: &str = "AWS::AutoScaling::AutoScalingGroup";

const fn group_link(paths: &'static [&'static str], list: bool) -> LinkSpec {
    LinkSpec { list, detaches_first: true, ..LinkSpec::new(At(paths, &[Pool]), This(Backend)) }
}

pub const COMPUTE: &[TypeSpec] = &[
    TypeSpec {
        names: &[GROUP],
        noun: "Auto Scaling group",
        parts: &[Backend],
        identity: IDENTITY,
        links: &[
            group_link(&["TargetGroupARNs"], true),
            group_link(&["LoadBalancerNames"], true),
            group_link(&["TrafficSources.Identifier"], false),
        ],
        size: Some(group_size),
        is_group: true,
        restart: Some(rollouts::group_restart),
        rollout: Some(rollouts::group_rollout),
        waits_for_health: Some(waits_for_signals),
        health_wait: Some(HealthWait {
            argument: "CreationPolicy",
            code: creation_policy,
            link_code: |_, _| String::new(),
        }),
        unique: &[Unique::new("name", "AutoScalingGroupName", &[])],
        caveats: Some(rollouts::group_caveat),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::EC2::Instance"],
        noun: "instance",
        parts: &[Backend],
        identity: IDENTITY,
        restart: Some(instance_restart),
        unique: &[Unique::new("address", "PrivateIpAddress", &["SubnetId"])],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::ECS::Service"],
        noun: "ECS service",
        parts: &[Backend],
        links: &[
            LinkSpec::new(At(&["LoadBalancers.TargetGroupArn"], &[Pool]), This(Backend)),
            LinkSpec::new(At(&["LoadBalancers.LoadBalancerName"], &[Pool]), This(Backend)),
            LinkSpec::new(At(&["LoadBalancers.AdvancedConfiguration.AlternateTargetGroupArn"], &[Pool]), This(Backend)),
        ],
        size: Some(service_size),
        is_group: true,
        restart: Some(rollouts::service_restart),
        // CloudFormation waits until the service is stable, which takes healthy targets.
        waits_for_health: Some(|_| true),
        needs_pool_in_use: true,
        unique: &[Unique::new("name", "ServiceName", &["Cluster"])],
        leftovers: Some(leftovers::of_service),
        caveats: Some(rollouts::service_caveat),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::Lambda::Function"],
        noun: "Lambda function",
        parts: &[Backend],
        identity: IDENTITY,
        ready_at_once: true,
        unique: &[Unique::new("name", "FunctionName", &[])],
        ..TypeSpec::NONE
    },
];

fn waits_for_signals(change: &Change) -> bool {
    let policy = change.after.get("CreationPolicy");
    let signal = policy.get("ResourceSignal");
    let is_zero = |value: &Value| value.number() == Some(0.0);
    change.action.creates()
        && *signal != Value::Null
        && !is_zero(signal.get("Count"))
        && !is_zero(policy.get("AutoScalingCreationPolicy").get("MinSuccessfulInstancesPercent"))
}

fn creation_policy(size: u32) -> String {
    format!(
        "CreationPolicy:\n  ResourceSignal: # each instance runs cfn-signal once it serves\n    Count: {size}\n    Timeout: PT15M"
    )
}

fn instance_restart(change: &Change) -> Option<Restart> {
    const STOPS_FOR: [&str; 8] =
        ["AdditionalInfo", "Affinity", "EbsOptimized", "HostId", "InstanceType", "KernelId", "RamdiskId", "UserData"];
    rollouts::changes_any(change, &STOPS_FOR).then_some(Restart {
        cause: "stops it and starts it again",
        seconds: 50,
        remedy: "Keep another instance in service meanwhile, and have their updates run one after the other.",
        code: Some("DependsOn: OtherInstance"),
    })
}
