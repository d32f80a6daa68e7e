//! A skill's folder, opened anew for each use.

use std::borrow::Cow;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{Basedir, Bounds, Confinement, File, skill_file};

#[derive(Clone, Debug)]
pub struct Folder {
    pub path: PathBuf,
    /// Where the links on the way to it and to its SKILL.md may lead. `None` is anywhere.
    pub within: Option<Arc<Confinement>>,
}

impl Folder {
    pub(super) fn open(&self, basedir: Option<Basedir>) -> Result<OwnedFd> {
        self.bounds(basedir).open_folder(&self.path).map_err(|problem| problem.at(&self.path))
    }

    fn bounds(&self, basedir: Option<Basedir>) -> Bounds<'_> {
        Bounds { basedir, within: self.within.as_deref() }
    }

    pub(super) fn open_skill_file(&self, basedir: Option<Basedir>) -> Result<(OwnedFd, PathBuf, File)> {
        let folder = self.open(basedir)?;
        let found = skill_file::open(&folder, &self.path, self.bounds(basedir))?;
        let found = found
            .ok_or_else(|| Diagnostic::new(&code::SKILL_FILE_MISSING, "The folder has no SKILL.md.").at(&self.path))?;
        Ok((folder, found.path, found.file?))
    }

    pub(super) fn name(&self) -> Cow<'_, [u8]> {
        match self.path.file_name() {
            Some(name) => name.as_bytes().into(),
            None => {
                self.path.canonicalize().unwrap_or_default().file_name().unwrap_or_default().as_bytes().to_vec().into()
            }
        }
    }
}
