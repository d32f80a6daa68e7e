//! What one subfolder of a source holds, with all that this depended on. It is the unit of caching.

use std::ffi::{CStr, CString};
use std::os::fd::OwnedFd;
use std::sync::OnceLock;

use rustix::fs::{AtFlags, FileType};
use rustix::io::Errno;

use crate::diagnostic::Diagnostic;
use crate::disk::{Fingerprint, Stamp};
use crate::skill::Summary;

/// What the allocator adds to each block.
pub const BLOCK_BYTES: usize = 16;

/// One stat tells whether it still holds.
#[derive(PartialEq)]
pub struct Watch {
    /// Relative to the source.
    pub path: CString,
    pub flags: AtFlags,
    pub seen: Result<Stamp, Errno>,
}

impl Watch {
    /// Whatever a path leads to. Make it before reading there, so that a later change shows.
    pub fn on(root: &OwnedFd, path: CString) -> Self {
        Self { seen: stat(root, &path, AtFlags::empty()), path, flags: AtFlags::empty() }
    }

    fn holds(&self, root: &OwnedFd) -> bool {
        stat(root, &self.path, self.flags) == self.seen
    }
}

fn stat(root: &OwnedFd, path: &CStr, flags: AtFlags) -> Result<Stamp, Errno> {
    rustix::fs::statat(root, path, flags).map(|stat| Stamp::of(&stat))
}

pub struct Found {
    pub summary: Summary,
    /// Of its whole text, once a search has read that.
    pub text: OnceLock<Fingerprint>,
}

impl PartialEq for Found {
    fn eq(&self, other: &Self) -> bool {
        self.summary == other.summary
    }
}

#[derive(PartialEq)]
pub enum Holding {
    Skill(Found),
    /// It still holds its folder's name.
    Failed(Box<Diagnostic>),
    /// A folder with no SKILL.md, which a deeper search enters.
    Bare,
    /// A link to a file.
    Nothing,
}

#[derive(PartialEq)]
pub struct Spot {
    /// On the skill's file if there is one, else on the folder.
    pub watch: Watch,
    /// On the folder too, where another file in it could take the skill file's place.
    pub folder_watch: Option<Box<Watch>>,
    /// How much of the watched path is the folder's.
    pub folder_length: usize,
    pub kind: FileType,
    /// A link on its way was judged by the source's bounds.
    pub routed: bool,
    /// False while a change could still leave its stamps as they are.
    pub trusted: bool,
    pub holding: Holding,
}

impl Spot {
    /// Relative to the source.
    pub fn folder(&self) -> &[u8] {
        &self.watch.path.as_bytes()[..self.folder_length]
    }

    pub fn found(&self) -> Option<&Found> {
        match &self.holding {
            Holding::Skill(found) => Some(found),
            _ => None,
        }
    }

    /// The same folder with a problem that no stamp shows, so that the next scan looks again.
    pub fn untrusted_failure(&self, problem: Diagnostic) -> Self {
        let watch = Watch { path: self.watch.path.clone(), ..self.watch };
        Self { watch, folder_watch: None, trusted: false, holding: Holding::Failed(problem.into()), ..*self }
    }

    /// Brings what `holds` reads into the processor's cache.
    pub fn preload(&self) {
        let path = self.watch.path.as_bytes_with_nul();
        std::hint::black_box((
            self.trusted,
            self.watch.seen.ok(),
            self.folder_watch.is_some(),
            path[0],
            path[path.len() - 1],
        ));
    }

    pub fn holds(&self, root: &OwnedFd) -> bool {
        self.trusted && self.watch.holds(root) && self.folder_watch.as_ref().is_none_or(|watch| watch.holds(root))
    }

    /// With its place in a shelf.
    pub fn bytes(&self) -> usize {
        let path = self.watch.path.as_bytes().len();
        let holding = match &self.holding {
            Holding::Skill(found) => found.summary.bytes() + 2 * BLOCK_BYTES,
            Holding::Failed(problem) => 2 * problem.bytes(),
            Holding::Bare | Holding::Nothing => 0,
        };
        let folder_watch = self.folder_watch.as_ref().map_or(0, |_| size_of::<Watch>() + path + 2 * BLOCK_BYTES);
        size_of::<Self>() + path + holding + folder_watch + 4 * BLOCK_BYTES
    }
}
