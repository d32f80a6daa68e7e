//! Bytes to text, and text that stays text.

pub mod near;
mod visible;

use std::borrow::Cow;

use encoding_rs::UTF_8;
use memchr::{memchr, memchr_iter, memchr2};
pub use visible::{find_invisible, printable, printable_line};
use visible::{is_control, unmasked, visible};

/// The bytes that are tested at once.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NotText {
    #[error("It holds a NUL byte.")]
    Nul { line: usize },
    #[error("It holds bytes that are not UTF-8 text.")]
    Malformed { line: usize },
}

/// Decodes Markdown and gives it LF line ends.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (mut text, _, malformed) = UTF_8.decode(bytes);
    if !malformed && memchr2(b'\r', 0, text.as_bytes()).is_none() {
        return Ok(text);
    }
    text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        // Where they are many, it is UTF-16 without its mark.
        Some(at) if !malformed && memchr_iter(0, bytes).count() * 8 < bytes.len() => {
            Err(NotText::Nul { line: line_at(&text, at) })
        }
        Some(at) => Err(NotText::Malformed { line: line_at(&text, at) }),
    }
}

pub fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

/// Each line with its offset, without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = &rest[..memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        let offset = start;
        start += line.len() + 1;
        Some((offset, line))
    })
}

/// What PHP's `trim` removes, so that bodies match laravel/ai's.
pub fn trim_body(body: &str) -> &str {
    body.trim_matches([' ', '\t', '\n', '\r', '\0', '\x0B'])
}

/// What Laravel's `Str::trim` removes.
#[inline]
pub fn trim(text: &str) -> &str {
    let is_kept = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    if is_kept(text.as_bytes().first()) && is_kept(text.as_bytes().last()) { text } else { trim_ends(text) }
}

fn trim_ends(text: &str) -> &str {
    text.trim_matches(|c| {
        is_space(c)
            || matches!(c, '\0' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{17B4}' | '\u{17B5}'
                | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2065}' | '\u{206A}'..='\u{206F}' | '\u{2800}'
                | '\u{FEFF}' | '\u{FFA0}' | '\u{1D159}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0020}')
    })
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{180E}' | '\u{3164}' | '\u{1160}')
}

/// Laravel's `Str::squish`, with any control or invisible character that remains made visible.
pub fn squish(text: &str) -> Cow<'_, str> {
    let text = trim(text);
    if is_plain(text.as_bytes()) || !may_need_squishing(text.as_bytes()) {
        return text.into();
    }
    let text = unmasked(text);
    let (mut squished, mut rest) = (String::with_capacity(text.len()), &*text);
    loop {
        let (kept, odd) = rest.split_at(kept_length(rest.as_bytes()));
        squished.push_str(kept);
        let Some(c) = odd.chars().next() else { return squished.into() };
        rest = &odd[c.len_utf8()..];
        if is_space(c) {
            rest = rest.trim_start_matches(' ');
            squished.extend((!squished.ends_with(' ')).then_some(' '));
        } else {
            squished.push(visible(c));
        }
    }
}

/// The bytes before the first character that squishing may change.
fn kept_length(bytes: &[u8]) -> usize {
    let is_odd = |a: u8, b: u8| is_control(a, b) | ((a == b' ') & (b == b' ')) | matches!(a, 0xE1..=0xE3);
    let blocks = bytes.windows(BLOCK + 1).step_by(BLOCK).take_while(|block| !any_pair(block, is_odd)).count();
    let is_odd_at = |&at: &usize| is_odd(bytes[at], bytes.get(at + 1).copied().unwrap_or(0));
    (blocks * BLOCK..bytes.len()).find(is_odd_at).unwrap_or(bytes.len())
}

/// Printable ASCII with single spaces, as most names and descriptions are.
fn is_plain(bytes: &[u8]) -> bool {
    let is_odd = |a: u8, b: u8| !(b' '..=b'~').contains(&a) | ((a == b' ') & (b == b' '));
    bytes.last().is_none_or(|last| last.is_ascii_graphic() && !any_pair(bytes, is_odd))
}

/// Looks for a control, two spaces, or the encoding of an unusual space or an invisible character, in trimmed text.
fn may_need_squishing(bytes: &[u8]) -> bool {
    let unusual_space = |pair: &[u8]| match pair {
        [0xE2, 0x80, last] => matches!(last, 0x80..=0x8A | 0xA8..=0xAF),
        _ => matches!(pair, [0xE1, ..] | [0xE2, 0x81, _] | [0xE3, 0x80, 0x80] | [0xE3, 0x85, _]),
    };
    bytes.last().is_some_and(u8::is_ascii_control)
        || any_pair(bytes, |a, b| is_control(a, b) | ((a == b' ') & (b == b' ')) | (a == 0xF3))
        || memchr::memchr3_iter(0xE1, 0xE2, 0xE3, bytes).any(|at| unusual_space(&bytes[at..at + 3]))
}

/// Tests each byte with the next. There is no early exit, so that the loop compiles to vector instructions.
pub fn any_pair(bytes: &[u8], test: impl Fn(u8, u8) -> bool) -> bool {
    let any = |bytes: &[u8]| {
        let next = bytes.get(1..).unwrap_or_default();
        bytes.iter().zip(next).fold(false, |found, (&a, &b)| found | test(a, b))
    };
    // A last block that overlaps costs less than the odd bytes one by one.
    match bytes.last_chunk::<{ BLOCK + 1 }>() {
        Some(last) => any(&bytes[..=(bytes.len() - 1) / BLOCK * BLOCK]) | any(last),
        None => any(bytes),
    }
}

/// At most `limit` characters, the last of them an ellipsis if anything was cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let mut rest = text.char_indices().skip(limit.saturating_sub(1));
    match (rest.next(), rest.next()) {
        (Some((end, _)), Some(_)) => [text[..end].trim_end(), "…"].concat().into(),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squishing_is_the_same_wherever_a_block_ends() {
        let odd = [" ", "\n", "\x1B", "\u{A0}", "\u{85}", "\u{3000}", "\u{202E}", "é", "の", "—"];
        for (a, b, length) in odd.iter().flat_map(|a| odd.iter().flat_map(move |b| (1..70).map(move |n| (a, b, n)))) {
            let text = format!("{}{a}{b} y{b}{}", "x".repeat(length), "z".repeat(70 - length));
            let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).map(printable_line).collect();
            assert_eq!(squish(&text), words.join(" "), "{text:?}");
        }
    }
}
