//! Finds and opens the SKILL.md of a folder.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, FileType};
use rustix::io::Errno;

use super::{Bounds, Child, File};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::limits;

pub const NAME: &str = "SKILL.md";

pub struct SkillFile {
    /// Its path, with the name as the folder spells it.
    pub path: PathBuf,
    pub linked: bool,
    pub file: Result<File>,
}

/// Among children in byte order, where the exact spelling is preferred.
pub fn choose(children: &[Child]) -> Option<&Child> {
    let mut spellings = children.iter().filter(|child| is_named(&child.name));
    spellings.clone().find(|child| *child.name == *NAME.as_bytes()).or_else(|| spellings.next())
}

pub fn is_named(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(NAME.as_bytes())
}

/// `None` if the folder has no such file in any letter case.
pub fn open(folder: &OwnedFd, path: &Path, bounds: Bounds) -> Result<Option<SkillFile>> {
    if let Ok(Some(file)) = File::open(folder, Path::new(NAME)) {
        return Ok(Some(SkillFile { path: path.join(NAME), linked: false, file: Ok(file) }));
    }
    // Listed through a descriptor of its own, so that the caller can still list the folder.
    let listed = super::open_subfolder(folder, Path::new("."))
        .and_then(|own| super::list(own, usize::MAX, |name, _| is_named(name)));
    let children = listed.map_err(|error| Diagnostic::unreadable("folder", error).at(path))?;
    let Some(child) = choose(&children) else { return Ok(None) };

    let name = super::path(&child.name);
    let path = path.join(name);
    let file = match child.kind {
        FileType::RegularFile => regular(File::open(folder, name)),
        FileType::Symlink => follow(&path, bounds),
        _ => regular(Ok(None)),
    };
    Ok(Some(SkillFile {
        linked: child.kind == FileType::Symlink,
        file: file.map_err(|problem| problem.at(&path)),
        path,
    }))
}

/// A link to any other file could put a secret in the prompt.
fn follow(link: &Path, bounds: Bounds) -> Result<File> {
    let target = Bounds { within: None, ..bounds }.resolve(link)?;
    if !target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")) {
        return Err(Diagnostic::new(
            &code::LINK_REFUSED,
            "It is a link to something other than a regular file that ends in .md.",
        ));
    }
    bounds.confine(&target)?;
    regular(File::open(CWD, &target))
}

fn regular(opened: rustix::io::Result<Option<File>>) -> Result<File> {
    match opened {
        Ok(Some(file)) => Ok(file),
        Ok(None) | Err(Errno::NXIO) => Err(Diagnostic::new(&code::NOT_REGULAR_FILE, "It is not a regular file.")),
        Err(error) => Err(Diagnostic::unreadable("file", error)),
    }
}

pub fn check_size(size: usize) -> Result<()> {
    if size > limits::SKILL_FILE_BYTES {
        let cause =
            format!("It is too large: {size} bytes, past the limit of {}.", limits::size(limits::SKILL_FILE_BYTES));
        return Err(Diagnostic::new(&code::SKILL_TOO_LARGE, cause));
    }
    Ok(())
}

/// Replaces `buffer` with the first `length` bytes.
pub fn read(file: &File, buffer: &mut Vec<u8>, length: usize) -> Result<()> {
    check_size(file.size())?;
    file.read_into(buffer, 0, length).map_err(|error| Diagnostic::unreadable("file", error))
}
