//! Searches a catalog: one index for each folder, and one for all its skills in memory.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use super::{Catalog, Member, Source};
use crate::cache::{self, Cache, Key, Settings};
use crate::diagnostic::code;
use crate::search::{self, Index, IndexBuilder};
use crate::skill::{Host, Skill, Summary};

impl Catalog {
    /// The best `limit` of the skills that `admit` accepts. A skill whose name is the query comes first.
    pub fn search(
        &self,
        query: &str,
        limit: usize,
        admit: impl Fn(&Summary) -> bool,
        cache: &Cache,
        settings: Settings,
    ) -> Vec<Member> {
        let indexes = match self.shared.indexes.get() {
            Some(indexes) => indexes,
            None => {
                // Built outside the cell, since the host's open_basedir check may never return.
                let indexes = self.indexes(cache, settings);
                self.shared.indexes.get_or_init(|| indexes)
            }
        };
        let live = vec![true; indexes.iter().map(|index| index.len()).max().unwrap_or(0)];
        let segments: Vec<_> = indexes.iter().map(|index| (&**index, &live[..index.len()])).collect();
        let scores = search::score(&segments, query);

        // Each source's index, and its first document there.
        let (mut folders, mut in_memory) = (0, 0);
        let places = self.shared.sources.iter().map(|source| match source {
            Source::Folder(_) => (post_increment(&mut folders), 0),
            Source::Inline(..) | Source::Record(_) => (indexes.len() - 1, post_increment(&mut in_memory)),
            Source::LeftOut(_) => (0, 0),
        });
        let places: Vec<_> = places.collect();

        let named = self.find(query.trim().as_bytes());
        let scored = self.members.iter().enumerate().filter_map(|(position, &member)| {
            let (index, first) = places[member.source()];
            let score = if Some(member) == named { f32::INFINITY } else { scores[index][first + member.index()] };
            (score > 0.0 && admit(self.summary(member))).then_some((score, position))
        });
        let mut scored: Vec<_> = scored.collect();
        let best_first = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if limit < scored.len() {
            scored.select_nth_unstable_by(limit, best_first);
            scored.truncate(limit);
        }
        scored.sort_unstable_by(best_first);
        scored.into_iter().map(|(_, position)| self.members[position]).collect()
    }

    fn indexes(&self, cache: &Cache, settings: Settings) -> Vec<Arc<Index>> {
        let host = Host::without_rendering(settings.basedir);
        let (mut indexes, mut in_memory) = (Vec::new(), Vec::new());
        for source in &self.shared.sources {
            match source {
                Source::Folder(shelf) => {
                    let skills = (0..shelf.found.len()).map(|index| Rc::new(shelf.skill(index)));
                    indexes.push(cache.index(
                        Key::ShelfIndex(shelf.source.clone()),
                        shelf.fingerprint(),
                        settings,
                        || build(skills, host),
                    ));
                }
                Source::Inline(skill, _) | Source::Record(skill) => in_memory.push(skill.clone()),
                Source::LeftOut(_) => {}
            }
        }
        if !in_memory.is_empty() {
            let mut hasher = cache::hasher().build_hasher();
            for skill in &in_memory {
                (&skill.summary, skill.text_in_memory()).hash(&mut hasher);
            }
            let fingerprint = hasher.finish();
            indexes.push(
                cache.index(Key::MemoryIndex(fingerprint), fingerprint, settings, || build_in_memory(&in_memory)),
            );
        }
        indexes
    }
}

fn post_increment(count: &mut usize) -> usize {
    *count += 1;
    *count - 1
}

fn build(skills: impl Iterator<Item = Rc<Skill>>, host: Host) -> Index {
    let mut builder = IndexBuilder::default();
    let mut complete = true;
    for skill in skills {
        if let Err(problem) =
            skill.with_text(host, |text| builder.add(&[&skill.summary.name, &skill.summary.description], text))
        {
            builder.add(&[&skill.summary.name, &skill.summary.description], "");
            // Such a failure can pass without a change to any stamp.
            complete &= !problem.is(&code::UNREADABLE) && !problem.is(&code::OPEN_BASEDIR);
        }
    }
    let mut index = builder.finish();
    index.complete = complete;
    index
}

/// A text that needs rendering is not searched.
fn build_in_memory(skills: &[Rc<Skill>]) -> Index {
    let mut builder = IndexBuilder::default();
    for skill in skills {
        builder.add(
            &[&skill.summary.name, &skill.summary.description],
            &crate::text::decode(skill.text_in_memory().unwrap_or_default()).unwrap_or_default(),
        );
    }
    builder.finish()
}
