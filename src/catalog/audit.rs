//! A catalog's diagnostics, from those that it already knows to those that need every file read.

use super::{Catalog, Member, Source, shadowed};
use crate::diagnostic::Diagnostic;
use crate::disk::Basedir;
use crate::skill::Host;

impl Catalog {
    /// Reads no file.
    pub fn left_out(&self) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        for source in &self.shared.sources {
            match source {
                Source::Folder(shelf) => problems.extend_from_slice(&shelf.problems),
                Source::LeftOut(problem) => problems.push(problem.clone()),
                Source::Inline(..) | Source::Record(_) => {}
            }
        }
        for &(loser, winner) in &self.shared.shadowed {
            let (path, winning_path) = (self.folder(loser), self.folder(winner));
            // A folder that is given twice hides nothing.
            if path.is_none() || path != winning_path {
                let by = winning_path
                    .map_or("an earlier skill in memory".into(), |path| path.to_string_lossy().into_owned());
                problems.push(Diagnostic { path, ..shadowed(&self.summary(loser).name, &by) });
            }
        }
        problems
    }

    pub fn diagnostics(&self, basedir: Option<Basedir>) -> Vec<Diagnostic> {
        self.audit(basedir, |member| self.skill(member).recoveries(Host::without_rendering(basedir)))
    }

    pub fn validate(&self, host: Host) -> Vec<Diagnostic> {
        self.audit(host.basedir, |member| self.skill(member).validate(host))
    }

    /// What was left out or overlooked, then what `examine` says of each skill.
    fn audit(&self, basedir: Option<Basedir>, examine: impl FnMut(Member) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut problems = self.left_out();
        for source in &self.shared.sources {
            if let Source::Folder(shelf) = source {
                problems.extend(shelf.overlooked(basedir));
            }
        }
        problems.extend(self.members.iter().copied().flat_map(examine));
        problems
    }
}
