//! Scalars that YAML would take as they stand. On any doubt the answer is `None`, and the library decides.

use super::{Value, json};
use crate::text;

pub fn starts_plain(first: u8) -> bool {
    first.is_ascii_alphanumeric() || !first.is_ascii() || b"(./$<+_~^=\\".contains(&first)
}

/// `trim_matches` decodes characters, which shows on lines this short.
pub fn unpadded(text: &str) -> &str {
    let start = text.bytes().position(|byte| byte != b' ').unwrap_or(text.len());
    &text[start..text.bytes().rposition(|byte| byte != b' ').map_or(start, |last| last + 1)]
}

/// All of an unpadded line.
pub fn one_line(line: &str) -> Option<Value<'_>> {
    match *line.as_bytes() {
        [b'"', ref inner @ .., b'"'] if memchr::memchr2(b'"', b'\\', inner).is_some() => json::value(line),
        [b'\'', ref inner @ .., b'\''] if inner.contains(&b'\'') => {
            let parts = line[1..line.len() - 1].split("''").map(|part| (!part.contains('\'')).then_some(part));
            Some(Value::Text(parts.collect::<Option<Vec<_>>>()?.join("'").into()))
        }
        [b'"', .., b'"'] | [b'\'', .., b'\''] => Some(Value::Text(line[1..line.len() - 1].into())),
        [first, ..] if starts_plain(first) => {
            let bytes = line.as_bytes();
            let is_syntax = |at: usize| match bytes[at] {
                b':' => bytes.get(at + 1).is_none_or(|&next| next == b' '),
                b'#' => bytes[at - 1] == b' ',
                _ => true,
            };
            (!memchr::memchr3_iter(b':', b'#', b'\t', bytes).any(is_syntax)).then(|| Value::Plain(line.into()))
        }
        _ => None,
    }
}

/// One paragraph, which means what it would on one line.
pub fn wrapped<'a>(lines: &str) -> Option<Value<'a>> {
    let mut joined = String::with_capacity(lines.len());
    for (offset, line) in text::lines(lines) {
        let line = unpadded(line);
        if line.is_empty() || line.starts_with(['#', '\t']) || line.ends_with('\t') {
            return None;
        }
        joined.extend((offset > 0).then_some(' '));
        joined.push_str(line);
    }
    one_line(&joined).map(Value::into_owned)
}

/// Lines at one margin below `|`, which keeps them, or `>`, which joins them.
pub fn block<'a>(marker: &str, lines: &str, indent: usize) -> Option<Value<'a>> {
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
