//! The process cache: scans, search segments and what is derived from them, under one bound.
//!
//! The lock is never held across file access or a call into the host, which may not return.

mod segments;
mod shelves;
mod store;

use std::any::Any;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
pub use segments::{Place, Segment};
use store::Store;

use crate::diagnostic::Diagnostic;
use crate::discovery::{Failure, Shelf};
use crate::disk::{Basedir, Fingerprint};

const REMEMBERED_FAILURES: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Asked for only when something is stored.
    pub limit: fn() -> usize,
    /// How long a scan is used without checking its files.
    pub revalidate_after: Duration,
    pub basedir: Option<Basedir>,
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Status {
    /// Scans and segments.
    pub entries: usize,
    pub skills: usize,
    pub bytes: usize,
    pub index_bytes: usize,
    /// Scans that found everything as it was, and those that did not.
    pub hits: usize,
    pub misses: usize,
    pub evictions: usize,
    /// The texts that were split into words.
    pub indexed: usize,
}

#[derive(Default)]
struct State {
    store: Store,
    /// Where each text is indexed.
    places: HashMap<Fingerprint, Place>,
    reported: HashSet<Fingerprint>,
    counts: Status,
}

#[derive(Default)]
pub struct Cache(Mutex<State>);

pub static PROCESS: LazyLock<Cache> = LazyLock::new(Cache::default);

impl State {
    fn get<T: Any + Send + Sync>(&mut self, key: Fingerprint) -> Option<Arc<T>> {
        self.store.get(key)?.value.clone().downcast().ok()
    }

    fn put(&mut self, key: Fingerprint, value: store::Value, bytes: usize, limit: usize) -> bool {
        let fits = self.store.make_room(key, bytes, limit) >= bytes.max(1);
        if fits {
            self.store.insert(key, value, bytes, None);
        }
        self.forget_removed();
        fits
    }

    fn forget_removed(&mut self) {
        for value in std::mem::take(&mut self.store.removed) {
            value.downcast_ref().inspect(|segment| self.forget_places(segment));
        }
    }
}

impl Cache {
    fn with<R>(&self, work: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.0.lock().unwrap_or_else(|poisoned| {
            self.0.clear_poison();
            let mut state = poisoned.into_inner();
            *state = State::default();
            state
        });
        work(&mut state)
    }

    /// A key must cover all that its value depends on, and start with a word that no other kind of key does.
    pub fn get<T: Any + Send + Sync>(&self, key: Fingerprint) -> Option<Arc<T>> {
        self.with(|state| state.get(key))
    }

    pub fn put<T: Any + Send + Sync>(&self, key: Fingerprint, value: Arc<T>, bytes: usize, limit: fn() -> usize) {
        let limit = limit();
        self.with(|state| state.put(key, value, bytes + size_of::<T>(), limit));
    }

    /// For what is cheap to make again. It is kept from its second time, so that one-off catalogs leave nothing here.
    pub fn offer<T: Any + Send + Sync>(&self, key: Fingerprint, value: Arc<T>, bytes: usize, limit: fn() -> usize) {
        if self.with(|state| state.store.was_wanted(key)) {
            self.put(key, value, bytes, limit);
        }
    }

    /// `build` returns the value with its bytes.
    pub fn derived<T: Any + Send + Sync>(
        &self,
        key: Fingerprint,
        limit: fn() -> usize,
        build: impl FnOnce() -> (T, usize),
    ) -> Arc<T> {
        self.get(key).unwrap_or_else(|| {
            let (value, bytes) = build();
            let value = Arc::new(value);
            self.offer(key, value.clone(), bytes, limit);
            value
        })
    }

    /// The problems of those that have not passed through here before.
    pub fn unreported(&self, failures: Vec<&Failure>) -> Vec<Diagnostic> {
        let is_new = |failure: &&Failure| {
            let identity = Fingerprint::of((&failure.problem, failure.record));
            self.with(|state| {
                if state.reported.len() > REMEMBERED_FAILURES {
                    state.reported.clear();
                }
                state.reported.insert(identity)
            })
        };
        failures.into_iter().filter(is_new).map(|failure| failure.problem.clone()).collect()
    }

    pub fn trim(&self, limit: usize) {
        self.with(|state| {
            state.store.trim(limit);
            state.forget_removed();
        });
    }

    pub fn clear(&self) {
        self.with(|state| *state = State::default());
    }

    pub fn status(&self) -> Status {
        self.with(|state| {
            let mut status = Status { bytes: state.store.bytes, evictions: state.store.evictions, ..state.counts };
            for item in state.store.items() {
                let (shelf, is_segment) = (item.value.downcast_ref::<Shelf>(), item.value.is::<Segment>());
                status.entries += usize::from(shelf.is_some() || is_segment);
                status.skills += shelf.map_or(0, Shelf::count);
                status.index_bytes += if is_segment { item.bytes } else { 0 };
            }
            status
        })
    }
}
