//! What clients address first: DNS records and Elastic IPs.

use super::{IDENTITY, marked, object, open_number};
use crate::analysis::NodeKind::{Backend, Balancer, Name};
use crate::plan::Value;
use crate::providers::aws::selectors;
use crate::providers::spec::End::{At, This};
use crate::providers::spec::{LinkSpec, PublicName, TypeSpec, Unique};

pub const RECORD_SET: &str = "AWS::Route53::RecordSet";
/// A change of this type stands for the records of one name in a group.
pub const RECORD_GROUP: &str = "AWS::Route53::RecordSetGroup";
/// For those: each `Target`, beside its `Weight`.
pub const MEMBERS: &str = "Records";

const fn record_link(paths: &'static [&'static str], list: bool) -> LinkSpec {
    let to = At(paths, &[Balancer, Name, Backend]);
    LinkSpec { list, when: Some(|record| dns_name(record).is_some()), ..LinkSpec::new(This(Name), to) }
}

pub const EDGE: &[TypeSpec] = &[
    TypeSpec {
        names: &[RECORD_SET, RECORD_GROUP],
        noun: "DNS record",
        parts: &[Name],
        identity: IDENTITY,
        addresses: &["Name"],
        links: &[
            record_link(&["AliasTarget.DNSName"], false),
            record_link(&["ResourceRecords"], true),
            LinkSpec { weight: Some("Weight"), ..record_link(&["Records.Target"], false) },
        ],
        public_name: Some(public_name),
        has_weight: Some(|record| record.get("Weight").number() != Some(0.0)),
        unique: &[Unique::new("name", "Name", &["HostedZoneId", "HostedZoneName", "Type", "SetIdentifier"])],
        caveats: Some(|change| open_number(change, &["Weight", "Records.Weight"])),
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::EC2::EIP"],
        noun: "Elastic IP",
        parts: &[Name],
        identity: IDENTITY,
        links: &[LinkSpec::new(This(Name), At(&["InstanceId"], &[Backend]))],
        ..TypeSpec::NONE
    },
    TypeSpec {
        names: &["AWS::EC2::EIPAssociation"],
        noun: "association",
        links: &[LinkSpec {
            has_own_id: true,
            ..LinkSpec::new(
                At(&["AllocationId", "EIP"], &[Name]),
                At(&["InstanceId", "NetworkInterfaceId"], &[Backend]),
            )
        }],
        ..TypeSpec::NONE
    },
];

fn in_terraform_shape(record: &Value) -> Value {
    let zone = if *record.get("HostedZoneId") == Value::Null { "HostedZoneName" } else { "HostedZoneId" };
    let fields = [("name", "Name"), ("type", "Type"), ("zone_id", zone), ("alias", "AliasTarget")];
    object(fields.map(|(name, property)| (name, marked(record, property))))
}

fn public_name(record: &Value) -> Option<PublicName> {
    selectors::record_name(&in_terraform_shape(record))
}

/// What tells a record's entry point from others; none if clients do not connect to it.
pub fn dns_name(record: &Value) -> Option<String> {
    let record = in_terraform_shape(record);
    selectors::record_name(&record).filter(|_| selectors::is_address_record(&record))?.keys.pop()
}
