//! The files in a skill's folder.
//!
//! A link is resolved by path, but only to choose what to open. The open itself starts at the folder's descriptor and
//! follows no link, so a file swapped in between cannot lead outside.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::FileType;
use rustix::io::Errno;

use super::is_private;
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{self, File, skill_file};
use crate::limits;

pub struct Bundle<'a> {
    root: OwnedFd,
    path: &'a Path,
    resolved: OnceCell<Option<PathBuf>>,
}

#[derive(Default)]
pub struct FileList {
    pub paths: Vec<String>,
    /// A limit ended the walk.
    pub incomplete: bool,
    pub problems: Vec<Diagnostic>,
}

impl<'a> Bundle<'a> {
    pub fn new(root: OwnedFd, path: &'a Path) -> Self {
        Self { root, path, resolved: OnceCell::new() }
    }

    pub fn into_descriptor(self) -> OwnedFd {
        self.root
    }

    /// `path` is normalized and not private.
    pub fn open(&self, path: &str) -> Result<Option<File>> {
        let opened = match File::open(&self.root, Path::new(path)) {
            Err(Errno::LOOP | Errno::NOTDIR) => {
                self.resolve(Path::new(path)).map_or(Ok(None), |inside| File::open(&self.root, &inside))
            }
            opened => opened,
        };
        match opened {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::NXIO | Errno::NAMETOOLONG | Errno::INVAL) => {
                Ok(None)
            }
            opened => opened.map_err(|error| Diagnostic::unreadable("file", error)),
        }
    }

    /// Where a path with links leads, relative to the folder, unless that is outside or private.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let root = self.resolved.get_or_init(|| self.path.canonicalize().ok()).as_ref()?;
        let inside = root.join(path).canonicalize().ok()?.strip_prefix(root).ok()?.to_owned();
        let is_public = |step: &Path| {
            step.file_name().is_none_or(|name| !is_private(name.as_bytes()) || is_mounted_data(&root.join(step)))
        };
        inside.ancestors().all(is_public).then_some(inside)
    }

    pub fn list(&self) -> FileList {
        let mut walk = Walk {
            bundle: self,
            list: FileList::default(),
            remaining: limits::BUNDLE_ENTRIES,
            followed: HashSet::new(),
            open: Vec::new(),
        };
        walk.folder(&self.root, "", PathBuf::new());
        if walk.list.incomplete {
            let cause = "The folder holds more than 100,000 entries or 64 levels, and the rest are not listed.";
            walk.list.problems.push(Diagnostic::new(&code::FILE_UNLISTED, cause).at(self.path));
        }
        walk.list.paths.sort_unstable();
        walk.list
    }
}

/// Kubernetes keeps a volume's files in a folder such as `..2027_01_02_…`, which its sibling `..data` links to.
fn is_mounted_data(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    let is_target = || folder.with_file_name("..data").read_link().is_ok_and(|target| target.file_name() == Some(name));
    name.as_bytes().starts_with(b"..") && folder.is_dir() && (name == "..data" || is_target())
}

struct Walk<'a> {
    bundle: &'a Bundle<'a>,
    list: FileList,
    remaining: usize,
    /// Each folder is entered through a link once, or a few links could multiply the list without end.
    followed: HashSet<PathBuf>,
    /// The real paths of the folders being listed.
    open: Vec<PathBuf>,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &OwnedFd, prefix: &str, real: PathBuf) {
        let children = match disk::list(folder, self.remaining, |name, _| !is_private(name)) {
            Ok(children) => children,
            Err(error) => return self.report(prefix.as_bytes(), Diagnostic::unreadable("folder", error)),
        };
        self.list.incomplete |= children.len() > self.remaining;
        self.remaining = self.remaining.saturating_sub(children.len());
        let own_file = skill_file::choose(&children).filter(|_| prefix.is_empty()).map(|child| &child.name);

        self.open.push(real.clone());
        for child in children.iter().filter(|child| Some(&child.name) != own_file) {
            let Ok(name) = str::from_utf8(&child.name) else {
                let problem =
                    Diagnostic::new(&code::FILE_UNLISTED, "Its name is not UTF-8, so a model cannot ask for it.");
                self.report(&[prefix.as_bytes(), &child.name].concat(), problem);
                continue;
            };
            let path = [prefix, name].concat();
            match child.kind {
                FileType::RegularFile => self.list.paths.push(path),
                FileType::Directory => {
                    self.enter(disk::open_subfolder(folder, Path::new(name)), &path, real.join(name))
                }
                FileType::Symlink => self.link(path, &real.join(name)),
                _ => self.report(path.as_bytes(), Diagnostic::new(&code::FILE_UNLISTED, "It is not a regular file.")),
            }
        }
        self.open.pop();
    }

    fn enter(&mut self, opened: rustix::io::Result<OwnedFd>, path: &str, real: PathBuf) {
        match opened {
            Ok(_) if self.open.len() >= limits::BUNDLE_DEPTH || self.remaining == 0 => self.list.incomplete = true,
            Ok(folder) => self.folder(&folder, &format!("{path}/"), real),
            Err(error) => self.report(path.as_bytes(), Diagnostic::unreadable("folder", error)),
        }
    }

    fn link(&mut self, path: String, real: &Path) {
        let Some(target) = self.bundle.resolve(real) else {
            let cause = "The link leads outside the skill, to a private file or nowhere, so it is not served.";
            return self.report(path.as_bytes(), Diagnostic::new(&code::FILE_UNLISTED, cause));
        };
        if let Ok(Some(_)) = File::open(&self.bundle.root, &target) {
            return self.list.paths.push(path);
        }
        let is_cycle = self.open.iter().any(|open| open.starts_with(&target));
        if !is_cycle && self.followed.insert(target.clone()) {
            self.enter(disk::open_subfolder(&self.bundle.root, &target), &path, target);
        }
    }

    fn report(&mut self, path: &[u8], problem: Diagnostic) {
        self.list.problems.push(problem.at(self.bundle.path.join(disk::path(path))));
    }
}
