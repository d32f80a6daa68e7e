//! Where links may lead: `open_basedir`, and the source itself under `followLinks: false`.

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode};

use crate::diagnostic::{Diagnostic, Result, code};

/// The host's restriction on paths.
#[derive(Clone, Copy)]
pub struct Basedir {
    pub permits: fn(&Path) -> bool,
}

#[derive(Clone, Copy, Default)]
pub struct Bounds<'a> {
    pub basedir: Option<Basedir>,
    /// A folder that no link may lead out of.
    pub within: Option<&'a Path>,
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
        if self.within.is_some_and(|source| !source.canonicalize().is_ok_and(|source| resolved.starts_with(source))) {
            return Err(Diagnostic::new(
                &code::LINK_REFUSED,
                "The link leads out of the source, and followLinks is off.",
            ));
        }
        Ok(resolved)
    }

    pub fn open_folder(&self, path: &Path) -> Result<OwnedFd> {
        if super::is_stream_wrapper(path.as_os_str().as_bytes()) {
            return Err(Diagnostic::new(&code::STREAM_WRAPPER, "Skills cannot be read through a stream wrapper."));
        }
        let folder = match self.is_open() {
            true => rustix::fs::open(path, super::READ_FOLDER, Mode::empty()),
            false => super::open_subfolder(CWD, &self.resolve(path)?),
        };
        folder.map_err(|error| not_opened(path, error.into()))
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
