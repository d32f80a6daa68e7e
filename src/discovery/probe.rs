//! Looks into one subfolder of a source, and reads the head of its SKILL.md.

use std::ffi::{CStr, CString, OsStr};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

use rustix::fs::{AtFlags, FileType};

use super::routes::{Gateway, Routes};
use super::spot::{Found, Holding, Spot, Watch};
use super::{Parent, last_name, link_text};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{self, Bounds, Clock, File, skill_file};
use crate::skill::Summary;
use crate::skill::summary::{HEAD_BYTES, Naming, Rules};

pub struct Prober<'a> {
    pub parent: &'a Parent,
    pub root: &'a OwnedFd,
    pub bounds: Bounds<'a>,
    pub routes: Routes,
    /// The latest one, with the folder that its link lay in and the steps that led from there.
    pub gateway: Option<(Vec<u8>, Vec<u8>, Gateway)>,
    /// From before any stamp was taken.
    pub clock: Clock,
    pub buffer: Vec<u8>,
}

fn c_path(parts: &[&[u8]]) -> CString {
    let mut path = Vec::with_capacity(parts.iter().map(|part| part.len() + 1).sum());
    for part in parts {
        path.extend_from_slice(part);
        path.push(b'/');
    }
    path.pop();
    CString::new(path).expect("names from a folder listing hold no NUL")
}

impl Prober<'_> {
    /// `folder` is relative to the source, and `above` is the open folder that lists it as of this `kind`.
    pub fn probe(&mut self, above: &OwnedFd, folder: &[u8], kind: FileType) -> Spot {
        let routed = kind == FileType::Symlink && !self.bounds.is_open();
        let path = c_path(&[folder, skill_file::NAME.as_bytes()]);
        let (watch, folder_watch, routed, holding) = match self.open_plainly(above, folder, &path, routed) {
            // Nearly every skill: open, fstat, read, close. Nothing else in its folder can take this file's place.
            Some(file) => {
                let holding = self.judge(folder, &file, path.as_bytes());
                (Watch { path, flags: AtFlags::SYMLINK_NOFOLLOW, seen: Ok(file.stamp) }, None, routed, holding)
            }
            None => {
                let mut closer = Closer { folder: Watch::on(self.root, c_path(&[folder])), file: None, routed };
                let holding = self.inspect(above, folder, kind, &mut closer);
                match closer.file {
                    Some(file) => (file, Some(Box::new(closer.folder)), closer.routed, holding),
                    None => (closer.folder, None, closer.routed, holding),
                }
            }
        };
        let is_settled = |watch: &Watch| watch.seen.iter().all(|stamp| self.clock.trusts(stamp));
        Spot {
            trusted: is_settled(&watch) && folder_watch.as_deref().is_none_or(is_settled),
            holding: holding.unwrap_or_else(|problem| Holding::Failed(problem.into())),
            folder_length: folder.len(),
            watch,
            folder_watch,
            kind,
            routed,
        }
    }

    fn open_plainly(&mut self, above: &OwnedFd, folder: &[u8], path: &CStr, routed: bool) -> Option<File> {
        let name = last_name(folder);
        let (around, below) = (&folder[..folder.len() - name.len()], &path[folder.len() - name.len()..]);
        match (self.bounds.is_open(), routed) {
            (true, _) => File::open_directly(above, below).ok()?,
            (false, false) => File::open(above, below).ok()?,
            (false, true) => self.open_linked(above, around, name),
        }
    }

    /// Only the folder that the link's target lies in is resolved, and neighbouring links mostly share it.
    fn open_linked(&mut self, above: &OwnedFd, around: &[u8], name: &[u8]) -> Option<File> {
        let mut buffer = [MaybeUninit::uninit(); 1024];
        let (text, spare) = rustix::fs::readlinkat_raw(above, name, &mut buffer).ok()?;
        let text = text.strip_suffix(b"/").unwrap_or(text);
        let (steps, last) = text.split_at(text.len() - last_name(text).len());
        if spare.is_empty() || matches!(last, b"" | b"." | b"..") || self.bounds.basedir.is_some() {
            return None;
        }
        if self.gateway.as_ref().is_none_or(|(from, by, _)| (&**from, &**by) != (around, steps)) {
            let gateway = self.routes.gateway(&self.parent.join(around).join(disk::path(steps)), self.bounds)?;
            self.gateway = Some((around.into(), steps.into(), gateway));
        }
        self.gateway.as_ref()?.2.open_skill_file(last)
    }

    fn inspect(&mut self, above: &OwnedFd, folder: &[u8], kind: FileType, closer: &mut Closer) -> Result<Holding> {
        let path = self.parent.join(folder);
        if closer.routed {
            self.routes.watch(&path, self.bounds);
        }
        let opened = match kind {
            FileType::Symlink => self.bounds.open_folder(&path),
            _ => disk::open_subfolder(above, disk::path(last_name(folder)))
                .map_err(|error| Diagnostic::unreadable("folder", error)),
        };
        let opened = match opened {
            // A link to a file is as little a skill as the file.
            Err(problem) if problem.is(&code::FOLDER_MISSING) => return Ok(Holding::Nothing),
            Err(problem) if problem.is(&code::LINK_OUTSIDE) && !path.is_dir() => return Ok(Holding::Nothing),
            opened => opened.map_err(|problem| problem.at(&path))?,
        };
        let Some(found) = skill_file::open(&opened, &path, self.bounds)? else { return Ok(Holding::Bare) };

        let watched = c_path(&[folder, found.path.file_name().map_or(&[], OsStr::as_bytes)]);
        if found.linked && !self.bounds.is_open() {
            closer.routed = true;
            self.routes.watch(&found.path, self.bounds);
        }
        let watch = closer.file.insert(match &found.file {
            Ok(file) => Watch { path: watched, flags: AtFlags::empty(), seen: Ok(file.stamp) },
            Err(_) => Watch::on(self.root, watched),
        });
        self.judge(folder, &found.file?, watch.path.as_bytes())
    }

    fn judge(&mut self, folder: &[u8], file: &File, path: &[u8]) -> Result<Holding> {
        let require_description = self.parent.options.require_description;
        self.buffer.clear();
        let summary = Summary::of_file(
            file,
            &mut self.buffer,
            Rules { naming: Naming::Fallback(last_name(folder)), require_description },
        );
        let is_whole_and_unfenced = file.size() < HEAD_BYTES && !self.buffer.starts_with(b"---");
        let link = is_whole_and_unfenced.then(|| link_text::in_bytes(&self.buffer, || self.parent.join(path)));
        match link.flatten().map_or(summary, Err) {
            Ok(summary) => Ok(Holding::Skill(Found { summary, text: OnceLock::new() })),
            Err(problem) => Err(problem.at(self.parent.join(path))),
        }
    }
}

/// What a closer look at a folder depended on.
struct Closer {
    folder: Watch,
    file: Option<Watch>,
    routed: bool,
}
