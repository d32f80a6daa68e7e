//! Bundled files: which paths exist for a model, and how they are read.

pub mod archive;
mod bundle;
mod read;

pub use bundle::{Bundle, FileList};
pub use read::{Outcome, Readable, part_path, read};

fn is_private(name: &[u8]) -> bool {
    name.starts_with(b".") || name.eq_ignore_ascii_case(b"node_modules") || name.eq_ignore_ascii_case(b"__pycache__")
}

pub fn is_private_path(path: &str) -> bool {
    path.split('/').any(|name| !matches!(name, "." | "..") && is_private(name.as_bytes()))
}

/// A relative path without `.` and `..`, or `None` if it is absolute or climbs out.
pub fn normalize(path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
}
