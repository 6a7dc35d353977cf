//! Types that are no hop of a route, but whose custom name can stop an update.

use crate::providers::spec::{TypeSpec, Unique};

macro_rules! named {
    ($($type_name:literal $noun:literal $name:literal $(in $scope:literal)?,)+) => {
        &[$(TypeSpec {
            names: &[$type_name],
            noun: $noun,
            unique: &[Unique::new("name", $name, &[$($scope)?])],
            ..TypeSpec::NONE
        },)+]
    };
}

pub const SUPPORTING: &[TypeSpec] = named![
    "AWS::AutoScaling::LaunchConfiguration" "launch configuration" "LaunchConfigurationName",
    "AWS::CloudWatch::Alarm" "alarm" "AlarmName",
    "AWS::DynamoDB::Table" "table" "TableName",
    "AWS::EC2::LaunchTemplate" "launch template" "LaunchTemplateName",
    "AWS::EC2::SecurityGroup" "security group" "GroupName" in "VpcId",
    "AWS::ECR::Repository" "repository" "RepositoryName",
    "AWS::ECS::CapacityProvider" "capacity provider" "Name",
    "AWS::ECS::Cluster" "cluster" "ClusterName",
    "AWS::Events::Rule" "rule" "Name" in "EventBusName",
    "AWS::IAM::InstanceProfile" "instance profile" "InstanceProfileName",
    "AWS::IAM::ManagedPolicy" "policy" "ManagedPolicyName",
    "AWS::IAM::Role" "role" "RoleName",
    "AWS::KMS::Alias" "alias" "AliasName",
    "AWS::Logs::LogGroup" "log group" "LogGroupName",
    "AWS::RDS::DBCluster" "database cluster" "DBClusterIdentifier",
    "AWS::RDS::DBInstance" "database" "DBInstanceIdentifier",
    "AWS::RDS::DBSubnetGroup" "subnet group" "DBSubnetGroupName",
    "AWS::S3::Bucket" "bucket" "BucketName",
    "AWS::SNS::Topic" "topic" "TopicName",
    "AWS::SQS::Queue" "queue" "QueueName",
    "AWS::SSM::Parameter" "parameter" "Name",
    "AWS::SecretsManager::Secret" "secret" "Name",
    "AWS::ServiceDiscovery::Service" "discovery service" "Name" in "NamespaceId",
];
