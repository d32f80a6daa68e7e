//! The skills of several sources, by name.

mod audit;
mod folder;
mod nested;
mod plan;
mod roster;
mod search;
mod single;
mod source;
pub mod stored;

use std::any::Any;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use plan::Plan;
pub use roster::Member;
use roster::Roster;
pub use single::Single;
pub use source::{Provenance, Source};

use crate::cache::{Cache, Settings};
use crate::discovery::Parent;
use crate::disk::Fingerprint;
use crate::skill::{Names, Skill, Summary, escape_xml};

/// The cache that a catalog draws on.
#[derive(Clone, Copy)]
pub struct Memory {
    pub cache: &'static Cache,
    pub settings: Settings,
}

impl Memory {
    /// A folder that cannot be opened is a source that says why. With it come the bytes that it keeps alive.
    pub fn folder(self, parent: &Parent) -> (Box<dyn Source>, usize) {
        match self.cache.shelf(parent, self.settings) {
            Ok(shelf) => {
                let bytes = shelf.bytes();
                (Box::new(shelf), bytes)
            }
            Err(problem) => (Box::new(Single::failed(problem, None)), 0),
        }
    }

    fn derived<T: Any + Send + Sync>(self, key: Fingerprint, build: impl FnOnce() -> (T, usize)) -> Arc<T> {
        self.cache.derived(key, self.settings.limit, build)
    }
}

#[derive(Clone)]
pub struct Catalog(Rc<Inner>);

struct Inner {
    /// Shared with the catalogs that `only` and `except` make.
    sources: Rc<[Box<dyn Source>]>,
    roster: Arc<Roster>,
    /// The same for two catalogs only if their members and summaries are.
    fingerprint: Fingerprint,
    /// The catalog that was narrowed to this one, as it was at first.
    whole: Option<Catalog>,
    nested: usize,
    memory: Memory,
    plan: OnceCell<Rc<Plan>>,
    names: OnceCell<Arc<Names<Member>>>,
}

impl Catalog {
    pub fn new(sources: Vec<Box<dyn Source>>, memory: Memory) -> Self {
        let fingerprint = Fingerprint::with(|hasher| {
            hasher.write(b"roster");
            sources.iter().for_each(|source| source.identify(hasher));
        });
        let roster = memory.derived(fingerprint, || Roster::of(&sources).weighed());
        let nested = 1 + sources.iter().map(|source| source.nested()).sum::<usize>();
        let (sources, whole, plan, names) = (sources.into(), None, OnceCell::new(), OnceCell::new());
        Self(Rc::new(Inner { sources, roster, fingerprint, whole, nested, memory, plan, names }))
    }

    pub fn members(&self) -> &[Member] {
        &self.0.roster.members
    }

    fn source(&self, member: Member) -> &dyn Source {
        &*self.0.sources[member.source()]
    }

    pub fn summary(&self, member: Member) -> &Summary {
        self.source(member).summary(member.index())
    }

    pub fn skill(&self, member: Member) -> Rc<Skill> {
        self.source(member).skill(member.index())
    }

    pub fn provenance(&self, member: Member) -> Provenance<'_> {
        self.source(member).provenance(member.index())
    }

    /// What a model may see.
    pub fn offered(&self) -> impl Iterator<Item = &Summary> + Clone {
        self.members().iter().map(|&member| self.summary(member)).filter(|summary| summary.model_invocable)
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.members().binary_search_by(|&member| self.summary(member).name.as_bytes().cmp(name)).ok()
    }

    pub fn find(&self, name: &[u8]) -> Option<Member> {
        self.position(name).map(|position| self.members()[position])
    }

    /// Something that depends only on the summaries and on `purpose`, made once for all catalogs that have the same.
    /// `build` returns it with its bytes.
    pub fn derived<T: Any + Send + Sync>(&self, purpose: impl Hash, build: impl FnOnce() -> (T, usize)) -> Arc<T> {
        self.0.memory.derived(Fingerprint::of(("derived", self.0.fingerprint, purpose)), build)
    }

    /// For finding a skill by a name that is not its exact one.
    pub fn names(&self) -> &Names<Member> {
        let build = || {
            let named =
                |&member| (member, &*self.summary(member).name, self.source(member).folder_name(member.index()));
            let letters: usize = self.members().iter().map(|&member| self.summary(member).name.len()).sum();
            (Names::new(self.members().iter().map(named)), 2 * letters + 128 * self.members().len())
        };
        self.0.names.get_or_init(|| self.derived("names", build))
    }

    pub fn only(&self, names: &[Cow<[u8]>]) -> Self {
        self.narrowed(names, true)
    }

    pub fn except(&self, names: &[Cow<[u8]>]) -> Self {
        if names.is_empty() { self.clone() } else { self.narrowed(names, false) }
    }

    fn narrowed(&self, names: &[Cow<[u8]>], keep_named: bool) -> Self {
        let Inner { sources, roster, nested, memory, .. } = &*self.0;
        let fingerprint = Fingerprint::of(("narrowed", self.0.fingerprint, keep_named, names));
        let roster = memory.derived(fingerprint, || {
            let mut kept = vec![!keep_named; roster.members.len()];
            for position in names.iter().filter_map(|name| self.position(name)) {
                kept[position] = keep_named;
            }
            let named: foldhash::HashSet<_> =
                if roster.held.is_empty() { Default::default() } else { names.iter().map(|name| &**name).collect() };
            Roster {
                members: roster.members.iter().zip(kept).filter_map(|(&member, kept)| kept.then_some(member)).collect(),
                held: roster
                    .held
                    .iter()
                    .filter(|name| named.contains(name.as_bytes()) == keep_named)
                    .cloned()
                    .collect(),
                overridden: roster.overridden.clone(),
            }
            .weighed()
        });
        Self(Rc::new(Inner {
            sources: sources.clone(),
            roster,
            fingerprint,
            whole: Some(self.whole().clone()),
            nested: *nested,
            memory: *memory,
            plan: OnceCell::new(),
            names: OnceCell::new(),
        }))
    }

    fn whole(&self) -> &Self {
        self.0.whole.as_ref().unwrap_or(self)
    }

    fn identify_texts(&self, mut hasher: &mut dyn Hasher) -> Option<()> {
        self.0.fingerprint.hash(&mut hasher);
        self.0.sources.iter().try_for_each(|source| source.identify_texts(hasher))
    }

    pub fn to_xml(&self) -> String {
        let mut xml = String::from("<available_skills>\n");
        for summary in self.offered() {
            xml.push_str("<skill>\n<name>");
            escape_xml(&mut xml, &summary.name, &['&', '<', '>']);
            xml.push_str("</name>\n<description>");
            escape_xml(&mut xml, &summary.listed(), &['&', '<', '>']);
            xml.push_str("</description>\n</skill>\n");
        }
        xml + "</available_skills>"
    }
}
