//! Where a source's links led. Links mostly lead into a few folders, so those are watched, and not each link.

use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::CWD;

use super::spot::BLOCK_BYTES;
use crate::disk::{self, Bounds, Clock, Confinement, File, Stamp, skill_file};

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

pub struct Gateway {
    folder: OwnedFd,
    /// Set where the folder is not within bounds as a whole, with its real path.
    unless_admitted: Option<(Confinement, PathBuf)>,
}

impl Gateway {
    /// The SKILL.md of a subfolder that is within bounds, if neither is a link.
    pub fn open_skill_file(&self, name: &[u8]) -> Option<File> {
        if let Some((confinement, resolved)) = &self.unless_admitted {
            confinement.admit(&resolved.join(disk::path(name))).ok()?;
        }
        File::open(&self.folder, &*[name, b"/", skill_file::NAME.as_bytes()].concat()).ok()?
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

    /// The folder at `path`, open, for the links that lead into it.
    pub fn gateway(&mut self, path: &Path, bounds: Bounds) -> Option<Gateway> {
        let resolved = self.watch(path, bounds)?.to_owned();
        let folder = disk::open_subfolder(CWD, &resolved).ok()?;
        let confinement = self.confinement.clone()?;
        Some(Gateway {
            unless_admitted: confinement.admit(&resolved).is_err().then_some((confinement, resolved)),
            folder,
        })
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
