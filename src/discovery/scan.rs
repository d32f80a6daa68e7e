//! Walks a source level by level, and reads the head of each SKILL.md.

use std::collections::{HashSet, VecDeque};
use std::ffi::CString;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustix::fs::FileType;

use super::{Found, Shelf, Source, Watches, is_skipped};
use crate::catalog::{self, Member};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{self, Basedir, Bounds, Child, File, skill_file};
use crate::limits;
use crate::skill::Summary;
use crate::skill::summary::{HEAD_BYTES, Naming, Rules};

/// `root` is the source's folder, open and not yet listed.
pub fn scan(source: Source, root: &OwnedFd, basedir: Option<Basedir>) -> Shelf {
    let watches = Watches::new(root);
    let mut scanner = Scanner {
        source: &source,
        root,
        bounds: source.bounds(basedir),
        buffer: Vec::with_capacity(HEAD_BYTES),
        seen: watches.root().map(|stamp| (stamp.device, stamp.inode)).into_iter().collect(),
        queue: VecDeque::new(),
        folders: 0,
        found: Vec::new(),
        problems: Vec::new(),
        bare_folders: Vec::new(),
        watches,
    };
    scanner.walk();
    let Scanner { mut found, mut problems, bare_folders, watches, .. } = scanner;

    if source.options.depth > 1 {
        found.sort_by(|a, b| a.folder.cmp(&b.folder));
    }
    let mut members = (0..found.len()).map(|index| Member::new(0, index)).collect();
    for (loser, winner) in catalog::keep_first_of_each_name(&mut members, |member| &found[member.index()].summary.name)
    {
        let (loser, winner) = (&found[loser.index()], &found[winner.index()]);
        let by = source.join(&winner.folder);
        problems.push(catalog::shadowed(&loser.summary.name, &by.to_string_lossy()).at(source.join(&loser.folder)));
    }
    Shelf {
        source,
        found,
        members: members.into(),
        problems,
        bare_folders,
        watches,
        listing: OnceLock::new(),
        fingerprint: OnceLock::new(),
    }
}

struct Scanner<'a> {
    source: &'a Source,
    root: &'a OwnedFd,
    bounds: Bounds<'a>,
    buffer: Vec<u8>,
    /// The identity of each folder that was searched, which ends cycles.
    seen: HashSet<(u64, u64)>,
    /// Folders to search, with their depth. Held by path, since they could outnumber the file descriptors.
    queue: VecDeque<(Box<[u8]>, usize)>,
    folders: usize,
    found: Vec<Found>,
    problems: Vec<Diagnostic>,
    bare_folders: Vec<Box<[u8]>>,
    watches: Watches,
}

fn c_path(parts: &[&[u8]]) -> CString {
    let mut path = Vec::with_capacity(parts.iter().map(|part| part.len() + 1).sum());
    for part in parts {
        path.extend_from_slice(part);
        path.push(b'/');
    }
    path.pop();
    CString::new(path).expect("names from a folder listing hold no NUL")
}

impl Scanner<'_> {
    fn walk(&mut self) {
        self.search(self.root, b"", 0);
        while let Some((folder, depth)) = self.queue.pop_front()
            && self.folders <= limits::SOURCE_FOLDERS
        {
            match self.bounds.open_folder(&self.source.join(&folder)) {
                Ok(opened) => self.search(&opened, &folder, depth),
                Err(problem) => self.report(problem.at(self.source.join(&folder))),
            }
        }
        if self.folders > limits::SOURCE_FOLDERS {
            let cause = "The source is past the limit of 100,000 folders, so none of its skills load.";
            self.problems = vec![Diagnostic::new(&code::TOO_MANY_FOLDERS, cause).at(&self.source.path)];
            (self.found, self.bare_folders) = Default::default();
        }
    }

    fn search(&mut self, parent: &OwnedFd, path: &[u8], depth: usize) {
        let may_be_skill =
            |name: &[u8], kind| matches!(kind, FileType::Directory | FileType::Symlink) && !is_skipped(name);
        let children = match disk::list(parent, limits::SOURCE_FOLDERS - self.folders, may_be_skill) {
            Ok(children) => children,
            Err(error) => return self.report(Diagnostic::unreadable("folder", error).at(self.source.join(path))),
        };
        self.folders += children.len();
        if self.folders > limits::SOURCE_FOLDERS {
            return;
        }
        self.found.reserve(children.len());
        self.watches.reserve(children.len());
        for Child { name, kind } in children {
            let folder = if path.is_empty() { name } else { [path, b"/", &name].concat().into() };
            if self.bounds.is_open() {
                // Nearly every skill: open, fstat, read, close.
                let path = c_path(&[&folder, skill_file::NAME.as_bytes()]);
                if let Ok(Some(file)) = File::open_directly(self.root, &path) {
                    self.watches.file(path, file.stamp);
                    self.judge(folder, &file, skill_file::NAME.as_bytes());
                    continue;
                }
            }
            if let Err(problem) = self.inspect(parent, folder, kind, depth + 1) {
                self.report(problem);
            }
        }
    }

    fn inspect(&mut self, parent: &OwnedFd, folder: Box<[u8]>, kind: FileType, depth: usize) -> Result<()> {
        let path = self.source.join(&folder);
        let mark = self.watches.len();
        let stamp = self.watches.path(self.root, c_path(&[&folder]));
        let opened = match self.open(parent, &path, kind) {
            // A link to a file is as little a skill as the file.
            Err(problem) if problem.is(&code::FOLDER_MISSING) => return Ok(()),
            opened => opened.map_err(|problem| problem.at(&path))?,
        };
        let Some(found) = skill_file::open(&opened, &path, self.bounds)? else {
            if stamp.is_some_and(|stamp| self.seen.insert((stamp.device, stamp.inode))) {
                if depth < self.source.options.depth {
                    self.queue.push_back((folder.clone(), depth));
                }
                self.bare_folders.push(folder);
            }
            return Ok(());
        };

        let name = found.path.file_name().unwrap_or_default().as_bytes();
        let watched = c_path(&[&folder, name]);
        if found.linked {
            self.watches.link(found.path.clone(), self.bounds);
        }
        let file = found.file.inspect_err(|_| _ = self.watches.path(self.root, watched.clone()))?;
        if found.linked || name != skill_file::NAME.as_bytes() {
            self.watches.target(watched, file.stamp);
        } else {
            // Nothing else in its folder can take this file's place.
            self.watches.truncate(mark);
            self.watches.file(watched, file.stamp);
        }
        self.judge(folder, &file, name);
        Ok(())
    }

    fn open(&mut self, parent: &OwnedFd, path: &Path, kind: FileType) -> Result<OwnedFd> {
        if kind == FileType::Symlink {
            self.watches.link(PathBuf::from(path), self.bounds);
            return self.bounds.open_folder(path);
        }
        disk::open_subfolder(parent, Path::new(path.file_name().unwrap_or_default()))
            .map_err(|error| Diagnostic::unreadable("folder", error))
    }

    fn judge(&mut self, folder: Box<[u8]>, file: &File, file_name: &[u8]) {
        let folder_name = &folder[memchr::memrchr(b'/', &folder).map_or(0, |slash| slash + 1)..];
        let rules = Rules {
            naming: Naming::Fallback(folder_name),
            require_description: self.source.options.require_description,
        };
        match Summary::of_file(file, &mut self.buffer, rules) {
            Ok(summary) => self.found.push(Found { summary, folder, stamp: file.stamp }),
            Err(problem) => self.report(problem.at(self.source.join(&folder).join(disk::path(file_name)))),
        }
    }

    fn report(&mut self, problem: Diagnostic) {
        if problem.is(&code::UNREADABLE) {
            self.watches.read_failed();
        }
        self.problems.push(problem);
    }
}
