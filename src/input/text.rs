//! Turns bytes into text, and finds the JSON objects in it.

use serde::de::IgnoredAny;

use super::Error;

/// UTF-8, or UTF-16 with a byte order mark as Windows PowerShell writes it.
pub fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(rest.as_chunks().0.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    };
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    }
    .ok_or(Error::NotText)
}

/// Where the next JSON object starts. Workflow commands of GitHub Actions are passed over: they repeat the plan.
pub fn next_object(text: &str, mut position: usize) -> Option<usize> {
    loop {
        let brace = position + text[position..].find('{')?;
        let prefix = text[position..brace].rsplit('\n').next().unwrap_or_default();
        if ["::debug::", "##[debug]", "::set-output "].iter().any(|command| prefix.contains(command)) {
            position = brace + text[brace..].find('\n')?;
        } else if text[brace + 1..].trim_start().starts_with('"') {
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
