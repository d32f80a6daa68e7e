//! Holds a skill to the agentskills.io rules, and to what bites in practice.

mod fields;
mod files;

use encoding_rs::{Encoding, UTF_8};
use fields::{check_compatibility, check_manual, check_metadata, recoveries, too_long};
use files::Neighbours;
use unicode_normalization::UnicodeNormalization;

use super::{Folder, Host, Loaded, Origin, Skill};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::skill_file;
use crate::frontmatter::{Frontmatter, key};
use crate::{limits, text};

pub(super) const NAME_CHARS: usize = 64;
pub(super) const COMPATIBILITY_CHARS: usize = 500;
const BODY_LINES: usize = 500;

impl Skill {
    /// What had to be recovered or guessed, or why the skill cannot be loaded.
    pub fn recoveries(&self, host: Host) -> Vec<Diagnostic> {
        match &self.origin {
            Origin::Inline { frontmatter, .. } if self.is_deferred() => {
                recoveries(frontmatter).into_iter().map(|problem| self.attribute(problem)).collect()
            }
            _ => self.examine(host, |_, _| Vec::new()),
        }
    }

    /// As the only skill there is.
    pub fn validate(&self, host: Host) -> Vec<Diagnostic> {
        self.validate_among(&|_| None, host)
    }

    pub fn validate_among(&self, neighbours: Neighbours, host: Host) -> Vec<Diagnostic> {
        self.examine(host, |loaded, frontmatter| {
            let mut problems = self.check_identity(loaded, frontmatter);
            problems.extend(frontmatter.get(key::COMPATIBILITY).and_then(check_compatibility));
            problems.extend(frontmatter.get(key::METADATA).and_then(check_metadata));
            let lines = loaded.markdown.body().lines().count();
            if lines > BODY_LINES {
                problems.push(Diagnostic::new(
                    &code::BODY_TOO_LONG,
                    format!("The body has {lines} lines, past the advised {BODY_LINES}."),
                ));
            }
            problems.extend(check_saving(loaded));
            problems.extend(check_invisible(loaded));
            problems.extend(check_manual(frontmatter).filter(|_| loaded.summary.model_invocable));
            problems.extend(self.check_files(loaded, neighbours, host).unwrap_or_else(|problem| vec![problem]));
            problems
        })
    }

    fn examine(&self, host: Host, check: impl FnOnce(&mut Loaded, &Frontmatter) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let examined = self.load(host, |mut loaded| {
            let markdown = loaded.markdown.clone();
            let frontmatter = self.frontmatter_of(&markdown)?;
            let mut problems = recoveries(&frontmatter);
            if let Some(line) = markdown.fence_line().filter(|&line| line > 1) {
                let cause = "Something stands above the frontmatter, and is no part of the skill.";
                problems.push(Diagnostic::new(&code::FRONTMATTER_NOT_FIRST, cause).on_line(line));
            }
            problems.extend(check(&mut loaded, &frontmatter));
            for problem in problems.iter_mut().filter(|problem| problem.path.is_none()) {
                problem.path = loaded.path.map(Into::into);
            }
            Ok(problems)
        });
        examined.unwrap_or_else(|problem| vec![problem]).into_iter().map(|problem| self.attribute(problem)).collect()
    }

    fn check_identity(&self, loaded: &Loaded, frontmatter: &Frontmatter) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let mut report = |key, code, cause: String| {
            let line = frontmatter.get(key).map_or(loaded.markdown.fence_line(), |entry| entry.line);
            problems.push(Diagnostic { line, ..Diagnostic::new(code, cause) });
        };
        let stated = |key| frontmatter.text(key).map(str::trim).filter(|text| !text.is_empty());
        let is_inline = matches!(self.origin, Origin::Inline { .. });

        let name: String = loaded.summary.name.nfkc().collect();
        if !is_inline && stated(key::NAME).is_none() && loaded.path.is_some() {
            report(key::NAME, &code::NAME_MISSING, "The frontmatter has no name, so the folder's is used.".into());
        }
        if !name
            .split('-')
            .all(|word| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase()))
        {
            report(
                key::NAME,
                &code::NAME_INVALID,
                format!("The name [{name}] is not of the form that agentskills.io allows."),
            );
        }
        if name.chars().count() > NAME_CHARS {
            report(key::NAME, &code::NAME_TOO_LONG, too_long("name", name.chars().count(), NAME_CHARS));
        }
        if let Some(folder) = self
            .folder
            .as_ref()
            .map(Folder::name)
            .or(self.folder_name().map(|name| name.as_bytes().into()))
            .filter(|_| !is_inline)
        {
            // macOS stores accents in folder names decomposed.
            let folder: String = String::from_utf8_lossy(&folder).nfkc().collect();
            if folder != name {
                report(
                    key::NAME,
                    &code::NAME_MISMATCH,
                    format!("The name [{name}] differs from the folder's, [{folder}]."),
                );
            }
        }

        let description = if is_inline { Some(&*loaded.summary.description) } else { stated(key::DESCRIPTION) };
        match description.map_or(0, |description| description.chars().count()) {
            0 => report(key::DESCRIPTION, &code::DESCRIPTION_MISSING, "The skill states no description.".into()),
            1..=limits::DESCRIPTION_CHARS => {}
            length => report(
                key::DESCRIPTION,
                &code::DESCRIPTION_TOO_LONG,
                too_long("description", length, limits::DESCRIPTION_CHARS),
            ),
        }
        problems
    }
}

/// What loads here, and stricter tools refuse.
fn check_saving(loaded: &Loaded) -> impl Iterator<Item = Diagnostic> + use<> {
    let mark = Encoding::for_bom(loaded.bytes).map(|(encoding, _)| {
        let what = if encoding == UTF_8 { "starts with a byte order mark" } else { "is saved as UTF-16" };
        Diagnostic::new(&code::BYTE_ORDER_MARK, format!("The file {what}, which stricter tools refuse.")).on_line(1)
    });
    let spelling = loaded.path.and_then(|path| path.file_name()).filter(|&name| name != skill_file::NAME).map(|name| {
        let cause = format!("The file is named [{}], which stricter tools do not find.", name.display());
        Diagnostic::new(&code::SKILL_FILE_SPELLING, cause)
    });
    mark.into_iter().chain(spelling)
}

fn check_invisible(loaded: &Loaded) -> Option<Diagnostic> {
    let text = loaded.markdown.text();
    let line = text::find_invisible(text).map(|at| text::line_at(text, at));
    let cause = "It holds invisible characters: tags or direction overrides. A model gets \u{FFFD} in their place.";
    (line.is_some() || loaded.summary.hid_text)
        .then(|| Diagnostic { line, ..Diagnostic::new(&code::INVISIBLE_TEXT, cause) })
}
