//! What is amiss in the frontmatter's keys and values.

use std::collections::HashSet;

use super::COMPATIBILITY_CHARS;
use crate::diagnostic::{Diagnostic, code};
use crate::frontmatter::{Entry, Frontmatter, Scalar, Value, key};
use crate::limits;
use crate::skill::summary;
use crate::text::near::{Spelling, fold_name};

/// How Windsurf, Kiro and Codex keep a model from choosing a skill.
const MANUAL_ELSEWHERE: [(&str, &str); 3] =
    [("trigger", "manual"), ("inclusion", "manual"), ("allow_implicit_invocation", "false")];

pub(super) fn too_long(field: &str, length: usize, limit: usize) -> String {
    format!("The {field} has {} characters, past the limit of {}.", limits::count(length), limits::count(limit))
}

pub(super) fn recoveries(frontmatter: &Frontmatter) -> Vec<Diagnostic> {
    let mut problems = frontmatter.recovered.clone();
    let mut seen = HashSet::new();
    let absent: Vec<_> = key::KNOWN.into_iter().filter(|known| frontmatter.get(known).is_none()).collect();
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
            Some(_) => {}
            None => problems.extend(nearly(name, &absent).map(|meant| {
                entry.diagnostic(&code::KEY_MISSPELT, format!("The key [{name}] has no effect; [{meant}] has."))
            })),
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

/// The known key that is a typing slip or two away.
fn nearly(written: &str, known: &[&'static str]) -> Option<&'static str> {
    let written = Spelling::new(fold_name(written));
    known.iter().copied().find(|known| written.slips_from(&Spelling::new(fold_name(known))).is_some())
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

pub(super) fn check_compatibility(entry: &Entry) -> Option<Diagnostic> {
    let cause = match entry.value.text().filter(|_| entry.value.scalar() != Some(Scalar::Null)) {
        Some(text) => match text.trim().chars().count() {
            1..=COMPATIBILITY_CHARS => return None,
            0 => "The compatibility field is empty.".into(),
            length => too_long("compatibility field", length, COMPATIBILITY_CHARS),
        },
        None => "The compatibility field is not a text.".into(),
    };
    Some(entry.diagnostic(&code::COMPATIBILITY_INVALID, cause))
}

pub(super) fn check_metadata(entry: &Entry) -> Option<Diagnostic> {
    let cause = match &entry.value {
        Value::Map(pairs) => {
            let (key, _) = pairs.iter().find(|(_, value)| !matches!(value.scalar(), Some(Scalar::String(_))))?;
            format!("The metadata value [{key}] is not a string.")
        }
        _ => "The metadata field is not a mapping.".into(),
    };
    Some(entry.diagnostic(&code::METADATA_INVALID, cause))
}

pub(super) fn check_manual(frontmatter: &Frontmatter) -> Option<Diagnostic> {
    MANUAL_ELSEWHERE.into_iter().find_map(|(key, value)| {
        let entry = frontmatter.get(key).filter(|entry| entry.value.text() == Some(value))?;
        Some(Diagnostic { line: entry.line, ..manual_elsewhere(&format!("{key}: {value}")) })
    })
}

pub(super) fn manual_elsewhere(flag: &str) -> Diagnostic {
    let cause = format!("[{flag}] keeps the skill from a model in another tool, and has no effect here.");
    Diagnostic::new(&code::MANUAL_ELSEWHERE, cause)
}
