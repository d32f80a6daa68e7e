//! The process cache: scans and search indexes, bounded together, least recently used out first.
//!
//! The lock is never held across file access or a call into the host, which may not return.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use hashlink::LruCache;

use crate::diagnostic::{Diagnostic, Result};
use crate::discovery::{self, Shelf, Source};
use crate::disk::Basedir;
use crate::search::Index;

const REMEMBERED_PROBLEMS: usize = 100_000;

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
    pub entries: usize,
    pub skills: usize,
    pub bytes: usize,
    pub index_bytes: usize,
    pub hits: usize,
    pub misses: usize,
    pub evictions: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    /// A scan under `open_basedir` also remembers where each link led.
    Shelf {
        source: Source,
        under_basedir: bool,
    },
    ShelfIndex(Source),
    /// By a hash of the skills' whole texts, so that only a holder of the same texts finds it.
    MemoryIndex(u64),
}

#[derive(Clone)]
enum Item {
    Shelf { shelf: Arc<Shelf>, checked: Instant },
    Index { index: Arc<Index>, fingerprint: u64 },
}

struct State {
    items: LruCache<Key, (Item, usize), foldhash::fast::RandomState>,
    status: Status,
    reported: HashSet<u64>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            items: LruCache::with_hasher(usize::MAX, Default::default()),
            status: Status::default(),
            reported: HashSet::new(),
        }
    }
}

#[derive(Default)]
pub struct Cache(Mutex<State>);

pub static PROCESS: LazyLock<Cache> = LazyLock::new(Cache::default);

/// Keyed at random once a process, so that nobody can prepare two texts with one fingerprint.
pub fn hasher() -> &'static RandomState {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    &HASHER
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(|poisoned| {
            self.0.clear_poison();
            let mut state = poisoned.into_inner();
            *state = State::default();
            state
        })
    }

    /// The source's skills as they are now, or as they were within `revalidate_after`.
    pub fn shelf(&self, source: Source, settings: Settings) -> Result<Arc<Shelf>> {
        let now = Instant::now();
        let key = Key::Shelf { source, under_basedir: settings.basedir.is_some() };
        let Key::Shelf { source, .. } = &key else { unreachable!() };
        let bounds = source.bounds(settings.basedir);

        let mut state = self.lock();
        let cached = match state.items.get(&key) {
            Some((Item::Shelf { shelf, checked }, _)) => {
                Some((shelf.clone(), now.duration_since(*checked) < settings.revalidate_after))
            }
            _ => None,
        };
        if let Some((shelf, true)) = &cached
            && settings.basedir.is_none()
        {
            state.status.hits += 1;
            return Ok(shelf.clone());
        }
        drop(state);

        // Only links are confined to the source; the source itself may be one.
        let root = crate::disk::Bounds { within: None, ..bounds }
            .open_folder(&source.path)
            .map_err(|problem| problem.at(&source.path))?;
        if let Some((shelf, recent)) = cached
            && if recent { shelf.watches.links_hold(bounds) } else { shelf.watches.hold(&root, bounds) }
        {
            let mut state = self.lock();
            state.status.hits += 1;
            if let Some((Item::Shelf { checked, .. }, _)) = state.items.peek_mut(&key).filter(|_| !recent) {
                *checked = now;
            }
            return Ok(shelf);
        }
        let shelf = Arc::new(discovery::scan(source.clone(), &root, settings.basedir));
        self.store(key, Item::Shelf { shelf: shelf.clone(), checked: now }, shelf.bytes(), (settings.limit)());
        Ok(shelf)
    }

    /// The index under `key` if it has this fingerprint, else a new one.
    pub fn index(&self, key: Key, fingerprint: u64, settings: Settings, build: impl FnOnce() -> Index) -> Arc<Index> {
        if let Some((Item::Index { index, fingerprint: stored }, _)) = self.lock().items.get(&key)
            && *stored == fingerprint
        {
            return index.clone();
        }
        let index = Arc::new(build());
        if index.complete {
            self.store(key, Item::Index { index: index.clone(), fingerprint }, index.bytes(), (settings.limit)());
        }
        index
    }

    fn store(&self, key: Key, item: Item, bytes: usize, limit: usize) {
        let mut state = self.lock();
        state.status.misses += usize::from(matches!(item, Item::Shelf { .. }));
        state.status.bytes -= state.items.remove(&key).map_or(0, |(_, bytes)| bytes);
        if bytes <= limit {
            state.items.insert(key, (item, bytes));
            state.status.bytes += bytes;
        }
        while state.status.bytes > limit
            && let Some((_, (_, bytes))) = state.items.remove_lru()
        {
            state.status.bytes -= bytes;
            state.status.evictions += 1;
        }
    }

    /// Keeps those that have not passed through here before.
    pub fn unreported(&self, mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut state = self.lock();
        if state.reported.len() > REMEMBERED_PROBLEMS {
            state.reported.clear();
        }
        problems.retain(|problem| state.reported.insert(hasher().hash_one(problem)));
        problems
    }

    pub fn clear(&self) {
        *self.lock() = State::default();
    }

    pub fn status(&self) -> Status {
        let state = self.lock();
        let mut status = Status { entries: state.items.len(), ..state.status };
        for (_, (item, bytes)) in state.items.iter() {
            match item {
                Item::Shelf { shelf, .. } => status.skills += shelf.found.len(),
                Item::Index { .. } => status.index_bytes += bytes,
            }
        }
        status
    }
}
