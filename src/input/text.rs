//! Turns bytes into text, and finds the JSON objects in it.

use std::borrow::Cow;

use serde::de::IgnoredAny;

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// UTF-8, or what a byte order mark says: Windows PowerShell writes UTF-16.
///
/// `encoding_rs` does this in one call, but brings the tables of every other encoding into the page's download.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf_16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes)),
    }
}

/// The same, without a second copy of a large file.
pub fn decode_owned(mut bytes: Vec<u8>) -> String {
    if bytes.starts_with(UTF_8_MARK) {
        bytes.drain(..UTF_8_MARK.len());
    }
    String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()).into_owned())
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
