//! Values by fingerprint, within a bound on their bytes.
//!
//! The least recently used goes first, but only for a newcomer that was last wanted after it. Work that cycles through
//! more than fits then keeps a share of it cached, where plain LRU would evict each value just before its next use.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use foldhash::HashMap;
use hashlink::LruCache;

use crate::disk::Fingerprint;

const REMEMBERED_ABSENCES: usize = 8192;
const ITEM_BYTES: usize = 192;

pub type Value = Arc<dyn Any + Send + Sync>;

pub struct Item {
    pub value: Value,
    pub bytes: usize,
    /// When it was last compared with what it stands for, if it can stand in for that unchecked.
    pub checked: Option<Instant>,
    used: u64,
}

pub struct Store {
    items: LruCache<Fingerprint, Item, foldhash::fast::RandomState>,
    /// When each of some keys that are not here was last wanted.
    absent: HashMap<Fingerprint, u64>,
    ticks: u64,
    pub bytes: usize,
    /// What was dropped or turned away for lack of room.
    pub evictions: usize,
    /// Since the owner last took them.
    pub removed: Vec<Value>,
}

impl Default for Store {
    fn default() -> Self {
        let items = LruCache::with_hasher(usize::MAX, Default::default());
        Self { items, absent: HashMap::default(), ticks: 0, bytes: 0, evictions: 0, removed: Vec::new() }
    }
}

impl Store {
    fn tick(&mut self) -> u64 {
        self.ticks += 1;
        self.ticks
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().map(|(_, item)| item)
    }

    pub fn get(&mut self, key: Fingerprint) -> Option<&mut Item> {
        let now = self.tick();
        let item = self.items.get_mut(&key)?;
        item.used = now;
        Some(item)
    }

    /// Whether an absent key was wanted before. From now on it was.
    pub fn was_wanted(&mut self, key: Fingerprint) -> bool {
        let was = self.absent.contains_key(&key);
        if !was {
            let now = self.tick();
            self.note_absence(key, now);
        }
        was
    }

    fn note_absence(&mut self, key: Fingerprint, wanted: u64) {
        if self.absent.len() >= REMEMBERED_ABSENCES {
            self.absent.clear();
        }
        self.absent.insert(key, wanted);
    }

    /// Evicts for a value of this size if that makes it fit, and returns the room that there then is.
    pub fn make_room(&mut self, key: Fingerprint, bytes: usize, limit: usize) -> usize {
        self.remove(key);
        self.trim(limit);
        let wanted = self.absent.get(&key).copied().unwrap_or(u64::MAX);
        let older = self.items.iter().take_while(|(_, item)| item.used < wanted);
        // Dropping what a live catalog holds would free nothing.
        let mut idle = older.filter(|(_, item)| Arc::strong_count(&item.value) == 1);
        let (mut room, mut victims) = (limit - self.bytes, Vec::new());
        while room < bytes + ITEM_BYTES
            && let Some((&victim, item)) = idle.next()
        {
            room += item.bytes;
            victims.push(victim);
        }
        if room >= bytes + ITEM_BYTES {
            victims.into_iter().for_each(|victim| self.evict(victim));
            self.absent.remove(&key);
        } else if limit > 0 {
            self.evictions += 1;
            let now = self.tick();
            self.note_absence(key, now);
        }
        (limit - self.bytes).saturating_sub(ITEM_BYTES)
    }

    /// After `make_room`.
    pub fn insert(&mut self, key: Fingerprint, value: Value, bytes: usize, checked: Option<Instant>) {
        self.remove(key);
        let item = Item { value, bytes: bytes + ITEM_BYTES, checked, used: self.tick() };
        self.bytes += item.bytes;
        self.items.insert(key, item);
    }

    pub fn trim(&mut self, limit: usize) {
        while self.bytes > limit
            && let Some((&oldest, _)) = self.items.iter().next()
        {
            self.evict(oldest);
        }
    }

    fn evict(&mut self, key: Fingerprint) {
        if let Some(used) = self.remove(key) {
            self.evictions += 1;
            self.note_absence(key, used);
        }
    }

    /// Returns when it was last used.
    fn remove(&mut self, key: Fingerprint) -> Option<u64> {
        let item = self.items.remove(&key)?;
        self.bytes -= item.bytes;
        self.removed.push(item.value);
        Some(item.used)
    }
}
