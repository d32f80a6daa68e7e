//! A skill's bundled files, in memory or in its folder.

use std::os::fd::OwnedFd;

use super::{Host, Skill};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::files::{self, Bundle, FileList, Outcome, Readable};

impl Skill {
    fn bundle(&self, host: Host, opened: Option<OwnedFd>) -> Result<Option<Bundle<'_>>> {
        let Some(folder) = &self.folder else { return Ok(None) };
        Ok(Some(Bundle::new(opened.map_or_else(|| folder.open(host.basedir), Ok)?, &folder.path)))
    }

    pub(super) fn list(&self, host: Host, opened: Option<OwnedFd>) -> FileList {
        if !self.files.is_empty() {
            return FileList {
                paths: self.files.iter().map(|(path, _)| path.to_string()).collect(),
                ..FileList::default()
            };
        }
        match self.bundle(host, opened) {
            Ok(bundle) => bundle.map(|bundle| bundle.list()).unwrap_or_default(),
            Err(problem) => FileList { problems: vec![problem], ..FileList::default() },
        }
    }

    pub fn file_paths(&self, host: Host) -> Vec<String> {
        let mut paths = self.list(host, None).paths;
        paths.sort_unstable();
        paths
    }

    /// `None` if no such file is bundled.
    pub fn open_file(&self, path: &str, host: Host, opened: &mut Option<OwnedFd>) -> Result<Option<Readable<'_>>> {
        let normal = files::normalize(path);
        if let Some((_, content)) = self.files.iter().find(|(own, _)| **own == *path || normal.as_deref() == Some(own))
        {
            return Ok(Some(Readable::Memory(content.bytes(host)?)));
        }
        let Some(normal) = normal.filter(|_| !files::is_private_path(path)) else { return Ok(None) };
        let Some(bundle) = self.bundle(host, opened.take())? else { return Ok(None) };
        let file = bundle.open(&normal);
        *opened = Some(bundle.into_descriptor());
        Ok(file?.map(Readable::File))
    }

    /// A bundled file's text, or the part of it that `path` names.
    pub fn read(&self, path: &str, max_bytes: usize, host: Host, mut opened: Option<OwnedFd>) -> files::Outcome {
        files::read(path, max_bytes, |path| self.open_file(path, host, &mut opened))
    }

    /// A read as an app sees it: the text, or a diagnostic that names the file.
    pub fn text_of(&self, path: &str, outcome: Outcome) -> Result<String> {
        let problem = match outcome {
            Outcome::Text(text) | Outcome::Part { text, .. } => return Ok(text),
            Outcome::NotBundled => Diagnostic::new(
                &code::FILE_MISSING,
                format!("File [{path}] is not bundled with skill [{}].", self.summary.name),
            ),
            Outcome::NoSuchPart { parts, .. } => Diagnostic::new(
                &code::FILE_MISSING,
                format!("File [{path}] names a part that is not among the file's {parts}."),
            ),
            Outcome::TooLarge { size, .. } => Diagnostic::new(
                &code::FILE_TOO_LARGE,
                format!("File [{path}] is too large to read at once: {size} bytes, past the limit of 256 KiB."),
            ),
            Outcome::Binary => Diagnostic::new(
                &code::FILE_BINARY,
                format!("File [{path}] appears to be binary: it is not UTF-8 text."),
            ),
            Outcome::Unreadable(problem) => problem.about(&format!("File [{path}]")),
        };
        Err(match (&self.folder, files::normalize(path)) {
            (Some(folder), Some(path)) if self.files.is_empty() => problem.at(folder.path.join(path)),
            _ => problem,
        })
    }
}
