//! Values that YAML would take as they stand, which saves the few microseconds of a call to the library.
//!
//! This knows no escapes, anchors, tags or wrapped lines. On any doubt it answers `None`, and the library decides.
//! tests/frontmatter_properties.rs holds its answers to a YAML library's.

use super::Value;
use crate::text;

/// Each level looks at its lines again.
const DEEPEST: usize = 4;

/// The value of a top-level key, from the text between its colon and the next key.
pub fn value(after_colon: &str) -> Option<Value<'_>> {
    value_at(after_colon, 0, 0)
}

fn value_at(after_colon: &str, key_indent: usize, depth: usize) -> Option<Value<'_>> {
    let first = text::lines(after_colon).next().map_or("", |(_, line)| line);
    let below = after_colon.get(first.len() + 1..).unwrap_or_default();
    match (unpadded(first), content_lines(below).next()) {
        (marker @ ("|" | "|-" | ">" | ">-"), Some((0, indent, _))) if indent > key_indent => {
            block(marker, below, indent)
        }
        ("", None) => Some(Value::Plain("".into())),
        ("", Some((_, indent, line))) if line.starts_with("- ") && indent >= key_indent => list(below, indent),
        ("", Some((_, indent, _))) if indent > key_indent && depth < DEEPEST => mapping(below, indent, depth),
        (line, None) => one_line(line).or_else(|| bracketed(line)),
        _ => None,
    }
}

/// The offset, indent and text of each line that is neither blank nor a comment.
fn content_lines(yaml: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    text::lines(yaml).filter_map(|(offset, line)| {
        let indent = line.bytes().position(|byte| byte != b' ')?;
        (line.as_bytes()[indent] != b'#').then(|| (offset, indent, &line[indent..]))
    })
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
    let length = line.as_bytes()[..line.len().min(128)].iter().position(|&byte| !IN_KEY[usize::from(byte)])?;
    let rest = line[length..].strip_prefix(':')?;
    (length > 0 && (rest.is_empty() || rest.starts_with(' '))).then(|| (&line[..length], rest))
}

pub fn starts_plain(first: u8) -> bool {
    first.is_ascii_alphanumeric() || !first.is_ascii() || b"(./$<+_~^=\\".contains(&first)
}

fn one_line(value: &str) -> Option<Value<'_>> {
    match *value.as_bytes() {
        [quote @ (b'"' | b'\''), ref inner @ .., last] if last == quote => {
            let escapes = memchr::memchr2(quote, if quote == b'"' { b'\\' } else { quote }, inner).is_some();
            (!escapes).then(|| Value::Text(value[1..value.len() - 1].into()))
        }
        [first, ..] if starts_plain(first) => {
            let bytes = value.as_bytes();
            let is_syntax = |at: usize| match bytes[at] {
                b':' => bytes.get(at + 1).is_none_or(|&next| next == b' '),
                b'#' => bytes[at - 1] == b' ',
                _ => true,
            };
            (!memchr::memchr3_iter(b':', b'#', b'\t', bytes).any(is_syntax)).then(|| Value::Plain(value.into()))
        }
        _ => None,
    }
}

/// `[one, "two"]`
fn bracketed(line: &str) -> Option<Value<'_>> {
    let is_item = |value: &Value| match value {
        Value::Plain(text) => !text.bytes().any(|byte| matches!(byte, b'[' | b']' | b'{' | b'}')),
        _ => true,
    };
    let items = line.strip_prefix('[')?.strip_suffix(']')?.split([',']);
    gather(items.map(|item| one_line(unpadded(item)).filter(is_item)))
}

/// `collect` would grow the list from nothing, which measured 3% of a parse of public skills.
fn gather<'a>(items: impl Iterator<Item = Option<Value<'a>>>) -> Option<Value<'a>> {
    let mut list = Vec::with_capacity(16);
    for item in items {
        list.push(item?);
    }
    Some(Value::List(list))
}

/// `trim_matches` decodes characters, which shows on lines this short.
fn unpadded(text: &str) -> &str {
    let start = text.bytes().position(|byte| byte != b' ').unwrap_or(text.len());
    &text[start..text.bytes().rposition(|byte| byte != b' ').map_or(start, |last| last + 1)]
}

fn list(lines: &str, indent: usize) -> Option<Value<'_>> {
    let items = content_lines(lines)
        .map(|(_, own, line)| one_line(unpadded(line.strip_prefix("- ").filter(|_| own == indent)?)));
    gather(items)
}

fn mapping(lines: &str, indent: usize, depth: usize) -> Option<Value<'_>> {
    let is_key_line =
        |&(_, own, line): &(usize, usize, &str)| own < indent || (own == indent && !line.starts_with("- "));
    let mut key_lines = content_lines(lines).filter(is_key_line).peekable();
    let mut pairs = Vec::with_capacity(8);
    while let Some((offset, own, line)) = key_lines.next() {
        let (name, _) = key(line).filter(|_| own == indent)?;
        let end = key_lines.peek().map_or(lines.len(), |&(next, ..)| next);
        pairs.push((name.into(), value_at(&lines[offset + indent + name.len() + 1..end], indent, depth + 1)?));
    }
    Some(Value::Map(pairs))
}

/// Lines at one margin below `|`, which keeps them, or `>`, which joins them.
fn block<'a>(marker: &str, lines: &str, indent: usize) -> Option<Value<'a>> {
    let (margin, joins) = (&lines[..indent], marker.starts_with('>'));
    let mut text = String::with_capacity(lines.len());
    let mut blank_lines = 0;
    for (_, line) in text::lines(lines) {
        if margin.starts_with(line) {
            blank_lines += 1;
            continue;
        }
        let line =
            line.strip_prefix(margin).filter(|line| !(line.starts_with('\t') || joins && line.starts_with(' ')))?;
        if !text.is_empty() && (!joins || blank_lines == 0) {
            text.push(if joins { ' ' } else { '\n' });
        }
        text.extend(std::iter::repeat_n('\n', std::mem::take(&mut blank_lines)));
        text.push_str(line);
    }
    text.extend((!marker.ends_with('-')).then_some('\n'));
    Some(Value::Text(text.into()))
}
