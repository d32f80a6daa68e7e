//! A skill from an archive, and into one.

use std::iter;
use std::path::Path;

use super::paths_beside_skill_file;
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::skill_file;
use crate::files::archive::{self, Limits};
use crate::skill::summary::{Naming, Rules};
use crate::skill::{Host, Skill, Summary};
use crate::text;

impl Skill {
    /// `fallback_name` stands for the folder of an archive that has SKILL.md at its root.
    pub fn from_archive(bytes: &[u8], fallback_name: &str, limits: Limits, require_description: bool) -> Result<Self> {
        let unpacked = archive::unpack(bytes, limits)?;
        let summary = Self::summarize(unpacked.folder_or(fallback_name), &unpacked.markdown, require_description)?;
        text::decode(&unpacked.markdown)
            .map_err(|fault| Diagnostic::from(fault).at(Path::new(&unpacked.folder).join(&unpacked.spelling)))?;
        let folder = unpacked.chosen_folder_or(fallback_name).to_owned();
        let files = unpacked.files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        Ok(Self::stored(&folder, summary, unpacked.markdown.into(), files).spelt(&unpacked.spelling))
    }

    /// What a model may get of the skill, in one folder of its name.
    pub fn to_archive(&self, limits: Limits, host: Host) -> Result<Vec<u8>> {
        let own = self.skill_file(host)?;
        let mut paths = paths_beside_skill_file(&own.files)?;
        paths.retain(|path| !path.ends_with(".pyc"));
        limits.check_files(paths.len() + 1)?;

        let mut markdown = own.bytes()?.into_owned();
        // A record's name wins over its text's, and a description may come from the body. An archive has only the text.
        let rules = Rules { naming: Naming::Fallback(self.summary.name.as_bytes()), require_description: true };
        if !Summary::of_bytes(&markdown, rules).is_ok_and(|read| read.name == self.summary.name) {
            markdown = self.write_skill_file(host)?;
        }
        let others = paths.iter().map(|path| Ok((&**path, own.files.bytes(path)?)));
        let others =
            others.filter(|file: &Result<_>| !file.as_ref().is_err_and(|problem| problem.is(&code::FILE_SECRET)));
        archive::pack(&self.summary.name, iter::once(Ok((skill_file::NAME, markdown))).chain(others), limits)
    }
}
