//! What the integration tests share.

#![allow(dead_code, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use skillet::cache::{Cache, Settings};
use skillet::catalog::{Catalog, Memory};
use skillet::discovery::{Options, Parent};

pub const SETTINGS: Settings = Settings { limit: || usize::MAX, revalidate_after: Duration::ZERO, basedir: None };

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn write(path: PathBuf, text: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap())?;
    std::fs::write(path, text)
}

pub fn skill_text(description: &str) -> String {
    format!("---\ndescription: {description}\n---\nBody.\n")
}

pub fn cache() -> &'static Cache {
    Box::leak(Box::default())
}

pub fn catalog(cache: &'static Cache, path: &Path, options: Options, settings: Settings) -> Catalog {
    let memory = Memory { cache, settings };
    Catalog::new(vec![memory.folder(&Parent { path: path.into(), options }).0], memory)
}

/// Waits until the cache trusts the stamps of files that were just written.
pub fn settle() {
    std::thread::sleep(Duration::from_millis(25));
}
