//! Where a path leads that is not a file's exact one. The tool and the validator both ask here, so they agree.

use std::os::unix::ffi::OsStrExt;

use super::Skill;
use crate::disk::skill_file;
use crate::files::{Asked, FileList, Fit, Matcher};
use crate::text::near::fold_name;

/// A path may hold the skill's name at every step.
const ROOTS_TRIED: usize = 8;

/// `N` is another skill, as the caller knows it.
pub enum Destination<'a, N> {
    /// The skill's own folder.
    Instructions,
    One(Fit<'a>),
    Several(Vec<Fit<'a>>),
    Neighbour {
        skill: N,
        /// The path within that skill. Never empty.
        readings: Vec<Asked>,
        /// False where the skill's name may stand in the path by chance, as in `redis/setup.md`.
        is_certain: bool,
        /// What the path would fit if it were a link between this skill's own folders.
        own: Vec<Fit<'a>>,
    },
    Nowhere,
}

/// What a path may lead to.
pub fn reachable(listed: &FileList) -> impl Iterator<Item = &str> {
    let own_file = Some(skill_file::NAME).filter(|name| !listed.paths.iter().any(|path| path == name));
    listed.paths.iter().map(String::as_str).chain(own_file)
}

impl Skill {
    /// The name of the folder that it has or had, by which links know it.
    pub fn folder_name(&self) -> Option<&str> {
        let folder = self.folder.as_ref().map(|folder| &folder.path).or(self.stored_in.as_ref())?;
        str::from_utf8(folder.file_name()?.as_bytes()).ok()
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        let name = fold_name(name);
        [Some(&*self.summary.name), self.folder_name()].into_iter().flatten().any(|own| fold_name(own) == name)
    }

    fn other<N>(&self, name: &str, neighbour: impl Fn(&str) -> Option<N>) -> Option<N> {
        (!self.is_called(name)).then(|| neighbour(name))?
    }

    /// The skill and the path of `../other/path`, which takes no list of files to tell.
    pub fn sibling<N>(&self, asked: &Asked, neighbour: impl Fn(&str) -> Option<N>) -> Option<(N, Asked)> {
        let name = asked.names.first().filter(|_| asked.climbs > 0)?;
        Some((self.other(name, neighbour)?, asked.after(0)))
    }

    /// `neighbour` finds another skill that a model may load, by a name in the path.
    pub fn destination<'a, N>(
        &self,
        readings: &[Asked],
        own: &Matcher<'a>,
        neighbour: impl Fn(&str) -> Option<N>,
    ) -> Destination<'a, N> {
        let within = |asked: &Asked| {
            if asked.names.is_empty() {
                return (asked.climbs <= own.depth).then_some(Destination::Instructions);
            }
            let fits = own.fits(asked);
            match fits[..] {
                [] => None,
                [fit] => Some(Destination::One(fit)),
                _ => Some(Destination::Several(fits)),
            }
        };
        let is_root = |&(asked, at): &(&Asked, usize)| asked.is_root_at(at, |name| self.is_called(name));
        let below_root = |(asked, at)| rests(std::slice::from_ref(asked), at, true).iter().find_map(within);
        let other = |(asked, at): (&Asked, usize)| {
            let is_certain = asked.expects_skill(at);
            let is_possible = is_certain || (at + 1 < asked.names.len() && asked.follows_install_root(at));
            let skill = is_possible.then(|| self.other(&asked.names[at], &neighbour))??;
            let own = readings.iter().map(|asked| own.fits(asked)).find(|fits| !fits.is_empty()).unwrap_or_default();
            // Beside a file of this skill that fits, a mere tail of the other's is too slight a reason.
            let readings = rests(readings, at, is_certain && own.is_empty());
            Some(Destination::Neighbour { skill, readings, is_certain, own })
        };
        let places = || readings.iter().flat_map(|asked| (0..asked.names.len()).map(move |at| (asked, at)));

        // `../other/…` never falls back to a file of this skill.
        let found = places().filter(|&(asked, at)| at == 0 && asked.climbs > 0).find_map(other);
        found
            .or_else(|| readings.iter().find_map(within))
            .or_else(|| places().filter(is_root).take(ROOTS_TRIED).find_map(below_root))
            .or_else(|| places().filter(|&(asked, at)| at > 0 && asked.expects_skill(at)).find_map(other))
            .or_else(|| places().filter(|&(asked, at)| !asked.expects_skill(at)).find_map(other))
            .unwrap_or(Destination::Nowhere)
    }
}

/// What follows a skill's name in each reading: as a whole path, and then perhaps as a tail.
fn rests(readings: &[Asked], position: usize, as_tails_too: bool) -> Vec<Asked> {
    let whole = readings.iter().filter(|asked| position < asked.names.len()).map(|asked| asked.after(position));
    let tails = whole.clone().filter(|_| as_tails_too).map(|asked| Asked { is_absolute: false, ..asked });
    whole.chain(tails).collect()
}
