//! What the page shows, tested without a browser.

mod diff;
mod map;
mod session;
mod timeline;

use std::fs;
use std::path::PathBuf;

use plangap::analysis::{Analysis, Options};
use plangap::case::{Case, File};

const STORY: &str = "asg-attachment-destroy-first";

fn recordings() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/aws")
}

fn file(case: &str, name: &str) -> File {
    File { name: name.to_owned(), bytes: fs::read(recordings().join(case).join(name)).unwrap() }
}

fn analysed(case: &str) -> Analysis {
    Case::open(vec![file(case, "plan.json")]).unwrap().analyse(0, &Options::default()).unwrap()
}
