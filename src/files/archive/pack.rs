//! Writes an archive whose bytes depend on the files alone.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::{Limits, bad_entry, contents};
use crate::diagnostic::{Diagnostic, Result, code};

/// Packs the files in one top folder, in the order given. A path or a size that `unpack` would refuse is refused here.
pub fn pack<'a>(
    folder: &str,
    files: impl Iterator<Item = Result<(&'a str, Vec<u8>)>>,
    limits: Limits,
) -> Result<Vec<u8>> {
    if folder.starts_with('.') || folder.contains(['/', '\\']) || contents::is_litter(folder) {
        return Err(Diagnostic::new(&code::NAME_INVALID, format!("The name [{folder}] cannot be a folder's.")));
    }
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut entries, mut size) = (Vec::new(), 0);
    for (position, file) in files.enumerate() {
        let (path, bytes) = file?;
        let path = contents::path_of(&format!("{folder}/{path}"))?;
        size += bytes.len();
        limits.check_unpacked(size)?;
        let mode = if bytes.starts_with(b"#!") { 0o755 } else { 0o644 };
        (archive.start_file(&path, options.unix_permissions(mode)).and_then(|()| Ok(archive.write_all(&bytes)?)))
            .map_err(|_| bad_entry(&path, "is repeated"))?;
        entries.push(contents::Entry { path, position, is_link: false });
    }
    contents::of_skill(entries)?;
    let packed = archive.finish().map_err(|error| Diagnostic::unreadable("archive", error))?.into_inner();
    limits.check_packed(packed.len())?;
    Ok(packed)
}
