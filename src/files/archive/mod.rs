//! A skill's files in a zip archive. Nothing here touches the disk.

mod contents;
mod data;
mod pack;
mod unpack;

pub use pack::pack;
pub use unpack::{Unpacked, unpack};

use crate::diagnostic::{Diagnostic, Result, code};
use crate::{limits, text};

const QUOTED_PATH_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// Packed, and unpacked.
    pub bytes: usize,
    pub files: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: limits::ARCHIVE_BYTES, files: limits::ARCHIVE_FILES }
    }
}

impl Limits {
    pub fn check_packed(self, size: usize) -> Result<()> {
        self.check_size("The archive is", size)
    }

    pub fn check_unpacked(self, size: usize) -> Result<()> {
        self.check_size("Unpacked, the archive is", size)
    }

    fn check_size(self, subject: &str, size: usize) -> Result<()> {
        if size <= self.bytes {
            return Ok(());
        }
        let limit = limits::size(self.bytes);
        Err(Diagnostic::new(&code::ARCHIVE_TOO_LARGE, format!("{subject} larger than the limit of {limit}.")))
    }

    pub fn check_files(self, count: usize) -> Result<()> {
        if count <= self.files {
            return Ok(());
        }
        let (count, limit) = (limits::count(count), limits::count(self.files));
        let cause = format!("The skill has {count} files, past an archive's limit of {limit}.");
        Err(Diagnostic::new(&code::ARCHIVE_TOO_LARGE, cause))
    }
}

fn bad_entry(path: &str, fault: &str) -> Diagnostic {
    let path = text::shorten(path, QUOTED_PATH_CHARS);
    Diagnostic::new(&code::ARCHIVE_INVALID, format!("The archive's entry [{path}] {fault}."))
}
