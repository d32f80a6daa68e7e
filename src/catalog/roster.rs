//! Which source's skill has each name.

use foldhash::HashMap;

use super::Source;

/// A skill, as the position of its source and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    source: u32,
    index: u32,
}

impl Member {
    pub(super) fn source(self) -> usize {
        self.source as usize
    }

    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

/// It holds only positions and names, so any catalog of sources with the same summaries can use it.
#[derive(Default)]
pub struct Roster {
    /// By name.
    pub members: Vec<Member>,
    /// In byte order.
    pub held: Vec<Box<str>>,
    /// Each skill that lost its name to an earlier source, with the winner unless that one failed.
    pub overridden: Vec<(Member, Option<Member>)>,
}

impl Roster {
    /// The first source of a name wins, even if its skill failed.
    pub fn of(sources: &[Box<dyn Source>]) -> Self {
        let mut roster = Self::default();
        let mut held = HashMap::default();
        let mut claims = Vec::with_capacity(sources.iter().map(|source| source.count()).sum());
        for (position, source) in (0..).zip(sources) {
            claims.extend((0..source.count()).map(|index| Member { source: position, index: index as u32 }));
            for name in source.held() {
                held.entry(&**name).or_insert(position);
            }
        }
        roster.held = held.keys().map(|&name| name.into()).collect();
        roster.held.sort_unstable();
        if sources.len() == 1 {
            return Self { members: claims, ..roster };
        }

        let mut claims: Vec<_> = claims
            .into_iter()
            .map(|member| (&*sources[member.source()].summary(member.index()).name, member))
            .collect();
        claims.sort_by_key(|&(name, _)| name);
        for rivals in claims.chunk_by(|(a, _), (b, _)| a == b) {
            let (name, first) = rivals[0];
            let winner = held.get(name).is_none_or(|&holder| holder >= first.source).then_some(first);
            roster.members.extend(winner);
            roster.overridden.extend(rivals[winner.iter().len()..].iter().map(|&(_, loser)| (loser, winner)));
        }
        roster
    }

    pub fn weighed(self) -> (Self, usize) {
        let held: usize = self.held.iter().map(|name| name.len() + 2 * size_of_val(name)).sum();
        let bytes = self.members.capacity() * size_of::<Member>() + size_of_val(&*self.overridden) + held;
        (self, bytes)
    }
}
