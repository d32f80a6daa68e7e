//! Values that YAML would take as they stand, which saves the few microseconds of a call to the library.
//!
//! This knows no anchors, tags or errors. On any doubt it answers `None`, and the library decides.
//! tests/frontmatter_properties.rs holds its answers to two YAML libraries'.

use std::borrow::Cow;

use super::scalar::{self, one_line, unpadded};
use super::{Value, json};
use crate::limits;

/// With JSON's own half, well inside the limit, so that only the library refuses.
const DEEPEST: usize = limits::YAML_DEPTH / 4;
/// YAML's limit is 1,024 characters.
const LONGEST_KEY: usize = 128;

/// The value of a top-level key, from the text between its colon and the next key.
pub fn value(after_colon: &str) -> Option<Value<'_>> {
    let end = line_end(after_colon, 0);
    let mut lines = Lines { text: after_colon, start: 0, end, indent: Some(0) };
    let value = lines.value(0, 0)?;
    lines.indent.is_none().then_some(value)
}

/// The key and what follows its colon.
pub fn key(line: &str) -> Option<(&str, &str)> {
    // A table, since comparisons branch on each kind of character.
    static IN_KEY: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
            byte += 1;
        }
        table
    };
    let length = line.as_bytes()[..line.len().min(LONGEST_KEY)].iter().position(|&byte| !IN_KEY[usize::from(byte)])?;
    let rest = line[length..].strip_prefix(':')?;
    (length > 0 && (rest.is_empty() || rest.starts_with(' '))).then(|| (&line[..length], rest))
}

/// The same for a key of any words, or in quotes.
fn any_key(line: &str) -> Option<(Cow<'_, str>, &str)> {
    if let Some((name, rest)) = key(line) {
        return Some((name.into(), rest));
    }
    let (name, rest) = line.split_at(memchr::memchr(b':', line.as_bytes()).filter(|&at| at < LONGEST_KEY)?);
    match one_line(unpadded(name)).filter(|_| rest == ":" || rest.starts_with(": "))? {
        Value::Plain(name) | Value::Text(name) => Some((name, &rest[1..])),
        _ => None,
    }
}

fn line_end(text: &str, from: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[from..]).map_or(text.len(), |length| from + length)
}

/// Steps through the lines that are neither blank nor a comment.
struct Lines<'a> {
    text: &'a str,
    /// What is left of the line at hand.
    start: usize,
    end: usize,
    /// `None` past the last line, which compares below any indent.
    indent: Option<usize>,
}

impl<'a> Lines<'a> {
    fn line(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    fn advance(&mut self) {
        self.indent = None;
        while let Some(rest) = self.text.as_bytes().get(self.end + 1..)
            && let Some(indent) = rest.iter().position(|&byte| byte != b' ')
        {
            self.start = self.end + 1 + indent;
            self.end = line_end(self.text, self.start);
            if !matches!(rest[indent], b'#' | b'\n') {
                self.indent = Some(indent);
                return;
            }
        }
    }

    /// What follows a key in column `parent`.
    fn value(&mut self, parent: usize, depth: usize) -> Option<Value<'a>> {
        match unpadded(self.line()) {
            marker @ ("|" | "|-" | ">" | ">-") => return self.block(marker, parent),
            "" => self.advance(),
            _ => return self.inline(parent),
        }
        match self.indent {
            _ if depth >= DEEPEST => None,
            Some(indent) if indent >= parent && self.line().starts_with("- ") => self.list(indent, depth + 1),
            Some(indent) if indent > parent && any_key(self.line()).is_some() => self.mapping(indent, depth + 1),
            Some(indent) if indent > parent => self.inline(parent),
            _ => Some(Value::Plain("".into())),
        }
    }

    fn mapping(&mut self, indent: usize, depth: usize) -> Option<Value<'a>> {
        let mut pairs = Vec::with_capacity(8);
        while self.indent >= Some(indent) {
            let (name, rest) = any_key(self.line()).filter(|_| self.indent == Some(indent))?;
            self.start = self.end - rest.len();
            pairs.push((name, self.value(indent, depth)?));
        }
        Some(Value::Map(pairs))
    }

    fn list(&mut self, indent: usize, depth: usize) -> Option<Value<'a>> {
        let mut items = Vec::with_capacity(16);
        while self.indent == Some(indent) && self.line().starts_with("- ") {
            self.start += 2;
            items.push(if key(self.line()).is_some() {
                self.indent = Some(indent + 2);
                self.mapping(indent + 2, depth + 1)?
            } else {
                self.inline(indent)?
            });
        }
        Some(Value::List(items))
    }

    /// A scalar or brackets, from here through the lines that are indented past `parent`.
    fn inline(&mut self, parent: usize) -> Option<Value<'a>> {
        let (start, first_end, mut end) = (self.start, self.end, self.end);
        self.advance();
        while self.indent > Some(parent) {
            end = self.end;
            self.advance();
        }
        let source = unpadded(&self.text[start..end]);
        match source.as_bytes() {
            [b'[' | b'{', ..] if source.contains('\t') => None,
            [b'[', ..] => bracketed(source).or_else(|| json::lenient(source)),
            [b'{', ..] => json::lenient(source),
            _ if end > first_end => scalar::wrapped(source),
            _ => one_line(source).or_else(|| one_line(unpadded(source.split_once(" #")?.0))),
        }
    }

    fn block(&mut self, marker: &str, parent: usize) -> Option<Value<'a>> {
        let below = self.end + 1;
        self.advance();
        let indent = self.indent.filter(|&indent| indent > parent && self.start == below + indent)?;
        while self.indent > Some(parent) {
            self.advance();
        }
        let end = self.indent.map_or(self.text.len(), |indent| self.start - indent);
        scalar::block(marker, &self.text[below..end], indent)
    }
}

/// `[one, "two"]`, with no item on two lines.
fn bracketed(source: &str) -> Option<Value<'_>> {
    fn unspaced(text: &str) -> &str {
        &text[text.bytes().take_while(|byte| matches!(byte, b' ' | b'\n')).count()..]
    }
    let mut rest = unspaced(source.strip_prefix('[')?.strip_suffix(']')?);
    let mut items = Vec::with_capacity(16);
    while let Some(&first) = rest.as_bytes().first() {
        let length = match first {
            b'"' | b'\'' => {
                2 + rest.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| byte == first)?
            }
            _ => rest.bytes().take_while(|byte| !matches!(byte, b',' | b'\n' | b'[' | b']' | b'{' | b'}')).count(),
        };
        items.push(one_line(unpadded(&rest[..length]))?);
        rest = unspaced(&rest[length..]);
        if !rest.is_empty() {
            rest = unspaced(rest.strip_prefix(',')?);
        }
    }
    Some(Value::List(items))
}
