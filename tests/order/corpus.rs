use std::fs;
use std::path::{Path, PathBuf};

use plangap::order::{self, Settings};

use crate::pairs::{self, Score};

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus")
}

/// The cases of a folder in which the order differs from the recorded one.
fn mismatches(folder: &str, prefix: &str, input: &str) -> Vec<String> {
    let mut cases: Vec<_> = fs::read_dir(corpus().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    cases.retain(|case| case.file_name().unwrap().to_str().unwrap().starts_with(prefix));
    cases.sort();
    assert!(!cases.is_empty());
    let mut score = Score::default();
    cases.iter().for_each(|case| score.add(case, input));
    score.inexact
}

#[test]
fn a_saved_plan_is_always_exact() {
    assert_eq!(mismatches("order", "", "plan.tfplan"), [""; 0]);
    assert_eq!(mismatches("aws", "", "plan.tfplan"), [""; 0]);
}

#[test]
fn plan_json_is_exact_where_it_hides_nothing() {
    assert_eq!(mismatches("order", "plain-", "plan.json"), [""; 0]);
}

#[test]
fn plan_json_recovers_most_of_what_it_hides() {
    let beyond_recovery = ["terraform-138", "terraform-142", "terraform-156", "tofu-302", "tofu-306", "tofu-318"];
    assert_eq!(mismatches("order", "hidden-", "plan.json"), beyond_recovery.map(|case| format!("hidden-{case}")));
}

#[test]
fn plan_json_misses_only_a_stored_flag_on_aws() {
    assert_eq!(mismatches("aws", "", "plan.json"), ["removed-with-stored-cbd"]);
}

fn check_settings(case: &str, settings: &Settings, recorded_case: &str) {
    let plan = pairs::read(&corpus().join("aws").join(case), "plan.json");
    let order = order::build(&plan, settings).unwrap();
    let dot = fs::read_to_string(corpus().join("aws").join(recorded_case).join("graph.dot")).unwrap();
    assert_eq!(pairs::ours(&plan, &order), pairs::recorded(&dot, &plan, &order));
}

#[test]
fn previewing_create_before_destroy_gives_the_order_of_the_real_fix() {
    let create_before_destroy =
        vec!["module.storefront.module.fleet.aws_autoscaling_traffic_source_attachment.pool".to_owned()];
    let settings = Settings { create_before_destroy, ..Settings::default() };
    check_settings("asg-attachment-destroy-first", &settings, "asg-attachment-cbd");
}
