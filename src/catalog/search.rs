//! Ranks a catalog's skills for a query.

use super::{Catalog, Member};
use crate::diagnostic::Result;
use crate::search;
use crate::skill::{Host, Summary};

impl Catalog {
    /// The best `limit` of the skills that `admit` accepts. A skill whose name is the query comes first.
    /// It fails if a passing failure keeps a text from being searched.
    pub fn rank(&self, query: &str, limit: usize, admit: impl Fn(&Summary) -> bool, host: Host) -> Result<Vec<Member>> {
        let plan = self.plan(host)?;
        let segments = plan.segments.iter().zip(&plan.layout.live);
        let scores =
            search::score(&segments.map(|(segment, live)| (&segment.index, &**live)).collect::<Vec<_>>(), query);

        let named = self.position(query.trim().as_bytes());
        let scored = plan.layout.places.iter().enumerate().filter_map(|(position, &(segment, document))| {
            let score =
                if Some(position) == named { f32::INFINITY } else { scores[segment as usize][document as usize] };
            (score > 0.0).then_some((score, position))
        });
        let mut scored: Vec<_> = scored.collect();

        // Only the leaders are put to `admit`, which has to fetch a summary from memory.
        let best_first = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let (mut found, mut rest, mut batch) = (Vec::new(), &mut scored[..], limit);
        while found.len() < limit && !rest.is_empty() {
            if batch < rest.len() {
                rest.select_nth_unstable_by(batch, best_first);
            }
            let leaders;
            (leaders, rest) = rest.split_at_mut(batch.min(rest.len()));
            leaders.sort_unstable_by(best_first);
            let members = leaders.iter().map(|&(_, position)| self.members()[position]);
            found.extend(members.filter(|&member| admit(self.summary(member))));
            batch = batch.saturating_mul(4);
        }
        found.truncate(limit);
        Ok(found)
    }
}
