//! Links, snapshots and the reports that go into a pull request.

use std::fs;

use serde_json::Value;

use crate::run::{ATTACHMENT, SAFE, STORY, frozen, piped, plangap, scratch};

const BASE_URL: &str = "--base-url=https://example.com/plangap/";

#[test]
fn a_link_or_snapshot_is_input_to_every_command() {
    let (link, file) = (plangap(&["link", BASE_URL, STORY]).out, scratch("story.plangap.json"));
    assert!(link.starts_with("https://example.com/plangap/#v1."));
    fs::write(&file, plangap(&["snapshot", STORY]).out).unwrap();
    for command in ["check", "graph", "timeline"] {
        let expected = plangap(&[command, "--format=json", STORY]);
        for input in [link.trim(), &file, "-"] {
            let run = piped(&link, &[command, "--format=json", input]);
            let mut answer = run.json();
            answer.as_object_mut().unwrap().remove("snapshot");
            assert_eq!((run.status, answer), (expected.status, expected.json()), "{command} {input}");
        }
    }
}

#[test]
fn a_link_is_checked_as_its_plan_stands() {
    let preview = format!("--create-before-destroy={ATTACHMENT}");
    let link = plangap(&["link", BASE_URL, "--parallelism=4", &preview, STORY]).out;
    assert_eq!(plangap(&["check", "--format=json", link.trim()]).json()["gap"], "certain");
    assert_eq!(plangap(&["check", "--format=json", &preview, link.trim()]).json()["gap"], "none");
    plangap(&["check", "--parallelism=2", link.trim()]).is_refused("needs the plan itself");
    plangap(&["check", &link[..500]]).is_refused("the link: This link is cut off");
}

#[test]
fn the_contents_are_a_snapshot_with_the_files_hash() {
    let contents: Value = plangap(&["link", BASE_URL, "--show-contents", STORY]).json();
    assert_eq!(contents, plangap(&["snapshot", STORY]).json());
    assert_eq!(
        contents["analysis"]["source"]["hash"],
        "d990ce06a012d2fe65297e7feb4c309bdf5f03b354ff1bebb4ef0f66d6ef157a"
    );
}

#[test]
fn a_comment_has_a_link_only_with_a_base_url() {
    plangap(&["check", "--format=markdown", &frozen("outage")]).reads_as("comment.md");
    let link = plangap(&["link", BASE_URL, STORY]).out;
    assert!(plangap(&["check", "--format=markdown", BASE_URL, STORY]).out.contains(link.trim()));
}

#[test]
fn neutral_names_reach_every_report() {
    plangap(&["check", "--anonymise", &frozen("outage")]).reads_as("check-anonymised.txt");
    for format in ["text", "json", "markdown", "sarif", "html"] {
        let out = plangap(&["check", "--anonymise", "--format", format, STORY, SAFE]).out;
        assert!(!["shop", "storefront", "fleet", STORY].iter().any(|name| out.contains(name)), "{out}");
    }
}

#[test]
fn the_base_url_is_the_users_own_and_must_be_one() {
    plangap(&["link", STORY]).is_refused("--base-url");
    for url in ["example.com", "javascript:x()", "https://a.example/>[x](y)", "https://a.example/a b", "https://"] {
        plangap(&["link", "--base-url", url, STORY]).is_refused("address of your plangap page");
    }
    plangap(&["link", &format!("{BASE_URL}{}", "x".repeat(3800)), STORY]).is_refused("leaves too little");
}

#[test]
fn help_and_completions_know_the_options() {
    assert!(plangap(&["check", "--help"]).out.contains("--fail-step"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(plangap(&["completions", shell]).out.contains("show-contents"), "{shell}");
    }
}
