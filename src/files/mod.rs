//! Bundled files: which paths exist for a model, and how they are read.

pub mod archive;
mod asked;
mod content;
mod folder;
mod given;
mod matcher;
pub mod private_key;
mod read;
mod unfit;
mod withheld;

use std::borrow::Cow;

pub use asked::Asked;
pub use content::{Content, Host, StoredFile};
pub use folder::OpenFolder;
pub use given::Given;
pub use matcher::{Fit, Matcher, nearest};
pub use read::{Outcome, Readable, part_path, read, refuse_unfetched};
pub use unfit::{Unfit, is_lfs_pointer};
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
pub fn normalize(path: &str) -> Option<Cow<'_, str>> {
    let tidy = tidy(path);
    (tidy == path || (components(path).1 == 0 && !path.starts_with('/'))).then_some(tidy)
}

/// The same, whatever the path. Whoever writes a skill's files out can rely on it to stay inside the folder.
pub fn tidy(path: &str) -> Cow<'_, str> {
    let is_tidy = path.as_bytes().split(|&byte| byte == b'/').all(|name| !matches!(name, b"" | b"." | b".."));
    if is_tidy { path.into() } else { components(path).0.join("/").into() }
}

/// The names that are left once `.` and `..` are applied, and how many `..` went above the start.
fn components(path: &str) -> (Vec<&str>, usize) {
    let (mut names, mut climbs) = (Vec::new(), 0);
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => climbs += usize::from(names.pop().is_none()),
            _ => names.push(name),
        }
    }
    (names, climbs)
}

/// The folders above a file.
pub fn depth(path: &str) -> usize {
    path.bytes().filter(|&byte| byte == b'/').count()
}
