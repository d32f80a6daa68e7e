//! Holds a skill to the agentskills.io rules, and to what bites in practice.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Folder, Host, Loaded, Origin, Skill, summary};
use crate::diagnostic::{Diagnostic, code};
use crate::files::{self, FileList};
use crate::frontmatter::{Entry, Frontmatter, Scalar, Scope, Value, key};
use crate::limits;

const NAME_CHARS: usize = 64;
const COMPATIBILITY_CHARS: usize = 500;
const BODY_LINES: usize = 500;

impl Skill {
    /// What had to be recovered or guessed, or why the skill cannot be loaded.
    pub fn recoveries(&self, host: Host) -> Vec<Diagnostic> {
        match &self.origin {
            Origin::Inline { frontmatter, .. } if self.is_deferred() => {
                recoveries(frontmatter).into_iter().map(|problem| self.attribute(problem)).collect()
            }
            _ => self.examine(host, |_, _| Vec::new()),
        }
    }

    pub fn validate(&self, host: Host) -> Vec<Diagnostic> {
        self.examine(host, |loaded, frontmatter| {
            let mut problems = self.check_identity(loaded, frontmatter);
            problems.extend(frontmatter.get(key::COMPATIBILITY).and_then(check_compatibility));
            problems.extend(frontmatter.get(key::METADATA).and_then(check_metadata));
            let lines = loaded.markdown.body().lines().count();
            if lines > BODY_LINES {
                problems.push(Diagnostic::new(&code::BODY_TOO_LONG, format!("The body has {lines} lines.")));
            }
            let files = self.bundled_in(loaded.folder.take(), host);
            match files.list() {
                Ok(listed) => {
                    problems.extend(check_links(loaded, &listed));
                    problems.extend(listed.paths.iter().filter_map(|path| files.text(path).err()));
                    problems.extend(listed.problems);
                }
                Err(problem) => problems.push(problem),
            }
            problems
        })
    }

    fn examine(&self, host: Host, check: impl FnOnce(&mut Loaded, &Frontmatter) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let examined = self.load(host, |mut loaded| {
            let markdown = loaded.markdown.clone();
            let frontmatter = match &self.origin {
                Origin::Inline { frontmatter, .. } => frontmatter.clone(),
                _ => markdown.frontmatter(Scope::All)?,
            };
            let mut problems = recoveries(&frontmatter);
            if let Some(line) = markdown.fence_line().filter(|&line| line > 1) {
                let cause = "Something stands above the frontmatter, and is no part of the skill.";
                problems.push(Diagnostic::new(&code::FRONTMATTER_NOT_FIRST, cause).on_line(line));
            }
            problems.extend(check(&mut loaded, &frontmatter));
            for problem in problems.iter_mut().filter(|problem| problem.path.is_none()) {
                problem.path = loaded.path.map(Into::into);
            }
            Ok(problems)
        });
        examined.unwrap_or_else(|problem| vec![problem]).into_iter().map(|problem| self.attribute(problem)).collect()
    }

    fn check_identity(&self, loaded: &Loaded, frontmatter: &Frontmatter) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let mut report = |key, code, cause: String| {
            let line = frontmatter.get(key).map_or(loaded.markdown.fence_line(), |entry| entry.line);
            problems.push(Diagnostic { line, ..Diagnostic::new(code, cause) });
        };
        let stated = |key| frontmatter.text(key).map(str::trim).filter(|text| !text.is_empty());
        let is_inline = matches!(self.origin, Origin::Inline { .. });

        let name: String = loaded.summary.name.nfkc().collect();
        if !is_inline && stated(key::NAME).is_none() && loaded.path.is_some() {
            report(key::NAME, &code::NAME_MISSING, "The frontmatter has no name, so the folder's is used.".into());
        }
        if !name
            .split('-')
            .all(|word| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase()))
        {
            report(
                key::NAME,
                &code::NAME_INVALID,
                format!("The name [{name}] is not of the form that agentskills.io allows."),
            );
        }
        if name.chars().count() > NAME_CHARS {
            report(key::NAME, &code::NAME_TOO_LONG, format!("The name has {} characters.", name.chars().count()));
        }
        let stored_in = self.stored_in.as_ref().and_then(|folder| Some(folder.file_name()?.as_encoded_bytes().into()));
        if let Some(folder) = self.folder.as_ref().filter(|_| !is_inline).map(Folder::name).or(stored_in) {
            // macOS stores accents in folder names decomposed.
            let folder: String = String::from_utf8_lossy(&folder).nfkc().collect();
            if folder != name {
                report(
                    key::NAME,
                    &code::NAME_MISMATCH,
                    format!("The name [{name}] differs from the folder's, [{folder}]."),
                );
            }
        }

        let description = if is_inline { Some(&*loaded.summary.description) } else { stated(key::DESCRIPTION) };
        match description.map_or(0, |description| description.chars().count()) {
            0 => report(key::DESCRIPTION, &code::DESCRIPTION_MISSING, "The skill states no description.".into()),
            1..=limits::DESCRIPTION_CHARS => {}
            length => report(
                key::DESCRIPTION,
                &code::DESCRIPTION_TOO_LONG,
                format!("The description has {length} characters."),
            ),
        }
        problems
    }
}

fn recoveries(frontmatter: &Frontmatter) -> Vec<Diagnostic> {
    let mut problems = frontmatter.recovered.clone();
    let mut seen = HashSet::new();
    for entry in &frontmatter.entries {
        let name = &*entry.key;
        if let Some(repeated) = (!seen.insert(name)).then_some(name).or_else(|| repeated_key(&entry.value)) {
            problems.push(
                entry.diagnostic(
                    &code::KEY_REPEATED,
                    format!("The key [{repeated}] is repeated, and the last one wins."),
                ),
            );
        }
        match key::resembled(name) {
            Some(_) if entry.respelled => problems.push(entry.diagnostic(
                &code::KEY_SPELLING,
                format!("The key [{name}] has capitals, and stricter tools will miss it."),
            )),
            Some(meant) if meant != name => problems
                .push(entry.diagnostic(&code::KEY_SPELLING, format!("The key [{name}] has no effect; [{meant}] has."))),
            _ => {}
        }
        if matches!(name, key::DISABLE_MODEL_INVOCATION | key::USER_INVOCABLE)
            && entry.value.text().and_then(summary::flag).is_none()
        {
            problems.push(entry.diagnostic(
                &code::FLAG_UNCLEAR,
                format!("The value of [{name}] is neither yes nor no, so it restricts the skill."),
            ));
        }
    }
    problems
}

fn repeated_key<'a>(value: &'a Value) -> Option<&'a str> {
    match value {
        Value::Plain(_) | Value::Text(_) => None,
        Value::List(items) => items.iter().find_map(repeated_key),
        Value::Map(pairs) => {
            let mut seen = HashSet::new();
            pairs.iter().find_map(|(key, value)| if seen.insert(key) { repeated_key(value) } else { Some(&**key) })
        }
    }
}

fn check_compatibility(entry: &Entry) -> Option<Diagnostic> {
    let cause = match entry.value.scalar() {
        Some(Scalar::String(text)) => match text.trim().chars().count() {
            1..=COMPATIBILITY_CHARS => return None,
            length => format!("The compatibility field has {length} characters."),
        },
        _ => "The compatibility field is not a text.".into(),
    };
    Some(entry.diagnostic(&code::COMPATIBILITY_INVALID, cause))
}

fn check_metadata(entry: &Entry) -> Option<Diagnostic> {
    let cause = match &entry.value {
        Value::Map(pairs) => {
            let (key, _) = pairs.iter().find(|(_, value)| !matches!(value.scalar(), Some(Scalar::String(_))))?;
            format!("The metadata value [{key}] is not a string.")
        }
        _ => "The metadata field is not a mapping.".into(),
    };
    Some(entry.diagnostic(&code::METADATA_INVALID, cause))
}

fn check_links(loaded: &Loaded, listed: &FileList) -> Vec<Diagnostic> {
    let files_and_folders =
        listed.paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]).chain([&**path]));
    let bundled: HashSet<&str> = files_and_folders.chain(["", crate::disk::skill_file::NAME]).collect();
    let broken = loaded.markdown.links().into_iter().filter_map(|(target, line)| {
        let path = percent_decode_str(target.split(['#', '?']).next()?).decode_utf8_lossy();
        // A URL, a path on some host, or a placeholder in a template.
        let elsewhere = path.starts_with(['/', '~']) || path.starts_with("www.") || path.contains([':', '{', '$']);
        let found = elsewhere || files::normalize(&path).is_some_and(|path| bundled.contains(&*path));
        (!found).then(|| {
            Diagnostic::new(
                &code::FILE_MISSING,
                format!("The body links to [{path}], which is not bundled with the skill."),
            )
            .on_line(line)
        })
    });
    broken.collect()
}
