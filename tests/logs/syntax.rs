//! What the lines of a log mean.

use expect_test::{Expect, expect};

use crate::support::{analyse, outline, refusal};

fn check(log: &str, expected: Expect) {
    expected.assert_eq(&outline(log));
}

#[test]
fn the_clock_is_rebuilt_from_order_and_durations() {
    check(
        r#"aws_lb.a: Creating...
aws_s3_bucket.b["x: Creating... [y]"]: Modifying... [id=b]
aws_lb.a: Still creating... [10s elapsed]
aws_s3_bucket.b["x: Creating... [y]"]: Still modifying... [id=arn:aws:s3...t/b, 00m10s elapsed]
aws_s3_bucket.b["x: Creating... [y]"]: Modifications complete after 14s [id=b]
data.aws_ami.c: Reading...
data.aws_ami.c: Read complete after 2s [id=ami-1]
aws_lb.a: Still creating... [1m0s elapsed]
module.m["k"].aws_instance.d[3]: Destroying... [id=i-1]
module.m["k"].aws_instance.d[3]: Destruction complete after 1m1s
aws_lb.a: Creation complete after 1h2m3s [id=a]
Apply complete! Resources: 1 added, 1 changed, 1 destroyed."#,
        expect![[r#"
            Create aws_lb.a 0-3723 Done
            Update aws_s3_bucket.b["x: Creating... [y]"] 0-14 Done
            Read data.aws_ami.c 14-16 Done
            Destroy module.m["k"].aws_instance.d[3] 60-121 Done
            = Complete, rebuilt
        "#]],
    );
}

#[test]
fn timestamps_that_agree_with_the_durations_are_the_clock() {
    check(
        "2026-03-01T23:59:50.250Z aws_instance.a: Destroying... [id=i-1]
2026-03-02T00:00:20.750Z aws_instance.a: Destruction complete after 30s
2026-03-02T00:01:00.250Z aws_instance.a: Creating...
2026-03-02T00:01:12.250Z aws_instance.a: Creation complete after 12s [id=i-2]",
        expect![[r#"
            Destroy aws_instance.a 0-30.5 Done
            Create aws_instance.a 70-82 Done
            = CutOff, stamped
        "#]],
    );
}

#[test]
fn old_releases_word_it_differently() {
    check(
        "aws_instance.web.0: Creating...
  ami: \"\" => \"ami-1\"
aws_instance.web.0: Still creating... (10s elapsed)
aws_instance.web[0]: Creation complete after 12s (ID: i-2)
aws_instance.web.0.deposed: Destroying... (ID: i-1)
aws_instance.web.0 (deposed #0): Still destroying... (ID: i-1, 10s elapsed)
aws_instance.web.0.deposed: Destruction complete after 15s
aws_elb.front: Modifying... (ID: front)
Error: Error applying plan:
* aws_elb.front: 1 error(s) occurred:",
        expect![[r#"
            Create aws_instance.web[0] 0-12 Done
            Destroy aws_instance.web[0] 12-27 Done
            Update aws_elb.front 27-27 Failed
            = Failed, rebuilt
        "#]],
    );
}

#[test]
fn errors_name_the_steps_that_failed_and_a_retry_is_another_apply() {
    check(
        "aws_instance.a: Creating...
aws_instance.b: Creating...
aws_instance.a: Still creating... [10s elapsed]
aws_instance.b: Creation complete after 25s [id=i-2]
╷
│ Warning: Argument is deprecated
│   with aws_instance.b,
╵
╷
│ Error: local-exec provisioner error
│   with aws_instance.a,
│ Output: aws_vpc.inner: Creating...
╵
aws_instance.a: Creating...
aws_instance.a: Creation complete after 3s [id=i-3]
Apply complete! Resources: 1 added, 0 changed, 0 destroyed.",
        expect![[r#"
            Create aws_instance.a 0-10 Failed
            Create aws_instance.b 0-25 Done
            = Failed, rebuilt
            Create aws_instance.a 0-3 Done
            = Complete, rebuilt
        "#]],
    );
}

#[test]
fn a_log_can_be_interrupted_or_lack_either_end() {
    check(
        "aws_instance.a: Creating...
Interrupt received.
Gracefully shutting down...
aws_instance.a: Still creating... [10s elapsed]
Error: execution halted",
        expect![[r#"
            Create aws_instance.a 0-10 Unfinished
            = Interrupted, rebuilt
        "#]],
    );
    check(
        "aws_instance.a: Still destroying... [id=i-1, 20s elapsed]
aws_instance.a: Destruction complete after 24s
aws_instance.a: Creating...
aws_instance.a: Still creating... [10s elapsed]
aws_instance.a: Creation compl",
        expect![[r#"
            Destroy aws_instance.a 0-24 Done
            Create aws_instance.a 24-34 Unfinished
            = CutOff, rebuilt
        "#]],
    );
}

const PLAN_TEXT: &str = "data.aws_ami.a: Reading...
data.aws_ami.a: Read complete after 9s [id=ami-1]
aws_instance.a: Refreshing state... [id=i-1]
Terraform will perform the following actions:
  # aws_instance.a will be updated in-place
  ~ resource \"aws_instance\" \"a\" {
      + note      = \"aws_vpc.quoted: Creating...\"
      + user_data = <<-EOT
            aws_vpc.in_a_value: Creating...
        EOT
    }
Plan: 0 to add, 1 to change, 0 to destroy.
";

#[test]
fn the_plan_and_provisioners_are_no_steps() {
    let apply = "aws_instance.a: Modifying... [id=i-1]
aws_instance.a (local-exec): aws_vpc.inner: Creating...
aws_instance.a (local-exec): Apply complete! Resources: 1 added, 0 changed, 0 destroyed.
aws_instance.a: Modifications complete after 4s [id=i-1]
Apply complete! Resources: 0 added, 1 changed, 0 destroyed.";
    check(
        &format!("{PLAN_TEXT}{apply}"),
        expect![[r#"
        Update aws_instance.a 0-4 Done
        = Complete, rebuilt
    "#]],
    );
    assert!(analyse(&[&format!("{PLAN_TEXT}{apply}")]).is_replay());
}

#[test]
fn the_output_of_plan_is_refused_though_it_reads_data_sources() {
    assert!(refusal(&[&PLAN_TEXT]).contains("plan text meant for people"));
    let stream = r#"{"@level":"info","@message":"Terraform 1.9.0","terraform":"1.9.0","type":"version"}
{"@level":"info","hook":{"resource":{"addr":"data.aws_ami.a"},"action":"read"},"type":"apply_start"}
{"@level":"info","hook":{"resource":{"addr":"data.aws_ami.a"},"action":"read","elapsed_seconds":1},"type":"apply_complete"}
{"@level":"info","change":{"resource":{"addr":"aws_instance.a"},"action":"create"},"type":"planned_change"}
{"@level":"info","changes":{"add":1,"change":0,"remove":0,"operation":"plan"},"type":"change_summary"}"#;
    assert!(refusal(&[&stream]).contains("terraform plan -json"));
}
