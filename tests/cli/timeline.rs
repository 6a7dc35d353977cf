use crate::run::{STORY, finding, frozen, list, plangap};

#[test]
fn text_draws_lanes_above_steps() {
    plangap(&["timeline", &frozen("outage")]).reads_as("timeline-outage.txt");
    plangap(&["timeline", &frozen("stuck")]).reads_as("timeline-stuck.txt");
    plangap(&["timeline", &frozen("no-changes")]).reads_as("timeline-no-changes.txt");
}

#[test]
fn with_parallelism_one_no_steps_overlap() {
    let timeline = plangap(&["timeline", "--format", "json", "--parallelism", "1", STORY]).json();
    let busy: f64 = (list(&timeline["operations"]).iter())
        .map(|step| step["end"].as_f64().unwrap() - step["start"].as_f64().unwrap())
        .sum();
    assert!((busy - timeline["seconds"].as_f64().unwrap()).abs() < 0.001);
}

#[test]
fn a_duration_may_be_a_fraction() {
    let timeline =
        plangap(&["timeline", "--format", "json", "--duration", "aws_launch_template:update=2.5", STORY]).json();
    let step = list(&timeline["operations"]).iter().find(|step| step["duration_source"] == "override").unwrap();
    assert_eq!(step["end"].as_f64().unwrap() - step["start"].as_f64().unwrap(), 2.5);
}

#[test]
fn a_witness_order_shows_a_gap_that_the_expected_order_misses() {
    let one_at_a_time = ["--format", "json", "--parallelism", "1", "rule-rekeyed/plan.json"];
    let answer = plangap(&[&["check"], &one_at_a_time[..]].concat()).json();
    let gap = finding(&answer, "traffic-gap");
    assert_eq!(gap["seconds"], 0);
    assert!(gap["witness_seconds"].is_number());
    let timeline =
        plangap(&[&["timeline", "--witness", &gap["witness"].to_string()], &one_at_a_time[..]].concat()).json();
    assert!(list(&timeline["entry_points"][0]["spans"]).iter().any(|span| span["state"] == "down"));
}
