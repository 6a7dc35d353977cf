//! A snapshot as the fragment of a URL: `#v1.DATA.end`.
//!
//! `DATA` is URL-safe Base64 of a checksum and the snapshot's JSON, in columns, deflated with a preset dictionary.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::wire::VERSION;
use super::{Error, columns};

/// Phrases that snapshots often hold. Every version 1 link depends on each byte of it.
pub(super) const DICTIONARY: &str = include_str!("dictionary-v1.txt");

/// Also keeps a chat program from taking a last `_` or `-` for punctuation.
const END: &str = ".end";
const CHECKSUM_BYTES: usize = 4;
/// Far more than a link of the longest length unpacks to.
const MOST_UNPACKED_BYTES: usize = 2 << 20;
const MOST_ROWS: usize = 100_000;

pub(super) const SCHEMES: [&str; 3] = ["http://", "https://", "file://"];

pub(super) fn encode(mut snapshot: Value) -> String {
    columns::pack(&mut snapshot);
    let packed = deflate(snapshot.to_string().as_bytes());
    format!("v{VERSION}.{}{END}", URL_SAFE_NO_PAD.encode([&checksum(&packed), &packed[..]].concat()))
}

pub(super) fn decode(text: &str) -> Result<Value, Error> {
    let (version, rest) = fragment(text).ok_or(Error::NoFragment)?;
    if version != VERSION {
        return Err(if version > VERSION { Error::Newer } else { Error::Damaged });
    }
    if rest.len() > MOST_UNPACKED_BYTES {
        return Err(Error::TooLarge);
    }
    // Mail programs and terminals wrap long lines.
    let rest: String = rest.split_whitespace().collect();
    let (data, _) = rest.split_once(END).ok_or(Error::CutOff)?;
    let bytes = URL_SAFE_NO_PAD.decode(data).map_err(|_| Error::Damaged)?;
    let (_, packed) = bytes
        .split_at_checked(CHECKSUM_BYTES)
        .filter(|(sum, packed)| *sum == checksum(packed))
        .ok_or(Error::Damaged)?;
    let json = String::from_utf8(inflate(packed)?).map_err(|_| Error::Damaged)?;
    let mut snapshot = serde_json::from_str(&json).map_err(|_| Error::Damaged)?;
    columns::unpack(&mut snapshot, &mut { MOST_ROWS }).ok_or(Error::Damaged)?;
    Ok(snapshot)
}

/// Whether `text` is a URL or a bare fragment, be it whole or not.
pub fn is_link(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches('<');
    SCHEMES.iter().any(|scheme| start.starts_with(scheme)) || (start.starts_with("#v") && fragment(start).is_some())
}

/// The version, and what follows it.
fn fragment(text: &str) -> Option<(u32, &str)> {
    let (_, fragment) = text.split_once("#v")?;
    let (version, rest) = fragment.split_once('.').unwrap_or((fragment.trim_end(), ""));
    Some((version.parse().ok()?, rest))
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Sha256::digest(bytes)[..CHECKSUM_BYTES].to_vec()
}

/// The dictionary goes through the compressor first, and what that yields is dropped.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    const BEST: i32 = 10;
    let mut compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(BEST, 0, 0)));
    compress_to_output(&mut compressor, DICTIONARY.as_bytes(), TDEFLFlush::Sync, |_| true);
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, bytes, TDEFLFlush::Finish, |piece| {
        packed.extend_from_slice(piece);
        true
    });
    packed
}

/// The dictionary is put back in front as a stored block.
fn inflate(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let length = DICTIONARY.len() as u16;
    let stream = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), DICTIONARY.as_bytes(), packed].concat();
    match decompress_to_vec_with_limit(&stream, DICTIONARY.len() + MOST_UNPACKED_BYTES) {
        Ok(mut bytes) => Ok(bytes.split_off(DICTIONARY.len())),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Error::TooLarge),
        Err(_) => Err(Error::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn unpacking_stops_at_the_limit() {
        let link = format!("#{}", encode(json!(" ".repeat(MOST_UNPACKED_BYTES + 1))));
        assert_eq!(decode(&link), Err(Error::TooLarge));
    }

    #[test]
    fn a_count_of_rows_cannot_claim_memory() {
        assert_eq!(decode(&format!("#{}", encode(json!({ "#": u32::MAX })))), Err(Error::Damaged));
    }
}
