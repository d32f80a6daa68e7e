//! The tool's description: laravel/ai's text while it fits the budget, and less of each skill past it.

use crate::catalog::Catalog;
use crate::skill::Summary;
use crate::text;

const PURPOSE: &str = "Load a skill's instructions before performing a task matching the skill's description. Pass a path to read one of the skill's bundled files instead.";
const SHORT_PURPOSE: &str = "Load a skill by name.";
const SEARCH_HINT: &str = "Pass a query instead of a name to search them";
/// Fewer characters than this say no more than the name.
const SHORTEST_DESCRIPTION: usize = 20;

pub struct Listing {
    /// The purpose, a blank line, then the skills.
    pub text: String,
    purpose: &'static str,
    pub budget: usize,
    pub past_budget: bool,
}

impl Listing {
    /// Depends on nothing but the skills and the budget, so that providers' prompt caches hit.
    pub fn new(catalog: &Catalog, budget: usize) -> Self {
        let skills = catalog.offered();
        let listing = |purpose, text, past_budget| Self { text, purpose, budget, past_budget };

        let heading = [PURPOSE, "\n\nAvailable skills:"].concat();
        let bytes = heading.len()
            + skills.clone().map(|skill| "\n- : ".len() + skill.name.len() + skill.listed().len()).sum::<usize>();
        if bytes <= budget || skills.clone().next().is_none() {
            return listing(PURPOSE, described(heading, skills, bytes, usize::MAX), false);
        }

        let count = skills.clone().count();
        let names: usize = skills.clone().map(|skill| "\n- ".len() + skill.name.chars().count()).sum();
        let room_after = |heading: &str| budget.checked_sub(heading.len() + names + count * ": ".len());
        if let Some(room) = room_after(&heading) {
            let mut lengths: Vec<_> = skills.clone().map(|skill| skill.listed().chars().count()).collect();
            if lengths.iter().sum::<usize>() <= room {
                return listing(PURPOSE, described(heading, skills, bytes, usize::MAX), false);
            }
            let heading = format!("{PURPOSE}\n\nAvailable skills, with shortened descriptions. {SEARCH_HINT} in full:");
            if let Some(limit) = room_after(&heading)
                .map(|room| even_share(&mut lengths, room))
                .filter(|&limit| limit >= SHORTEST_DESCRIPTION)
            {
                return listing(PURPOSE, described(heading, skills, budget, limit), true);
            }
        }

        let mut text =
            format!("{PURPOSE}\n\nAvailable skills, by name only. {SEARCH_HINT} and see their descriptions:");
        if text.len() + names <= budget {
            skills.for_each(|skill| text.extend(["\n- ", &skill.name]));
            return listing(PURPOSE, text, true);
        }
        let text = format!("{PURPOSE}\n\n{count} skills are available, too many to list. {SEARCH_HINT}.");
        if text.len() <= budget {
            return listing(PURPOSE, text, true);
        }
        listing(SHORT_PURPOSE, format!("{SHORT_PURPOSE}\n\nPass a query to search {count} skills."), true)
    }

    pub fn purpose(&self) -> &str {
        self.purpose
    }

    pub fn skills(&self) -> &str {
        &self.text[self.purpose.len() + 2..]
    }
}

/// Appends a line for each skill, with at most `limit` characters of its description.
pub fn described<'a>(
    mut text: String,
    skills: impl Iterator<Item = &'a Summary>,
    capacity: usize,
    limit: usize,
) -> String {
    text.reserve_exact(capacity.saturating_sub(text.len()));
    for skill in skills {
        text.push_str("\n- ");
        text.push_str(&skill.name);
        text.push_str(": ");
        text.push_str(&text::shorten(&skill.listed(), limit));
    }
    text
}

/// The highest limit at which all the lengths fit in `room`. What short ones leave over goes to the others.
fn even_share(lengths: &mut [usize], mut room: usize) -> usize {
    lengths.sort_unstable();
    for (taken, &length) in lengths.iter().enumerate() {
        let share = room / (lengths.len() - taken);
        if length > share {
            return share;
        }
        room -= length;
    }
    usize::MAX
}
