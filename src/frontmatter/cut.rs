//! Cuts frontmatter at its top-level keys. In valid YAML, nothing else can start an unindented line with `key:`.

use std::borrow::Cow;

use super::scalar::starts_plain;
use super::{Value, key, shortcut};
use crate::text;

pub struct Cut<'a> {
    pub fields: Vec<Field<'a>>,
    /// False when the fields may not be what YAML makes of the block, which then goes to the library whole.
    pub regular: bool,
    /// The first line with text that belongs to no field.
    pub stray: Option<usize>,
}

pub struct Field<'a> {
    pub key: &'a str,
    /// From the key up to the next one.
    pub source: &'a str,
    /// From the colon to the end of the last line that is neither blank nor a comment.
    pub value: &'a str,
    /// Where `value` starts in `source`.
    value_at: usize,
    /// Unindented and unquoted, with a colon and a space.
    simple_key: bool,
    /// The most columns of indent and block indicators before the text of any of its lines.
    widest_margin: usize,
    /// Counted from 1, within the block.
    pub line: usize,
}

pub fn cut(yaml: &str) -> Cut<'_> {
    let mut cut = Cut { fields: Vec::with_capacity(8), regular: true, stray: None };
    let (mut start, mut indent) = (0, None);
    for (number, (offset, line)) in (1..).zip(text::lines(yaml)) {
        let content = &line[line.bytes().take_while(|&byte| byte == b' ').count()..];
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let depth = line.len() - content.len();
        let top_level = depth <= *indent.get_or_insert(depth) && !content.starts_with('\t') && !is_list_item(content);
        let simple = shortcut::key(content).filter(|_| top_level);
        let keyed = simple.or_else(|| top_level.then(|| odd_key(content)).flatten());
        // Read whole, `description:Use when: x` would pass as a field that is not the description.
        let trusted = simple.is_some() || keyed.is_some_and(|(key, _)| key.eq_ignore_ascii_case(key::DESCRIPTION));
        cut.regular &= !top_level || (trusted && indent == Some(0));

        let end = offset + line.len();
        if let Some((key, rest)) = keyed {
            if let Some(previous) = cut.fields.last_mut() {
                previous.source = &yaml[start..offset];
            }
            start = offset;
            let value_at = line.len() - rest.len();
            cut.fields.push(Field {
                key,
                source: &yaml[offset..],
                value: rest,
                value_at,
                simple_key: simple.is_some() && depth == 0,
                widest_margin: 0,
                line: number,
            });
        } else if let Some(field) = cut.fields.last_mut() {
            field.value = &yaml[start + field.value_at..end];
            let indicators = content.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'-' | b'?' | b':'));
            field.widest_margin = field.widest_margin.max(depth + indicators.count());
        } else {
            cut.regular = false;
            cut.stray.get_or_insert(number);
        }
    }
    cut.regular &= !cut.fields.iter().any(Field::runs_on);
    cut
}

fn is_list_item(line: &str) -> bool {
    line.strip_prefix('-').is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// A quoted or spaced key, or a known one whose colon is full-width or has no space after it.
fn odd_key(line: &str) -> Option<(&str, &str)> {
    let bare = |key| text::trim(key).trim_matches(['"', '\'']);
    let known = line.split_once([':', '：']).filter(|(key, _)| key::known(bare(key)).is_some());
    let (key, rest) =
        known.or_else(|| line.split_once(": ")).or_else(|| Some((line.trim_end().strip_suffix(':')?, "")))?;
    Some((bare(key), rest))
}

impl<'a> Field<'a> {
    /// A quote or bracket that is left open may close on a later line that looks like a key.
    fn runs_on(&self) -> bool {
        match self.value.trim_ascii().as_bytes() {
            [b'"', .., b'"'] | [b'\'', .., b'\''] | [b'[', .., b']'] | [b'{', .., b'}'] => false,
            value => matches!(value.first(), Some(b'"' | b'\'' | b'[' | b'{')),
        }
    }

    pub fn simple_value(&self) -> Option<Value<'a>> {
        shortcut::value(&self.source[self.value_at..]).filter(|_| self.simple_key)
    }

    /// Whether this field can define an anchor or nest past `depth`. A column or a bracket opens at most two levels.
    pub fn may_anchor_or_nest(&self, depth: usize) -> bool {
        let value = self.value.as_bytes();
        let mut brackets = 0;
        for at in memchr::memchr3_iter(b'&', b'[', b'{', value) {
            if value[at] != b'&' {
                brackets += 1;
            } else if !value[..at].last().is_some_and(u8::is_ascii_alphanumeric) && value.get(at + 1) != Some(&b' ') {
                return true;
            }
        }
        2 * (self.widest_margin + 1 + brackets) + 1 >= depth
    }

    /// The author's text, less the marker of a block that failed to parse.
    pub fn as_written(&self) -> &'a str {
        let value = self.value.trim();
        match value.split_once('\n') {
            Some((marker, block)) if matches!(marker.trim_end(), "|" | "|-" | "|+" | ">" | ">-" | ">+") => block.trim(),
            _ => value,
        }
    }

    /// An unquoted value in which a `#` is glued to a word, with that taken as text and real comments removed.
    pub fn with_glued_hashes(&self) -> Option<Cow<'a, str>> {
        let value = &self.source[self.value_at..];
        memchr::memchr(b'#', value.as_bytes())?;
        let own_lines = value.lines().enumerate().filter(|(index, line)| *index == 0 || !line.starts_with('#'));
        let lines = own_lines.map(|(_, line)| without_comment(line).trim()).filter(|line| !line.is_empty());
        let text = lines.collect::<Vec<_>>().join(" ");
        let glued = hashes_after_space(&text).next().is_some();
        let plain =
            text.bytes().next().is_some_and(|first| first == b'#' || starts_plain(first) || b"-?:`@%".contains(&first));
        (glued && plain).then(|| text.into())
    }
}

fn hashes_after_space(line: &str) -> impl Iterator<Item = usize> {
    line.match_indices('#').map(|(at, _)| at).filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']))
}

fn without_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| line[at..].trim_start_matches('#').chars().next().is_none_or(char::is_whitespace);
    &line[..hashes_after_space(line).find(is_comment).unwrap_or(line.len())]
}
