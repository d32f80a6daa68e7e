//! The SKILL.md of every kind of skill, as its author saved it or, failing that, written from its values.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::diagnostic::Result;
use crate::disk::skill_file;
use crate::files::Readable;
use crate::frontmatter::{Scope, Value, key};
use crate::markdown::Markdown;
use crate::skill::{Content, Files, Host, Origin, Skill, strict};
use crate::text;

/// With the files of the folder that it was opened in.
pub(super) struct SkillFile<'a> {
    pub readable: Readable<'a>,
    pub files: Files<'a>,
}

impl SkillFile<'_> {
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        skill_file::check_size(self.readable.size())?;
        self.readable.bytes(0, self.readable.size())
    }
}

impl Skill {
    pub(super) fn skill_file<'a>(&'a self, host: Host<'a>) -> Result<SkillFile<'a>> {
        let (readable, folder) = match (&self.origin, &self.folder) {
            (Origin::File { .. }, Some(folder)) => {
                let (opened, _, file) = folder.open_skill_file(host.basedir)?;
                (Readable::File(file), Some(opened))
            }
            (Origin::Markdown(markdown), _) => (Readable::Memory(markdown.bytes(host)?), None),
            _ => (Readable::Memory(self.write_skill_file(host)?.into()), None),
        };
        Ok(SkillFile { readable, files: self.bundled_in(folder, host) })
    }

    /// The name, the description and then the other fields.
    pub(in crate::skill) fn fields(&self, host: Host) -> Result<Vec<(Cow<'_, str>, Value<'_>)>> {
        let identity = [(key::NAME, &*self.summary.name), (key::DESCRIPTION, &*self.summary.description)];
        let others = self.frontmatter(host)?.into_owned().entries.into_iter();
        let others = others.filter(|entry| !matches!(&*entry.key, key::NAME | key::DESCRIPTION));
        let identity = identity.into_iter().map(|(key, text)| (key.into(), Value::Text(text.into())));
        Ok(identity.chain(others.map(|entry| (entry.key, entry.value))).collect())
    }

    pub(super) fn write_skill_file(&self, host: Host) -> Result<Vec<u8>> {
        let fields = self.fields(host)?;
        let written = self.load(host, |loaded| Ok(strict::write(&fields, loaded.markdown.body())))?;
        skill_file::check_size(written.len())?;
        // An app's values may pass the limits of a file.
        Markdown::whole(written.as_bytes())?.frontmatter(Scope::All)?;
        Ok(written.into_bytes())
    }

    /// The size of the text that it keeps from its first read.
    pub fn first_read_bytes(&self) -> usize {
        self.first_read.get().map_or(0, |markdown| markdown.text().len())
    }

    /// What a copy needs to keep its manifest and its diagnostics: SKILL.md as it was first read, and the folder
    /// that it had in an archive or on a disk. An app's own values need neither.
    pub fn saved(&self, host: Host) -> Result<Option<(Vec<u8>, Option<PathBuf>)>> {
        if matches!(self.origin, Origin::Inline { .. }) {
            return Ok(None);
        }
        let first = self.markdown(host)?.text();
        let now = self.bytes(skill_file::NAME, host).ok().filter(|now| text::decode(now).is_ok_and(|now| now == first));
        Ok(Some((now.unwrap_or_else(|| first.into()), self.stored_in.clone())))
    }

    /// The other half of `saved`.
    pub fn restored(self, markdown: Content, stored_in: Option<PathBuf>) -> Self {
        Self { origin: Origin::Markdown(markdown), stored_in, ..self }
    }
}
