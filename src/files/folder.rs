//! The files in a skill's folder.
//!
//! A link is resolved by path, but only to choose what to open. The open itself starts at the folder's descriptor and
//! follows no link, so a file swapped in between cannot lead outside.

use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{FileType, SeekFrom};
use rustix::io::Errno;

use super::{FileList, Reach, Readable, Withheld};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{self, File, skill_file};
use crate::limits;

pub struct OpenFolder<'a> {
    root: OwnedFd,
    path: &'a Path,
    resolved: OnceCell<PathBuf>,
    is_listed: Cell<bool>,
}

/// Where a path with links leads, inside the folder.
struct Target {
    path: PathBuf,
    /// What the rules judge: the path without a mount's own folders.
    judged: String,
}

/// `None` where the error only says that no such file is there.
fn present<T>(opened: rustix::io::Result<T>) -> Result<Option<T>> {
    match opened {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::NXIO | Errno::NAMETOOLONG | Errno::INVAL) => Ok(None),
        opened => opened.map(Some).map_err(|error| Diagnostic::unreadable("file", error)),
    }
}

impl<'a> OpenFolder<'a> {
    pub fn new(root: OwnedFd, path: &'a Path) -> Self {
        Self { root, path, resolved: OnceCell::new(), is_listed: Cell::new(false) }
    }

    /// `path` is tidy.
    pub fn open(&self, path: &str, reach: Reach) -> Result<Option<Readable<'static>>> {
        if reach.withholds(path, || self.follow(path, reach))?.is_some() {
            return Ok(None);
        }
        self.follow(path, reach)
    }

    fn follow(&self, path: &str, reach: Reach) -> Result<Option<Readable<'static>>> {
        let opened = File::open(&self.root, Path::new(path));
        if !matches!(opened, Err(Errno::LOOP | Errno::NOTDIR)) {
            return Ok(present(opened)?.flatten().map(Readable::File));
        }
        let Some(target) = self.resolve(Path::new(path))? else { return Ok(None) };
        let open = || Ok(present(File::open(&self.root, &target.path))?.flatten().map(Readable::File));
        if reach.withholds(&target.judged, open)?.is_some() { Ok(None) } else { open() }
    }

    /// `None` if the path leads outside or nowhere.
    fn resolve(&self, path: &Path) -> Result<Option<Target>> {
        // A link's failure must not tell what lies outside, unless it is the system that failed.
        let real = |path: &Path| match path.canonicalize().map_err(|error| Diagnostic::unreadable("link", error)) {
            Err(problem) if problem.is_passing() => Err(problem),
            real => Ok(real.ok()),
        };
        let root = match self.resolved.get() {
            Some(root) => root,
            None => {
                let Some(root) = real(self.path)? else { return Ok(None) };
                self.resolved.get_or_init(|| root)
            }
        };
        let target = real(&root.join(path))?;
        Ok(target.as_ref().and_then(|target| target.strip_prefix(root).ok()).map(|inside| {
            let steps = inside.ancestors().filter(|step| !is_mounted_data(root, step));
            let mut names: Vec<_> = steps.filter_map(|step| Some(step.file_name()?.to_string_lossy())).collect();
            names.reverse();
            Target { path: inside.to_owned(), judged: names.join("/") }
        }))
    }

    /// Sorted. It fails rather than leave out what a second try might list.
    pub fn list(&self, reach: Reach) -> Result<FileList> {
        let mut walk = Walk {
            folder: self,
            reach,
            list: FileList::default(),
            entries_left: limits::BUNDLE_ENTRIES,
            path_bytes_left: limits::BUNDLE_PATH_BYTES,
            followed: HashSet::new(),
            open: Vec::new(),
        };
        // A listing moves a descriptor's position, which a second listing must not inherit.
        if self.is_listed.replace(true) {
            rustix::fs::seek(&self.root, SeekFrom::Start(0))
                .map_err(|error| Diagnostic::unreadable("folder", error))?;
        }
        walk.children(&self.root, "", PathBuf::new())?;
        if walk.list.incomplete {
            let cause = format!(
                "The folder holds more than {} entries, {} levels or {} of paths, and the rest are not listed.",
                limits::count(limits::BUNDLE_ENTRIES),
                limits::BUNDLE_DEPTH,
                limits::size(limits::BUNDLE_PATH_BYTES),
            );
            walk.list.problems.push(Diagnostic::new(&code::FILE_UNLISTED, cause).at(self.path));
        }
        walk.list.paths.sort_unstable();
        Ok(walk.list)
    }
}

/// Kubernetes keeps a volume's files in a folder such as `..2027_01_02_…`, which its sibling `..data` links to.
fn is_mounted_data(root: &Path, step: &Path) -> bool {
    let Some(name) = step.file_name().filter(|name| name.as_bytes().starts_with(b"..")) else { return false };
    let folder = root.join(step);
    let is_target = || folder.with_file_name("..data").read_link().is_ok_and(|target| target.file_name() == Some(name));
    folder.is_dir() && (name == "..data" || is_target())
}

struct Walk<'a> {
    folder: &'a OpenFolder<'a>,
    reach: Reach,
    list: FileList,
    entries_left: usize,
    path_bytes_left: usize,
    /// Each folder is entered through a link once, or a few links could multiply the list without end.
    followed: HashSet<PathBuf>,
    /// The real paths of the folders being listed.
    open: Vec<PathBuf>,
}

impl Walk<'_> {
    fn children(&mut self, folder: &OwnedFd, prefix: &str, real: PathBuf) -> Result<()> {
        let children = match disk::list(folder, self.entries_left, |name, _| !self.reach.skips(name)) {
            Ok(children) => children,
            Err(error) => return self.report(prefix.as_bytes(), Diagnostic::unreadable("folder", error)),
        };
        self.list.incomplete |= children.len() > self.entries_left;
        self.entries_left = self.entries_left.saturating_sub(children.len());
        let hides_own_file = prefix.is_empty() && self.reach == Reach::Listed;
        let own_file = skill_file::choose(&children).filter(|_| hides_own_file).map(|child| &child.name);

        self.open.push(real.clone());
        for child in children.iter().filter(|child| Some(&child.name) != own_file) {
            self.path_bytes_left = self.path_bytes_left.saturating_sub(prefix.len() + child.name.len());
            if self.path_bytes_left == 0 {
                self.list.incomplete = true;
                break;
            }
            let path = [prefix.as_bytes(), &child.name].concat();
            let visited = match (str::from_utf8(&path), child.kind) {
                (Err(_), _) => Err(unlisted("Its name is not UTF-8, so a model cannot ask for it.")),
                (Ok(path), FileType::RegularFile) => self.file(path),
                (Ok(path), FileType::Directory) => {
                    let name = disk::path(&child.name);
                    self.enter(folder, name, path, real.join(name))
                }
                (Ok(path), FileType::Symlink) => self.link(path, &real.join(disk::path(&child.name))),
                _ => Err(unlisted("It is not a regular file.")),
            };
            visited.or_else(|problem| self.report(&path, problem))?;
        }
        self.open.pop();
        Ok(())
    }

    fn file(&mut self, path: &str) -> Result<()> {
        match self.reach.withholds(path, || self.folder.follow(path, self.reach))? {
            None => self.list.paths.push(path.to_owned()),
            Some(reason) => return reason.diagnostic().map_or(Ok(()), Err),
        }
        Ok(())
    }

    fn enter(&mut self, from: &OwnedFd, step: &Path, path: &str, real: PathBuf) -> Result<()> {
        if self.reach.withholds_folder(path).is_some() {
            return Ok(());
        }
        if self.open.len() >= limits::BUNDLE_DEPTH || self.entries_left == 0 {
            self.list.incomplete = true;
            return Ok(());
        }
        let folder = disk::open_subfolder(from, step).map_err(|error| Diagnostic::unreadable("folder", error))?;
        self.children(&folder, &format!("{path}/"), real)
    }

    fn link(&mut self, path: &str, real: &Path) -> Result<()> {
        let refused =
            || unlisted("The link leads outside the skill, to a withheld file or nowhere, so it is not served.");
        let target = self.folder.resolve(real)?.ok_or_else(refused)?;
        if let Some(file) = present(File::open(&self.folder.root, &target.path))?.flatten() {
            let withheld = self.reach.withholds(&target.judged, || Ok(Some(Readable::File(file))))?;
            return if withheld.is_some() { Err(refused()) } else { self.file(path) };
        }
        match self.reach.withholds_folder(&target.judged) {
            Some(Withheld::Evals) => return Ok(()),
            Some(_) => return Err(refused()),
            None => {}
        }
        let is_cycle = self.open.iter().any(|open| open.starts_with(&target.path));
        if is_cycle || !self.followed.insert(target.path.clone()) {
            return Ok(());
        }
        self.enter(&self.folder.root, &target.path, path, target.path.clone())
    }

    /// Notes why an entry is left out, unless the failure is a passing one, which ends the walk.
    fn report(&mut self, path: &[u8], problem: Diagnostic) -> Result<()> {
        let problem =
            if problem.path.is_some() { problem } else { problem.at(self.folder.path.join(disk::path(path))) };
        if problem.is_passing() {
            return Err(problem);
        }
        self.list.problems.push(problem);
        Ok(())
    }
}

fn unlisted(cause: &str) -> Diagnostic {
    Diagnostic::new(&code::FILE_UNLISTED, cause)
}
