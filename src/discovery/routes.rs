//! Where a source's links led. Links mostly lead into a few folders, so those are watched, and not each link.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::spot::BLOCK_BYTES;
use crate::disk::{Bounds, Clock, Confinement, Stamp};

#[derive(Clone, PartialEq)]
struct Route {
    resolved: PathBuf,
    within_basedir: bool,
    stamp: Stamp,
}

impl Route {
    fn of(path: &Path, bounds: Bounds) -> Option<Self> {
        let stamp = Stamp::of(&rustix::fs::stat(path).ok()?);
        let resolved = path.canonicalize().ok()?;
        Some(Self {
            within_basedir: bounds.basedir.is_none_or(|basedir| (basedir.permits)(&resolved)),
            resolved,
            stamp,
        })
    }
}

#[derive(Clone, Default)]
pub struct Routes {
    routes: HashMap<PathBuf, Option<Route>>,
    /// As it resolved when the first link was met.
    confinement: Option<Confinement>,
    too_young: bool,
}

impl Routes {
    /// Call it before following `path`, so that a later change shows.
    pub fn watch(&mut self, path: &Path, bounds: Bounds) -> Option<&Path> {
        if self.routes.is_empty() {
            self.confinement = bounds.within.map(Confinement::resolved);
        }
        if !self.routes.contains_key(path) {
            let (clock, route) = (Clock::now(), Route::of(path, bounds));
            self.too_young |= route.as_ref().is_some_and(|route| !clock.trusts(&route.stamp));
            self.routes.insert(path.into(), route);
        }
        Some(&self.routes[path].as_ref()?.resolved)
    }

    /// Where a link in `folder` that says `text` leads, if that is within bounds and its last step is no link itself.
    /// The caller finds the latter out by opening it without following links.
    pub fn shortcut(&mut self, folder: &Path, text: &Path, bounds: Bounds) -> Option<PathBuf> {
        let (steps, last) = (text.parent()?, text.file_name().filter(|_| bounds.basedir.is_none())?);
        let target = self.watch(&folder.join(steps), bounds)?.join(last);
        self.confinement.as_ref()?.admit(&target).ok().map(|()| target)
    }

    pub fn hold(&self, bounds: Bounds) -> bool {
        self.routes.is_empty()
            || !self.too_young
                && self.confinement == bounds.within.map(Confinement::resolved)
                && self.routes.iter().all(|(path, route)| Route::of(path, bounds) == *route)
    }

    pub fn bytes(&self) -> usize {
        self.routes.keys().map(|path| 2 * (path.capacity() + size_of::<Route>() + BLOCK_BYTES)).sum()
    }
}
