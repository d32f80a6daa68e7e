//! The <skill_content> text.

use std::fmt::Write;

use super::{Arguments, Host, Loaded, Skill};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::files::FileList;
use crate::{limits, text};

impl Skill {
    pub fn render_with(&self, host: Host, arguments: Option<&Arguments>) -> Result<String> {
        self.load(host, |loaded| self.render_loaded(loaded, arguments, host))
    }

    /// `None` if the skill is now hidden from a model.
    pub fn render_for_model(&self, host: Host) -> Result<Option<String>> {
        self.load(host, |loaded| {
            loaded.summary.model_invocable.then(|| self.render_loaded(loaded, None, host)).transpose()
        })
    }

    fn render_loaded(&self, loaded: Loaded, arguments: Option<&Arguments>, host: Host) -> Result<String> {
        let body = loaded.markdown.body();
        let filled =
            arguments.map(|arguments| arguments.fill(body, &*self.frontmatter_of(&loaded.markdown)?)).transpose()?;
        let files = self.bundled_in(loaded.folder, host).list()?;
        skill_content(&self.summary.name, filled.as_deref().unwrap_or(body), &files)
    }
}

pub(super) fn too_large() -> Diagnostic {
    let cause = format!("Its text would be past the limit of {}.", limits::size(limits::WHOLE_BYTES));
    Diagnostic::new(&code::RENDER_TOO_LARGE, cause)
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::WHOLE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn skill_content(name: &str, body: &str, files: &FileList) -> Result<String> {
    check_size(body.len())?;
    let body = text::printable(body);
    check_size(body.len())?;
    let mut out = String::with_capacity(body.len() + 256);
    out.push_str("<skill_content name=\"");
    escape_xml(&mut out, name, &['"', '<', '>']);
    out.push_str("\">\n");
    push_text(&mut out, &body);
    if !files.paths.is_empty() || files.incomplete {
        out.push_str("\n\n<skill_resources>\n");
        push_paths(&mut out, &files.paths, files.incomplete);
        out.push_str("</skill_resources>\nRead one of these files by calling this tool again with the skill name and the file's path.");
    }
    out.push_str("\n</skill_content>");
    check_size(out.len()).map(|()| out)
}

/// Appends a line for each path, and one that says so if some are left out.
pub fn push_paths(out: &mut String, paths: &[impl AsRef<str>], incomplete: bool) {
    for path in paths.iter().take(limits::LISTED_FILES) {
        push_text(out, &text::printable_line(path.as_ref()));
        out.push('\n');
    }
    let _ = match (paths.len().saturating_sub(limits::LISTED_FILES), incomplete) {
        (0, false) => Ok(()),
        (0, true) => writeln!(out, "(more not listed)"),
        (left_out, false) => writeln!(out, "({left_out} more not listed)"),
        (left_out, true) => writeln!(out, "(at least {left_out} more not listed)"),
    };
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
