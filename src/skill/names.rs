//! Finds a skill by a name that is not its exact one. It knows only the skills that it is given.

use crate::disk::skill_file;
use crate::text;
use crate::text::near::{Spelling, fold_name};

/// Longer than any name with a plugin in front.
const LONGEST: usize = 2048;

/// `M` is a skill, as the caller knows it. Each list is sorted.
pub struct Names<M> {
    names: Vec<(Spelling<'static>, M)>,
    /// Of the skills whose own name has a plugin in front, without that.
    short_names: Vec<(Spelling<'static>, M)>,
    /// Of the skills whose folder has another name.
    folders: Vec<(Spelling<'static>, M)>,
}

fn spelling(name: &str) -> Spelling<'static> {
    Spelling::new(fold_name(name).into_owned())
}

/// `tea`, of `shop:tea`, `/tea`, `$tea` and `skills/tea/SKILL.md`.
fn without_prefix(name: &str) -> &str {
    let name = text::trim(name).trim_matches(['`', '"', '\'', '[', ']', '/']);
    let name = name
        .rsplit_once('/')
        .filter(|(_, file)| skill_file::is_named(file.as_bytes()))
        .map_or(name, |(folder, _)| folder);
    name.rsplit([':', '/']).next().unwrap_or(name).trim_start_matches(['$', '@']).trim()
}

impl<M: Copy> Names<M> {
    /// Of each skill with its name and its folder's.
    pub fn new<'a>(skills: impl Iterator<Item = (M, &'a str, Option<impl AsRef<str>>)>) -> Self {
        let mut names = Self { names: Vec::new(), short_names: Vec::new(), folders: Vec::new() };
        for (member, name, folder) in skills {
            names.names.push((spelling(name), member));
            if name.contains([':', '/']) {
                names.short_names.push((spelling(without_prefix(name)), member));
            }
            if let Some(folder) = folder.filter(|folder| folder.as_ref() != name) {
                names.folders.push((spelling(folder.as_ref()), member));
            }
        }
        for list in [&mut names.names, &mut names.short_names, &mut names.folders] {
            list.sort_by(|(a, _), (b, _)| a.cmp(b));
        }
        names
    }

    /// The admitted skills that fit best, all equally well.
    pub fn fits(&self, sent: &str, admit: impl Fn(M) -> bool) -> Vec<M> {
        if sent.len() > LONGEST {
            return Vec::new();
        }
        let (whole, short) = (spelling(sent.trim().trim_start_matches('/')), spelling(without_prefix(sent)));
        let mut tries = vec![(&self.names, &whole), (&self.names, &short)];
        tries.dedup_by(|a, b| a.1 == b.1);
        // Another plugin's skill of the same name is another skill.
        tries.extend((whole == short).then_some((&self.short_names, &whole)));
        let fits = tries.into_iter().map(|(names, wanted)| spelt(names, wanted, &admit));
        fits.into_iter().find(|fits| !fits.is_empty()).unwrap_or_default()
    }

    /// The one admitted skill that a path means by this name: its own, or else its folder's.
    pub fn in_path(&self, name: &str, admit: impl Fn(M) -> bool) -> Option<M> {
        let wanted = spelling(name);
        let mut fits =
            [&self.names, &self.folders, &self.short_names].into_iter().map(|names| spelt(names, &wanted, &admit));
        fits.find(|fits| !fits.is_empty()).filter(|fits| fits.len() == 1).map(|fits| fits[0])
    }

    /// The few admitted skills whose names are near.
    pub fn nearest(&self, sent: &str, admit: impl Fn(M) -> bool) -> Vec<M> {
        if sent.len() > LONGEST {
            return Vec::new();
        }
        spelling(without_prefix(sent)).nearest(self.names.iter().map(|(name, member)| (name, *member)), admit)
    }
}

fn spelt<M: Copy>(names: &[(Spelling, M)], wanted: &Spelling, admit: impl Fn(M) -> bool) -> Vec<M> {
    let first = names.partition_point(|(name, _)| name < wanted);
    let same = names[first..].iter().take_while(|(name, _)| name == wanted);
    same.map(|&(_, member)| member).filter(|&member| admit(member)).collect()
}
