//! Files that an app or an archive hands over by path.

use std::borrow::Cow;

use foldhash::HashMap;
use once_cell::race::OnceBox;

use super::{normalize, tidy};

#[derive(Clone, Debug)]
pub struct Given<T> {
    files: Vec<(Box<str>, T)>,
    /// By tidy path. Built on first use, since a catalog takes many skills for each that it loads.
    positions: OnceBox<HashMap<String, usize>>,
}

impl<T> From<Vec<(Box<str>, T)>> for Given<T> {
    fn from(files: Vec<(Box<str>, T)>) -> Self {
        Self { files, positions: OnceBox::new() }
    }
}

impl<T> Given<T> {
    /// As they were given, withheld ones too.
    pub fn iter(&self) -> std::slice::Iter<'_, (Box<str>, T)> {
        self.files.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    fn positions(&self) -> &HashMap<String, usize> {
        self.positions.get_or_init(|| {
            let mut positions = HashMap::default();
            for (position, (given, _)) in self.files.iter().enumerate() {
                let path = tidy(given);
                let is_tidy = *path == **given;
                let holder = positions.entry(path.into_owned()).or_insert(position);
                if is_tidy {
                    *holder = position;
                }
            }
            positions.remove("");
            Box::new(positions)
        })
    }

    /// Each path as given, with its tidy form unless that is empty or another file's.
    pub fn paths(&self) -> impl Iterator<Item = (&str, Option<String>, &T)> {
        self.files.iter().enumerate().map(|(position, (given, content))| {
            let holds =
                |path: &Cow<str>| matches!(path, Cow::Borrowed(_)) || self.positions().get(&**path) == Some(&position);
            (&**given, Some(tidy(given)).filter(holds).map(Cow::into_owned), content)
        })
    }

    /// The file's tidy path and its content. A path that leaves the skill finds only a file that was given so.
    pub fn get(&self, path: &str) -> Option<(&str, &T)> {
        if self.is_empty() {
            return None;
        }
        let (tidy, &position) = self.positions().get_key_value(&*tidy(path))?;
        let (given, content) = &self.files[position];
        (**given == *path || normalize(path).is_some()).then_some((tidy, content))
    }
}
