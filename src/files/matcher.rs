//! Matches a near miss against a list of paths. It never looks at the disk, so it can reach nothing new.

use std::cmp::Ordering;
use std::fmt;

use foldhash::HashSet;

use super::{Asked, depth};
use crate::limits;
use crate::text::near::{SHORTEST, Spelling, fold};

/// More fits than this are ambiguous however the rest would rank.
const COMPARED: usize = limits::CHOICES + 1;
/// `next.js` means `next.js.md`, while `config.json` does not mean `config.json.example`.
const PLAIN_ENDINGS: [&str; 10] = [".md", ".txt", ".json", ".yaml", ".yml", ".js", ".ts", ".py", ".php", ".sh"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit<'a> {
    File(&'a str),
    Folder(&'a str),
}

struct Entry<'a> {
    fit: Fit<'a>,
    /// The file's path, the same without its extension, or the folder's.
    spelt: &'a str,
    /// Its folded form is the first `length` bytes of this folded path.
    folded: usize,
    length: usize,
}

/// What a fit had to forgive, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Looseness {
    /// `refs/brew` means a folder as much as it means `refs/brew.md`.
    is_no_file_name: bool,
    is_respelt: bool,
    is_tail: bool,
}

pub struct Matcher<'a> {
    /// Each with a slash in front, so that a tail of bytes is a tail of whole names.
    folded: Vec<String>,
    /// Sorted by their folded form read backwards, so that all with one tail stand together.
    entries: Vec<Entry<'a>>,
    /// The most folders above any file.
    pub depth: usize,
}

impl fmt::Display for Fit<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => out.write_str(path),
            Self::Folder(path) => write!(out, "{path}/"),
        }
    }
}

fn file_name(path: &str) -> &str {
    path.bytes().rposition(|byte| byte == b'/').map_or(path, |slash| &path[slash + 1..])
}

fn without_extension(path: &str) -> Option<&str> {
    let end = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    path[end..].starts_with('.').then(|| &path[..end])
}

/// Compares from the end. Deep paths have long tails in common, which are passed a block at a time.
fn backwards(a: &[u8], b: &[u8]) -> Ordering {
    const BLOCK: usize = 16;
    let same = BLOCK * a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    a[..a.len() - same].iter().rev().cmp(b[..b.len() - same].iter().rev())
}

impl<'a> Matcher<'a> {
    /// For any number of questions.
    pub fn new(paths: impl Iterator<Item = &'a str>) -> Self {
        Self::of(paths, |_| true)
    }

    /// For these readings of one path, at less than the cost of listing the files.
    pub fn only_for(readings: &[Asked], paths: impl Iterator<Item = &'a str>) -> Self {
        let last_names: Vec<_> = readings.iter().filter_map(|asked| Some(fold(asked.names.last()?))).collect();
        let is_wanted = |name: &[u8]| {
            let mut rests = last_names.iter().filter_map(|last| name.strip_prefix(last.as_bytes()));
            rests.any(|rest| matches!(rest, [] | [b'.', ..]))
        };
        Self::of(paths, |folded| folded.as_bytes().split(|&byte| byte == b'/').any(is_wanted))
    }

    fn of(paths: impl Iterator<Item = &'a str>, is_wanted: impl Fn(&str) -> bool) -> Self {
        let mut matcher = Self { folded: Vec::new(), entries: Vec::new(), depth: 0 };
        let mut folders = HashSet::default();
        for path in paths {
            matcher.depth = matcher.depth.max(depth(path));
            let folded = fold(path);
            if !is_wanted(&folded) {
                continue;
            }
            let folded = ["/", &folded].concat();
            let position = matcher.folded.len();
            let mut add = |fit, spelt, length| matcher.entries.push(Entry { fit, spelt, folded: position, length });
            add(Fit::File(path), path, folded.len());
            let stem = without_extension(path).filter(|stem| {
                without_extension(stem).is_none() || PLAIN_ENDINGS.iter().any(|ending| folded.ends_with(ending))
            });
            if let Some((stem, folded_stem)) = stem.zip(without_extension(&folded)) {
                add(Fit::File(path), stem, folded_stem.len());
            }
            let ends = path.rmatch_indices('/').zip(folded.rmatch_indices('/'));
            for ((end, _), (length, _)) in ends.take_while(|&((end, _), _)| folders.insert(&path[..end])) {
                add(Fit::Folder(&path[..end]), &path[..end], length);
            }
            matcher.folded.push(folded);
        }
        let mut entries = std::mem::take(&mut matcher.entries);
        entries.sort_by(|a, b| backwards(matcher.key(a), matcher.key(b)));
        Self { entries, ..matcher }
    }

    fn key(&self, entry: &Entry) -> &[u8] {
        &self.folded[entry.folded].as_bytes()[..entry.length]
    }

    /// The files and folders that fit best, all equally well.
    pub fn fits(&self, asked: &Asked) -> Vec<Fit<'a>> {
        let spelt = asked.names.join("/");
        let tail = ["/", &fold(&spelt)].concat().into_bytes();
        let first = self.entries.partition_point(|entry| backwards(self.key(entry), &tail) == Ordering::Less);
        let found = self.entries[first..].partition_point(|entry| self.key(entry).ends_with(&tail));

        let ranked = self.entries[first..first + found.min(COMPARED)].iter().filter_map(|entry| {
            let above = depth(entry.spelt) + 1 - asked.names.len();
            // A link that climbs was written in a folder that deep, and may have been written in any.
            let has_room = above + asked.climbs <= self.depth || (found > COMPARED && above > 0);
            let is_possible = has_room && (above == 0 || !asked.is_absolute);
            let looseness = Looseness {
                is_no_file_name: entry.fit != Fit::File(entry.spelt),
                is_respelt: !entry.spelt.ends_with(&spelt),
                is_tail: above > 0 || asked.climbs > 0,
            };
            (is_possible && !(asked.is_folder && matches!(entry.fit, Fit::File(_)))).then_some((looseness, entry.fit))
        });
        let ranked: Vec<_> = ranked.collect();
        let Some(best) = ranked.iter().map(|&(looseness, _)| looseness).min() else { return Vec::new() };
        let is_undecided = found > COMPARED && best.is_tail;
        ranked.into_iter().filter(|&(looseness, _)| looseness == best || is_undecided).map(|(_, fit)| fit).collect()
    }
}

/// The few paths whose file's name is, or is near, the one asked for.
pub fn nearest<'a>(asked: &Asked, paths: &'a [String]) -> Vec<&'a str> {
    let stem = |path| {
        let name = file_name(path);
        Spelling::new(fold(without_extension(name).filter(|stem| stem.len() >= SHORTEST).unwrap_or(name)))
    };
    let Some(name) = asked.names.last() else { return Vec::new() };
    stem(name).nearest(paths.iter().map(|path| (stem(path), &**path)), |_| true)
}
