//! A catalog as a source of another.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Catalog, Provenance, Source};
use crate::diagnostic::{Diagnostic, Result};
use crate::discovery::Failure;
use crate::disk::{Basedir, Fingerprint};
use crate::skill::{Host, Skill, Summary};

impl Source for Catalog {
    fn count(&self) -> usize {
        self.members().len()
    }

    fn summary(&self, index: usize) -> &Summary {
        self.summary(self.members()[index])
    }

    fn skill(&self, index: usize) -> Rc<Skill> {
        self.skill(self.members()[index])
    }

    fn folder_name(&self, index: usize) -> Option<&str> {
        let member = self.members()[index];
        self.source(member).folder_name(member.index())
    }

    fn provenance(&self, index: usize) -> Provenance<'_> {
        self.provenance(self.members()[index])
    }

    fn identify(&self, mut hasher: &mut dyn Hasher) {
        ("catalog", self.0.fingerprint).hash(&mut hasher);
    }

    fn held(&self) -> &[Box<str>] {
        &self.0.roster.held
    }

    fn failures(&self) -> Vec<&Failure> {
        self.0.sources.iter().flat_map(|source| source.failures()).collect()
    }

    fn remarks(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        self.overridden().chain(self.0.sources.iter().flat_map(|source| source.remarks(basedir))).collect()
    }

    fn identify_texts(&self, hasher: &mut dyn Hasher) -> Option<()> {
        self.identify_texts(hasher)
    }

    fn known_text(&self, index: usize) -> Option<Fingerprint> {
        let member = self.members()[index];
        self.source(member).known_text(member.index())
    }

    fn read_text(&self, index: usize, buffer: &mut Vec<u8>, host: Host) -> Result<Fingerprint> {
        let member = self.members()[index];
        self.source(member).read_text(member.index(), buffer, host)
    }

    fn nested(&self) -> usize {
        self.0.nested
    }
}
