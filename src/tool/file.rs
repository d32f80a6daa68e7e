//! Answers a path: the exact file, or else what the skill's own list makes of it.

use super::{Reply, Tool};
use crate::catalog::Member;
use crate::diagnostic::Result;
use crate::disk::skill_file;
use crate::files::{self, Asked, FileList, Fit, Matcher, Outcome, part_path};
use crate::skill::{Destination, Files, Host, Skill, reachable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Finds a listed file and leaves it unread.
    Locate,
}

/// One path, asked of one skill.
struct Request<'a> {
    tool: &'a Tool,
    member: Member,
    sent: &'a str,
    /// If the path was asked of another skill first. It is then passed on no further.
    passed_on: Option<&'a [Asked]>,
    access: Access,
    host: Host<'a>,
}

impl Tool {
    /// `None` if the skill is gone.
    pub(super) fn file(&self, member: Member, sent: &str, access: Access, host: Host) -> Option<Reply> {
        Request { tool: self, member, sent, passed_on: None, access, host }.answer()
    }
}

impl Request<'_> {
    fn name(&self) -> &str {
        &self.tool.catalog.summary(self.member).name
    }

    fn answer(&self) -> Option<Reply> {
        self.with_files(|skill, files| match self.exact(files) {
            Some(reply) => Ok(Some(reply)),
            None => {
                let readings = self.passed_on.map_or_else(|| Asked::readings(self.sent), <[Asked]>::to_vec);
                match self.exact_in_sibling(skill, &readings) {
                    None => Ok(Some(self.near_miss(skill, &readings, files, &files.list()?))),
                    served => Ok(served),
                }
            }
        })
    }

    fn with_files(&self, then: impl FnOnce(&Skill, &Files) -> Result<Option<Reply>>) -> Option<Reply> {
        let skill = self.tool.catalog.skill(self.member);
        let files = skill.bundled_if(|now| now.model_invocable || self.tool.invoked.contains(&self.member), self.host);
        let reply = files.and_then(|files| files.map_or(Ok(None), |files| then(&skill, &files)));
        self.tool.unless_gone(self.member, Some(self.sent), reply)
    }

    fn exact(&self, files: &Files) -> Option<Reply> {
        match (self.access == Access::Read).then(|| files.read(self.sent, self.tool.max_bytes))? {
            Outcome::NotBundled => None,
            read @ (Outcome::Text(_) | Outcome::Part { .. }) => {
                Some(Reply::file(self.name(), &files::tidy(self.sent), read))
            }
            refused => Some(Reply::file(self.name(), self.sent, refused)),
        }
    }

    /// Most links to another skill need neither skill's list.
    fn exact_in_sibling(&self, skill: &Skill, readings: &[Asked]) -> Option<Reply> {
        let (member, path) = skill.sibling(readings.first()?, |name| self.neighbour(name))?;
        let request = Request { member, sent: &path.to_string(), ..*self };
        request.with_files(|_, files| Ok(request.exact(files))).map(Reply::introduced)
    }

    fn neighbour(&self, name: &str) -> Option<Member> {
        let admit = |member| self.tool.admits(member, true);
        self.passed_on.is_none().then(|| self.tool.catalog.names().in_path(name, admit))?
    }

    fn near_miss(&self, skill: &Skill, readings: &[Asked], files: &Files, listed: &FileList) -> Reply {
        let own = Matcher::only_for(readings, reachable(listed));
        let part = readings.first().and_then(|asked| asked.part);
        let found = match skill.destination(readings, &own, |name| self.neighbour(name)) {
            Destination::Instructions => self.instructions(),
            Destination::One(Fit::File(path)) => self.matched(path, part, files, listed),
            Destination::One(folder @ Fit::Folder(_)) => {
                let folder = folder.to_string();
                let inside: Vec<_> =
                    listed.paths.iter().map(String::as_str).filter(|path| path.starts_with(&folder)).collect();
                Some(Reply::folder(self.name(), &folder, &inside, listed.incomplete))
            }
            Destination::Several(fits) => Some(Reply::several_files(self.name(), self.sent, fits)),
            Destination::Neighbour { skill: member, readings, is_certain, own } => {
                let sent = readings[0].to_string();
                let reply = Request { member, sent: &sent, passed_on: Some(&readings), ..*self }.answer();
                match reply {
                    Some(reply) if !reply.is_miss() => Some(reply.introduced()),
                    missed => missed.filter(|_| is_certain).map(|reply| reply.pointing_to(self.name(), &own)),
                }
            }
            Destination::Nowhere => None,
        };
        found.unwrap_or_else(|| {
            let near = readings.last().map(|asked| files::nearest(asked, &listed.paths)).unwrap_or_default();
            Reply::file(self.name(), self.sent, Outcome::NotBundled).suggesting(&near)
        })
    }

    fn matched(&self, file: &str, part: Option<usize>, files: &Files, listed: &FileList) -> Option<Reply> {
        let path = part.map_or_else(|| file.to_owned(), |number| part_path(file, number));
        let outcome = match self.access {
            Access::Read => files.read(&path, self.tool.max_bytes),
            Access::Locate if part.is_none() && listed.paths.iter().any(|path| path == file) => {
                Outcome::Text(String::new())
            }
            Access::Locate => return None,
        };
        match outcome {
            // A skill in memory has no such file, and a folder may spell it otherwise.
            Outcome::NotBundled if file == skill_file::NAME => self.instructions(),
            _ if files::normalize(self.sent).as_deref() == Some(&path) => {
                Some(Reply::file(self.name(), &path, outcome))
            }
            _ => Some(Reply::file(self.name(), &path, outcome).introduced()),
        }
    }

    fn instructions(&self) -> Option<Reply> {
        (self.access == Access::Read).then(|| self.tool.instructions(self.member, self.host))?.map(Reply::introduced)
    }
}
