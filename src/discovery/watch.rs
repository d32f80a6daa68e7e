//! Everything that a scan depended on, so that one stat each can tell whether it still holds.

use std::ffi::{CStr, CString};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::Instant;

use rustix::fs::AtFlags;
use rustix::io::Errno;

use crate::disk::{Bounds, Clock, Stamp};

struct Watch {
    /// Relative to the source.
    path: CString,
    flags: AtFlags,
    seen: Result<Stamp, Errno>,
}

pub struct Watches {
    root: Result<Stamp, Errno>,
    paths: Vec<Watch>,
    /// Under bounds, where each link led, or `None` if it was refused.
    links: Vec<(PathBuf, Option<PathBuf>)>,
    clock: Clock,
    started: Instant,
    /// A stamp was too young to trust.
    young: bool,
    /// A read failed, perhaps for a reason that leaves no stamp, such as too many open files.
    failed: bool,
    user: rustix::process::Uid,
}

fn stat(root: &OwnedFd, path: &CStr, flags: AtFlags) -> Result<Stamp, Errno> {
    rustix::fs::statat(root, path, flags).map(|stat| Stamp::of(&stat))
}

fn stat_root(root: &OwnedFd) -> Result<Stamp, Errno> {
    rustix::fs::fstat(root).map(|stat| Stamp::of(&stat))
}

impl Watches {
    pub fn new(root: &OwnedFd) -> Self {
        let clock = Clock::now();
        let root = stat_root(root);
        let young = !root.is_ok_and(|stamp| clock.trusts(&stamp));
        Self {
            root,
            paths: Vec::new(),
            links: Vec::new(),
            clock,
            started: Instant::now(),
            young,
            failed: false,
            user: rustix::process::geteuid(),
        }
    }

    pub fn reserve(&mut self, paths: usize) {
        self.paths.reserve(paths);
    }

    pub(super) fn len(&self) -> usize {
        self.paths.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.paths.truncate(len);
    }

    /// A regular file that is open, and was reached without following a link in its last component.
    pub fn file(&mut self, path: CString, stamp: Stamp) {
        self.push(Watch { path, flags: AtFlags::SYMLINK_NOFOLLOW, seen: Ok(stamp) });
    }

    /// Whatever a path leads to. Call it before reading there, so that a later change shows.
    pub fn path(&mut self, root: &OwnedFd, path: CString) -> Option<Stamp> {
        let seen = stat(root, &path, AtFlags::empty());
        self.push(Watch { path, flags: AtFlags::empty(), seen });
        seen.ok()
    }

    /// What a path led to when it was opened.
    pub fn target(&mut self, path: CString, stamp: Stamp) {
        self.push(Watch { path, flags: AtFlags::empty(), seen: Ok(stamp) });
    }

    fn push(&mut self, watch: Watch) {
        self.young |= watch.seen.is_ok_and(|stamp| !self.clock.trusts(&stamp));
        self.paths.push(watch);
    }

    pub fn link(&mut self, link: PathBuf, bounds: Bounds) {
        if !bounds.is_open() {
            let target = bounds.resolve(&link).ok();
            self.links.push((link, target));
        }
    }

    pub fn read_failed(&mut self) {
        self.failed = true;
    }

    pub fn root(&self) -> Option<Stamp> {
        self.root.ok()
    }

    pub fn untrusted_at(&self) -> Option<Instant> {
        self.young.then_some(self.started)
    }

    pub fn links_hold(&self, bounds: Bounds) -> bool {
        self.links.iter().all(|(link, target)| bounds.resolve(link).ok() == *target)
    }

    pub fn hold(&self, root: &OwnedFd, bounds: Bounds) -> bool {
        !self.young
            && !self.failed
            && self.root == stat_root(root)
            && self.user == rustix::process::geteuid()
            && self.paths.iter().all(|watch| stat(root, &watch.path, watch.flags) == watch.seen)
            && self.links_hold(bounds)
    }

    pub fn bytes(&self) -> usize {
        let paths = self.paths.iter().map(|watch| watch.path.count_bytes() + 16);
        let links =
            self.links.iter().map(|(link, target)| link.capacity() + target.as_ref().map_or(0, PathBuf::capacity) + 80);
        self.paths.capacity() * size_of::<Watch>() + paths.chain(links).sum::<usize>()
    }
}
