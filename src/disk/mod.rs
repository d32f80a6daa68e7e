//! The file system, through descriptors: what was checked is what gets read.

mod bounds;
mod confinement;
mod fingerprint;
mod listing;
pub mod skill_file;
mod stamp;

use std::ffi::OsStr;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};

pub use bounds::{Basedir, Bounds};
pub use confinement::Confinement;
pub use fingerprint::Fingerprint;
pub use listing::{Child, list};
use rustix::fs::{FileType, Mode, OFlags, Stat};
use rustix::io::Errno;
use rustix::path::Arg;
pub use stamp::{Clock, Stamp};

/// Never blocks on a named pipe and never follows a link in the last component.
const READ_FILE: OFlags =
    OFlags::RDONLY.union(OFlags::NONBLOCK).union(OFlags::NOCTTY).union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);
const READ_FOLDER: OFlags = OFlags::RDONLY.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);
/// On Linux, passing through a folder needs no right to list it.
#[cfg(target_os = "linux")]
const PASS_FOLDER: OFlags = READ_FOLDER.union(OFlags::PATH);
#[cfg(not(target_os = "linux"))]
const PASS_FOLDER: OFlags = READ_FOLDER;

pub fn path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// Whether a path is one of PHP's URLs, such as `phar://…` or `s3://…`.
pub fn is_stream_wrapper(path: &[u8]) -> bool {
    let scheme = path.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
    scheme > 0 && path[scheme..].starts_with(b"://")
}

/// Opens `path` from `start`, and fails at any link, and where it would climb out.
fn open_without_links(start: impl AsFd, path: impl Arg, flags: OFlags) -> rustix::io::Result<OwnedFd> {
    path.into_with_c_str(|path| {
        // One call does it from Linux 5.6 on, unless a container's filter is older. Having that call check for
        // climbing out costs more than leaving such paths to the steps.
        #[cfg(target_os = "linux")]
        {
            use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
            static IS_MISSING: AtomicBool = AtomicBool::new(false);
            if !IS_MISSING.load(Relaxed) && !path.to_bytes().windows(2).any(|pair| pair == b"..") {
                match rustix::fs::openat2(&start, path, flags, Mode::empty(), rustix::fs::ResolveFlags::NO_SYMLINKS) {
                    Err(Errno::NOSYS) => IS_MISSING.store(true, Relaxed),
                    Err(Errno::PERM) => {}
                    opened => return opened,
                }
            }
        }
        open_by_steps(start, self::path(path.to_bytes()), flags)
    })
}

fn open_by_steps(start: impl AsFd, path: &Path, flags: OFlags) -> rustix::io::Result<OwnedFd> {
    let mut folder: Option<OwnedFd> = None;
    let mut components = path.components().peekable();
    while let Some(component) = components.next() {
        if component == Component::ParentDir {
            return Err(Errno::NOENT);
        }
        let flags = if components.peek().is_some() { PASS_FOLDER } else { flags } | OFlags::NOFOLLOW;
        let from = folder.as_ref().map_or(start.as_fd(), OwnedFd::as_fd);
        folder = Some(rustix::fs::openat(from, component.as_os_str(), flags, Mode::empty())?);
    }
    folder.ok_or(Errno::NOENT)
}

pub fn open_subfolder(start: impl AsFd, path: &Path) -> rustix::io::Result<OwnedFd> {
    open_without_links(start, path, READ_FOLDER)
}

/// An open regular file.
pub struct File {
    descriptor: OwnedFd,
    pub stamp: Stamp,
}

impl File {
    /// `None` for anything but a regular file. No component of `path` may be a link.
    pub fn open(start: impl AsFd, path: impl Arg) -> rustix::io::Result<Option<Self>> {
        Self::checked(open_without_links(start, path, READ_FILE)?)
    }

    /// The same where the folders on the way may be links.
    pub fn open_directly(start: impl AsFd, path: impl Arg) -> rustix::io::Result<Option<Self>> {
        Self::checked(rustix::fs::openat(start, path, READ_FILE, Mode::empty())?)
    }

    /// The same where the file may be a link too. Only its stamp can then tell which file it is.
    pub fn open_through_links(start: impl AsFd, path: &Path) -> rustix::io::Result<Option<Self>> {
        Self::checked(rustix::fs::openat(start, path, READ_FILE.difference(OFlags::NOFOLLOW), Mode::empty())?)
    }

    fn checked(descriptor: OwnedFd) -> rustix::io::Result<Option<Self>> {
        let stat = rustix::fs::fstat(&descriptor)?;
        Ok((kind(&stat) == FileType::RegularFile).then(|| Self { descriptor, stamp: Stamp::of(&stat) }))
    }

    pub fn size(&self) -> usize {
        usize::try_from(self.stamp.size).unwrap_or(usize::MAX)
    }

    /// Replaces `buffer` with up to `length` bytes, and none past the size that the file was opened with.
    pub fn read_into(&self, buffer: &mut Vec<u8>, offset: usize, length: usize) -> rustix::io::Result<()> {
        let length = length.min(self.size().saturating_sub(offset));
        buffer.clear();
        buffer.reserve_exact(length);
        while buffer.len() < length {
            let at = (offset + buffer.len()) as u64;
            let read = rustix::io::retry_on_intr(|| {
                rustix::io::pread(&self.descriptor, rustix::buffer::spare_capacity(buffer), at)
            })?;
            if read == 0 {
                break;
            }
        }
        buffer.truncate(length);
        Ok(())
    }
}

pub fn kind(stat: &Stat) -> FileType {
    FileType::from_raw_mode(stat.st_mode)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn opening_by_steps_reaches_what_one_call_does_and_no_more() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        std::fs::create_dir_all(root.join("in/a/b")).unwrap();
        for file in ["in/a/b/f.md", "out.md"] {
            std::fs::write(root.join(file), file).unwrap();
        }
        for (link, target) in [("in/folder", "a"), ("in/a/file", "b/f.md"), ("in/up", ".."), ("in/loop", "loop")] {
            symlink(target, root.join(link)).unwrap();
        }
        let start = rustix::fs::open(root.join("in"), READ_FOLDER, Mode::empty()).unwrap();
        let inode = |opened: rustix::io::Result<OwnedFd>| opened.and_then(rustix::fs::fstat).ok().map(|it| it.st_ino);

        for (path, flags, opens) in [
            ("a/b/f.md".into(), READ_FILE, true),
            ("./a//b/".into(), READ_FOLDER, true),
            (".".into(), READ_FOLDER, true),
            (root.join("in/a/b/f.md"), READ_FILE, true),
            (root.join("in/folder/b"), READ_FOLDER, false),
            ("a/b/f.md".into(), READ_FOLDER, false),
            ("folder".into(), READ_FOLDER, false),
            ("folder/b/f.md".into(), READ_FILE, false),
            ("a/file".into(), READ_FILE, false),
            ("up/out.md".into(), READ_FILE, false),
            ("../out.md".into(), READ_FILE, false),
            ("a/../../out.md".into(), READ_FILE, false),
            ("loop/f.md".into(), READ_FILE, false),
            ("".into(), READ_FOLDER, false),
        ] {
            let by_steps = inode(open_by_steps(&start, &path, flags));
            assert_eq!(by_steps.is_some(), opens, "{path:?}");
            assert_eq!(by_steps, inode(open_without_links(&start, &path, flags)), "{path:?}");
        }
    }
}
