//! What the tool answers, whatever a model sends.

use std::borrow::Cow;

use super::file::Access;
use super::{Kind, Reply, Tool, listing};
use crate::catalog::Member;
use crate::diagnostic::{Result, code};
use crate::skill::Host;
use crate::{limits, text};

const SEARCH_RESULTS: usize = 10;

#[derive(Default)]
pub enum Argument<'a> {
    #[default]
    Absent,
    Text(Cow<'a, str>),
    NotText,
}

#[derive(Default)]
pub struct Arguments<'a> {
    pub name: Argument<'a>,
    pub path: Argument<'a>,
    pub query: Argument<'a>,
    /// The keys of any others that are filled.
    pub unknown: Vec<String>,
}

impl Argument<'_> {
    /// Models fill arguments that they do not need with null or blanks.
    pub fn is_filled(&self) -> bool {
        match self {
            Self::Absent => false,
            Self::Text(value) => !text::trim(value).is_empty(),
            Self::NotText => true,
        }
    }

    fn filled(&self, name: &str) -> std::result::Result<Option<&str>, Reply> {
        match self {
            _ if !self.is_filled() => Ok(None),
            Self::Text(value) => Ok(Some(value)),
            _ => Err(Reply::not_a_string(name)),
        }
    }
}

impl Tool {
    pub fn call(&self, arguments: &Arguments, host: Host) -> Reply {
        let reply = self.answer(arguments, host).unwrap_or_else(|refusal| refusal);
        if arguments.unknown.is_empty() {
            return reply;
        }
        let known = ["name", "path", "query"];
        reply.noting_unknown(&arguments.unknown, &known[..if self.listing().past_budget { 3 } else { 2 }])
    }

    /// Finds a listed file as a call does, and reads nothing.
    pub fn locate(&self, name: &str, path: &str, host: Host) -> Reply {
        self.for_name(name, true, |member| self.file(member, path, Access::Locate, host))
            .unwrap_or_else(|| self.unknown(name, true))
    }

    fn answer(&self, arguments: &Arguments, host: Host) -> std::result::Result<Reply, Reply> {
        let name = arguments.name.filled("name")?.unwrap_or_default();
        let path = arguments.path.filled("path")?.filter(|path| !matches!(path.trim(), "." | "./"));
        let serve = |name, path: Option<&str>| {
            self.for_name(name, path.is_some(), |member| match path {
                Some(path) => self.file(member, path, Access::Read, host),
                None => self.instructions(member, host),
            })
        };
        // As in `tea/refs/brew.md`.
        let with_path_in_name = || {
            let (name, path) = name.split_once('/').filter(|_| path.is_none())?;
            serve(name, Some(path)).filter(|reply| !reply.is_miss()).map(Reply::introduced)
        };
        match serve(name, path).or_else(with_path_in_name) {
            Some(reply) => Ok(reply),
            None => match arguments.query.filled("query")? {
                Some(query) => self.search(query, host).map_err(|problem| Reply::failed_search(&problem)),
                None => Err(self.unknown(name, path.is_some())),
            },
        }
    }

    pub(super) fn admits(&self, member: Member, for_file: bool) -> bool {
        self.catalog.summary(member).model_invocable || (for_file && self.invoked.contains(&member))
    }

    /// `None` if no one skill that the model may use has this name, exactly or nearly.
    fn for_name(&self, name: &str, for_file: bool, serve: impl Fn(Member) -> Option<Reply>) -> Option<Reply> {
        let admit = |member| self.admits(member, for_file);
        if let Some(member) = self.catalog.find(name.as_bytes()).filter(|&member| admit(member)) {
            return serve(member);
        }
        match self.fits(name, for_file)[..] {
            [member] => serve(member).map(Reply::introduced),
            _ => None,
        }
    }

    fn fits(&self, name: &str, for_file: bool) -> Vec<Member> {
        if name.is_empty() {
            Vec::new()
        } else {
            self.catalog.names().fits(name, |member| self.admits(member, for_file))
        }
    }

    pub(super) fn instructions(&self, member: Member, host: Host) -> Option<Reply> {
        let rendered = self.catalog.skill(member).render_for_model(host);
        let name = &self.catalog.summary(member).name;
        self.unless_gone(
            member,
            None,
            rendered.map(|text| Some(Reply::new(Kind::Instructions, text?).about(name, None))),
        )
    }

    /// `None` for a skill that was deleted, renamed or hidden since the catalog was built.
    pub(super) fn unless_gone(
        &self,
        member: Member,
        path: Option<&str>,
        reply: Result<Option<Reply>>,
    ) -> Option<Reply> {
        reply.unwrap_or_else(|problem| {
            let gone =
                [&code::FOLDER_MISSING, &code::SKILL_FILE_MISSING, &code::LINK_BROKEN, &code::RENAMED, &code::GONE];
            let name = &self.catalog.summary(member).name;
            (!gone.into_iter().any(|code| problem.is(code)))
                .then(|| Reply::unreadable_skill(name, &problem).about(name, path))
        })
    }

    fn unknown(&self, name: &str, for_file: bool) -> Reply {
        let mut reply = Reply::no_skill(name);
        if name.is_empty() {
            if self.listing().past_budget {
                reply.text += " Pass a name to load a skill, or a query to search.";
            }
            return reply;
        }
        let named = |members: &[Member]| -> Vec<_> {
            members.iter().map(|&member| &*self.catalog.summary(member).name).collect()
        };
        match &self.fits(name, for_file)[..] {
            [] => reply.suggesting(&named(&self.catalog.names().nearest(name, |member| self.admits(member, for_file)))),
            // It fitted, and is gone.
            [_] => reply,
            several => Reply::several_skills(name, &named(several)),
        }
    }

    fn search(&self, query: &str, host: Host) -> Result<Reply> {
        let found = self.catalog.rank(query, SEARCH_RESULTS, |skill| skill.model_invocable, host)?;
        let text = if found.is_empty() {
            "No skill matches the query. Try other words, or go on without a skill.".into()
        } else {
            let heading = "Matching skills, best first. Load one by calling this tool again with its name:".into();
            listing::described(
                heading,
                found.into_iter().map(|member| self.catalog.summary(member)),
                0,
                limits::DESCRIPTION_CHARS,
            )
        };
        Ok(Reply::new(Kind::Search, text))
    }
}
