//! One skill as a source, or the failure in its place.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::source::{Provenance, Source, read_anew, text_fingerprint};
use crate::discovery::Failure;
use crate::disk::Fingerprint;
use crate::skill::{Host, Skill, Summary};
use crate::{diagnostic, text};

pub struct Single {
    outcome: Result<Rc<Skill>, Box<Failed>>,
    label: Cow<'static, str>,
    object: Option<usize>,
    text: OnceCell<Option<Fingerprint>>,
}

struct Failed {
    failure: Failure,
    name: Option<Box<str>>,
}

impl Single {
    fn new(outcome: Result<Rc<Skill>, Box<Failed>>, label: impl Into<Cow<'static, str>>) -> Self {
        Self { outcome, label: label.into(), object: None, text: OnceCell::new() }
    }

    /// The app's own object, which the host holds under this number.
    pub fn inline(skill: Rc<Skill>, object: Option<usize>) -> Self {
        Self { object, ..Self::new(Ok(skill), "inline") }
    }

    pub fn record(skill: Skill) -> Self {
        Self::new(Ok(skill.into()), "record")
    }

    pub(super) fn stored(skill: Skill, label: String, text: Fingerprint) -> Self {
        Self { text: Some(text).into(), ..Self::new(Ok(skill.into()), label) }
    }

    pub fn failed(failure: impl Into<Failure>, name: Option<&str>) -> Self {
        Self::new(
            Err(Box::new(Failed { failure: failure.into(), name: name.map(|name| text::squish(name).into()) })),
            "",
        )
    }

    fn loaded(&self) -> &Rc<Skill> {
        self.outcome.as_ref().ok().expect("a source that failed counts no skill")
    }
}

impl Source for Single {
    fn count(&self) -> usize {
        self.outcome.is_ok().into()
    }

    fn summary(&self, _: usize) -> &Summary {
        &self.loaded().summary
    }

    fn skill(&self, _: usize) -> Rc<Skill> {
        self.loaded().clone()
    }

    fn folder_name(&self, _: usize) -> Option<&str> {
        self.loaded().folder_name()
    }

    fn provenance(&self, _: usize) -> Provenance<'_> {
        Provenance { label: self.label.as_bytes(), object: self.object }
    }

    fn identify(&self, mut hasher: &mut dyn Hasher) {
        (
            "single",
            self.outcome.as_ref().map(|skill| (&skill.summary, skill.folder_name())).map_err(|failed| &failed.name),
        )
            .hash(&mut hasher);
    }

    fn held(&self) -> &[Box<str>] {
        self.outcome.as_ref().err().map_or(&[], |failed| failed.name.as_slice())
    }

    fn failures(&self) -> Vec<&Failure> {
        self.outcome.as_ref().err().map(|failed| &failed.failure).into_iter().collect()
    }

    fn identify_texts(&self, mut hasher: &mut dyn Hasher) -> Option<()> {
        if self.outcome.is_ok() {
            self.known_text(0)?.hash(&mut hasher);
        }
        Some(())
    }

    fn known_text(&self, _: usize) -> Option<Fingerprint> {
        let skill = self.loaded();
        *self.text.get_or_init(|| Some(text_fingerprint(&skill.summary, skill.searchable_text()?)))
    }

    fn read_text(&self, index: usize, buffer: &mut Vec<u8>, host: Host) -> diagnostic::Result<Fingerprint> {
        match self.loaded().searchable_text().zip(self.known_text(index)) {
            Some((text, fingerprint)) => {
                text.clone_into(buffer);
                Ok(fingerprint)
            }
            None => read_anew(self.loaded(), buffer, host),
        }
    }
}
