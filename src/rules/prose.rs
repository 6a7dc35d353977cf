//! Small pieces of English.

use crate::order::Verb;
use crate::schedule::Millis;

/// A list names this many items and counts the rest.
const NAMED: usize = 3;

/// Durations are estimates, so they are rounded: "about 2 minutes".
pub fn about(length: Millis) -> String {
    let (amount, unit) = match length.saturating_add(500) / 1000 {
        0 | 1 => return "about a second".into(),
        seconds @ ..20 => (seconds, "seconds"),
        seconds @ ..90 => ((seconds + 2) / 5 * 5, "seconds"),
        seconds @ ..7200 => ((seconds + 30) / 60, "minutes"),
        seconds => ((seconds + 1800) / 3600, "hours"),
    };
    format!("about {amount} {unit}")
}

/// Such as "`a`, `b` and `c`".
pub fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(NAMED).map(|item| format!("`{item}`")).collect();
    match items.count() {
        0 => {}
        more => named.push(format!("{more} more")),
    }
    match named.split_last() {
        Some((last, start)) if !start.is_empty() => format!("{} and {last}", start.join(", ")),
        _ => named.concat(),
    }
}

/// Such as "1 step" or "2 steps".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Joins the sentences that are not empty.
pub fn paragraph(sentences: &[&str]) -> String {
    sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn verb(verb: Verb) -> &'static str {
    match verb {
        Verb::Create => "create",
        Verb::Update => "update",
        Verb::Read => "read",
        Verb::Destroy => "destroy",
        Verb::Forget => "release",
        Verb::Unknown => "change",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_rounded_more_as_they_grow() {
        let lengths = [400, 14_000, 58_000, 115_000, 17_520_000].map(about);
        assert_eq!(
            lengths,
            ["about a second", "about 14 seconds", "about 60 seconds", "about 2 minutes", "about 5 hours"]
        );
    }

    #[test]
    fn long_lists_are_counted() {
        assert_eq!(list(["a"]), "`a`");
        assert_eq!(list(["a", "b"]), "`a` and `b`");
        assert_eq!(list(["a", "b", "c", "d", "e"]), "`a`, `b`, `c` and 2 more");
    }
}
