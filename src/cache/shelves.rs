//! Each folder's latest scan.

use std::sync::Arc;
use std::time::Instant;

use super::{Cache, Settings};
use crate::diagnostic::Result;
use crate::discovery::{self, Parent, Shelf};
use crate::disk::Fingerprint;

impl Cache {
    /// The folder's skills as they are now, or as they were within `revalidate_after`.
    pub fn shelf(&self, parent: &Parent, settings: Settings) -> Result<Arc<Shelf>> {
        let (now, basedir) = (Instant::now(), settings.basedir);
        // A scan under open_basedir also remembers where each link led.
        let key = Fingerprint::of(("shelf", parent, basedir.is_some()));
        let (cached, is_recent) = self.with(|state| {
            let Some(item) = state.store.get(key) else { return (None, false) };
            let is_recent = item.checked.is_some_and(|checked| now - checked < settings.revalidate_after);
            state.counts.hits += usize::from(is_recent);
            (item.value.clone().downcast::<Shelf>().ok(), is_recent)
        });
        // open_basedir can change at any moment, and holds however recent the scan.
        let is_permitted =
            |shelf: &Shelf| basedir.is_none() || parent.open(basedir).is_ok() && shelf.links_hold(basedir);
        if let Some(shelf) = cached.as_ref().filter(|shelf| is_recent && is_permitted(shelf)) {
            return Ok(shelf.clone());
        }

        let shelf = discovery::scan(parent, &parent.open(basedir)?, basedir, cached.as_ref());
        let is_cached = cached.as_ref().is_some_and(|cached| Arc::ptr_eq(cached, &shelf));
        let limit = (!is_cached && shelf.is_complete()).then(settings.limit);
        self.with(|state| {
            let is_unchanged = cached.is_some_and(|cached| cached.id == shelf.id);
            *if is_unchanged { &mut state.counts.hits } else { &mut state.counts.misses } += 1;
            if let Some(limit) = limit {
                let room = state.store.make_room(key, shelf.bytes(), limit);
                let (kept, checked) =
                    if shelf.bytes() <= room { (shelf.clone(), Some(now)) } else { (shelf.remnant(room).into(), None) };
                let bytes = kept.bytes();
                if bytes <= room {
                    state.store.insert(key, kept, bytes, checked);
                }
                state.forget_removed();
            } else if let Some(item) = state.store.get(key).filter(|item| is_cached && item.checked.is_some()) {
                item.checked = Some(now);
            }
        });
        Ok(shelf)
    }
}
