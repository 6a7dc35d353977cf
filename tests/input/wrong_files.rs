//! Files as people bring them.

use plangap::input::Error;

use crate::support::{Members, STORY, dump, file, plan, plans, refusal, text, zip};

fn story() -> String {
    text(STORY, "plan.json").trim().to_owned()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Indented as `jq` does it, with the keys in their order.
fn indented(json: &str) -> String {
    json.replace("{\"", "{\n  \"").replace(",\"address\":", ",\n  \"address\": ")
}

#[test]
fn encodings_and_wrappers_change_nothing() {
    let json = story();
    let marked = format!("\u{feff}{json}\r\n");
    let wrapped = format!(
        "[command]/home/runner/terraform-bin show -json tfplan\n{json}\n::debug::Terraform exited with code 0.\n\
         ::debug::stdout: {json}%0A\n::debug::stderr: \n::set-output name=stdout::{json}\n"
    );
    let variants: [(&str, Vec<u8>); 11] = [
        ("UTF-8 mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("indented, CRLF", indented(&json).replace('\n', "\r\n").into()),
        ("setup-terraform", wrapped.clone().into()),
        ("setup-terraform, CRLF", wrapped.replace('\n', "\r\n").into()),
        ("Terragrunt", format!("[prod/web] {json}\n").into()),
        ("Terragrunt log", format!("10:01:02.345 \x1b[0;37mSTDOUT\x1b[0m [web] terraform: {json}\n").into()),
        ("a Latin-1 log line", [b"Pr\xe9paration {du plan}\n", json.as_bytes()].concat()),
        ("JSON log lines", format!("{{\"level\":\"info\"}}\n{json}\n{{\"level\":\"info\"}}").into()),
        ("after its own events", format!("{{\"@level\":\"info\",\"type\":\"version\"}}\n{json}").into()),
    ];
    let clean = dump(&plan(json));
    for (name, bytes) in variants {
        assert!(dump(&plan(bytes)) == clean, "{name}");
    }
}

#[test]
fn several_plans_in_one_file_are_all_read() {
    let (first, second) = (text("aws/no-changes", "plan.json"), story());
    let expected = [dump(&plan(first.clone())), dump(&plan(second.clone()))];
    for joined in [format!("{first}\n{second}"), format!("[a] {first}\n[b] {second}"), format!("[{first},{second}]")] {
        assert!(Vec::from_iter(plans(joined).unwrap().iter().map(dump)) == expected);
    }
}

#[test]
fn one_bad_plan_among_several_refuses_the_file() {
    let json = story();
    for length in [1, 5, 20, 30, 70, 65_536] {
        assert_eq!(refusal(format!("{json}\n[b] {}", &json[..length])), Error::CutOff, "last, {length}");
    }
    for length in (22..120).chain([65_536]) {
        let error = refusal(format!("[a] {}\n[b] {json}\n", &json[..length]));
        assert_eq!(error, Error::CutOff, "first, {length}");
    }
}

#[test]
fn a_state_never_reads_as_no_changes() {
    let shown = serde_json::from_str::<serde_json::Value>(&story()).unwrap()["prior_state"].to_string();
    let raw = r#"{"version":4,"terraform_version":"1.9.0","serial":3,"lineage":"l","resources":[]}"#;
    for state in [shown.as_str(), raw, r#"{"format_version":"1.0"}"#, &format!("{}\n{shown}", story())] {
        assert_eq!(refusal(state), Error::State);
    }
}

#[test]
fn other_files_are_refused_as_what_they_are() {
    let stream = r#"{"@level":"info","@message":"Terraform 1.9.0","type":"version"}
{"@level":"info","@message":"Plan: 1 to add, 0 to change, 0 to destroy.","type":"change_summary"}"#;
    let human = "\x1b[1mTerraform will perform the following actions:\x1b[0m\n  + resource \"a\" \"b\" {\n  + tags = {\n \"a\" = 1";
    for (bytes, error) in [
        (stream.into(), Error::EventStream),
        (human.into(), Error::PlanText),
        ("No changes. Your infrastructure matches the configuration.".into(), Error::PlanText),
        ("resource \"a\" \"b\" {}\n".into(), Error::Configuration),
        (" \r\n".into(), Error::Empty),
        (r#"{"name":"a package"}"#.into(), Error::NotAPlan),
        (b"\x89PNG\r\n\x1a\n\0\0".to_vec(), Error::NotText),
        (utf16(&story(), u16::to_le_bytes), Error::NotText),
    ] {
        assert_eq!(refusal(bytes), error);
        assert!(error.to_string().contains("terraform plan -out"), "{error}");
    }
}

#[test]
fn an_archive_round_a_plan_is_refused() {
    let artifact = Members::from([("tfplan".to_owned(), file(STORY, "plan.tfplan"))]);
    assert_eq!(refusal(zip(&artifact)), Error::OtherArchive);
    assert_eq!(refusal(*b"\x1f\x8b\x08\0"), Error::OtherArchive);
}

#[test]
fn a_plan_cut_off_anywhere_says_so() {
    for json in [story(), indented(&story())] {
        for length in (1..120).chain((120..json.len()).step_by(4999)).chain([json.len() - 1]) {
            for ending in ["", "\n", "\r\n"] {
                assert_eq!(refusal([&json[..length], ending].concat()), Error::CutOff, "{length}, {ending:?}");
            }
        }
    }
}
