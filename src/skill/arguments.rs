//! Fills a body's placeholders with what a skill was invoked with.

use std::borrow::Cow;

use foldhash::HashMap;

use super::render::{check_size, too_large};
use crate::diagnostic::Result;
use crate::frontmatter::{Frontmatter, Value, key};
use crate::{limits, text};

const WHOLE: &str = "ARGUMENTS";
const LONGEST_NAME: usize = 64;

pub struct Arguments<'a> {
    pub text: &'a str,
    /// By name or position, in place of splitting the text. The caller then passes them on by itself, so none is appended.
    pub values: Option<Vec<(String, String)>>,
}

/// What a skill's placeholders stand for.
struct Values<'a> {
    whole: &'a str,
    positions: Vec<Option<Cow<'a, str>>>,
    names: HashMap<&'a str, usize>,
    /// Elsewhere `$1` is a price, or part of a shell script.
    takes_numbers: bool,
}

impl Arguments<'_> {
    /// In one pass, so that filled text is never filled again.
    pub(super) fn fill(&self, body: &str, frontmatter: &Frontmatter) -> Result<String> {
        check_size(self.text.len())?;
        let values = self.values(frontmatter);
        let (mut out, mut copied, mut is_filled) = (String::with_capacity(body.len()), 0, false);
        for at in memchr::memchr_iter(b'$', body.as_bytes()) {
            let Some((length, value)) = values.placeholder(&body[at + 1..]).filter(|_| at >= copied) else {
                if is_escaped(body, at) && body[at + 1..].starts_with(|c: char| c.is_ascii_digit()) {
                    out.push_str(&body[copied..at - 1]);
                    copied = at;
                }
                continue;
            };
            if is_escaped(body, at) {
                out.push_str(&body[copied..at - 1]);
                copied = at;
            } else if let Some(value) = value {
                if out.len() + value.len() > limits::WHOLE_BYTES {
                    return Err(too_large());
                }
                out.extend([&body[copied..at], value]);
                (copied, is_filled) = (at + 1 + length, true);
            }
        }
        out.push_str(&body[copied..]);
        if !is_filled && !self.text.is_empty() && self.values.is_none() {
            out.extend(["\n\nARGUMENTS: ", self.text]);
        }
        Ok(out)
    }

    fn values<'a>(&'a self, frontmatter: &'a Frontmatter) -> Values<'a> {
        let declared = frontmatter.get(key::ARGUMENTS).map(|entry| declared(&entry.value)).unwrap_or_default();
        let positions = match &self.values {
            None => split(self.text).into_iter().map(|word| Some(word.into())).collect(),
            Some(values) if declared.is_empty() || values.iter().all(|(key, _)| key.parse::<usize>().is_ok()) => {
                values.iter().map(|(_, value)| Some(value.into())).collect()
            }
            Some(values) => {
                let by_name: HashMap<&str, &str> = values.iter().map(|(key, value)| (&**key, &**value)).collect();
                declared.iter().map(|name| by_name.get(name).map(|&value| value.into())).collect()
            }
        };
        Values {
            whole: self.text,
            positions,
            names: declared.into_iter().zip(0..).collect(),
            takes_numbers: [key::ARGUMENTS, key::ARGUMENT_HINT].iter().any(|key| frontmatter.get(key).is_some()),
        }
    }
}

fn is_escaped(body: &str, at: usize) -> bool {
    body[..at].ends_with('\\')
}

impl Values<'_> {
    /// The length of the placeholder that follows a `$`, and its value unless that is missing.
    fn placeholder(&self, rest: &str) -> Option<(usize, Option<&str>)> {
        let ends_word =
            |at: usize| rest.as_bytes().get(at).is_none_or(|&next| !next.is_ascii_alphanumeric() && next != b'_');
        let value = |position: Option<usize>| self.positions.get(position?)?.as_deref();

        if let Some(after) = rest.strip_prefix(WHOLE).filter(|_| ends_word(WHOLE.len())) {
            let index = after.strip_prefix('[').map(digits).filter(|index| !index.is_empty());
            return Some(match index.filter(|index| after[1 + index.len()..].starts_with(']')) {
                Some(index) => (WHOLE.len() + index.len() + "[]".len(), value(index.parse().ok())),
                None => (WHOLE.len(), Some(self.whole)),
            });
        }
        let number = digits(rest);
        if !number.is_empty() {
            let is_price = matches!(rest.as_bytes()[number.len()..], [b',' | b'.', b'0'..=b'9', ..]);
            let is_position = self.takes_numbers && !is_price && ends_word(number.len());
            return is_position.then(|| (number.len(), value(number.parse().ok())));
        }
        if self.names.is_empty() {
            return None;
        }
        let longest = rest.bytes().take(LONGEST_NAME).take_while(|byte| !matches!(byte, b'$' | b' ' | b'\n')).count();
        let mut ends = (1..=longest).rev().filter(|&end| ends_word(end));
        ends.find_map(|end| Some((end, value(Some(*self.names.get(rest.get(..end)?)?)))))
    }
}

fn digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// A list of names or of `name:` mappings, a mapping by name, or names in one text.
fn declared<'a>(value: &'a Value) -> Vec<&'a str> {
    let name = |item: &'a Value| match item {
        Value::Map(pairs) => match pairs.iter().find(|(key, _)| key == key::NAME) {
            Some((_, name)) => name.text(),
            None => pairs.first().map(|(key, _)| &**key),
        },
        _ => item.text(),
    };
    match value {
        Value::List(items) => items.iter().map(|item| name(item).unwrap_or_default()).collect(),
        Value::Map(pairs) => pairs.iter().map(|(key, _)| &**key).collect(),
        Value::Plain(names) | Value::Text(names) => {
            names.split(|c: char| c.is_whitespace() || "[],<>".contains(c)).filter(|name| !name.is_empty()).collect()
        }
    }
}

/// As a shell would, but `#42` is no comment, and a lone quote, as in "don't", is a letter.
fn split(arguments: &str) -> Vec<String> {
    let masked = text::printable(arguments).replace('#', "\0");
    let mut lexer = shlex::Shlex::new(&masked);
    let words: Vec<_> = lexer.by_ref().take(limits::ARGUMENTS).map(|word| word.replace('\0', "#")).collect();
    if lexer.had_error {
        arguments.split_whitespace().take(limits::ARGUMENTS).map(String::from).collect()
    } else {
        words
    }
}
