//! The search index, by content: a text is indexed once, whichever folder, deploy or tenant has it.

use std::sync::Arc;

use super::{Cache, State};
use crate::disk::Fingerprint;
use crate::search::{Index, IndexBuilder};

pub struct Segment {
    pub key: Fingerprint,
    pub index: Index,
    /// It could have taken no more text, however few documents it has.
    pub is_full: bool,
    /// Of each of the index's documents.
    texts: Box<[Fingerprint]>,
}

/// Where a text is indexed.
#[derive(Clone, Copy)]
pub struct Place {
    pub segment: Fingerprint,
    pub document: u32,
}

impl State {
    pub(super) fn forget_places(&mut self, segment: &Segment) {
        // The same segment may just have been stored again.
        if self.store.get(segment.key).is_none() {
            for text in &segment.texts {
                if self.places.get(text).is_some_and(|place| place.segment == segment.key) {
                    self.places.remove(text);
                }
            }
        }
    }
}

impl Cache {
    pub fn places(&self, texts: &[Option<Fingerprint>]) -> Vec<Option<Place>> {
        self.with(|state| texts.iter().map(|text| state.places.get(text.as_ref()?).copied()).collect())
    }

    pub fn add_segment(&self, builder: IndexBuilder, texts: Vec<Fingerprint>, limit: fn() -> usize) -> Arc<Segment> {
        let (is_full, index) = (builder.is_full(), builder.finish());
        // A hash table is about half full.
        let bytes = index.bytes() + texts.len() * (3 * size_of::<Fingerprint>() + 2 * size_of::<Place>());
        let segment =
            Arc::new(Segment { key: Fingerprint::of(("segment", &texts)), index, is_full, texts: texts.into() });
        let limit = limit();
        self.with(|state| {
            state.counts.indexed += segment.texts.len();
            if state.put(segment.key, segment.clone(), bytes, limit) {
                let places = (0..).map(|document| Place { segment: segment.key, document });
                state.places.extend(segment.texts.iter().copied().zip(places));
            }
        });
        segment
    }
}
