//! A skill's bundled files, in one shape whether they are on disk, in memory or rendered on demand.

use std::os::fd::OwnedFd;

use once_cell::unsync::OnceCell;

use super::{Content, Host, Skill};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::files::{self, FileList, OpenFolder, Outcome, Reach, Readable, Unfit, Withheld, private_key};
use crate::limits;

/// Made for one use: it opens the skill's folder once, and keeps to that folder.
pub struct Files<'a> {
    skill: &'a Skill,
    host: Host<'a>,
    reach: Reach,
    folder: OnceCell<OpenFolder<'a>>,
}

impl Skill {
    /// What a model may get.
    pub fn bundled<'a>(&'a self, host: Host<'a>) -> Files<'a> {
        self.bundled_in(None, host)
    }

    /// With what is withheld from a model, for a digest or the evals. A folder's SKILL.md is listed too.
    pub fn every_file<'a>(&'a self, host: Host<'a>) -> Files<'a> {
        Files { reach: Reach::Everything, ..self.bundled(host) }
    }

    /// In the folder that the skill's text was just read from, which a deploy cannot swap.
    pub(super) fn bundled_in<'a>(&'a self, descriptor: Option<OwnedFd>, host: Host<'a>) -> Files<'a> {
        let folder = descriptor.zip(self.folder.as_ref()).map(|(root, folder)| OpenFolder::new(root, &folder.path));
        Files { skill: self, host, reach: Reach::Listed, folder: folder.map_or_else(OnceCell::new, OnceCell::from) }
    }
}

impl<'a> Files<'a> {
    fn folder(&self) -> Result<Option<&OpenFolder<'a>>> {
        let Some(folder) = &self.skill.folder else { return Ok(None) };
        self.folder.get_or_try_init(|| Ok(OpenFolder::new(folder.open(self.host.basedir)?, &folder.path))).map(Some)
    }

    /// Given files are in the app's order, and hide the folder's. A passing failure is an error, never a short list.
    pub fn list(&self) -> Result<FileList> {
        if !self.skill.files.is_empty() {
            return self.list_given();
        }
        match self.folder() {
            Ok(folder) => folder.map_or_else(|| Ok(FileList::default()), |folder| folder.list(self.reach)),
            Err(problem) if problem.is_passing() => Err(problem),
            Err(problem) => Ok(FileList { problems: vec![problem], ..FileList::default() }),
        }
    }

    fn list_given(&self) -> Result<FileList> {
        let mut list = FileList::default();
        for (given, path, content) in self.skill.files.paths() {
            let problem = match path {
                None => Some(Diagnostic::new(&code::FILE_UNLISTED, "Its path is empty, or is another file's.")),
                Some(path) if files::depth(&path) >= limits::BUNDLE_DEPTH => {
                    list.incomplete = true;
                    Some(Diagnostic::new(
                        &code::FILE_UNLISTED,
                        format!("It lies below {} levels.", limits::BUNDLE_DEPTH),
                    ))
                }
                Some(path) => match self.withheld(&path, content) {
                    Ok(None) => {
                        list.paths.push(path);
                        None
                    }
                    Ok(Some(reason)) => reason.diagnostic(),
                    Err(problem) if problem.is(&code::GONE) => None,
                    Err(problem) => return Err(problem),
                },
            };
            list.problems.extend(problem.map(|problem| self.place(problem.about(&format!("File [{given}]")), given)));
        }
        Ok(list)
    }

    pub fn sorted_paths(&self) -> Result<Vec<String>> {
        let mut paths = self.list()?.paths;
        paths.sort_unstable();
        Ok(paths)
    }

    /// `None` if no such file is bundled, or it is withheld.
    pub fn open(&self, path: &str) -> Result<Option<Readable<'a>>> {
        if self.skill.files.get(path).is_some() {
            return self.given(path)?.map_or(Ok(None), |content| self.fetch(content));
        }
        let Some(path) = files::normalize(path) else { return Ok(None) };
        self.folder()?.map_or(Ok(None), |folder| folder.open(&path, self.reach))
    }

    /// Whether `open` would find it, without rendering or fetching it.
    pub fn has(&self, path: &str) -> bool {
        matches!(self.given(path), Ok(Some(_))) || matches!(self.open(path), Ok(Some(_)))
    }

    /// A file that is not on this disk, unless it is withheld.
    pub fn given(&self, path: &str) -> Result<Option<&'a Content>> {
        let Some((path, content)) = self.skill.files.get(path) else { return Ok(None) };
        Ok(self.withheld(path, content)?.is_none().then_some(content))
    }

    fn withheld(&self, path: &str, content: &'a Content) -> Result<Option<Withheld>> {
        // No key is so large, and each listing would fetch it.
        let is_large = content.is_stored() && content.size() > Some(private_key::SEARCHED_BYTES);
        self.reach.withholds(path, || if is_large { Ok(None) } else { self.fetch(content) })
    }

    fn fetch(&self, content: &'a Content) -> Result<Option<Readable<'a>>> {
        Ok(Some(Readable::Memory(content.bytes(self.host)?)))
    }

    /// A whole file, raw.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let refuse = |outcome| self.explain(path, outcome, limits::WHOLE_BYTES);
        let unreadable = |problem| refuse(Outcome::Unreadable(problem));
        let file = self.open(path).map_err(unreadable)?.ok_or_else(|| refuse(Outcome::NotBundled))?;
        if file.size() > limits::WHOLE_BYTES {
            return Err(refuse(Outcome::TooLarge { size: file.size(), parts: 0 }));
        }
        let bytes = file.bytes(0, file.size()).map_err(unreadable)?;
        if self.reach == Reach::Listed && private_key::is_in(&bytes) {
            return Err(refuse(Outcome::Unfit(Unfit::PrivateKey)));
        }
        Ok(bytes.into_owned())
    }

    /// A file's text, or the part of it that `path` names.
    pub fn read(&self, path: &str, max_bytes: usize) -> Outcome {
        let stored = self.skill.files.get(path).and_then(|(_, content)| content.size().filter(|_| content.is_stored()));
        match stored.and_then(|size| files::refuse_unfetched(path, size, max_bytes)) {
            Some(refusal) if self.has(path) => refusal,
            _ => files::read(path, max_bytes, |path| self.open(path)),
        }
    }

    /// A read as an app sees it: the text, or a diagnostic that names the file.
    pub fn text(&self, path: &str) -> Result<String> {
        self.text_within(path, limits::READ_BYTES)
    }

    pub(super) fn text_within(&self, path: &str, max_bytes: usize) -> Result<String> {
        match self.read(path, max_bytes) {
            Outcome::Text(text) | Outcome::Part { text, .. } => Ok(text),
            refused => Err(self.explain(path, refused, max_bytes)),
        }
    }

    fn explain(&self, path: &str, refused: Outcome, limit: usize) -> Diagnostic {
        let about = |code, predicate: &str| Diagnostic::new(code, format!("File [{path}] {predicate}"));
        let problem = match refused {
            Outcome::NoSuchPart { parts, .. } => {
                about(&code::FILE_MISSING, &format!("names a part that is not among the file's {parts}."))
            }
            Outcome::TooLarge { size, .. } => about(
                &code::FILE_TOO_LARGE,
                &format!("is too large to read at once: {size} bytes, past the limit of {}.", limits::size(limit)),
            ),
            Outcome::Unfit(reason) => about(reason.code(), reason.predicate()),
            Outcome::Unreadable(problem) => problem.about(&format!("File [{path}]")),
            _ => about(&code::FILE_MISSING, &format!("is not bundled with skill [{}].", self.skill.summary.name)),
        };
        self.place(problem, path)
    }

    /// Gives a problem the file's place, if the skill has or had a folder.
    pub(super) fn place(&self, problem: Diagnostic, path: &str) -> Diagnostic {
        let on_disk = self.skill.folder.as_ref().filter(|_| self.skill.files.is_empty()).map(|folder| &folder.path);
        match (on_disk.or(self.skill.stored_in.as_ref()), files::normalize(path)) {
            (Some(folder), Some(path)) => problem.at(folder.join(&*path)),
            _ => problem,
        }
    }
}
