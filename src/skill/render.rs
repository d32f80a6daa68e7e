//! The <skill_content> text.

use std::fmt::Write;

use crate::files::FileList;
use crate::{limits, text};

const PLACEHOLDER: &str = "$ARGUMENTS";

pub fn skill_content(name: &str, body: &str, arguments: Option<&str>, files: &FileList) -> String {
    let mut out = String::with_capacity(body.len() + 256);
    out.push_str("<skill_content name=\"");
    escape_xml(&mut out, name, &['"', '<', '>']);
    out.push_str("\">\n");
    match arguments {
        Some(arguments) if body.contains(PLACEHOLDER) => {
            push_text(&mut out, &text::printable(&body.replace(PLACEHOLDER, arguments)))
        }
        Some(arguments) if !arguments.is_empty() => {
            push_text(&mut out, &text::printable(&format!("{body}\n\nARGUMENTS: {arguments}")))
        }
        _ => push_text(&mut out, &text::printable(body)),
    }
    if !files.paths.is_empty() {
        out.push_str("\n\n<skill_resources>\n");
        for path in files.paths.iter().take(limits::LISTED_FILES) {
            push_text(&mut out, &text::printable_line(path));
            out.push('\n');
        }
        let left_out = files.paths.len().saturating_sub(limits::LISTED_FILES);
        if left_out > 0 {
            let at_least = if files.incomplete { "at least " } else { "" };
            let _ = writeln!(out, "({at_least}{left_out} more not listed)");
        }
        out.push_str("</skill_resources>\nRead one of these files by calling this tool again with the skill name and the file's path.");
    }
    out.push_str("\n</skill_content>");
    out
}

/// Appends text as it is, except for the `<` of anything that a model could take for one of the wrapper's tags.
fn push_text(out: &mut String, text: &str) {
    let mut copied = 0;
    for at in memchr::memchr_iter(b'<', text.as_bytes()) {
        let tag = text[at + 1..].trim_start_matches(|c: char| c == '/' || c.is_whitespace()).as_bytes();
        let is_named =
            |name: &str| tag.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
        if is_named("skill_content") || is_named("skill_resources") {
            out.push_str(&text[copied..at]);
            out.push_str("&lt;");
            copied = at + 1;
        }
    }
    out.push_str(&text[copied..]);
}

/// Appends text with those of XML's special characters that are in `special` as entities.
pub fn escape_xml(out: &mut String, text: &str, special: &[char]) {
    let mut copied = 0;
    for (at, found) in text.match_indices(special) {
        out.push_str(&text[copied..at]);
        out.push_str(match found {
            "<" => "&lt;",
            ">" => "&gt;",
            "\"" => "&quot;",
            _ => "&amp;",
        });
        copied = at + 1;
    }
    out.push_str(&text[copied..]);
}
