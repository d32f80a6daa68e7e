//! Walks a source level by level. What an earlier walk found, and one stat shows to be unchanged, is not read again.

use std::collections::{HashMap, HashSet, VecDeque};
use std::os::fd::OwnedFd;
use std::sync::Arc;

use rustix::fs::FileType;

use super::probe::Prober;
use super::routes::Routes;
use super::shelf::{Shelf, Walked};
use super::spot::{Holding, Spot};
use super::{Parent, is_skipped};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{self, Basedir, Bounds, Clock, Stamp};
use crate::limits;
use crate::skill::summary::HEAD_BYTES;

/// Spots lie all over the heap. The processor waits for many at once, but not across a system call.
const BATCH: usize = 32;

/// The source as it is now, which may be `previous` itself. `root` is its folder, open and not yet listed.
pub fn scan(parent: &Parent, root: &OwnedFd, basedir: Option<Basedir>, previous: Option<&Arc<Shelf>>) -> Arc<Shelf> {
    let clock = Clock::now();
    let stamp = rustix::fs::fstat(root).map(|stat| Stamp::of(&stat)).ok();
    let user = rustix::process::geteuid();
    let previous = previous.filter(|previous| previous.walked.user == user);
    let within = match previous {
        Some(previous) => previous.within.clone(),
        None => parent.options.links.as_ref().map(|links| Arc::new(links.around(&parent.path))),
    };
    let bounds = Bounds { basedir, within: within.as_deref() };

    let earlier = previous.map_or(&[][..], |previous| &previous.walked.spots);
    let routes = previous.map(|previous| &previous.walked.routes).filter(|routes| routes.hold(bounds));
    let holds = |spot: &Spot| (routes.is_some() || !spot.routed) && spot.holds(root);
    let mut changed = Vec::new();
    for (first, batch) in (0..).step_by(BATCH).zip(earlier.chunks(BATCH)) {
        batch.iter().for_each(|spot| spot.preload());
        changed.extend((first..).zip(batch).filter(|(_, spot)| !holds(spot)).map(|(position, _)| position));
    }
    let same_listing = previous.is_some_and(|previous| stamp.is_some() && previous.walked.root == stamp);
    if let Some(previous) = previous.filter(|_| same_listing && changed.is_empty()) {
        return previous.clone();
    }

    let routes = routes.map_or_else(Routes::default, Routes::clone);
    let mut walk = Walk {
        prober: Prober { parent, root, bounds, routes, gateway: None, clock, buffer: Vec::with_capacity(HEAD_BYTES) },
        earlier: HashMap::default(),
        entered: stamp.iter().map(|stamp| (stamp.device, stamp.inode)).collect(),
        queue: VecDeque::new(),
        spots: Vec::with_capacity(earlier.len()),
        bytes: 0,
    };
    let earlier = earlier.iter().enumerate().map(|(position, spot)| (spot, changed.binary_search(&position).is_err()));
    let outcome = walk.run(earlier, same_listing);
    let walked = Walked {
        root: stamp.filter(|stamp| clock.trusts(stamp)),
        user,
        bytes: walk.bytes + walk.prober.routes.bytes(),
        spots: walk.spots,
        routes: walk.prober.routes,
    };
    Arc::new(match outcome {
        Ok(()) => Shelf::new(parent.clone(), within, walked, previous),
        Err(problem) => Shelf::failed(parent.clone(), within, walked, problem),
    })
}

/// A spot of the previous walk, and whether its stamps still hold.
type Earlier<'a> = (&'a Arc<Spot>, bool);

struct Walk<'a> {
    prober: Prober<'a>,
    earlier: HashMap<&'a [u8], Earlier<'a>, foldhash::fast::RandomState>,
    /// The identity of each folder that was searched, which ends cycles.
    entered: HashSet<(u64, u64)>,
    /// The spots to search next, with their depth. Held by position, since they could outnumber the descriptors.
    queue: VecDeque<(usize, usize)>,
    spots: Vec<Arc<Spot>>,
    bytes: usize,
}

impl<'a> Walk<'a> {
    /// An error leaves the whole source out.
    fn run(&mut self, earlier: impl ExactSizeIterator<Item = Earlier<'a>>, same_listing: bool) -> Result<()> {
        let (root, parent) = (self.prober.root, self.prober.parent);
        self.earlier.reserve(if same_listing { 0 } else { earlier.len() });
        for (spot, holds) in earlier {
            let is_listed = same_listing && (parent.options.depth == 1 || !spot.folder().contains(&b'/'));
            if !is_listed {
                self.earlier.insert(spot.folder(), (spot, holds));
            } else if holds {
                self.take(spot.clone(), 1)?;
            } else {
                self.probe(root, spot.folder(), spot.kind, Some(spot), 1)?;
            }
        }
        if !same_listing {
            let children = self.list(root).map_err(|problem| problem.at(&parent.path))?;
            self.search(root, b"", children, 1)?;
        }
        while let Some((position, depth)) = self.queue.pop_front() {
            let spot = self.spots[position].clone();
            let path = parent.join(spot.folder());
            match self.prober.bounds.open_folder(&path).and_then(|folder| Ok((self.list(&folder)?, folder))) {
                Ok((children, folder)) => self.search(&folder, spot.folder(), children, depth + 1)?,
                // It could be listed a moment ago, so the next scan has to look again.
                Err(problem) => self.spots[position] = Arc::new(spot.untrusted_failure(problem.at(path))),
            }
        }
        Ok(())
    }

    fn list(&self, folder: &OwnedFd) -> Result<Vec<disk::Child>> {
        let may_be_skill =
            |name: &[u8], kind| matches!(kind, FileType::Directory | FileType::Symlink) && !is_skipped(name);
        disk::list(folder, limits::SOURCE_FOLDERS - self.spots.len(), may_be_skill)
            .map_err(|error| Diagnostic::unreadable("folder", error))
    }

    fn search(&mut self, above: &OwnedFd, path: &[u8], children: Vec<disk::Child>, depth: usize) -> Result<()> {
        if self.spots.len() + children.len() > limits::SOURCE_FOLDERS {
            return Err(self.past_limit(&format!("{} folders", limits::count(limits::SOURCE_FOLDERS))));
        }
        self.spots.reserve(children.len());
        for disk::Child { name, kind } in children {
            let folder = if path.is_empty() { name } else { [path, b"/", &name].concat().into() };
            match self.earlier.get(&*folder).copied() {
                // A link that was made anew may reach the same file by a way that is out of bounds.
                Some((spot, true)) if spot.kind == kind && !spot.routed => self.take(spot.clone(), depth)?,
                earlier => self.probe(above, &folder, kind, earlier.map(|(spot, _)| spot), depth)?,
            }
        }
        Ok(())
    }

    fn probe(
        &mut self,
        above: &OwnedFd,
        folder: &[u8],
        kind: FileType,
        earlier: Option<&Arc<Spot>>,
        depth: usize,
    ) -> Result<()> {
        let spot = self.prober.probe(above, folder, kind);
        let same = earlier.filter(|earlier| earlier.trusted && ***earlier == spot);
        self.take(same.map_or_else(|| Arc::new(spot), Arc::clone), depth)
    }

    fn take(&mut self, spot: Arc<Spot>, depth: usize) -> Result<()> {
        if matches!(spot.holding, Holding::Bare)
            && depth < self.prober.parent.options.depth
            && spot.watch.seen.is_ok_and(|stamp| self.entered.insert((stamp.device, stamp.inode)))
        {
            self.queue.push_back((self.spots.len(), depth));
        }
        self.bytes += spot.bytes();
        self.spots.push(spot);
        if self.bytes > limits::SOURCE_BYTES {
            return Err(self.past_limit(&format!("{} of names and descriptions", limits::size(limits::SOURCE_BYTES))));
        }
        Ok(())
    }

    fn past_limit(&self, limit: &str) -> Diagnostic {
        let cause = format!("The source is past the limit of {limit}, so none of its skills load.");
        Diagnostic::new(&code::TOO_MANY_FOLDERS, cause).at(&self.prober.parent.path)
    }
}
