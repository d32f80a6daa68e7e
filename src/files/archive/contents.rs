//! Which entries of an archive are the skill's, judged by their names alone.

use unicode_normalization::UnicodeNormalization;

use super::{QUOTED_PATH_CHARS, bad_entry};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::skill_file;
use crate::text;

/// No file system takes a longer one.
const PATH_BYTES: usize = 4096;
const NAMED_SKILLS: usize = 3;

pub struct Entry {
    pub path: String,
    /// In the archive's directory.
    pub position: usize,
    pub is_link: bool,
}

/// The path as a folder would have it. Windows' packers write backslashes, and macOS decomposes accents.
pub fn path_of(name: &str) -> Result<String> {
    if name.len() > PATH_BYTES || name.contains('\0') {
        return Err(bad_entry(name, "has a name that no file can have"));
    }
    let steps = || name.split(['/', '\\']);
    let is_absolute =
        matches!(name.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..]);
    if is_absolute || steps().any(|step| step == "..") {
        return Err(bad_entry(name, "has a path that leads outside the skill's folder"));
    }
    let path = steps().filter(|step| !matches!(*step, "" | ".")).collect::<Vec<_>>().join("/");
    Ok(if path.is_ascii() { path } else { path.nfc().collect() })
}

/// What a packer or a tool left there. It is never unpacked, and counts towards no limit.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|step| {
        step.starts_with("._") || matches!(step, "__MACOSX" | ".DS_Store" | ".git" | "node_modules" | "__pycache__")
    })
}

/// The skill's SKILL.md and its other entries. Whatever lies outside its folder, such as a repository's README, is dropped.
pub fn of_skill(mut entries: Vec<Entry>) -> Result<(Entry, Vec<Entry>)> {
    entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    check_distinct(&entries)?;
    let own = entries.remove(skill_file_among(&entries)?);
    entries.retain(|entry| entry.path.starts_with(folder_of(&own.path)));
    if let Some(link) = entries.iter().chain([&own]).find(|entry| entry.is_link) {
        return Err(bad_entry(&link.path, "is a link"));
    }
    Ok((own, entries))
}

/// With its trailing slash, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// Tools disagree on which of two entries wins, so a reviewer could see one and a model the other.
fn check_distinct(sorted: &[Entry]) -> Result<()> {
    for (entry, next) in sorted.iter().zip(sorted.iter().skip(1)) {
        match next.path.strip_prefix(&entry.path) {
            None => {}
            Some("") => return Err(bad_entry(&entry.path, "is repeated")),
            Some(_) => {
                let folder = format!("{}/", entry.path);
                let first = sorted.get(sorted.partition_point(|other| other.path < folder));
                if first.is_some_and(|first| first.path.starts_with(&folder)) {
                    let fault = if entry.is_link { "is a link" } else { "is repeated, as a file and as a folder" };
                    return Err(bad_entry(&entry.path, fault));
                }
            }
        }
    }
    Ok(())
}

/// As in a folder, a SKILL.md below another is a bundled file, and the exact spelling is preferred.
fn skill_file_among(sorted: &[Entry]) -> Result<usize> {
    let mut found: Vec<_> = (sorted.iter().enumerate())
        .map(|(index, entry)| (folder_of(&entry.path), &*entry.path, index))
        .filter(|(folder, path, _)| path[folder.len()..].eq_ignore_ascii_case(skill_file::NAME))
        .collect();
    // A repository keeps its own agents' skills in dot-folders, and its packages' in vendor, beside the one that it publishes.
    let is_public = |folder: &str| !folder.split('/').any(|step| step.starts_with('.') || step == "vendor");
    if found.iter().any(|(folder, ..)| is_public(folder)) {
        found.retain(|(folder, ..)| is_public(folder));
    }
    found.sort_by_key(|&(folder, path, _)| (folder, !path.ends_with(skill_file::NAME)));
    found.dedup_by(|inner, outer| inner.0.starts_with(outer.0));

    let cause = match found[..] {
        [(.., index)] => return Ok(index),
        [] => "The archive has no SKILL.md.".into(),
        _ => {
            let folders: Vec<_> =
                found.iter().take(NAMED_SKILLS).map(|(folder, ..)| folder.trim_end_matches('/')).collect();
            let more = if found.len() > NAMED_SKILLS { ", …" } else { "" };
            let folders = folders.join(", ");
            format!("The archive holds {} skills: [{}{more}].", found.len(), text::shorten(&folders, QUOTED_PATH_CHARS))
        }
    };
    Err(Diagnostic::new(&code::ARCHIVE_NOT_ONE_SKILL, cause))
}
