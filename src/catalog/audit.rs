//! A catalog's diagnostics, from those that it already knows to those that need every file read.

use std::collections::HashSet;

use super::{Catalog, Member, Source};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::Fingerprint;
use crate::skill::Host;

impl Catalog {
    /// False if a passing failure kept something out.
    pub fn is_complete(&self) -> bool {
        !self.failures().iter().any(|failure| failure.problem.is_passing())
    }

    /// What this process has not heard of before. Reads no file.
    pub fn newly_left_out(&self) -> Vec<Diagnostic> {
        self.0.memory.cache.unreported(self.failures())
    }

    pub fn diagnostics(&self, host: Host) -> Vec<Diagnostic> {
        self.audit(host, |member| self.skill(member).recoveries(host))
    }

    pub fn validate(&self, host: Host) -> Vec<Diagnostic> {
        // A link to another skill's file is judged as the tool would, also when skills are validated a few at a time.
        let whole = self.whole();
        let is_offered = |member| whole.summary(member).model_invocable;
        let neighbours = |name: &str| Some(whole.skill(whole.names().in_path(name, is_offered)?));
        self.audit(host, |member| self.skill(member).validate_among(&neighbours, host))
    }

    /// What was left out, overridden or overlooked, then what `examine` says of each skill.
    fn audit(&self, host: Host, examine: impl FnMut(Member) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let failures = self.failures().into_iter().map(|failure| failure.problem.clone());
        // A folder may be among the sources twice.
        let mut seen = HashSet::new();
        let is_new = |problem: &Diagnostic| problem.path.is_none() || seen.insert(Fingerprint::of(problem));
        let of_sources = failures.chain(self.remarks(host.basedir)).filter(is_new);
        of_sources.chain(self.members().iter().copied().flat_map(examine)).collect()
    }

    pub(super) fn overridden(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.roster.overridden.iter().filter_map(|&(loser, winner)| {
            let folder = |member| self.skill(member).folder.as_ref().map(|folder| folder.path.clone());
            let path = folder(loser);
            let by = match winner.map(folder) {
                None => "an earlier one that failed to load, and still holds the name".into(),
                Some(None) => "an earlier skill in memory".into(),
                Some(winner) if winner == path => return None,
                Some(Some(winner)) => winner.display().to_string(),
            };
            let cause = format!("The skill [{}] is overridden by {by}.", self.summary(loser).name);
            Some(Diagnostic { path, ..Diagnostic::new(&code::OVERRIDDEN, cause) })
        })
    }
}
