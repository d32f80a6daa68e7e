//! Finds the skills in a parent folder.

mod overlooked;
mod scan;
mod watch;

use std::hash::{BuildHasher, Hash};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub use scan::scan;
pub use watch::Watches;

use crate::catalog::Member;
use crate::diagnostic::Diagnostic;
use crate::disk::{self, Basedir, Bounds, Stamp};
use crate::skill::{Folder, Skill, Summary};
use crate::tool::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub depth: usize,
    pub require_description: bool,
    pub follow_links: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { depth: 1, require_description: true, follow_links: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub path: PathBuf,
    pub options: Options,
}

impl Source {
    pub fn bounds(&self, basedir: Option<Basedir>) -> Bounds<'_> {
        Bounds { basedir, within: (!self.options.follow_links).then_some(&self.path) }
    }

    fn join(&self, relative: &[u8]) -> PathBuf {
        if relative.is_empty() { self.path.clone() } else { self.path.join(disk::path(relative)) }
    }
}

#[derive(Hash)]
pub struct Found {
    pub summary: Summary,
    /// Relative to the source.
    folder: Box<[u8]>,
    stamp: Stamp,
}

/// What one scan of a source found. It never changes; an edit leads to a new one.
pub struct Shelf {
    pub source: Source,
    pub found: Vec<Found>,
    /// The first of `found` to have each name, by name.
    pub members: Arc<[Member]>,
    /// Why something was left out.
    pub problems: Vec<Diagnostic>,
    /// Folders that hold no SKILL.md themselves.
    bare_folders: Vec<Box<[u8]>>,
    pub watches: Watches,
    /// The tool's text for these skills alone, under the first budget that was asked for.
    pub listing: OnceLock<Arc<Listing>>,
    fingerprint: OnceLock<u64>,
}

impl Shelf {
    pub fn folder(&self, index: usize) -> PathBuf {
        self.source.join(&self.found[index].folder)
    }

    pub fn skill(&self, index: usize) -> Skill {
        let folder = Folder { path: self.folder(index), within: self.source.bounds(None).within.map(Into::into) };
        Skill::scanned(self.found[index].summary.clone(), folder, self.source.options.require_description)
    }

    /// The same for two scans that are known to have seen the same skill files.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| crate::cache::hasher().hash_one((&self.found, self.watches.untrusted_at())))
    }

    /// The memory it holds once its listing is built, with 16 bytes of the allocator's for each allocation.
    pub fn bytes(&self) -> usize {
        let found = self.found.iter().map(|found| {
            let texts = found.summary.name.len() + found.summary.description.len();
            size_of::<Found>() + size_of::<Member>() + 2 * texts + found.folder.len() + 3 * 16
        });
        let problems = self.problems.iter().map(|problem| {
            size_of::<Diagnostic>()
                + problem.cause.len()
                + problem.path.as_ref().map_or(0, |path| path.capacity())
                + 2 * 16
        });
        let bare_folders = self.bare_folders.iter().map(|folder| folder.len() + 2 * 16);
        1024 + 2 * self.source.path.capacity()
            + self.watches.bytes()
            + found.chain(problems).chain(bare_folders).sum::<usize>()
    }
}

fn is_skipped(name: &[u8]) -> bool {
    name.starts_with(b".") || name == b"node_modules" || name == b"vendor"
}
