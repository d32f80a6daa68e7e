//! What a catalog knows of a skill, and the rules by which a text becomes one.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{File, skill_file};
use crate::files::{Unfit, is_lfs_pointer};
use crate::frontmatter::{Frontmatter, Scalar, Scope, Value, key};
use crate::markdown::Markdown;
use crate::{limits, text};

/// Holds the frontmatter of 99% of public skills.
pub const HEAD_BYTES: usize = 2048;
const QUOTED_KEY_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Summary {
    pub name: Box<str>,
    pub description: Box<str>,
    /// Mostly empty.
    pub when_to_use: Box<str>,
    /// Whether one of those three was written with invisible characters.
    pub hid_text: bool,
    pub model_invocable: bool,
    pub user_invocable: bool,
}

#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// The folder's name, for a skill that states none.
    Fallback(&'a [u8]),
    /// A record's name, which wins over the frontmatter's.
    Fixed(&'a str),
}

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub naming: Naming<'a>,
    pub require_description: bool,
}

impl Summary {
    /// Of its texts.
    pub fn bytes(&self) -> usize {
        self.name.len() + self.description.len() + self.when_to_use.len()
    }

    pub fn new(name: &str, description: &str, frontmatter: &Frontmatter) -> Result<Self> {
        let when_to_use = frontmatter.get(key::WHEN_TO_USE).map(|entry| joined(&entry.value)).unwrap_or_default();
        let written = [name, description, &when_to_use];
        let [name, description, when_to_use] = written.map(text::squish);
        let is_changed = [&name, &description, &when_to_use].iter().any(|text| matches!(text, Cow::Owned(_)));
        let hid_text = is_changed && written.iter().any(|text| text::find_invisible(text).is_some());
        if name.is_empty() {
            return Err(Diagnostic::new(&code::NAME_MISSING, "The skill has no name."));
        }
        // A value that is neither yes nor no restricts.
        let says =
            |key, wanted| frontmatter.get(key).is_none_or(|entry| entry.value.text().and_then(flag) == Some(wanted));
        Ok(Self {
            name: name.into(),
            description: description.into(),
            when_to_use: when_to_use.into(),
            hid_text,
            model_invocable: says(key::DISABLE_MODEL_INVOCATION, false),
            user_invocable: says(key::USER_INVOCABLE, true),
        })
    }

    /// What a model chooses the skill by.
    pub fn listed(&self) -> Cow<'_, str> {
        match &*self.when_to_use {
            "" => Cow::Borrowed(&self.description),
            when_to_use => [&self.description, when_to_use].join(" ").into(),
        }
    }

    /// Whether a catalog takes a skill of this name.
    pub fn check_name(&self) -> Result<()> {
        if self.name.len() > limits::NAME_CHARS && self.name.chars().count() > limits::NAME_CHARS {
            let cause = format!("The name has more than {} characters, so the skill is left out.", limits::NAME_CHARS);
            return Err(Diagnostic::new(&code::NAME_TOO_LONG, cause));
        }
        Ok(())
    }

    pub fn of(markdown: &Markdown, rules: Rules) -> Result<Self> {
        if is_lfs_pointer(markdown.text()) {
            return Err(Diagnostic::new(&code::LFS_POINTER, format!("It {}", Unfit::LfsPointer.predicate())));
        }
        let frontmatter = markdown.frontmatter(Scope::Summary)?;
        let stated = |key| frontmatter.text(key).filter(|text| !text::trim(text).is_empty());
        let description = match stated(key::DESCRIPTION) {
            Some(description) => description.into(),
            None => prose(markdown, rules.require_description).ok_or_else(|| undescribed(markdown))?,
        };
        let name = match rules.naming {
            Naming::Fixed(name) => name.into(),
            Naming::Fallback(folder) => {
                stated(key::NAME).map_or_else(|| String::from_utf8_lossy(folder), Cow::Borrowed)
            }
        };
        let summary = Self::new(&name, &description, &frontmatter)?;
        let line = || frontmatter.get(key::NAME).and_then(|entry| entry.line);
        summary.check_name().map_err(|problem| Diagnostic { line: line(), ..problem })?;
        Ok(summary)
    }

    /// Looks at the body only if the frontmatter does not settle it.
    pub fn of_bytes(bytes: &[u8], rules: Rules) -> Result<Self> {
        Self::of_head(bytes, rules).map_or_else(|| Self::of(&Markdown::whole(bytes)?, rules), Ok)
    }

    pub fn of_file(file: &File, buffer: &mut Vec<u8>, rules: Rules) -> Result<Self> {
        skill_file::read(file, buffer, HEAD_BYTES)?;
        if let Some(summary) = Self::of_head(buffer, rules) {
            return Ok(summary);
        }
        let mut whole = Vec::new();
        skill_file::read(file, &mut whole, usize::MAX)?;
        Self::of_bytes(&whole, rules)
    }

    fn of_head(bytes: &[u8], rules: Rules) -> Option<Self> {
        Self::of(&Markdown::head(bytes)?, Rules { require_description: true, ..rules }).ok()
    }
}

/// A text, or a list of them.
fn joined<'a>(value: &'a Value) -> Cow<'a, str> {
    match value {
        Value::List(items) => items.iter().map(joined).collect::<Vec<_>>().join("; ").into(),
        Value::Map(pairs) => {
            pairs.iter().map(|(key, value)| format!("{key}: {}", joined(value))).collect::<Vec<_>>().join("; ").into()
        }
        _ if value.scalar() == Some(Scalar::Null) => "".into(),
        Value::Plain(text) | Value::Text(text) => Cow::Borrowed(text),
    }
}

/// The usual spellings of yes and no.
pub fn flag(value: &str) -> Option<bool> {
    let is_any = |spellings: [&str; 5]| spellings.iter().any(|spelling| value.trim().eq_ignore_ascii_case(spelling));
    [(["true", "yes", "y", "on", "1"], true), (["false", "no", "n", "off", "0"], false)]
        .into_iter()
        .find_map(|(spellings, meaning)| is_any(spellings).then_some(meaning))
}

/// The body's own description of a skill that states none, where that is allowed.
pub fn prose(markdown: &Markdown, require_description: bool) -> Option<Cow<'static, str>> {
    let prose = text::squish((!require_description).then(|| markdown.first_prose())??);
    (!prose.is_empty()).then(|| text::shorten(&prose, limits::DESCRIPTION_CHARS).into_owned().into())
}

fn undescribed(markdown: &Markdown) -> Diagnostic {
    let Some(fence) = markdown.fence_line() else {
        let cause = if markdown.body().is_empty() {
            "It is empty, so it has no description."
        } else {
            "It has no frontmatter at its top, so it has no description."
        };
        return Diagnostic::new(&code::FRONTMATTER_MISSING, cause).on_line(1);
    };
    let frontmatter = markdown.frontmatter(Scope::All).unwrap_or_default();
    if let Some(entry) = frontmatter.get(key::DESCRIPTION) {
        return entry.diagnostic(&code::DESCRIPTION_MISSING, "The description is empty.");
    }
    let (line, detail) = match frontmatter.recovered.first() {
        Some(slip) => (slip.line, format!(" {}", slip.cause)),
        None if frontmatter.entries.is_empty() => (Some(fence), String::new()),
        // A typo or an invisible character shows here.
        None => {
            let keys: Vec<_> = frontmatter.entries.iter().map(|entry| &*entry.key).collect();
            (Some(fence), format!(" Its keys are [{}].", text::shorten(&keys.join(", "), QUOTED_KEY_CHARS)))
        }
    };
    Diagnostic {
        line,
        ..Diagnostic::new(&code::DESCRIPTION_MISSING, format!("The frontmatter has no description.{detail}"))
    }
}
