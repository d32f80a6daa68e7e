//! Where links are off, as on Windows, git checks each one out as a file that holds its target.

use std::path::Path;

use rustix::fs::CWD;

use crate::diagnostic::{Diagnostic, code};
use crate::disk::{self, File};

const LONGEST_TARGET: usize = 512;

/// `bytes` are the whole file at `path`.
pub fn in_bytes(bytes: &[u8], path: impl FnOnce() -> std::path::PathBuf) -> Option<Diagnostic> {
    let is_one_path = (1..LONGEST_TARGET).contains(&bytes.len()) && !bytes.iter().any(u8::is_ascii_control);
    // Only the target's first step is looked for: more would tell an author what lies outside the source.
    let first_step = bytes.split(|&byte| byte == b'/').next().filter(|_| is_one_path)?;
    let leads_somewhere = match first_step {
        b".." | b"." | b"" => bytes.len() > first_step.len() + 1,
        name => path().with_file_name(disk::path(name)).symlink_metadata().is_ok(),
    };
    leads_somewhere.then(|| Diagnostic::new(&code::LINK_AS_TEXT, "It is a link that was checked out as a text file."))
}

pub fn in_file(path: &Path) -> Option<Diagnostic> {
    let mut bytes = Vec::new();
    File::open_directly(CWD, path).ok()??.read_into(&mut bytes, 0, LONGEST_TARGET).ok()?;
    in_bytes(&bytes, || path.into())
}
