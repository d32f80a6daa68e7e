//! Finds the skills in a parent folder, and finds them again at the cost of what changed.

mod link_text;
mod overlooked;
mod probe;
mod routes;
mod scan;
mod shelf;
mod spot;

use std::os::fd::OwnedFd;
use std::path::PathBuf;

pub use scan::scan;
pub use shelf::Shelf;
pub use spot::Found;

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, Basedir, Bounds, Confinement, Fingerprint};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub depth: usize,
    pub require_description: bool,
    /// Where links may lead, beside the source itself. `None` is anywhere.
    pub links: Option<Confinement>,
}

impl Default for Options {
    fn default() -> Self {
        Self { depth: 1, require_description: true, links: Some(Confinement::default()) }
    }
}

/// A folder that holds skills, and how it is searched.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parent {
    pub path: PathBuf,
    pub options: Options,
}

impl Parent {
    /// Only the links in it are confined; it may be one itself.
    pub fn open(&self, basedir: Option<Basedir>) -> Result<OwnedFd> {
        let opened = Bounds { basedir, within: None }.open_folder(&self.path);
        opened.map_err(|problem| {
            let unchecked_out = basedir.is_none().then(|| link_text::in_file(&self.path)).flatten();
            unchecked_out.unwrap_or(problem).at(&self.path)
        })
    }

    fn join(&self, relative: &[u8]) -> PathBuf {
        if relative.is_empty() { self.path.clone() } else { self.path.join(disk::path(relative)) }
    }
}

/// Why something was left out.
#[derive(Clone, Debug)]
pub struct Failure {
    pub problem: Diagnostic,
    /// Tells apart two records, perhaps two tenants', that fail in the same words.
    pub record: Option<Fingerprint>,
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self { problem, record: None }
    }
}

fn is_skipped(name: &[u8]) -> bool {
    name.starts_with(b".") || is_dependencies(name)
}

fn is_dependencies(name: &[u8]) -> bool {
    name == b"node_modules" || name == b"vendor"
}

fn last_name(path: &[u8]) -> &[u8] {
    &path[memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)..]
}
