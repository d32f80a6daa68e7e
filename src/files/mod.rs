//! Bundled files: which paths exist for a model, and how they are read.

pub mod archive;
mod content;
mod folder;
mod given;
mod not_text;
mod read;
mod withheld;

pub use content::{Content, Host};
pub use folder::OpenFolder;
pub use given::Given;
pub use not_text::{NotText, is_lfs_pointer};
pub use read::{Outcome, Readable, part_path, read};
pub use withheld::{Reach, Withheld};

use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct FileList {
    /// Each is relative, and has no `.` or `..` in it.
    pub paths: Vec<String>,
    /// A limit ended the walk.
    pub incomplete: bool,
    /// Why other files are not among the paths.
    pub problems: Vec<Diagnostic>,
}

/// A relative path without `.` and `..`, or `None` if it is absolute or climbs out.
pub fn normalize(path: &str) -> Option<String> {
    let (names, climbed) = components(path);
    (!climbed && !path.starts_with('/')).then(|| names.join("/"))
}

/// The names that are left once `.` and `..` are applied, and whether a `..` went above the start.
fn components(path: &str) -> (Vec<&str>, bool) {
    let (mut names, mut climbed) = (Vec::new(), false);
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => climbed |= names.pop().is_none(),
            _ => names.push(name),
        }
    }
    (names, climbed)
}
