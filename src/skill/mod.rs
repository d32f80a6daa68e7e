//! One skill, from a folder, a record or an app's own values.

mod allowed_tools;
mod arguments;
mod bundled;
mod folder;
mod load;
mod locate;
mod names;
pub mod package;
mod render;
pub mod strict;
pub mod summary;
mod validate;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use once_cell::race::OnceBox;

pub use arguments::Arguments;
pub use bundled::Files;
pub use folder::Folder;
use load::Loaded;
pub use locate::{Destination, reachable};
pub use names::Names;
pub use render::{escape_xml, push_paths};
pub use summary::Summary;
use summary::{Naming, Rules};

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{Basedir, Confinement, Stamp, skill_file};
use crate::files::Given;
pub use crate::files::{Content, Host};
use crate::frontmatter::{Frontmatter, Scope, key};
use crate::markdown::Markdown;
use crate::{limits, text};

#[derive(Clone, Debug)]
pub struct Skill {
    pub summary: Summary,
    pub folder: Option<Folder>,
    /// In the app's order. They hide the folder's list.
    pub files: Given<Content>,
    origin: Origin,
    /// The folder that it had in an archive or on a remote disk. Empty for the root of an archive.
    stored_in: Option<PathBuf>,
    /// What its SKILL.md was called there.
    stored_as: Cow<'static, str>,
    /// Of the file that the summary was read from, if any change to the file changes this too.
    stamp: Option<Stamp>,
    /// Keeps `instructions` and `frontmatter` the same for the life of the object. Loading never uses it.
    first_read: OnceBox<Markdown<'static>>,
}

#[derive(Clone, Debug)]
enum Origin {
    /// The folder's SKILL.md.
    File {
        require_description: bool,
    },
    Markdown(Content),
    Inline {
        body: Content,
        frontmatter: Frontmatter<'static>,
    },
}

impl Skill {
    fn new(summary: Summary, folder: Option<Folder>, files: Vec<(Box<str>, Content)>, origin: Origin) -> Self {
        Self {
            summary,
            folder,
            files: files.into(),
            origin,
            stored_in: None,
            stored_as: skill_file::NAME.into(),
            stamp: None,
            first_read: OnceBox::new(),
        }
    }

    /// A skill that a scan found. Nothing is read until it is used.
    pub fn scanned(summary: Summary, folder: Folder, require_description: bool) -> Self {
        Self::new(summary, Some(folder), Vec::new(), Origin::File { require_description })
    }

    /// While its SKILL.md has this stamp, the summary is not read again.
    pub fn as_of(self, stamp: Option<Stamp>) -> Self {
        Self { stamp, ..self }
    }

    pub fn from_directory(path: PathBuf, basedir: Option<Basedir>) -> Result<Self> {
        let folder = Folder { within: Some(Confinement::default().around(&path).into()), path };
        let (_, path, file) = folder.open_skill_file(basedir)?;
        let read = || {
            let mut bytes = Vec::new();
            skill_file::read(&file, &mut bytes, usize::MAX)?;
            let markdown = Markdown::whole(&bytes)?;
            let summary =
                Summary::of(&markdown, Rules { naming: Naming::Fallback(&folder.name()), require_description: true })?;
            Ok((summary, markdown.into_owned()))
        };
        let (summary, markdown) = read().map_err(|problem: Diagnostic| problem.at(&path))?;
        Ok(Self { first_read: OnceBox::with_value(Box::new(markdown)), ..Self::scanned(summary, folder, true) })
    }

    pub fn parse(bytes: &[u8], folder_name: &[u8]) -> Result<Self> {
        skill_file::check_size(bytes.len())?;
        let summary = Summary::of(
            &Markdown::whole(bytes)?,
            Rules { naming: Naming::Fallback(folder_name), require_description: true },
        )?;
        Ok(Self::new(summary, None, Vec::new(), Origin::Markdown(bytes.to_vec().into())))
    }

    /// Treated as a file is: the body is decoded when it is loaded.
    pub fn record(
        name: &str,
        markdown: Content,
        files: Vec<(Box<str>, Content)>,
        require_description: bool,
    ) -> Result<Self> {
        let bytes = markdown.at_hand().unwrap_or_default();
        skill_file::check_size(bytes.len())?;
        let summary = Summary::of_bytes(bytes, Rules { naming: Naming::Fixed(name), require_description })?;
        Ok(Self::new(summary, None, files, Origin::Markdown(markdown)))
    }

    /// Judges the SKILL.md of a folder that is not on this disk.
    pub fn summarize(folder: &str, bytes: &[u8], require_description: bool) -> Result<Summary> {
        let rules = Rules { naming: Naming::Fallback(folder.as_bytes()), require_description };
        let summary = skill_file::check_size(bytes.len()).and_then(|()| Summary::of_bytes(bytes, rules));
        summary.map_err(|problem| problem.at(Path::new(folder).join(skill_file::NAME)))
    }

    /// A skill from an archive or a remote disk. It is named, listed and validated as its folder would be.
    pub fn stored(folder: &str, summary: Summary, markdown: Content, mut files: Vec<(Box<str>, Content)>) -> Self {
        files.sort_by(|(a, _), (b, _)| a.cmp(b));
        Self { stored_in: Some(folder.into()), ..Self::new(summary, None, files, Origin::Markdown(markdown)) }
    }

    pub fn inline(
        name: &str,
        description: &str,
        body: Content,
        files: Vec<(Box<str>, Content)>,
        folder: Option<Folder>,
        frontmatter: Frontmatter<'static>,
    ) -> Result<Self> {
        Ok(Self::new(
            Summary::new(name, description, &frontmatter)?,
            folder,
            files,
            Origin::Inline { body, frontmatter },
        ))
    }

    /// An inline skill with a blank description, as a catalog takes it.
    pub fn described(&self, require_description: bool, host: Host) -> Result<Self> {
        let prose = if require_description { None } else { summary::prose(self.markdown(host)?, false) };
        let description =
            prose.ok_or_else(|| Diagnostic::new(&code::DESCRIPTION_MISSING, "The description is empty."))?;
        Ok(Self { summary: Summary { description: description.into(), ..self.summary.clone() }, ..self.clone() })
    }

    /// The skill's text, if it is at hand without reading or rendering.
    pub fn text_in_memory(&self) -> Option<&[u8]> {
        match &self.origin {
            Origin::Markdown(content) | Origin::Inline { body: content, .. } => content.at_hand(),
            Origin::File { .. } => self.first_read.get().map(|markdown| markdown.text().as_bytes()),
        }
    }

    /// What a search takes of the skill, if that needs no reading. A view is not rendered for it.
    pub fn searchable_text(&self) -> Option<&[u8]> {
        match self.origin {
            Origin::File { .. } => None,
            _ if self.is_deferred() => Some(b""),
            _ => self.text_in_memory(),
        }
    }

    /// Whether `markdown` has yet to ask the host for the text.
    pub fn awaits_host(&self) -> bool {
        !matches!(self.origin, Origin::File { .. })
            && self.text_in_memory().is_none()
            && self.first_read.get().is_none()
    }

    pub fn is_deferred(&self) -> bool {
        matches!(self.origin, Origin::Inline { body: Content::View(_), .. })
    }

    /// The skill's text as it was at the first call.
    pub fn markdown(&self, host: Host) -> Result<&Markdown<'static>> {
        // A racing cell, since rendering runs the app's code, which may come back here or never return.
        self.first_read.get_or_try_init(|| self.load(host, |loaded| Ok(Box::new(loaded.markdown.into_owned()))))
    }

    /// Passes the skill's text as it is now, frontmatter included.
    pub fn with_text(&self, host: Host, take: impl FnOnce(&str)) -> Result<()> {
        self.load(host, |loaded| {
            take(loaded.markdown.text());
            Ok(())
        })
    }

    pub fn frontmatter(&self, host: Host) -> Result<Cow<'_, Frontmatter<'_>>> {
        match &self.origin {
            Origin::Inline { frontmatter, .. } => Ok(Cow::Borrowed(frontmatter)),
            _ => self.markdown(host)?.frontmatter(Scope::All).map(Cow::Owned),
        }
    }

    fn frontmatter_of<'a>(&'a self, markdown: &'a Markdown) -> Result<Cow<'a, Frontmatter<'a>>> {
        match &self.origin {
            Origin::Inline { frontmatter, .. } => Ok(Cow::Borrowed(frontmatter)),
            _ => markdown.frontmatter(Scope::All).map(Cow::Owned),
        }
    }

    pub fn allowed_tools(&self, host: Host) -> Result<Vec<String>> {
        Ok(self
            .frontmatter(host)?
            .get(key::ALLOWED_TOOLS)
            .map(|entry| allowed_tools::parse(&entry.value))
            .unwrap_or_default())
    }

    /// Says which skill a problem is about, where no path does.
    pub fn attribute(&self, problem: Diagnostic) -> Diagnostic {
        if problem.path.is_some() {
            problem
        } else {
            problem.about(&format!("Skill [{}]", text::shorten(&self.summary.name, limits::NAME_CHARS)))
        }
    }
}
