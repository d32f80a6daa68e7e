//! A parent folder as a source.

use std::hash::{Hash, Hasher};
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;
use std::sync::Arc;

use super::source::{Provenance, Source, read_anew, text_fingerprint};
use crate::diagnostic::{Diagnostic, Result};
use crate::discovery::{Failure, Shelf};
use crate::disk::{Basedir, Fingerprint};
use crate::skill::{Host, Skill, Summary};

impl Source for Arc<Shelf> {
    fn count(&self) -> usize {
        Shelf::count(self)
    }

    fn summary(&self, index: usize) -> &Summary {
        &self.found(index).summary
    }

    fn skill(&self, index: usize) -> Rc<Skill> {
        Rc::new(Shelf::skill(self, index))
    }

    fn folder_name(&self, index: usize) -> Option<&str> {
        Shelf::folder_name(self, index)
    }

    fn provenance(&self, _: usize) -> Provenance<'_> {
        Provenance { label: self.parent.path.as_os_str().as_bytes(), object: None }
    }

    fn identify(&self, mut hasher: &mut dyn Hasher) {
        ("folder", self.id).hash(&mut hasher);
    }

    fn held(&self) -> &[Box<str>] {
        &self.held
    }

    fn failures(&self) -> Vec<&Failure> {
        self.failures.iter().collect()
    }

    fn remarks(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        self.overlooked(basedir)
    }

    fn identify_texts(&self, hasher: &mut dyn Hasher) -> Option<()> {
        self.identify(hasher);
        Some(())
    }

    fn known_text(&self, index: usize) -> Option<Fingerprint> {
        self.found(index).text.get().copied()
    }

    fn read_text(&self, index: usize, buffer: &mut Vec<u8>, host: Host) -> Result<Fingerprint> {
        let found = self.found(index);
        // A file that changed since the scan, as in a deploy, says nothing about the one that was scanned.
        if self.read_unchanged(index, buffer).is_none() {
            return read_anew(&Shelf::skill(self, index), buffer, host);
        }
        let text = text_fingerprint(&found.summary, buffer);
        let _ = found.text.set(text);
        Ok(text)
    }
}
