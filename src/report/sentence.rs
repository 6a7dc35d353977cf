//! The engine's sentences put addresses and code in backticks. An instance key may hold backticks of its own.

/// The length of the quoted instance key that `text` starts with, such as `["a"]`.
pub fn key_length(text: &str) -> Option<usize> {
    let mut bytes = text.strip_prefix("[\"")?.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => return (bytes.next()?.1 == b']').then_some(at + 4),
            _ => {}
        }
    }
    None
}

/// Like `str::split`, but leaves instance keys whole.
pub(super) fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut start, mut key_end) = (Vec::new(), 0, 0);
    for (at, mark) in text.match_indices([separator, '[']) {
        match mark {
            _ if at < key_end => {}
            "[" => key_end = at + key_length(&text[at..]).unwrap_or(0),
            _ => {
                pieces.push(&text[start..at]);
                start = at + mark.len();
            }
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// The pieces of a sentence, each with whether it is code.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = (bool, &str)> {
    [false, true].into_iter().cycle().zip(split(text, '`')).filter(|(_, piece)| !piece.is_empty())
}

pub(super) fn without_backticks(text: &str) -> String {
    pieces(text).map(|(_, piece)| piece).collect()
}
