//! LZMA makes wasm a fifth smaller than gzip, the best that some static hosts offer.

use std::io::{Result, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

pub fn compress(module: &[u8]) -> Result<Vec<u8>> {
    let options = LzmaOptions {
        dict_size: 4 << 20,
        // Instructions have no alignment, so a byte's position says nothing about it.
        pb: 0,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        ..LzmaOptions::with_preset(9)
    };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    writer.write_all(module)?;
    writer.finish()
}

#[cfg(test)]
mod tests {
    use packing::unpack;

    use super::compress;

    fn content() -> Vec<u8> {
        (0..5000u32).flat_map(|number| (number * number).to_le_bytes()).collect()
    }

    #[test]
    fn the_browser_unpacks_what_was_packed() {
        assert_eq!(unpack(&compress(&content()).unwrap()), Some(content()));
    }

    #[test]
    fn a_cut_off_file_and_an_error_page_are_refused() {
        let packed = compress(&content()).unwrap();
        for length in [0, 5, 13, packed.len() / 2, packed.len() - 8] {
            assert_eq!(unpack(&packed[..length]), None, "{length} bytes");
        }
        assert_eq!(unpack(b"<!doctype html><title>Sign in</title>"), None);
    }
}
