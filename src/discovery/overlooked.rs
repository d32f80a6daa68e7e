//! Things in a source that look like skills, in places where a scan does not look. Worked out on demand.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::CWD;
use walkdir::{DirEntry, WalkDir};

use super::spot::{Holding, Spot};
use super::{Shelf, is_dependencies, is_skipped, link_text};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::{Basedir, Bounds, File, skill_file};
use crate::limits;
use crate::skill::Summary;
use crate::skill::summary::{Naming, Rules};

impl Shelf {
    pub fn overlooked(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        let root = &self.parent.path;
        if self.parent.open(basedir).is_err() || self.failures.iter().any(|it| it.problem.is(&code::TOO_MANY_FOLDERS)) {
            return Vec::new();
        }
        let entries = children(root);
        if let Some(own) = entries.iter().find(|entry| skill_file::is_named(name(entry))) {
            let cause = "The source holds a SKILL.md itself, but only its subfolders are searched for skills.";
            return vec![Diagnostic::new(&code::SOURCE_IS_SKILL, cause).at(own.path())];
        }
        let bounds = self.bounds(basedir);
        let mut problems = beside_skills(&entries, bounds);
        problems.extend(entries.iter().filter_map(loose_skill_file));
        for spot in &self.walked.spots {
            let folder = self.parent.join(spot.folder());
            match &spot.holding {
                Holding::Skill(found) => problems.extend(inside_skill(&folder, &found.summary.name, bounds)),
                Holding::Bare => problems.extend(self.in_bare_folder(spot, &folder, bounds)),
                Holding::Failed(_) | Holding::Nothing => {}
            }
        }
        problems
    }

    fn in_bare_folder(&self, spot: &Spot, folder: &Path, bounds: Bounds) -> Vec<Diagnostic> {
        let is_source = || folder.canonicalize().ok() == self.parent.path.canonicalize().ok();
        if spot.kind.is_symlink() && is_source() {
            return Vec::new();
        }
        let entries = children(folder);
        let mut problems = beside_skills(&entries, bounds);
        let depth_of = |path: &Path| path.components().count() - self.parent.path.components().count();
        let searched = self.parent.options.depth;
        let below = skills_below(folder, limits::SOURCE_DEPTH, bounds, |name| !is_skipped(name));
        if depth_of(folder) == searched {
            problems.extend(below.iter().map(|skill| {
                let depth = depth_of(skill);
                let cause = format!("A skill is at depth {depth}, and the source is searched to depth {searched}.");
                Diagnostic::new(&code::TOO_DEEP, cause).at(skill)
            }));
        }
        let named_like_one = entries.iter().find(|entry| name(entry).to_ascii_lowercase().starts_with(b"skill"));
        let nearest = named_like_one.or_else(|| entries.iter().find(|entry| has_extension(entry, "md")));
        if let Some(entry) = nearest.filter(|_| below.is_empty() && problems.is_empty()) {
            let cause = format!("The folder holds [{}], but no SKILL.md.", entry.file_name().display());
            problems.push(Diagnostic::new(&code::SKILL_FILE_MISSING, cause).at(folder));
        }
        problems
    }
}

/// Skipped folders, archives and unchecked-out links, among the entries of a folder that is no skill itself.
fn beside_skills(entries: &[DirEntry], bounds: Bounds) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_file() && !name(entry).starts_with(b".") {
            let is_archive = has_extension(entry, "skill") || has_extension(entry, "zip");
            if is_archive && !path.with_extension("").is_dir() {
                let cause = "It is an archive, and a folder's archives are not unpacked.";
                problems.push(Diagnostic::new(&code::ARCHIVE_SKIPPED, cause).at(path));
            }
            problems.extend(link_text::in_file(path).map(|problem| problem.at(path)));
        } else if is_skipped(name(entry)) && is_worth_entering(name(entry)) && bounds.open_folder(path).is_ok() {
            // Dependencies are too many to search through.
            let levels = if is_dependencies(name(entry)) { 1 } else { limits::SOURCE_DEPTH };
            let skills = skills_below(path, levels, bounds, |name| !is_dependencies(name) && is_worth_entering(name));
            let cause = "Dot-folders, node_modules and vendor are skipped, this skill with them.";
            problems.extend(skills.iter().map(|skill| Diagnostic::new(&code::FOLDER_SKIPPED, cause).at(skill)));
        }
    }
    problems
}

fn loose_skill_file(entry: &DirEntry) -> Option<Diagnostic> {
    (has_extension(entry, "md") && !name(entry).starts_with(b".") && describes_a_skill(entry.path())).then(|| {
        let cause = "It looks like a skill, but has no folder of its own.";
        Diagnostic::new(&code::SKILL_FILE_MISSING, cause).at(entry.path())
    })
}

fn inside_skill(folder: &Path, outer: &str, bounds: Bounds) -> Vec<Diagnostic> {
    let enter = |name: &[u8]| !is_dependencies(name) && is_worth_entering(name);
    let files = walk(folder, limits::SOURCE_DEPTH, enter)
        .filter(|entry| entry.depth() > 1 && skill_file::is_named(name(entry)) && describes_a_skill(entry.path()));
    let cause = format!("A skill lies inside the skill [{outer}], whose subfolders are not searched.");
    let inner = files.filter_map(|file| Some(Diagnostic::new(&code::SKILL_IN_SKILL, &cause).at(file.path().parent()?)));
    if bounds.open_folder(folder).is_ok() { inner.collect() } else { Vec::new() }
}

/// The folders that hold a SKILL.md, from `folder` itself to `levels` below it. A link is looked into, and no further.
fn skills_below(folder: &Path, levels: usize, bounds: Bounds, enter: impl Fn(&[u8]) -> bool) -> Vec<PathBuf> {
    let skills = walk(folder, levels, enter).filter_map(|entry| {
        if skill_file::is_named(name(&entry)) {
            return entry.path().parent().map(Into::into);
        }
        let linked = (entry.path_is_symlink() && entry.depth() <= levels).then(|| bounds.open_folder(entry.path()));
        skill_file::open(&linked?.ok()?, entry.path(), bounds).ok()?.map(|_| entry.into_path())
    });
    let mut skills: Vec<PathBuf> = skills.collect();
    skills.dedup();
    skills
}

/// It follows no link below `folder`, and passes over what it cannot read.
fn walk(folder: &Path, levels: usize, enter: impl Fn(&[u8]) -> bool) -> impl Iterator<Item = DirEntry> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(levels + 1).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| enter(name(entry))).take(limits::BUNDLE_ENTRIES).flatten()
}

fn children(folder: &Path) -> Vec<DirEntry> {
    walk(folder, 0, |_| true).collect()
}

/// Not git's own folder, nor the copies that Kubernetes keeps in a volume.
fn is_worth_entering(name: &[u8]) -> bool {
    name != b".git" && !name.starts_with(b"..")
}

fn describes_a_skill(path: &Path) -> bool {
    let rules = Rules { naming: Naming::Fallback(b"unnamed"), require_description: true };
    matches!(File::open_directly(CWD, path), Ok(Some(file)) if Summary::of_file(&file, &mut Vec::new(), rules).is_ok())
}

fn name(entry: &DirEntry) -> &[u8] {
    entry.file_name().as_bytes()
}

fn has_extension(entry: &DirEntry, extension: &str) -> bool {
    entry.path().extension().is_some_and(|own: &OsStr| own.eq_ignore_ascii_case(extension))
}
