//! `--accept` and `plangap.toml`.

use std::fs;

use serde_json::{Value, json};

use crate::run::{ATTACHMENT, RACE, Run, STORY, command, corpus, finding, finish, piped, plangap, read, scratch};

/// Every later release must read this.
const VERSION_1: &str = r#"
version = 1

[[accept]]
rule = "traffic-gap"
address = "ATTACHMENT"
reason = "Applied in the maintenance window"
"#;

/// Checks the story from a directory whose `plangap.toml` is `config`.
fn check_with(directory: &str, config: &str) -> Run {
    let directory = scratch(directory);
    fs::create_dir_all(&directory).unwrap();
    fs::write(format!("{directory}/plangap.toml"), config.replace("ATTACHMENT", ATTACHMENT)).unwrap();
    finish(command(&["check"]).arg(corpus().join(STORY)).current_dir(directory), "")
}

#[test]
fn an_accepted_finding_stays_visible_and_passes() {
    let accept = format!("--accept=traffic-gap:{ATTACHMENT}");
    let run = plangap(&["check", "--format=json", &accept, STORY]);
    let answer = run.json();
    assert_eq!((run.status, &answer["verdict"]), (0, &json!("outage")));
    assert_eq!(finding(&answer, "traffic-gap")["accepted"], true);
    for format in ["text", "markdown", "html"] {
        assert!(plangap(&["check", "--format", format, &accept, STORY]).out.contains("accepted error"), "{format}");
    }
    assert_eq!(plangap(&["check", &accept, STORY, RACE]).status, 1);
}

#[test]
fn accepting_a_finding_does_not_accept_what_is_unknown() {
    let mut plan: Value = serde_json::from_str(&read(STORY)).unwrap();
    plan["errored"] = json!(true);
    assert_eq!(piped(&plan.to_string(), &["check", &format!("--accept=traffic-gap:{ATTACHMENT}"), "-"]).status, 1);
}

#[test]
fn a_mistyped_acceptance_is_pointed_out() {
    let run = plangap(&["check", "--accept=traffic-gap:aws_lb.typo", STORY]);
    assert_eq!((run.status, run.err.as_str()), (1, "warning: no finding was accepted by traffic-gap:aws_lb.typo\n"));
    plangap(&["check", "--accept=trafic-gap:aws_lb.main", STORY]).is_refused("the rules are traffic-gap");
    plangap(&["check", "--accept=traffic-gap", STORY]).is_refused("RULE:ADDRESS");
}

#[test]
fn the_config_file_is_found_or_named() {
    assert_eq!(check_with("plain", VERSION_1).status, 0);
    assert_eq!(check_with("windows", &format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).status, 0);
    assert_eq!(plangap(&["check", "--config", &scratch("plain/plangap.toml"), STORY]).status, 0);
    plangap(&["check", "--config", "missing.toml", STORY]).is_refused("missing.toml: ");
}

#[test]
fn a_wrong_config_file_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("version = 1", "version = 2\nnovelty = 1", "needs a newer plangap"),
        ("version = 1", "", "must start with `version = 1`"),
        ("address", "adress", "plangap.toml: line 6: unknown field `adress`"),
        ("traffic-gap", "gap", "there is no rule \"gap\""),
        ("[[accept]]", "[[accept", "plangap.toml: line 4"),
    ] {
        check_with("wrong", &VERSION_1.replace(old, new)).is_refused(cause);
    }
}
