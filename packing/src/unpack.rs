//! The small program that the browser fetches first, to unpack the two large ones. `www/download.js` calls it.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::wasm_bindgen;

/// A host may answer with an error page, whose first letters would read as a window of gigabytes.
const MAX_MEMORY_KB: u32 = 16 * 1024;

/// The content of an `.lzma` file, unless it is cut off or is something else.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut content = Vec::new();
    LzmaReader::new_mem_limit(packed, MAX_MEMORY_KB, None).ok()?.read_to_end(&mut content).ok()?;
    Some(content)
}
