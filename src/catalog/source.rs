//! The one shape of every kind of source: a folder, a single skill, or another catalog.

use std::hash::Hasher;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::discovery::Failure;
use crate::disk::{Basedir, Fingerprint};
use crate::skill::{Host, Skill, Summary};

/// Where a skill came from.
pub struct Provenance<'a> {
    /// For people: its parent folder, its disk, "inline" or "record".
    pub label: &'a [u8],
    /// The host's number for the app's own object.
    pub object: Option<usize>,
}

/// Skills with distinct names, counted in the order of those names.
pub trait Source {
    fn count(&self) -> usize;

    fn summary(&self, index: usize) -> &Summary;

    fn skill(&self, index: usize) -> Rc<Skill>;

    fn folder_name(&self, index: usize) -> Option<&str>;

    fn provenance(&self, index: usize) -> Provenance<'_>;

    /// Writes the same for two sources only if their summaries, folders' names and held names are the same.
    fn identify(&self, hasher: &mut dyn Hasher);

    /// The names of skills that failed. No later source's skill takes their place.
    fn held(&self) -> &[Box<str>];

    fn failures(&self) -> Vec<&Failure>;

    /// What else is worth knowing, though it may take reading to find.
    fn remarks(&self, _basedir: Option<Basedir>) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Writes the same for two sources only if their whole texts are the same. `None` if that takes reading.
    fn identify_texts(&self, hasher: &mut dyn Hasher) -> Option<()>;

    /// The fingerprint of a skill's text, if it is known without reading.
    fn known_text(&self, index: usize) -> Option<Fingerprint>;

    /// Fills `buffer` with what there is to search of a skill, and returns its fingerprint.
    fn read_text(&self, index: usize, buffer: &mut Vec<u8>, host: Host) -> Result<Fingerprint>;

    /// How many catalogs it is made of.
    fn nested(&self) -> usize {
        0
    }
}

pub fn text_fingerprint(summary: &Summary, text: &[u8]) -> Fingerprint {
    Fingerprint::of(("text", summary, text))
}

/// A skill that stays unreadable is still found by its name and description.
pub fn read_anew(skill: &Skill, buffer: &mut Vec<u8>, host: Host) -> Result<Fingerprint> {
    buffer.clear();
    match skill.with_text(host, |text| buffer.extend_from_slice(text.as_bytes())) {
        Err(problem) if problem.is_passing() || problem.is(&code::RENDER_FAILED) => Err(skill.attribute(problem)),
        _ => Ok(text_fingerprint(&skill.summary, buffer)),
    }
}
