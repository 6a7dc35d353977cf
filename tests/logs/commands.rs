//! Logs on the command line.

use std::process::Command;

use serde_json::Value;

use crate::support::{STORY, corpus};

/// The exit status and both outputs, run among the story's files.
fn plangap(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plangap"));
    let output = command.args(arguments.split(' ')).current_dir(corpus().join(STORY)).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&plangap(arguments).1).unwrap()
}

#[test]
fn a_log_alone_fails_the_check_and_has_no_graph() {
    assert_eq!(plangap("check apply.log --fail-on never").0, 1);
    let (status, message) = plangap("graph apply.log");
    assert!(status == 2 && message.contains("Give the plan"), "{message}");
}

#[test]
fn the_actual_timeline_needs_the_log() {
    let timeline = json("timeline plan.tfplan apply.jsonl --actual --format json");
    assert_eq!((timeline["times"].as_str(), timeline["seconds"].as_f64()), (Some("measured"), Some(18.044)));
    assert_eq!(
        json("timeline plan.tfplan apply.jsonl --format json")["operations"][0]["duration_source"],
        "log-address"
    );
    assert_eq!(plangap("timeline plan.tfplan --actual").0, 2);
    assert_eq!(plangap("timeline plan.tfplan apply.jsonl --witness 1").0, 2);
}

#[test]
fn check_reports_the_gap_as_it_ran() {
    assert_eq!(json("check plan.json apply.log --format json")["actual"]["gaps"][0]["seconds"], 18);
    for format in ["text", "markdown", "html"] {
        assert!(plangap(&format!("check plan.json apply.log --format {format}")).1.contains("was down for 18s"));
    }
}

#[test]
fn durations_are_learned_from_logs_only() {
    assert_eq!(json("durations apply.log")["types"]["aws_launch_template"]["update"], 5);
    assert_eq!(plangap("durations plan.json").0, 2);
}
