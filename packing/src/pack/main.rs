//! Trunk runs this on the site that it has built. See `docs/development.md`.

mod compress;
mod trim;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let site = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").context("this is a hook of Trunk: run scripts/build")?);
    let take_trimmed = |name: &str| -> Result<Vec<u8>> {
        let module = fs::read(site.join(name)).with_context(|| format!("cannot read {name}"))?;
        fs::remove_file(site.join(name))?;
        trim::trim(&module).with_context(|| format!("cannot trim {name}"))
    };
    fs::write(site.join("packing_bg.wasm"), take_trimmed("packing_bg.wasm")?)?;
    for name in ["page_bg.wasm", "worker_bg.wasm"] {
        fs::write(site.join(format!("{name}.lzma")), compress::compress(&take_trimmed(name)?)?)?;
    }
    Ok(())
}
