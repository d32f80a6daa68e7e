//! The skills of several sources, by name.

mod audit;
mod find;

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, code};
use crate::discovery::Shelf;
use crate::search::Index;
use crate::skill::{Skill, Summary, escape_xml};

pub enum Source {
    Folder(Arc<Shelf>),
    Inline(Rc<Skill>, usize),
    Record(Rc<Skill>),
    LeftOut(Diagnostic),
}

/// A skill, as the position of its source and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    source: u32,
    index: u32,
}

impl Member {
    pub fn new(source: usize, index: usize) -> Self {
        Self { source: source as u32, index: index as u32 }
    }

    pub fn source(self) -> usize {
        self.source as usize
    }

    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// What `only` and `except` share with the catalog that they narrow.
struct Shared {
    sources: Vec<Source>,
    /// Each skill that lost its name to one of an earlier source, with that one.
    shadowed: Vec<(Member, Member)>,
    indexes: OnceLock<Vec<Arc<Index>>>,
}

#[derive(Clone)]
pub struct Catalog {
    shared: Rc<Shared>,
    /// By name.
    members: Arc<[Member]>,
}

/// Sorts by name, and returns each member that it removed with the one that kept the name.
pub fn keep_first_of_each_name<'a>(
    members: &mut Vec<Member>,
    name: impl Fn(Member) -> &'a str,
) -> Vec<(Member, Member)> {
    let mut removed = Vec::new();
    if !members.is_sorted_by(|&a, &b| name(a) < name(b)) {
        members.sort_by_key(|&member| name(member));
        members.dedup_by(|later, first| {
            let same = name(*later) == name(*first);
            removed.extend(same.then_some((*later, *first)));
            same
        });
    }
    removed
}

pub fn shadowed(name: &str, by: &str) -> Diagnostic {
    Diagnostic::new(&code::SHADOWED, format!("The skill [{name}] is shadowed by {by}."))
}

impl Shared {
    fn summary(&self, member: Member) -> &Summary {
        match &self.sources[member.source()] {
            Source::Folder(shelf) => &shelf.found[member.index()].summary,
            Source::Inline(skill, _) | Source::Record(skill) => &skill.summary,
            Source::LeftOut(_) => unreachable!("a source that was left out has no members"),
        }
    }
}

impl Catalog {
    /// The first source of a name wins.
    pub fn new(sources: Vec<Source>) -> Self {
        let mut shared = Shared { sources, shadowed: Vec::new(), indexes: OnceLock::new() };
        let members = match &shared.sources[..] {
            [Source::Folder(shelf), rest @ ..] if rest.iter().all(|source| matches!(source, Source::LeftOut(_))) => {
                shelf.members.clone()
            }
            sources => {
                let mut members = Vec::new();
                for (position, source) in sources.iter().enumerate() {
                    match source {
                        Source::Folder(shelf) => {
                            members.extend(shelf.members.iter().map(|member| Member::new(position, member.index())))
                        }
                        Source::Inline(..) | Source::Record(_) => members.push(Member::new(position, 0)),
                        Source::LeftOut(_) => {}
                    }
                }
                shared.shadowed = keep_first_of_each_name(&mut members, |member| &shared.summary(member).name);
                members.into()
            }
        };
        Self { shared: Rc::new(shared), members }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn source(&self, member: Member) -> &Source {
        &self.shared.sources[member.source()]
    }

    pub fn summary(&self, member: Member) -> &Summary {
        self.shared.summary(member)
    }

    /// What a model may see.
    pub fn offered(&self) -> impl Iterator<Item = &Summary> + Clone {
        self.members.iter().map(|&member| self.summary(member)).filter(|summary| summary.model_invocable)
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.members.binary_search_by(|&member| self.summary(member).name.as_bytes().cmp(name)).ok()
    }

    pub fn find(&self, name: &[u8]) -> Option<Member> {
        self.position(name).map(|position| self.members[position])
    }

    pub fn skill(&self, member: Member) -> Rc<Skill> {
        match self.source(member) {
            Source::Folder(shelf) => Rc::new(shelf.skill(member.index())),
            Source::Inline(skill, _) | Source::Record(skill) => skill.clone(),
            Source::LeftOut(_) => unreachable!("a source that was left out has no members"),
        }
    }

    fn folder(&self, member: Member) -> Option<PathBuf> {
        Some(self.skill(member).folder.as_ref()?.path.clone())
    }

    /// The shelf whose skills are exactly this catalog's.
    pub fn sole_shelf(&self) -> Option<&Shelf> {
        match self.shared.sources.first()? {
            Source::Folder(shelf) if Arc::ptr_eq(&shelf.members, &self.members) => Some(shelf),
            _ => None,
        }
    }

    pub fn only(&self, names: &[Cow<[u8]>]) -> Self {
        self.narrowed(names, true)
    }

    pub fn except(&self, names: &[Cow<[u8]>]) -> Self {
        self.narrowed(names, false)
    }

    fn narrowed(&self, names: &[Cow<[u8]>], keep_named: bool) -> Self {
        let mut named = vec![false; self.members.len()];
        for position in names.iter().filter_map(|name| self.position(name)) {
            named[position] = true;
        }
        let members: Vec<_> = self
            .members
            .iter()
            .zip(named)
            .filter(|(_, named)| *named == keep_named)
            .map(|(&member, _)| member)
            .collect();
        if members.len() == self.members.len() {
            self.clone()
        } else {
            Self { shared: self.shared.clone(), members: members.into() }
        }
    }

    pub fn to_xml(&self) -> String {
        let mut xml = String::from("<available_skills>\n");
        for summary in self.offered() {
            xml.push_str("<skill>\n<name>");
            escape_xml(&mut xml, &summary.name, &['&', '<', '>']);
            xml.push_str("</name>\n<description>");
            escape_xml(&mut xml, &summary.description, &['&', '<', '>']);
            xml.push_str("</description>\n</skill>\n");
        }
        xml + "</available_skills>"
    }
}
