//! Turns bytes into text, and finds the JSON objects in it.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use serde::de::IgnoredAny;

/// UTF-8, or what a byte order mark says: Windows PowerShell writes UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The same, without a second copy of a large file.
pub fn decode_owned(mut bytes: Vec<u8>) -> String {
    match decode(&bytes) {
        Cow::Owned(text) => text,
        Cow::Borrowed(text) => {
            let mark = bytes.len() - text.len();
            bytes.drain(..mark);
            String::from_utf8(bytes).unwrap_or_default()
        }
    }
}

/// Where the next JSON object starts. Workflow commands of GitHub Actions are passed over: they repeat the plan.
pub fn next_object(text: &str, mut position: usize) -> Option<usize> {
    loop {
        let brace = position + text[position..].find('{')?;
        let prefix = text[position..brace].rsplit('\n').next().unwrap_or_default();
        if ["::debug::", "##[debug]", "::set-output "].iter().any(|command| prefix.contains(command)) {
            position = brace + text[brace..].find('\n')?;
        } else if matches!(text[brace + 1..].trim_start().as_bytes(), [] | [b'"', ..]) {
            return Some(brace);
        } else {
            position = brace + 1;
        }
    }
}

/// The end of the object at `start`, or of the line on which it stops being JSON.
pub fn skip_object(text: &str, start: usize) -> usize {
    let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    match stream.next() {
        Some(Err(error)) => {
            // The last line may be the start of something else, unless it is also the first.
            let lines = error.line().saturating_sub(1).max(1);
            start + text[start..].split_inclusive('\n').take(lines).map(str::len).sum::<usize>()
        }
        _ => start + stream.byte_offset(),
    }
}
