//! Things in a source that look like skills, in places where a scan does not look. Worked out on demand.
//!
//! Whatever stays unreadable is passed over. Each `Err` here is a passing failure, which ends the search.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::CWD;
use walkdir::{DirEntry, WalkDir};

use super::spot::{Holding, Spot};
use super::{Shelf, is_dependencies, is_skipped, last_name, link_text};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{Basedir, Bounds, File, skill_file};
use crate::limits;
use crate::skill::Summary;
use crate::skill::summary::{Naming, Rules};

impl Shelf {
    pub fn overlooked(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        if let Err(problem) = self.look_around(basedir, &mut problems) {
            problems.push(problem.at(&self.parent.path));
        }
        // A source that is a skill has a skill's folders, none of which lacks anything.
        if problems.iter().any(|problem| problem.is(&code::SOURCE_IS_SKILL)) {
            problems.retain(|problem| !problem.is(&code::SKILL_FILE_MISSING) && !problem.is(&code::ARCHIVE_SKIPPED));
        }
        // Installers keep a skill in one place, and link to it from others.
        let scanned = LazyCell::new(|| -> HashSet<_> {
            let skills = self.walked.spots.iter().filter(|spot| spot.found().is_some());
            skills.filter_map(|spot| self.parent.join(spot.folder()).canonicalize().ok()).collect()
        });
        let real_path = |problem: &Diagnostic| problem.path.as_ref()?.canonicalize().ok();
        problems.retain(|problem| problem.is_passing() || real_path(problem).is_none_or(|it| !scanned.contains(&it)));
        problems
    }

    fn look_around(&self, basedir: Option<Basedir>, problems: &mut Vec<Diagnostic>) -> Result<()> {
        let is_too_large = self.failures.iter().any(|failure| failure.problem.is(&code::TOO_MANY_FOLDERS));
        if is_too_large || readable(self.parent.open(basedir))?.is_none() {
            return Ok(());
        }
        let (entries, bounds) = (children(&self.parent.path)?, self.bounds(basedir));
        if let Some(own) = entries.iter().find(|entry| skill_file::is_named(name(entry))) {
            let cause = "The source holds a SKILL.md itself, but only its subfolders are searched for skills.";
            problems.push(Diagnostic::new(&code::SOURCE_IS_SKILL, cause).at(own.path()));
        }
        problems.extend(beside_skills(&entries, bounds)?);
        problems.extend(entries.iter().filter_map(loose_skill_file));
        for spot in &self.walked.spots {
            let folder = self.parent.join(spot.folder());
            if readable(bounds.open_folder(&folder))?.is_none() {
                continue;
            }
            problems.extend(match &spot.holding {
                Holding::Skill(found) => inside_skill(&folder, &found.summary.name, bounds)?,
                Holding::Failed(_) => {
                    inside_skill(&folder, &String::from_utf8_lossy(last_name(spot.folder())), bounds)?
                }
                Holding::Bare => self.in_bare_folder(spot, &folder, bounds)?,
                Holding::Nothing => continue,
            });
        }
        Ok(())
    }

    fn in_bare_folder(&self, spot: &Spot, folder: &Path, bounds: Bounds) -> Result<Vec<Diagnostic>> {
        let is_source = || folder.canonicalize().ok() == self.parent.path.canonicalize().ok();
        if spot.kind.is_symlink() && is_source() {
            return Ok(Vec::new());
        }
        let entries = children(folder)?;
        let mut problems = beside_skills(&entries, bounds)?;
        let depth_of = |path: &Path| path.components().count() - self.parent.path.components().count();
        let searched = self.parent.options.depth;
        let below = || skills_below(folder, limits::SOURCE_DEPTH, bounds);
        if depth_of(folder) == searched {
            problems.extend(below()?.iter().map(|skill| {
                let (depth, below) = (depth_of(skill), skill.strip_prefix(folder).unwrap_or(skill));
                if below.iter().any(|name| is_skipped(name.as_bytes())) {
                    return skipped(skill);
                }
                let cause = format!("A skill is at depth {depth}, and the source is searched to depth {searched}.");
                Diagnostic::new(&code::TOO_DEEP, cause).at(skill)
            }));
        }
        let named_like_one = entries.iter().find(|entry| name(entry).to_ascii_lowercase().starts_with(b"skill"));
        let nearest = named_like_one.or_else(|| entries.iter().find(|entry| has_extension(entry, "md")));
        if let Some(entry) = nearest
            && problems.is_empty()
            && below()?.is_empty()
        {
            let cause = format!("The folder holds [{}], but no SKILL.md.", entry.file_name().display());
            problems.push(Diagnostic::new(&code::SKILL_FILE_MISSING, cause).at(folder));
        }
        Ok(problems)
    }
}

/// Skipped folders, archives and unchecked-out links, among the entries of a folder that is no skill itself.
fn beside_skills(entries: &[DirEntry], bounds: Bounds) -> Result<Vec<Diagnostic>> {
    let mut problems = Vec::new();
    for entry in entries {
        let path = entry.path();
        if is_skipped(name(entry)) && is_worth_entering(name(entry)) && readable(bounds.open_folder(path))?.is_some() {
            // Dependencies are too many to search through.
            let levels = if is_dependencies(name(entry)) { 1 } else { limits::SOURCE_DEPTH };
            problems.extend(skills_below(path, levels, bounds)?.iter().map(|skill| skipped(skill)));
        } else if !name(entry).starts_with(b".") && !entry.file_type().is_dir() {
            let is_archive = has_extension(entry, "skill") || has_extension(entry, "zip");
            if is_archive && path.is_file() && !path.with_extension("").is_dir() {
                let cause = "It is an archive, and a folder's archives are not unpacked.";
                problems.push(Diagnostic::new(&code::ARCHIVE_SKIPPED, cause).at(path));
            }
            problems.extend(link_text::in_file(path).map(|problem| problem.at(path)));
        }
    }
    Ok(problems)
}

fn skipped(skill: &Path) -> Diagnostic {
    let cause = "Dot-folders, node_modules and vendor are skipped, this skill with them.";
    Diagnostic::new(&code::FOLDER_SKIPPED, cause).at(skill)
}

fn loose_skill_file(entry: &DirEntry) -> Option<Diagnostic> {
    let is_loose = has_extension(entry, "md") && !name(entry).starts_with(b".");
    let file = is_loose.then(|| File::open_directly(CWD, entry.path()))?.ok()??;
    let cause = "It looks like a skill, but has no folder of its own.";
    describes_a_skill(&file).then(|| Diagnostic::new(&code::SKILL_FILE_MISSING, cause).at(entry.path()))
}

/// A template among a skill's files may be named SKILL.md too, so only what would load counts here.
fn inside_skill(folder: &Path, outer: &str, bounds: Bounds) -> Result<Vec<Diagnostic>> {
    let mut problems = Vec::new();
    for inner in skills_below(folder, limits::SOURCE_DEPTH, bounds)? {
        if inner != folder && skill_file_of(&inner, bounds)?.is_some_and(|file| describes_a_skill(&file)) {
            let cause = format!("A skill lies inside the skill [{outer}], whose subfolders are not searched.");
            problems.push(Diagnostic::new(&code::SKILL_IN_SKILL, cause).at(inner));
        }
    }
    Ok(problems)
}

/// The folders that hold a SKILL.md, from `folder` itself to `levels` below it. A link is looked into, and no further.
fn skills_below(folder: &Path, levels: usize, bounds: Bounds) -> Result<Vec<PathBuf>> {
    let mut skills = Vec::new();
    for entry in walk(folder, levels, |name| !is_dependencies(name) && is_worth_entering(name)) {
        let entry = entry?;
        if skill_file::is_named(name(&entry)) {
            skills.extend(entry.path().parent().map(Into::into));
        } else if entry.path_is_symlink() && entry.depth() <= levels && skill_file_of(entry.path(), bounds)?.is_some() {
            skills.push(entry.into_path());
        }
    }
    skills.dedup();
    Ok(skills)
}

fn skill_file_of(folder: &Path, bounds: Bounds) -> Result<Option<File>> {
    let found = bounds.open_folder(folder).and_then(|opened| skill_file::open(&opened, folder, bounds));
    Ok(readable(found.and_then(|found| found.map(|found| found.file).transpose()))?.flatten())
}

/// It follows no link below `folder`.
fn walk(folder: &Path, levels: usize, enter: fn(&[u8]) -> bool) -> impl Iterator<Item = Result<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(levels + 1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| enter(name(entry))).take(limits::BUNDLE_ENTRIES);
    entries.filter_map(|entry| match entry {
        Ok(entry) => Some(Ok(entry)),
        Err(error) => readable(Err(Diagnostic::unreadable("folder", error.into_io_error()?))).transpose(),
    })
}

fn children(folder: &Path) -> Result<Vec<DirEntry>> {
    walk(folder, 0, |_| true).collect()
}

fn readable<T>(read: Result<T>) -> Result<Option<T>> {
    read.map(Some).or_else(|problem| if problem.is_passing() { Err(problem) } else { Ok(None) })
}

/// Not git's own folder, nor the copies that Kubernetes keeps in a volume.
fn is_worth_entering(name: &[u8]) -> bool {
    name != b".git" && !name.starts_with(b"..")
}

fn describes_a_skill(file: &File) -> bool {
    let rules = Rules { naming: Naming::Fallback(b"unnamed"), require_description: true };
    Summary::of_file(file, &mut Vec::new(), rules).is_ok()
}

fn name(entry: &DirEntry) -> &[u8] {
    entry.file_name().as_bytes()
}

fn has_extension(entry: &DirEntry, extension: &str) -> bool {
    entry.path().extension().is_some_and(|own: &OsStr| own.eq_ignore_ascii_case(extension))
}
