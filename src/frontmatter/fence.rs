//! Finds the frontmatter in a Markdown text.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{cut, key};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::{limits, text};

static DASHES: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n---"));
static DOTS: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n..."));

#[derive(Clone, Debug)]
pub struct Fenced {
    pub yaml: Range<usize>,
    /// The line of the opening fence.
    pub line: usize,
    pub body: usize,
}

/// `None` means that the whole text is body.
pub fn find(text: &str) -> Result<Option<Fenced>> {
    let Some(opening) = opening(text) else { return Ok(None) };
    let line = opening.line;
    let has_field = |yaml: &str, wanted: fn(&str) -> bool| {
        let examined = &yaml[..yaml.floor_char_boundary(limits::FRONTMATTER_BYTES)];
        cut::cut(examined).fields.iter().any(|field| wanted(field.key))
    };

    let Some((end, body)) = closing(text, &opening) else {
        // A text may also just start with a horizontal rule.
        let rest = &text[opening.start..];
        let first_line = rest.trim_start().lines().next().unwrap_or_default();
        if opening.certain && (has_field(first_line, |key| !key.contains(' ')) || has_field(rest, key::is_identity)) {
            return Err(Diagnostic::new(&code::FRONTMATTER_UNCLOSED, "The frontmatter is never closed.").on_line(line));
        }
        return Ok(None);
    };
    let yaml = opening.start..end;
    if !opening.certain && !has_field(&text[yaml.clone()], key::is_identity) {
        return Ok(None);
    }
    if yaml.len() > limits::FRONTMATTER_BYTES {
        let limit = limits::size(limits::FRONTMATTER_BYTES);
        let cause = format!("The frontmatter is {} bytes, past the limit of {limit}.", yaml.len());
        return Err(Diagnostic::new(&code::FRONTMATTER_TOO_LARGE, cause).on_line(line));
    }
    Ok(Some(Fenced { yaml, line, body }))
}

struct Opening<'a> {
    /// Where the line after the fence starts.
    start: usize,
    indent: &'a str,
    line: usize,
    /// False where the dashes could as well be a horizontal rule.
    certain: bool,
}

fn opening(text: &str) -> Option<Opening<'_>> {
    if text.starts_with("---\n") {
        // Not "", whose dangling pointer costs glibc's memcmp 100 ns.
        return Some(Opening { start: 4, indent: &text[..0], line: 1, certain: true });
    }
    let (mut titled, mut in_comment) = (false, false);
    for (number, (offset, line)) in (1..).zip(text::lines(text)) {
        let content = outside_comments(line, &mut in_comment);
        if let Some(rest) = content.strip_prefix("---") {
            let suffix = rest.trim_start_matches('-').trim_start();
            let start = offset + line.len() + 1;
            let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            let is_fence = start <= text.len() && (matches!(suffix, "" | "yaml" | "yml") || suffix.starts_with('#'));
            return is_fence.then_some(Opening {
                start,
                indent,
                line: number,
                certain: !titled && !rest.starts_with('-'),
            });
        }
        if !content.bytes().all(|byte| byte == b'=') {
            if titled && !content.starts_with('#') {
                return None;
            }
            titled = true;
        }
    }
    None
}

/// What follows the HTML comments that a line starts with or continues, trimmed.
fn outside_comments<'a>(mut line: &'a str, in_comment: &mut bool) -> &'a str {
    loop {
        if *in_comment {
            let Some((_, after)) = line.split_once("-->") else { return "" };
            line = after;
        }
        // Kept, or blanks at the end would be passed again after each comment.
        line = text::trim(line);
        *in_comment = line.starts_with("<!--");
        if !*in_comment {
            return line;
        }
    }
}

/// Where the YAML ends and where the body starts.
fn closing(text: &str, opening: &Opening) -> Option<(usize, usize)> {
    let mut start = opening.start;
    if opening.indent.is_empty() {
        // Straight to the first line that could close it.
        let rest = &text.as_bytes()[start - 1..];
        let dashes = DASHES.find(rest);
        start += DOTS.find(&rest[..dashes.unwrap_or(rest.len())]).or(dashes)?;
    }
    let mut lines = text::lines(&text[start..]).map(|(offset, line)| (start + offset, line));
    let after_dashes = |offset: usize, line: &str| {
        let rest = line.strip_prefix(opening.indent).unwrap_or(line).strip_prefix("---")?.trim_start_matches('-');
        Some(offset + line.len() - if rest.is_empty() || text::trim(rest).is_empty() { 0 } else { rest.len() })
    };
    while let Some((offset, line)) = lines.next() {
        if let Some(body) = after_dashes(offset, line) {
            return Some((offset, body));
        }
        // YAML's own end of a document, with or without a fence after it.
        if line.strip_prefix("...").is_some_and(|rest| rest.trim().is_empty()) {
            let fence = lines.next().and_then(|(offset, line)| after_dashes(offset, line));
            return Some((offset, fence.unwrap_or(offset + line.len())));
        }
    }
    None
}

/// Prefixes of a file that are likely to hold its frontmatter and none of its body.
pub fn likely_heads(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    DASHES.find_iter(bytes).take(3).map(|at| &bytes[..at + 4])
}
