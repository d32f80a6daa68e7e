//! The SKILL.md of every kind of skill, as its author saved it or, failing that, written from its values.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::diagnostic::Result;
use crate::disk::skill_file;
use crate::files::Readable;
use crate::frontmatter::{Scope, Value, key};
use crate::markdown::Markdown;
use crate::skill::{Content, Files, Host, Origin, Skill, strict};

/// With the files of the folder that it was opened in.
pub(super) struct SkillFile<'a> {
    pub readable: Readable<'a>,
    pub files: Files<'a>,
}

/// What a copy of a skill needs to keep its manifest and its diagnostics.
pub struct Saved<T> {
    pub markdown: T,
    /// The folder that it had in an archive or on a disk.
    pub folder: Option<PathBuf>,
    pub spelling: String,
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

    /// SKILL.md as it was first read. `None` for an app's own values.
    pub fn saved(&self, host: Host) -> Result<Option<Saved<Vec<u8>>>> {
        if matches!(self.origin, Origin::Inline { .. }) {
            return Ok(None);
        }
        let first = self.markdown(host)?.text();
        let unchanged = self.load(host, |now| {
            let spelling = now.path.and_then(Path::file_name).and_then(|name| name.to_str()).unwrap_or(&self.stored_as);
            Ok((now.markdown.text() == first).then(|| (now.bytes.to_vec(), spelling.to_owned())))
        });
        let (markdown, spelling) =
            unchanged.ok().flatten().unwrap_or_else(|| (first.into(), self.stored_as.to_string()));
        Ok(Some(Saved { markdown, folder: self.stored_in.clone(), spelling }))
    }

    /// The other half of `saved`.
    pub fn restored(self, saved: Saved<Content>) -> Self {
        Self { origin: Origin::Markdown(saved.markdown), stored_in: saved.folder, ..self }.spelt(&saved.spelling)
    }

    /// With its SKILL.md called that, in other capitals perhaps.
    pub fn spelt(self, spelling: &str) -> Self {
        if spelling == self.stored_as { self } else { Self { stored_as: spelling.to_owned().into(), ..self } }
    }
}
