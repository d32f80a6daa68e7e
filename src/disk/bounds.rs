//! Where links may lead: `open_basedir`, and what `followLinks` allows.

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode};

use super::Confinement;
use crate::diagnostic::{Diagnostic, Result, code};

/// The host's restriction on paths.
#[derive(Clone, Copy)]
pub struct Basedir {
    pub permits: fn(&Path) -> bool,
}

#[derive(Clone, Copy, Default)]
pub struct Bounds<'a> {
    pub basedir: Option<Basedir>,
    pub within: Option<&'a Confinement>,
}

impl Bounds<'_> {
    pub fn is_open(&self) -> bool {
        self.basedir.is_none() && self.within.is_none()
    }

    /// The path without links, if it is within bounds.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let resolved = path.canonicalize();
        // Checked even when nothing is there, so that the answer does not tell what exists outside.
        if self.basedir.is_some_and(|basedir| !(basedir.permits)(resolved.as_deref().unwrap_or(path))) {
            return Err(Diagnostic::new(&code::OPEN_BASEDIR, "It is outside open_basedir."));
        }
        let resolved = resolved.map_err(|error| not_opened(path, error))?;
        self.confine(&resolved)?;
        Ok(resolved)
    }

    pub(super) fn confine(&self, resolved: &Path) -> Result<()> {
        self.within.map_or(Ok(()), |within| within.resolved().admit(resolved))
    }

    pub fn open_folder(&self, path: &Path) -> Result<OwnedFd> {
        if super::is_stream_wrapper(path.as_os_str().as_bytes()) {
            return Err(Diagnostic::new(&code::STREAM_WRAPPER, "Skills cannot be read through a stream wrapper."));
        }
        if let Some(folder) = self.open_plainly(path) {
            return Ok(folder);
        }
        let folder = match self.is_open() {
            true => rustix::fs::open(path, super::READ_FOLDER, Mode::empty()),
            false => super::open_subfolder(CWD, &self.resolve(path)?),
        };
        folder.map_err(|error| not_opened(path, error.into()))
    }

    /// A folder that is reached from its source without a link needs no resolving.
    fn open_plainly(&self, path: &Path) -> Option<OwnedFd> {
        let source = self.within?.source().filter(|_| self.basedir.is_none())?;
        let below = path.as_os_str().as_bytes().strip_prefix(source.as_os_str().as_bytes())?;
        if below.is_empty() {
            return rustix::fs::open(source, super::READ_FOLDER, Mode::empty()).ok();
        }
        let below = below
            .strip_prefix(b"/")
            .filter(|below| below.split(|&byte| byte == b'/').all(|name| !matches!(name, b"" | b"..")))?;
        let through_linked_source =
            |_| super::open_subfolder(rustix::fs::open(source, super::PASS_FOLDER, Mode::empty())?, super::path(below));
        super::open_subfolder(CWD, path).or_else(through_linked_source).ok()
    }
}

fn not_opened(path: &Path, error: io::Error) -> Diagnostic {
    let cycle = error.raw_os_error() == Some(rustix::io::Errno::LOOP.raw_os_error());
    match error.kind() {
        kind if (cycle || kind == ErrorKind::NotFound) && path.is_symlink() => {
            Diagnostic::new(&code::LINK_BROKEN, "It is a link that leads nowhere.")
        }
        ErrorKind::NotFound | ErrorKind::InvalidInput => {
            Diagnostic::new(&code::FOLDER_MISSING, "The folder does not exist.")
        }
        ErrorKind::NotADirectory => Diagnostic::new(&code::FOLDER_MISSING, "It is not a folder."),
        _ => Diagnostic::unreadable("path", error),
    }
}
