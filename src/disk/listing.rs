//! Lists an open folder.

use std::ffi::CStr;
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{AtFlags, FileType};
use rustix::io::Result;

pub struct Child {
    pub name: Box<[u8]>,
    /// Of the entry itself: a link is not followed.
    pub kind: FileType,
}

/// The children that `keep` accepts, in byte order. It stops once it has more than `limit`.
/// A descriptor can be listed once, since it keeps its position.
pub fn list(folder: impl AsFd, limit: usize, keep: impl Fn(&[u8], FileType) -> bool) -> Result<Vec<Child>> {
    let folder = folder.as_fd();
    let mut children = Vec::new();
    each_entry(folder, |name, mut kind| {
        if kind == FileType::Unknown {
            kind = rustix::fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW).map_or(kind, |stat| super::kind(&stat));
        }
        let name = name.to_bytes();
        if !matches!(name, b"." | b"..") && keep(name, kind) {
            children.push(Child { name: name.into(), kind });
        }
        children.len() <= limit
    })?;
    children.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Ok(children)
}

/// One large buffer takes 1,000 entries a call; `Dir` starts with room for 30.
#[cfg(target_os = "linux")]
fn each_entry(folder: BorrowedFd, mut visit: impl FnMut(&CStr, FileType) -> bool) -> Result<()> {
    let mut buffer = Vec::with_capacity(32 * 1024);
    let mut entries = rustix::fs::RawDir::new(folder, buffer.spare_capacity_mut());
    while let Some(entry) = entries.next().transpose()?
        && visit(entry.file_name(), entry.file_type())
    {}
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn each_entry(folder: BorrowedFd, mut visit: impl FnMut(&CStr, FileType) -> bool) -> Result<()> {
    let mut entries = rustix::fs::Dir::read_from(folder)?;
    while let Some(entry) = entries.next().transpose()?
        && visit(entry.file_name(), entry.file_type())
    {}
    Ok(())
}
