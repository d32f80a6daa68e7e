//! Reads frontmatter: simple fields as they stand, the others through the YAML library, and invalid ones as written.

mod cut;
pub(crate) mod fence;
mod json;
pub mod key;
mod scalar;
mod shortcut;
mod value;
mod yaml;

use std::borrow::Cow;

pub use value::{Scalar, Value};

use crate::diagnostic::{Diagnostic, Result, code};
use crate::limits;
use cut::{Cut, Field};
use yaml::{Failure, Pair, Reader};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// At least the fields that a catalog needs, with the same values and refusals as `All`.
    Summary,
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry<'a> {
    /// A known key in its usual spelling, any other as written.
    pub key: Cow<'a, str>,
    pub value: Value<'a>,
    /// In the file.
    pub line: Option<usize>,
    pub respelled: bool,
}

impl<'a> Entry<'a> {
    pub fn new(key: Cow<'a, str>, value: Value<'a>, line: Option<usize>) -> Self {
        let known = key::known(&key);
        Self { respelled: known.is_some_and(|known| known != key), key: known.map_or(key, Cow::Borrowed), value, line }
    }

    pub fn diagnostic(&self, code: &'static crate::diagnostic::Code, cause: impl AsRef<str>) -> Diagnostic {
        Diagnostic { line: self.line, ..Diagnostic::new(code, cause) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Frontmatter<'a> {
    /// In the order written, repeated keys included.
    pub entries: Vec<Entry<'a>>,
    /// What had to be recovered.
    pub recovered: Vec<Diagnostic>,
    /// The file's lines above the first line of YAML.
    lines_above: usize,
}

impl<'a> Frontmatter<'a> {
    /// Fails only past a limit.
    pub fn parse(yaml: &'a str, lines_above: usize, scope: Scope) -> Result<Self> {
        let cut = cut::cut(yaml);
        let mut frontmatter =
            Self { entries: Vec::with_capacity(cut.fields.len()), recovered: Vec::new(), lines_above };
        if cut.regular {
            frontmatter.read_fields(&cut, scope)?;
        } else if let Err((line, reason)) = frontmatter.read(&mut Reader::default(), yaml, 0)? {
            frontmatter.read_fields(&cut, scope)?;
            if frontmatter.recovered.is_empty() && !cut.fields.is_empty() {
                let cause = format!("The frontmatter is not valid YAML ({reason}), so each field was read alone.");
                frontmatter.warn(line.min(yaml.lines().count()), cause);
            }
        }
        frontmatter.keep_glued_hashes(&cut);
        Ok(frontmatter)
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().rfind(|entry| key::is(&entry.key, key))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.value.text()
    }

    fn read_fields(&mut self, cut: &Cut<'a>, scope: Scope) -> Result<()> {
        if let Some(line) = cut.stray {
            self.warn(line, "This line of the frontmatter belongs to no field, so it was ignored.".into());
        }
        let mut reader = Reader::default();
        for field in &cut.fields {
            // In an irregular block, a field may hold another key than it seems to.
            let wanted = scope == Scope::All || !cut.regular || key::is_in_summary(field.key);
            if wanted || reader.has_anchors() || field.may_anchor_or_nest(limits::YAML_DEPTH) {
                self.read_field(&mut reader, field)?;
            }
        }
        Ok(())
    }

    fn read_field(&mut self, reader: &mut Reader<'a>, field: &Field<'a>) -> Result<()> {
        let value = match field.simple_value() {
            Some(value) => value,
            None => {
                let before = self.entries.len();
                let (line, reason) = match self.read(reader, field.source, field.line - 1)? {
                    Err(failure) => failure,
                    // To YAML, `description:Use when: x` has the key `description:Use when`.
                    Ok(())
                        if key::known(field.key)
                            .is_some_and(|key| self.entries.get(before).is_none_or(|entry| entry.key != key)) =>
                    {
                        self.entries.truncate(before);
                        (field.line, "its key needs a colon and a space after it".into())
                    }
                    Ok(()) => return Ok(()),
                };
                // The library may only notice at the end of its input, one line past the field.
                let line = line.min(field.line - 1 + field.source.trim_end().lines().count());
                self.warn(
                    line,
                    format!(
                        "The field [{}] is not valid YAML ({reason}), so its text was taken as written.",
                        field.key
                    ),
                );
                Value::Text(field.as_written().into())
            }
        };
        self.push(Pair { key: field.key.into(), value, written: field.value, line: field.line }, 0);
        Ok(())
    }

    /// Adds the library's reading of `source`, which starts `skipped` lines into the block,
    /// or else adds nothing and returns the line and the reason.
    fn read(
        &mut self,
        reader: &mut Reader<'a>,
        source: &'a str,
        skipped: usize,
    ) -> Result<std::result::Result<(), (usize, String)>> {
        let before = self.entries.len();
        match reader.mapping(source, |pair| self.push(pair, skipped)) {
            Ok(()) => Ok(Ok(())),
            Err(Failure::Invalid { line, reason }) => {
                self.entries.truncate(before);
                Ok(Err((skipped + line, reason)))
            }
            Err(Failure::PastLimit { line, code, cause }) => {
                Err(Diagnostic::new(code, cause).on_line(self.lines_above + skipped + line))
            }
        }
    }

    fn push(&mut self, pair: Pair<'a>, skipped: usize) {
        let mut entry = Entry::new(pair.key, pair.value, Some(self.lines_above + skipped + pair.line));
        if matches!(&*entry.key, key::NAME | key::DESCRIPTION) {
            entry.value = Value::Text(match entry.value {
                Value::Plain(text) | Value::Text(text) => text,
                Value::List(_) | Value::Map(_) => {
                    let cause =
                        format!("To YAML the {} is a list or a mapping, so its text was taken as written.", entry.key);
                    self.warn(skipped + pair.line, cause);
                    pair.written.trim().into()
                }
            });
        }
        self.entries.push(entry);
    }

    /// YAML would end `Files the #42 form` at the `#`.
    fn keep_glued_hashes(&mut self, cut: &Cut<'a>) {
        let Some(field) = cut.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key::DESCRIPTION)) else {
            return;
        };
        let Some(text) = field.with_glued_hashes() else { return };
        let line = Some(self.lines_above + field.line);
        if let Some(entry) = self.entries.iter_mut().rfind(|entry| entry.key == key::DESCRIPTION && entry.line == line)
        {
            entry.value = Value::Text(text);
            self.warn(
                field.line,
                "To YAML a # after a space starts a comment; in this description it was kept as text.".into(),
            );
        }
    }

    fn warn(&mut self, line: usize, cause: String) {
        self.recovered.push(Diagnostic::new(&code::YAML_RECOVERED, cause).on_line(self.lines_above + line));
    }
}
