//! Whoever writes a pull request chooses the resource keys.

use serde_json::{Value, json};

use crate::run::{STORY, list, piped, plangap, read};

const KEY: &str = "\u{1b}[2J\u{9b}31m\u{7}\r\n::error::x\u{202e}\"]; evil [label=\"\\";

/// The story, with the attachments' instance key replaced.
fn plan() -> String {
    let mut plan: Value = serde_json::from_str(&read(STORY)).unwrap();
    let changes = plan["resource_changes"].as_array_mut().unwrap();
    for change in changes.iter_mut().filter(|change| change["type"].as_str().unwrap().ends_with("attachment")) {
        let stem = change["address"].as_str().unwrap().rsplit_once('[').unwrap().0;
        change["address"] = json!(format!("{stem}[\"{}\"]", KEY.replace('\\', "\\\\").replace('"', "\\\"")));
        change["index"] = json!(KEY);
    }
    plan.to_string()
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let plan = plan();
    for (command, formats) in [("check", ["text", "json"]), ("graph", ["dot", "json"]), ("timeline", ["text", "json"])]
    {
        for format in formats {
            let out = piped(&plan, &[command, "--format", format, "-"]).out;
            assert!(out.contains("evil"), "{command} {format} lost the key");
            assert!(!out.contains(|letter: char| letter != '\n' && (letter.is_control() || letter == '\u{202e}')));
            assert!(!out.lines().any(|line| line.trim_start().starts_with("::")), "{command} {format}");
        }
    }
}

#[test]
fn json_keeps_the_key_intact() {
    let graph = piped(&plan(), &["graph", "-"]).json();
    assert!(list(&graph["operations"]).iter().any(|node| node["address"].as_str().unwrap().contains("\u{9b}31m\u{7}")));
}

#[test]
fn a_refusal_spells_out_control_characters() {
    plangap(&["check", "\u{1b}[2J.json"]).is_refused("\\u{1b}[2J.json");
}
