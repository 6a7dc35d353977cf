//! A log as terminals, CI systems and wrappers leave it reads like the clean one.

use crate::support::{STORY, analyse, only_log, outline, story_log, text};

fn each_line(log: &str, mut change: impl FnMut(usize, &str) -> String) -> String {
    log.lines().enumerate().map(|(number, line)| change(number, line) + "\n").collect()
}

fn folded(log: &str, width: usize) -> String {
    each_line(log, |_, line| {
        line.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

fn coloured(log: &str) -> String {
    each_line(log, |_, line| format!("\x1b[0m\x1b[1m{line}\x1b[0m\x1b[0m"))
}

fn logs() -> [String; 3] {
    [story_log(), text("health-wait-deadlock", "apply.log"), text("asg-inline-health-wait", "apply.log")]
}

#[test]
fn prefixes_change_nothing() {
    let prefixes = [
        "2026-03-01T09:15:00.1234567Z ",
        "deploy\tApply\t2026-03-01T09:15:00.1234567Z ",
        "2026-03-01T09:15:00.123456Z 01O ",
        "[2026-03-01T09:15:00.123Z] ",
        "[09:15:00] :\t [Step 2/3] ",
        "09:15:00.123 STDOUT [envs/prod] terraform: ",
        "[/builds/envs/prod] ",
        "time=2026-03-01T09:15:00Z level=stdout prefix=prod tf-path=tofu msg=",
        "TestDeploy 2026-03-01T09:15:00+02:00 logger.go:66: ",
        "deploy-1  | ",
        "[INFO] ",
        "    ",
        "> ",
        "\x1b_bk;t=1772356500000\x07",
        "\x1b[8mha:////4Kq8AAAAex+LCAAA\x1b[0m",
        "section_start:1772356500:apply\r\x1b[0K",
    ];
    for log in logs() {
        for prefix in prefixes {
            assert_eq!(outline(&each_line(&log, |_, line| format!("{prefix}{line}"))), outline(&log), "{prefix:?}");
        }
        let counted = each_line(&log, |number, line| format!("[{number}] [+{number}ms] {line}"));
        assert_eq!(outline(&counted), outline(&log));
    }
}

#[test]
fn colours_and_line_ends_change_nothing() {
    for log in logs() {
        let spellings = ["\x1b", "", "^[", "\\u001b", "␛", "←"].map(|escape| coloured(&log).replace('\x1b', escape));
        let ends = ["\r\n", "\r", "\r\r\n", "   \n", "\n\n"].map(|end| log.replace('\n', end));
        let pasted = [log.replace(' ', "\u{a0}"), log.replace("...", "…")];
        for form in spellings.iter().chain(&ends).chain(&pasted) {
            assert_eq!(outline(form), outline(&log), "{form:?}");
        }
    }
}

#[test]
fn utf16_from_powershell_opens() {
    let log = story_log();
    let wide: Vec<u8> = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(analyse(&[&wide]).findings, analyse(&[&log]).findings);
}

#[test]
fn lines_broken_at_any_width_are_joined() {
    for log in logs() {
        for width in (40..=160).step_by(11) {
            let broken = folded(&log, width);
            let stamped = each_line(&broken, |_, line| format!("2026-03-01T09:15:00.1234567Z {line}"));
            for form in [coloured(&broken), folded(&coloured(&log), width), stamped, broken] {
                assert_eq!(outline(&form), outline(&log), "width {width}:\n{form}");
            }
        }
    }
}

#[test]
fn lines_broken_between_words_are_joined() {
    for log in logs() {
        for width in (40..=160).step_by(11) {
            let broken = each_line(&log, |_, line| {
                line.split(' ').fold(String::new(), |text, word| {
                    let used = text.rsplit('\n').next().unwrap().len();
                    let separator = if used + 1 + word.len() > width { "\n" } else { " " };
                    text + separator + word
                })
            });
            assert_eq!(outline(&broken), outline(&log), "width {width}:\n{broken}");
        }
    }
}

#[test]
fn the_json_log_reads_the_same_prefixed_broken_or_as_an_array() {
    let log = text(STORY, "apply.jsonl");
    let objects: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let forms = [
        each_line(&log, |_, line| format!("2026-03-01T09:15:00Z [prod] {line}\r")),
        format!("[command]terraform apply -json\n{log}::debug::stdout: {}\n", log.replace('\n', "%0A")),
        serde_json::to_string(&objects).unwrap(),
        serde_json::to_string_pretty(&objects).unwrap(),
        folded(&log, 80),
    ];
    for form in forms {
        assert_eq!(outline(&form), outline(&log), "{form:.400}");
        assert!(analyse(&[&form]).is_replay());
    }
    assert!(!only_log(&log).rebuilt);
}

#[test]
fn interleaved_units_are_told_apart() {
    let [one, other, _] = logs();
    let mut others = other.lines();
    let mixed = each_line(&one, |_, line| format!("[app1] {line}\n[app2] {}", others.next().unwrap_or("")));
    assert_eq!(outline(&mixed), outline(&one) + &outline(&other));
}
