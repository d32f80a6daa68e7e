//! The folders that links may lead into.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result, code};

const NEVER: &str = "!";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Confinement {
    allowed: Vec<PathBuf>,
    never: Vec<PathBuf>,
}

impl Confinement {
    /// A folder that is written with `!` in front is one that no link may lead into.
    pub fn of<'a>(folders: impl IntoIterator<Item = &'a [u8]>, locate: impl Fn(&[u8]) -> PathBuf) -> Self {
        let mut confinement = Self::default();
        for folder in folders {
            match folder.strip_prefix(NEVER.as_bytes()) {
                Some(folder) => confinement.never.push(locate(folder)),
                None => confinement.allowed.push(locate(folder)),
            }
        }
        confinement
    }

    /// The folders as `of` takes them.
    pub fn written(&self) -> impl Iterator<Item = Vec<u8>> {
        let never = self.never.iter().map(|folder| [NEVER.as_bytes(), folder.as_os_str().as_bytes()].concat());
        let allowed = self.allowed.iter().map(|folder| folder.as_os_str().as_bytes().to_vec());
        allowed.chain(never)
    }

    /// The same for the skills of a source, whose own folder is always allowed.
    pub fn around(&self, source: &Path) -> Self {
        Self { allowed: [&[source.into()], &self.allowed[..]].concat(), never: self.never.clone() }
    }

    pub(super) fn source(&self) -> Option<&Path> {
        self.allowed.first().map(PathBuf::as_path)
    }

    /// With each folder where it really is just now, which is the form that `admit` needs.
    pub fn resolved(&self) -> Self {
        let resolve = |folders: &[PathBuf]| folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        Self { allowed: resolve(&self.allowed), never: resolve(&self.never) }
    }

    /// The innermost folder around `target` decides. A link to what holds a forbidden folder would lead there too.
    pub fn admit(&self, target: &Path) -> Result<()> {
        let innermost = |folders: &[PathBuf]| {
            folders.iter().filter(|folder| target.starts_with(folder)).map(|folder| folder.as_os_str().len()).max()
        };
        let is_source = self.source() == Some(target);
        let holds_forbidden = self.never.iter().any(|folder| folder.starts_with(target));
        if is_source || innermost(&self.allowed) > innermost(&self.never) && !holds_forbidden {
            return Ok(());
        }
        Err(Diagnostic::new(&code::LINK_OUTSIDE, "The link leads out of the source."))
    }
}
