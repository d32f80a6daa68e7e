//! Finds each skill of a catalog in the cached segments, and indexes those that are in none.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Catalog, Memory, Source};
use crate::cache::{Place, Segment};
use crate::diagnostic::Result;
use crate::disk::Fingerprint;
use crate::search::IndexBuilder;
use crate::skill::Host;
use crate::text;

/// Each edit leaves a small segment, and each segment costs a query a little. Past this many, they are made one.
const SMALL_SEGMENTS: usize = 32;
const SMALL_SEGMENT_TEXTS: usize = 256;

pub struct Plan {
    pub segments: Vec<Arc<Segment>>,
    pub layout: Arc<Layout>,
}

/// A plan without its segments, which the cache may then evict.
#[derive(Default)]
pub struct Layout {
    keys: Vec<Fingerprint>,
    /// For each segment, which of its documents are the catalog's.
    pub live: Vec<Vec<bool>>,
    /// For each member, its segment and its document there.
    pub places: Vec<(u32, u32)>,
}

impl Catalog {
    pub(super) fn plan(&self, host: Host) -> Result<Rc<Plan>> {
        if let Some(plan) = self.0.plan.get() {
            return Ok(plan.clone());
        }
        let Memory { cache, settings } = self.0.memory;
        let mut is_known = false;
        let key = Fingerprint::with(|hasher| {
            hasher.write(b"plan");
            is_known = self.identify_texts(hasher).is_some();
        });
        let cached = is_known.then(|| cache.get::<Layout>(key)).flatten().and_then(|layout| {
            Some(Plan { segments: layout.keys.iter().map(|&key| cache.get(key)).collect::<Option<_>>()?, layout })
        });
        let plan = match cached {
            Some(plan) => plan,
            None => {
                let (plan, lasts) = Planner::new(self).run(host)?;
                if !lasts {
                    return Ok(plan.into());
                }
                if is_known {
                    cache.offer(key, plan.layout.clone(), plan.layout.bytes(), settings.limit);
                }
                plan
            }
        };
        // Made outside the cell, since fetching a text runs the app's code, which may come back here.
        Ok(self.0.plan.get_or_init(|| plan.into()).clone())
    }
}

impl Layout {
    fn bytes(&self) -> usize {
        size_of_val(&*self.places) + self.live.iter().map(|live| live.len() + 64).sum::<usize>()
    }
}

struct Planner<'a> {
    catalog: &'a Catalog,
    segments: Vec<Arc<Segment>>,
    /// The position of each of those, by key.
    numbers: HashMap<Fingerprint, u32>,
    places: Vec<Option<(u32, u32)>>,
    builder: IndexBuilder,
    /// The builder's documents: the position of each one's member, and its text.
    pending: Vec<(usize, Fingerprint)>,
}

impl<'a> Planner<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        let (segments, numbers, places, builder, pending) = Default::default();
        Self { catalog, segments, numbers, places, builder, pending }
    }

    /// A plan does not last if a text could not be read, or has changed since the scan.
    fn run(mut self, host: Host) -> Result<(Plan, bool)> {
        let (catalog, cache) = (self.catalog, self.catalog.0.memory.cache);
        let known: Vec<_> = (0..catalog.count()).map(|position| catalog.known_text(position)).collect();
        self.places = cache.places(&known).into_iter().map(|place| self.hold(place?)).collect();
        let merging = self.release_small_segments();

        let (mut buffer, mut lasts) = (Vec::new(), true);
        for (position, known) in known.iter().enumerate() {
            if self.places[position].is_some() {
                continue;
            }
            let text = catalog.read_text(position, &mut buffer, host)?;
            lasts &= catalog.known_text(position) == Some(text);
            let place = cache.places(&[Some(text)])[0].filter(|_| !merging || known.is_none());
            self.places[position] = place.and_then(|place| self.hold(place));
            if self.places[position].is_none() {
                self.add(position, text, &buffer);
            }
        }
        self.finish_segment();
        Ok((self.into_plan(), lasts))
    }

    /// Holding a segment keeps it from being evicted for this plan's new ones.
    fn hold(&mut self, Place { segment: key, document }: Place) -> Option<(u32, u32)> {
        let number = match self.numbers.get(&key) {
            Some(&number) => number,
            None => self.push(self.catalog.0.memory.cache.get(key)?),
        };
        Some((number, document))
    }

    fn push(&mut self, segment: Arc<Segment>) -> u32 {
        let number = self.segments.len() as u32;
        self.numbers.insert(segment.key, number);
        self.segments.push(segment);
        number
    }

    fn release_small_segments(&mut self) -> bool {
        let is_small = |segment: &Segment| !segment.is_full && segment.index.len() < SMALL_SEGMENT_TEXTS;
        let too_many = self.segments.iter().filter(|segment| is_small(segment)).count() > SMALL_SEGMENTS;
        if too_many {
            for place in &mut self.places {
                place.take_if(|&mut (number, _)| is_small(&self.segments[number as usize]));
            }
        }
        too_many
    }

    fn add(&mut self, position: usize, text: Fingerprint, bytes: &[u8]) {
        let summary = Source::summary(self.catalog, position);
        self.builder.add(&[&summary.name, &summary.listed()], &text::decode(bytes).unwrap_or_default());
        self.pending.push((position, text));
        if self.builder.is_full() {
            self.finish_segment();
        }
    }

    fn finish_segment(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let Memory { cache, settings } = self.catalog.0.memory;
        let (positions, texts): (Vec<_>, _) = self.pending.drain(..).unzip();
        let builder = std::mem::take(&mut self.builder);
        let number = self.push(cache.add_segment(builder, texts, settings.limit));
        for (document, position) in (0..).zip(positions) {
            self.places[position] = Some((number, document));
        }
    }

    /// Without the segments in which no skill of the catalog is left.
    fn into_plan(self) -> Plan {
        let (mut layout, mut segments) = (Layout::default(), Vec::new());
        let mut renumbered = vec![None; self.segments.len()];
        for (number, document) in self.places.into_iter().flatten() {
            let number = *renumbered[number as usize].get_or_insert_with(|| {
                let segment = &self.segments[number as usize];
                layout.keys.push(segment.key);
                layout.live.push(vec![false; segment.index.len()]);
                segments.push(segment.clone());
                segments.len() - 1
            });
            layout.live[number][document as usize] = true;
            layout.places.push((number as u32, document));
        }
        Plan { segments, layout: layout.into() }
    }
}
