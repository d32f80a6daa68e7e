//! A skill that an app keeps elsewhere, such as on a remote disk. What a catalog needs of it is cached by its version,
//! and the rest is fetched when it is asked for.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::source::text_fingerprint;
use super::{Memory, Single};
use crate::diagnostic::{Diagnostic, Result, Severity, code};
use crate::disk::{Fingerprint, skill_file};
use crate::files::archive::{self, Unpacked};
use crate::files::{Content, Host, StoredFile};
use crate::skill::{Skill, Summary};
use crate::text;

pub struct Stored {
    /// The name of its folder or archive, which stands in for a name that it does not state.
    pub folder: String,
    /// Where it is kept, for people.
    pub label: String,
    pub form: Form,
}

pub enum Form {
    Folder {
        markdown: Content,
        spelling: String,
        files: Vec<(Box<str>, Content)>,
    },
    Archive(Content),
    /// Why it is not read.
    Skipped(Diagnostic),
}

/// All that a catalog needs of a skill, for as long as its version stays the same.
struct Head {
    summary: Summary,
    text: Fingerprint,
    size: usize,
    folder: String,
    spelling: String,
    /// The path and size of each file in an archive.
    packed: Vec<(Box<str>, usize)>,
}

/// Makes the sources of one catalog.
pub struct Depot {
    memory: Memory,
    require_description: bool,
    archives: Rc<Archives>,
}

struct Archives {
    limits: archive::Limits,
    /// Only one is held unpacked: enough for a load and the reads after it, however many the catalog has.
    latest: RefCell<Option<(Rc<Content>, Rc<Unpacked>)>>,
}

impl Archives {
    fn unpack(&self, archive: &Rc<Content>, host: Host) -> Result<Rc<Unpacked>> {
        let latest = self.latest.take().filter(|(latest, _)| Rc::ptr_eq(latest, archive));
        let unpacked = match latest {
            Some((_, unpacked)) => unpacked,
            None => {
                self.limits.check_packed(archive.size().unwrap_or(0))?;
                Rc::new(archive::unpack(&archive.bytes(host)?, self.limits)?)
            }
        };
        self.latest.replace(Some((archive.clone(), unpacked.clone())));
        Ok(unpacked)
    }

    /// One of an archive's files, or with no path its SKILL.md.
    fn content(self: &Rc<Self>, archive: &Rc<Content>, path: Option<&str>, size: usize) -> Content {
        let version = archive.version().map(|version| Fingerprint::of(("packed", version, path)));
        let (archives, archive, path) = (self.clone(), archive.clone(), path.map(Box::<str>::from));
        Content::stored(StoredFile { size, version }, move |host| {
            let unpacked = archives.unpack(&archive, host)?;
            let Some(path) = &path else { return Ok(Some(unpacked.markdown.clone())) };
            Ok(unpacked.files.iter().find(|(own, _)| own == path).map(|(_, bytes)| bytes.to_vec()))
        })
    }
}

impl Depot {
    pub fn new(memory: Memory, require_description: bool, limits: archive::Limits) -> Self {
        Self { memory, require_description, archives: Rc::new(Archives { limits, latest: RefCell::default() }) }
    }

    /// `None` if the skill has gone since it was listed.
    pub fn source(&self, Stored { folder, label, form }: Stored, host: Host) -> Option<Single> {
        match self.skill(&folder, form, host) {
            Ok((skill, text)) => Some(Single::stored(skill, label, text)),
            Err(problem) if problem.is(&code::GONE) => None,
            Err(problem) => {
                let path = Path::new(&label).join(problem.path.as_deref().unwrap_or(Path::new(&folder)));
                let name = (problem.code.severity == Severity::Error).then_some(&*folder);
                Some(Single::failed(problem.at(path), name))
            }
        }
    }

    fn skill(&self, folder: &str, form: Form, host: Host) -> Result<(Skill, Fingerprint)> {
        let (head, markdown, files) = match form {
            Form::Skipped(problem) => return Err(problem),
            Form::Folder { markdown, spelling, files } => {
                let head = self.head(folder, &markdown, || {
                    let size = skill_file::check_size(markdown.size().unwrap_or(0));
                    size.map_err(|problem| problem.at(Path::new(folder).join(&spelling)))?;
                    self.read_head(folder, &spelling, &markdown.bytes(host)?)
                })?;
                (head, markdown, files)
            }
            Form::Archive(archive) => {
                let archive = Rc::new(archive);
                let head = self.head(folder, &archive, || {
                    let unpacked = self.archives.unpack(&archive, host)?;
                    let packed = unpacked.files.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect();
                    let head = self.read_head(unpacked.folder_or(folder), &unpacked.spelling, &unpacked.markdown)?;
                    Ok(Head { packed, folder: unpacked.chosen_folder_or(folder).into(), ..head })
                })?;
                let content = |path, size| self.archives.content(&archive, path, size);
                let files = head.packed.iter().map(|(path, size)| (path.clone(), content(Some(path), *size))).collect();
                let markdown = content(None, head.size);
                (head, markdown, files)
            }
        };
        Ok((Skill::stored(&head.folder, head.summary.clone(), markdown, files).spelt(&head.spelling), head.text))
    }

    fn read_head(&self, folder: &str, spelling: &str, markdown: &[u8]) -> Result<Head> {
        let summary = Skill::summarize(folder, markdown, self.require_description)?;
        let text = text_fingerprint(&summary, text::decode(markdown).unwrap_or_default().as_bytes());
        Ok(Head {
            summary,
            text,
            size: markdown.len(),
            folder: folder.into(),
            spelling: spelling.into(),
            packed: Vec::new(),
        })
    }

    /// A failure that is the skill's own is kept too, so that an unchanged broken skill costs no read.
    fn head(&self, folder: &str, file: &Content, read: impl FnOnce() -> Result<Head>) -> Result<Arc<Head>> {
        let Memory { cache, settings } = self.memory;
        let rules = (folder, self.require_description, self.archives.limits);
        let key = file.version().map(|version| Fingerprint::of(("stored", version, rules)));
        if let Some(cached) = key.and_then(|key| cache.get::<Result<Arc<Head>>>(key)) {
            return (*cached).clone();
        }
        let head = read().map(Arc::new);
        let bytes = match &head {
            Ok(head) => {
                let packed: usize = head.packed.iter().map(|file| file.0.len() + 2 * size_of_val(file)).sum();
                Some(size_of::<Head>() + head.summary.bytes() + head.folder.len() + packed)
            }
            Err(problem) if problem.is_passing() || problem.is(&code::GONE) || problem.is(&code::RENDER_FAILED) => None,
            Err(problem) => Some(problem.bytes()),
        };
        if let Some((key, bytes)) = key.zip(bytes) {
            cache.put(key, Arc::new(head.clone()), bytes, settings.limit);
        }
        head
    }
}
