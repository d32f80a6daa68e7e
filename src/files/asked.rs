//! A path as a model or a link spells it, taken apart.

use std::fmt;

use percent_encoding::percent_decode_str;

use super::read::{part_path, split_part};
use crate::{limits, text};

/// Longer than any path that a system opens.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asked {
    /// Without `.` and `..`.
    pub names: Vec<String>,
    /// The `..` in front of them.
    pub climbs: usize,
    pub is_absolute: bool,
    /// It ended in a slash, or in a pattern such as `*.md`.
    pub is_folder: bool,
    pub part: Option<usize>,
}

impl Asked {
    /// As written, since a file's name may hold `#` or `%`, and then as a link. None for a web address.
    pub fn readings(sent: &str) -> Vec<Self> {
        let path = text::trim(sent).trim_matches(['`', '"', '\'']);
        let path = path.strip_prefix('<').and_then(|path| path.strip_suffix('>')).unwrap_or(path);
        let path = ["file://", "skill://"].into_iter().find_map(|scheme| path.strip_prefix(scheme)).unwrap_or(path);
        if path.len() > LONGEST || path.contains("://") {
            return Vec::new();
        }
        let (path, part) = split_part(path).map_or((path, None), |(file, number)| (file, Some(number)));
        let bare = path.strip_prefix('@').unwrap_or(path);
        let without_anchor = bare.rsplit_once('#').map_or(bare, |(file, _)| file);
        let untitled = bare.split_once(" \"").map_or(bare, |(target, _)| target);
        let link = without_line(untitled.split(['#', '?']).next().unwrap_or_default());
        // As Markdown and a shell escape a character.
        let unescaped = link.replace("\\_", "_").replace("\\ ", " ");
        let decoded = percent_decode_str(&unescaped).decode_utf8_lossy();

        let mut spellings = vec![path, without_anchor, link, &decoded];
        spellings.dedup();
        spellings.into_iter().filter_map(|path| Self::new(path, part)).collect()
    }

    fn new(path: &str, part: Option<usize>) -> Option<Self> {
        let path = path.replace('\\', "/");
        // `{baseDir}/../other` climbs out of the skill, where `..` would only cancel a folder.
        let climbing = path.split_once('/').filter(|(first, rest)| is_placeholder(first) && rest.starts_with("../"));
        let (mut names, climbs) = super::components(climbing.map_or(&path, |(_, rest)| rest));
        let is_pattern = names.len() > 1 && names.pop_if(|name| name.starts_with('*')).is_some();
        (names.len() <= 2 * limits::BUNDLE_DEPTH).then(|| Self {
            names: names.into_iter().map(String::from).collect(),
            climbs,
            is_absolute: path.starts_with('/'),
            is_folder: path.ends_with('/') || is_pattern,
            part,
        })
    }

    /// What follows the name at this position, from the root of the skill that it names.
    pub fn after(&self, position: usize) -> Self {
        Self { names: self.names[position + 1..].to_vec(), climbs: 0, is_absolute: true, ..*self }
    }

    /// Whether the name at this position stands for the skill's folder, as a placeholder or as one of its `own` names.
    pub fn is_root_at(&self, position: usize, is_own: impl Fn(&str) -> bool) -> bool {
        let name = &self.names[position];
        // `README.md` is in any folder, while `refs/brew.md` is hardly there by chance.
        let is_distinct = position + 2 < self.names.len();
        let may_be_placeholder = || match variable(name) {
            Some(name) => name.contains("plugin") || matches!(&*name, "base" | "root" | "dir"),
            None => matches!(&**name, "skill" | "this-skill" | "skill-dir"),
        };
        // `../../android/security` is another skill than `flutter/security`.
        let is_elsewhere = self.climbs > 0 && !self.expects_skill(position);
        is_placeholder(name)
            || (is_distinct && may_be_placeholder())
            || (is_own(name) && !is_elsewhere && (is_distinct || self.follows_install_root(position)))
    }

    /// Whether what stands before this position may be where skills are installed. `src/` in `src/api/README.md` is not.
    pub fn follows_install_root(&self, position: usize) -> bool {
        let is_sign = |name: &String| {
            let name = name.to_ascii_lowercase();
            name.starts_with(['~', '.', '$', '{', '<', '%'])
                || name.ends_with(':')
                || name.contains("skill")
                || name.contains("plugin")
        };
        position == 0 || self.is_absolute || self.climbs > 0 || self.names[..position].iter().any(is_sign)
    }

    /// Whether only a skill's name can stand at this position, as in `../name` and `skills/name`.
    pub fn expects_skill(&self, position: usize) -> bool {
        position.checked_sub(1).map_or(self.climbs > 0, |before| self.names[before].eq_ignore_ascii_case("skills"))
    }
}

impl fmt::Display for Asked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.names.join("/");
        out.write_str(&self.part.map_or_else(|| path.clone(), |number| part_path(&path, number)))
    }
}

/// The letters of a name such as `${CLAUDE_SKILL_DIR}`, `<skill-root>` or `SKILL_DIR`.
fn variable(name: &str) -> Option<String> {
    let is_bare = name.contains('_') && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let letters = || name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect();
    (is_bare || name.starts_with(['$', '{', '<', '%', '[']) || name.ends_with(['}', '>'])).then(letters)
}

fn is_placeholder(name: &str) -> bool {
    variable(name).is_some_and(|name| ["skill", "basedir", "installedpath"].iter().any(|word| name.contains(word)))
}

/// `notes.md:12` and `notes.md:12-30`, as editors cite a line.
fn without_line(path: &str) -> &str {
    let is_line = |line: &str| !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    path.rsplit_once(':').filter(|(_, line)| is_line(line)).map_or(path, |(file, _)| file)
}
