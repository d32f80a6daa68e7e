//! Reads an archive in two passes over its directory, so that memory follows the limits and not what the archive claims.

use std::io::Cursor;

use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::contents::{self, Entry};
use super::data::{Inflater, has_one_name};
use super::{Limits, bad_entry};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::skill_file;
use crate::limits;

type Directory<'a> = ZipIterable<Cursor<&'a [u8]>>;

#[derive(Debug, Default)]
pub struct Unpacked {
    /// The name of the skill's folder, or nothing if SKILL.md is at the root.
    pub folder: String,
    /// Whether its author named that folder.
    pub is_folder_chosen: bool,
    pub markdown: Vec<u8>,
    /// What its SKILL.md is called.
    pub spelling: String,
    /// Sorted by path, private ones included.
    pub files: Vec<(Box<str>, Vec<u8>)>,
}

pub fn unpack(bytes: &[u8], limits: Limits) -> Result<Unpacked> {
    limits.check_packed(bytes.len())?;
    let mut directory =
        Directory::try_new(Cursor::new(bytes), Config::default()).map_err(|error| unopened(bytes, error))?;
    let (own, mut wanted) = contents::of_skill(entries(bytes, &mut directory, limits)?)?;
    limits.check_files(wanted.len() + 1)?;

    let (prefix, own_position) = (contents::folder_of(&own.path).to_owned(), own.position);
    let mut unpacked = Unpacked { folder: prefix.rsplit('/').nth(1).unwrap_or_default().into(), ..Unpacked::default() };
    unpacked.is_folder_chosen = !prefix.is_empty() && !is_repository(&prefix, bytes);
    unpacked.spelling = own.path[prefix.len()..].into();
    wanted.push(own);
    wanted.sort_unstable_by_key(|entry| entry.position);
    let mut wanted = wanted.into_iter().peekable();
    let mut inflater = Inflater::default();
    let (mut size, mut packed_size) = (0_usize, 0_u64);
    for (position, stored) in directory.files().map_err(damaged)?.enumerate() {
        let Some(Entry { path, .. }) = wanted.next_if(|entry| entry.position == position) else { continue };
        let stored = stored.map_err(damaged)?;
        // Entries that share their data would have it inflated again and again, perhaps to nothing.
        packed_size = packed_size.saturating_add(stored.compressed_size());
        if packed_size > bytes.len() as u64 {
            return Err(bad_entry(&path, "is damaged"));
        }
        let stated = usize::try_from(stored.size()).unwrap_or(usize::MAX);
        size = size.saturating_add(stated);
        limits.check_unpacked(size)?;
        if position == own_position {
            skill_file::check_size(stated).map_err(|problem| problem.at(&path))?;
            unpacked.markdown = inflater.read(bytes, &stored, &path)?;
        } else {
            unpacked.files.push((path[prefix.len()..].into(), inflater.read(bytes, &stored, &path)?));
        }
    }
    unpacked.files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(unpacked)
}

/// GitHub names the top folder REPOSITORY-BRANCH, and git leaves the commit's id as the archive's comment.
fn is_repository(folder: &str, archive: &[u8]) -> bool {
    let has_commit =
        matches!(archive.last_chunk::<42>(), Some([40, 0, id @ ..]) if id.iter().all(u8::is_ascii_hexdigit));
    folder.matches('/').count() == 1 && (has_commit || folder.ends_with("-main/") || folder.ends_with("-master/"))
}

/// The files and links, without litter.
fn entries(archive: &[u8], directory: &mut Directory, limits: Limits) -> Result<Vec<Entry>> {
    if directory.len() > limits::BUNDLE_ENTRIES.max(limits.files) {
        limits.check_files(directory.len())?;
    }
    let mut entries = Vec::new();
    for (position, stored) in directory.files().map_err(damaged)?.enumerate() {
        let stored = stored.map_err(damaged)?;
        let name = stored.name().map_err(damaged)?;
        if !has_one_name(archive, &stored) {
            return Err(bad_entry(&name, "is damaged"));
        }
        // Some packers give the root an entry.
        if name == "/" {
            continue;
        }
        let path = contents::path_of(&name)?;
        if (stored.is_symlink() || !stored.is_dir()) && !path.is_empty() && !contents::is_litter(&path) {
            entries.push(Entry { path, position, is_link: stored.is_symlink() });
        }
    }
    Ok(entries)
}

fn unopened(bytes: &[u8], error: ZipError) -> Diagnostic {
    match bytes {
        [b'P', b'K', ..] => damaged(error),
        [] => Diagnostic::new(&code::ARCHIVE_INVALID, "The archive is empty."),
        _ => Diagnostic::new(&code::ARCHIVE_INVALID, "It is not a zip archive."),
    }
}

fn damaged(error: ZipError) -> Diagnostic {
    let cause = match error {
        ZipError::UnsupportedArchive(_) => "The archive is split in parts, or of a kind that cannot be read.",
        _ => "The archive is damaged or cut short.",
    };
    Diagnostic::new(&code::ARCHIVE_INVALID, cause)
}

impl Unpacked {
    /// The name for a skill that states none.
    pub fn folder_or<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.folder.is_empty() { fallback } else { &self.folder }
    }

    /// The same, but empty where the author did not choose the folder's name, which then need not match the skill's.
    pub fn chosen_folder_or<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.is_folder_chosen { self.folder_or(fallback) } else { "" }
    }
}
