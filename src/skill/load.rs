//! Reads a skill anew for each use, since it may have changed after it was found.

use std::borrow::Cow;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::AtFlags;

use super::summary::{Naming, Rules};
use super::{Content, Files, Folder, Host, Origin, Skill, Summary};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{File, Stamp, skill_file};
use crate::markdown::Markdown;

/// A skill as it is now.
pub(super) struct Loaded<'a> {
    pub summary: &'a Summary,
    pub markdown: Markdown<'a>,
    /// As saved. Empty for an inline skill, which is no file.
    pub bytes: &'a [u8],
    /// Its SKILL.md, if it has one.
    pub path: Option<&'a Path>,
    pub folder: Option<OwnedFd>,
}

impl Skill {
    /// Whole, and from one open file.
    pub(super) fn load<T>(&self, host: Host, then: impl FnOnce(Loaded) -> Result<T>) -> Result<T> {
        let path = self.stored_in.as_ref().map(|folder| folder.join(&*self.stored_as));
        let in_memory =
            |markdown, bytes| Loaded { summary: &self.summary, markdown, bytes, path: path.as_deref(), folder: None };
        match &self.origin {
            Origin::Markdown(stored @ Content::Stored(..)) => {
                let bytes = stored.bytes(host)?;
                let summary = self.same_skill(Self::summarize(&self.summary.name, &bytes, false)?)?;
                then(Loaded { summary: &summary, ..in_memory(Markdown::whole(&bytes)?, &bytes) })
            }
            Origin::Markdown(markdown) => {
                let bytes = markdown.bytes(host)?;
                then(in_memory(Markdown::whole(&bytes)?, &bytes))
            }
            Origin::Inline { body, .. } => then(in_memory(Markdown::body_only(&body.bytes(host)?)?, &[])),
            Origin::File { .. } => self.reopen(host, |folder, path, file, rules| {
                let mut bytes = Vec::new();
                skill_file::read(file, &mut bytes, usize::MAX)?;
                let markdown = Markdown::whole(&bytes)?;
                let summary = match self.stamp == Some(file.stamp) {
                    true => Cow::Borrowed(&self.summary),
                    false => Cow::Owned(self.same_skill(Summary::of(&markdown, rules)?)?),
                };
                then(Loaded { summary: &summary, markdown, bytes: &bytes, path: Some(path), folder: Some(folder) })
            }),
        }
    }

    /// The skill's files, if `admit` accepts the skill as the head of its file now has it.
    pub fn bundled_if<'a>(&'a self, admit: impl FnOnce(&Summary) -> bool, host: Host<'a>) -> Result<Option<Files<'a>>> {
        let unchanged = self.folder.as_ref().and_then(|folder| self.open_if_unchanged(folder, host));
        if unchanged.is_some() || !matches!(self.origin, Origin::File { .. }) {
            return Ok(admit(&self.summary).then(|| self.bundled_in(unchanged, host)));
        }
        self.reopen(host, |folder, _, file, rules| {
            let now = self.same_skill(Summary::of_file(file, &mut Vec::new(), rules)?)?;
            Ok(admit(&now).then(|| self.bundled_in(Some(folder), host)))
        })
    }

    fn open_if_unchanged(&self, folder: &Folder, host: Host) -> Option<OwnedFd> {
        let (scanned, opened) = (self.stamp?, folder.open(host.basedir).ok()?);
        let now = rustix::fs::statat(&opened, skill_file::NAME, AtFlags::SYMLINK_NOFOLLOW).ok()?;
        (Stamp::of(&now) == scanned).then_some(opened)
    }

    fn reopen<T>(&self, host: Host, then: impl FnOnce(OwnedFd, &Path, &File, Rules) -> Result<T>) -> Result<T> {
        let (Origin::File { require_description }, Some(folder)) = (&self.origin, &self.folder) else {
            return Err(Diagnostic::new(&code::SKILL_FILE_MISSING, "The skill has no SKILL.md."));
        };
        let (opened, path, file) = folder.open_skill_file(host.basedir)?;
        let rules = Rules { naming: Naming::Fallback(&folder.name()), require_description: *require_description };
        then(opened, &path, &file, rules)
            .map_err(|problem| if problem.path.is_some() { problem } else { problem.at(&path) })
    }

    fn same_skill(&self, now: Summary) -> Result<Summary> {
        if now.name != self.summary.name {
            return Err(Diagnostic::new(
                &code::RENAMED,
                format!("The skill [{}] has been renamed since it was found.", self.summary.name),
            ));
        }
        Ok(now)
    }
}
