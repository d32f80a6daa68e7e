//! Things in a source that look like skills, in places where a scan does not look. Worked out on demand.

use std::collections::HashSet;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::FileType;

use super::{Options, Shelf, Source, is_skipped, scan};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::{self, Basedir, Bounds, Child, File, skill_file};
use crate::limits;
use crate::skill::Summary;
use crate::skill::summary::{Naming, Rules};

impl Shelf {
    pub fn overlooked(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        let bounds = self.source.bounds(basedir);
        let Some((root, children)) = open_and_list(&self.source.path, bounds) else { return Vec::new() };
        if let Some(own) = skill_file::choose(&children) {
            let cause = "The source holds a SKILL.md itself, but only its subfolders are searched for skills.";
            return vec![Diagnostic::new(&code::SOURCE_IS_SKILL, cause).at(self.source.join(&own.name))];
        }
        let mut problems: Vec<_> = children.iter().filter_map(|child| self.misplaced(&root, child, bounds)).collect();
        if !self.bare_folders.is_empty() {
            problems.extend(self.in_bare_folders(basedir));
        }
        problems
    }

    /// A skill in a skipped folder, or in a file with no folder.
    fn misplaced(&self, root: &OwnedFd, child: &Child, bounds: Bounds) -> Option<Diagnostic> {
        let path = self.source.join(&child.name);
        if child.kind == FileType::RegularFile && is_markdown(&child.name) && !child.name.starts_with(b".") {
            let rules = Rules { naming: Naming::Fallback(&child.name), require_description: true };
            Summary::of_file(&File::open(root, disk::path(&child.name)).ok()??, &mut Vec::new(), rules).ok()?;
            return Some(
                Diagnostic::new(&code::SKILL_FILE_MISSING, "It looks like a skill, but has no folder of its own.")
                    .at(path),
            );
        }
        if child.kind != FileType::RegularFile && is_skipped(&child.name) && !child.name.starts_with(b"..") {
            skill_file::choose(&open_and_list(&path, bounds)?.1)?;
            return Some(
                Diagnostic::new(
                    &code::FOLDER_SKIPPED,
                    "Dot-folders, node_modules and vendor are skipped, this skill with them.",
                )
                .at(path),
            );
        }
        None
    }

    fn in_bare_folders(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        let (bounds, depth) = (self.source.bounds(basedir), self.source.options.depth);
        let Ok(root) = bounds.open_folder(&self.source.path) else { return Vec::new() };
        let options = Options { depth: depth + limits::SOURCE_DEPTH, ..self.source.options };
        let deeper = scan(Source { path: self.source.path.clone(), options }, &root, basedir);

        let mut problems = Vec::new();
        let mut parents = HashSet::new();
        for found in &deeper.found {
            let slashes: Vec<_> = memchr::memchr_iter(b'/', &found.folder).collect();
            parents.extend(slashes.iter().map(|&slash| &found.folder[..slash]));
            if slashes.len() >= depth {
                let cause = format!(
                    "The skill [{}] is at depth {}, and the source is searched to depth {depth}.",
                    found.summary.name,
                    slashes.len() + 1
                );
                problems.push(Diagnostic::new(&code::TOO_DEEP, cause).at(self.source.join(&found.folder)));
            }
        }
        for folder in self.bare_folders.iter().filter(|folder| !parents.contains(&***folder)) {
            let path = self.source.join(folder);
            let children = open_and_list(&path, bounds).map(|(_, children)| children).unwrap_or_default();
            let named_like_one = children.iter().find(|child| child.name.to_ascii_lowercase().starts_with(b"skill"));
            if let Some(child) = named_like_one.or_else(|| children.iter().find(|child| is_markdown(&child.name))) {
                let cause = format!("The folder holds [{}], but no SKILL.md.", String::from_utf8_lossy(&child.name));
                problems.push(Diagnostic::new(&code::SKILL_FILE_MISSING, cause).at(path));
            }
        }
        problems
    }
}

fn is_markdown(name: &[u8]) -> bool {
    name.to_ascii_lowercase().ends_with(b".md")
}

fn open_and_list(path: &Path, bounds: Bounds) -> Option<(OwnedFd, Vec<Child>)> {
    let folder = bounds.open_folder(path).ok()?;
    let children = disk::list(&folder, limits::SOURCE_FOLDERS, |_, _| true).ok()?;
    Some((folder, children))
}
