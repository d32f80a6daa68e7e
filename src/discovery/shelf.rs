//! What one scan of a source found. It never changes: an edit leads to a new one, which shares all the other spots.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::fs::CWD;
use rustix::process::Uid;

use super::routes::Routes;
use super::spot::{Found, Holding, Spot};
use super::{Failure, Parent, last_name};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::{Basedir, Bounds, Confinement, File, Stamp, skill_file};
use crate::skill::{Folder, Skill};
use crate::text;

/// What the next scan starts from.
pub(super) struct Walked {
    /// `None` where the source has to be listed again.
    pub root: Option<Stamp>,
    /// What one user may read, another may not.
    pub user: Uid,
    pub spots: Vec<Arc<Spot>>,
    pub routes: Routes,
    pub bytes: usize,
}

pub struct Shelf {
    /// The same for two scans that found the same files.
    pub id: u64,
    pub parent: Parent,
    pub failures: Vec<Failure>,
    /// The names of the folders that failed.
    pub held: Vec<Box<str>>,
    pub(super) within: Option<Arc<Confinement>>,
    pub(super) walked: Walked,
    /// The positions of the spots whose skills load, by name.
    skills: Vec<usize>,
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Shelf {
    pub(super) fn new(
        parent: Parent,
        within: Option<Arc<Confinement>>,
        walked: Walked,
        previous: Option<&Arc<Self>>,
    ) -> Self {
        let is_same = |previous: &&Arc<Self>| {
            let spots = |walked: &Walked| walked.spots.iter().map(Arc::as_ptr).collect::<Vec<_>>();
            !walked.spots.is_empty() && spots(&previous.walked) == spots(&walked)
        };
        let id = previous.filter(is_same).map_or_else(new_id, |previous| previous.id);
        let mut shelf = Self { id, parent, within, walked, failures: Vec::new(), held: Vec::new(), skills: Vec::new() };
        shelf.settle_names();
        shelf
    }

    pub(super) fn failed(
        parent: Parent,
        within: Option<Arc<Confinement>>,
        walked: Walked,
        problem: Diagnostic,
    ) -> Self {
        let nothing = Walked { root: None, spots: Vec::new(), routes: Routes::default(), bytes: 0, ..walked };
        Self { failures: vec![problem.into()], ..Self::new(parent, within, nothing, None) }
    }

    /// The folder that bears a name wins it, even if its skill failed, and otherwise the first in byte order.
    fn settle_names(&mut self) {
        let spots = &self.walked.spots;
        let mut claims: Vec<(Cow<str>, usize)> = Vec::with_capacity(spots.len());
        for (position, spot) in spots.iter().enumerate() {
            match &spot.holding {
                Holding::Skill(found) => claims.push(((*found.summary.name).into(), position)),
                Holding::Failed(problem) => {
                    let name = text::squish(&String::from_utf8_lossy(last_name(spot.folder()))).into_owned();
                    self.failures.push((**problem).clone().into());
                    self.held.push(name.as_str().into());
                    claims.push((name.into(), position));
                }
                Holding::Bare | Holding::Nothing => {}
            }
        }
        if !claims.is_sorted_by(|(a, _), (b, _)| a < b) {
            let rank = |(name, position): &(Cow<str>, usize)| {
                let folder = spots[*position].folder();
                (last_name(folder) != name.as_bytes(), folder)
            };
            claims.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| rank(a).cmp(&rank(b))));
            claims.dedup_by(|(name, loser), (kept, winner)| {
                if name == kept && spots[*loser].found().is_some() {
                    let [loser, winner] = [*loser, *winner].map(|position| self.parent.join(spots[position].folder()));
                    let cause = format!("The skill [{name}] is shadowed by {}.", winner.display());
                    self.failures.push(Diagnostic::new(&code::SHADOWED, cause).at(loser).into());
                }
                name == kept
            });
        }
        self.skills = claims.iter().map(|&(_, position)| position).collect();
        if !self.held.is_empty() {
            self.skills.retain(|&position| spots[position].found().is_some());
        }
    }

    pub fn count(&self) -> usize {
        self.skills.len()
    }

    fn spot(&self, index: usize) -> &Spot {
        &self.walked.spots[self.skills[index]]
    }

    pub fn found(&self, index: usize) -> &Found {
        self.spot(index).found().expect("only spots with a skill are counted")
    }

    pub fn folder_name(&self, index: usize) -> Option<&str> {
        str::from_utf8(last_name(self.spot(index).folder())).ok()
    }

    pub fn skill(&self, index: usize) -> Skill {
        let spot = self.spot(index);
        let folder = Folder { path: self.parent.join(spot.folder()), within: self.within.clone() };
        Skill::scanned(self.found(index).summary.clone(), folder, self.parent.options.require_description)
            .as_of(spot.watch.seen.ok().filter(|_| spot.trusted))
    }

    /// Fills `buffer` with a skill's text, but only from the very file that the scan judged, unchanged.
    pub fn read_unchanged(&self, index: usize, buffer: &mut Vec<u8>) -> Option<()> {
        let watch = &self.spot(index).watch;
        let file = File::open_through_links(CWD, &self.parent.join(watch.path.as_bytes())).ok()??;
        (watch.seen == Ok(file.stamp)).then(|| skill_file::read(&file, buffer, usize::MAX).ok())?
    }

    pub(super) fn bounds(&self, basedir: Option<Basedir>) -> Bounds<'_> {
        Bounds { basedir, within: self.within.as_deref() }
    }

    pub fn links_hold(&self, basedir: Option<Basedir>) -> bool {
        self.walked.routes.hold(self.bounds(basedir))
    }

    /// False if a passing failure kept something out.
    pub fn is_complete(&self) -> bool {
        !self.failures.iter().any(|failure| failure.problem.is_passing())
    }

    pub fn bytes(&self) -> usize {
        1024 + 2 * self.parent.path.capacity() + self.walked.bytes
    }

    /// As many of its spots as fit in `room`. They only save the next scan some reading.
    pub fn remnant(&self, room: usize) -> Self {
        let (mut bytes, fixed) = (0, self.bytes() - self.walked.bytes);
        let spots = self.walked.spots.iter().filter(|spot| !spot.routed).take_while(|spot| {
            let fits = fixed + bytes + spot.bytes() <= room;
            bytes += if fits { spot.bytes() } else { 0 };
            fits
        });
        let spots = spots.cloned().collect();
        let walked = Walked { root: None, user: self.walked.user, spots, routes: Routes::default(), bytes };
        Self::new(self.parent.clone(), self.within.clone(), walked, None)
    }
}
