//! What the tool says. The texts of an exact call are laravel/ai's.

use crate::diagnostic::{Code, Diagnostic, code};
use crate::files::{Fit, Outcome, part_path};
use crate::skill::push_paths;
use crate::{limits, text};

/// Of a name or path that a reply repeats.
const ECHOED_CHARS: usize = 1024;
const AMBIGUOUS: &str = "ambiguous";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Instructions,
    File,
    Search,
    Refusal,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Instructions => "instructions",
            Self::File => "file",
            Self::Search => "search",
            Self::Refusal => "refusal",
        }
    }
}

#[derive(Debug)]
pub struct Reply {
    pub kind: Kind,
    pub skill: Option<String>,
    pub path: Option<String>,
    pub text: String,
    /// The start of the text, if the call was a near miss: it says what was served.
    pub notice: String,
    /// Why a call was refused.
    pub code: Option<&'static str>,
}

fn echo(sent: &str) -> String {
    text::printable_line(&text::shorten(sent, ECHOED_CHARS)).into_owned()
}

/// `[a], [b], [c]`
fn bracketed(items: &[impl ToString]) -> String {
    let named: Vec<_> =
        items.iter().take(limits::CHOICES).map(|item| format!("[{}]", echo(&item.to_string()))).collect();
    named.join(", ") + if items.len() > limits::CHOICES { " and more" } else { "" }
}

/// Without the path, which is the server's business.
fn cause(problem: &Diagnostic) -> String {
    problem.line.map_or_else(|| problem.cause.clone(), |line| format!("On line {line}: {}", problem.cause))
}

impl Reply {
    pub(super) fn new(kind: Kind, text: String) -> Self {
        Self { kind, skill: None, path: None, text, notice: String::new(), code: None }
    }

    fn refusal(code: &'static str, text: String) -> Self {
        Self { code: Some(code), ..Self::new(Kind::Refusal, text) }
    }

    pub(super) fn about(self, skill: &str, path: Option<&str>) -> Self {
        let path = path.map(|path| if self.kind == Kind::File { path.to_owned() } else { echo(path) });
        Self { skill: Some(skill.to_owned()), path, ..self }
    }

    /// Whether the call led to no one file or folder.
    pub(super) fn is_miss(&self) -> bool {
        self.code.is_some_and(|code| code == AMBIGUOUS || code == code::FILE_MISSING.id)
    }

    pub(super) fn not_a_string(argument: &str) -> Self {
        Self::refusal("argument-invalid", format!("The {argument} argument must be a string."))
    }

    pub(super) fn no_skill(sent: &str) -> Self {
        Self::refusal("skill-missing", format!("Skill [{}] does not exist.", echo(sent)))
    }

    pub(super) fn several_skills(sent: &str, names: &[&str]) -> Self {
        let text = format!("{} Several fit: {}. Ask for one of them.", Self::no_skill(sent).text, bracketed(names));
        Self::refusal(AMBIGUOUS, text)
    }

    pub(super) fn unreadable_skill(name: &str, problem: &Diagnostic) -> Self {
        Self::refusal(problem.code.id, format!("Skill [{name}] cannot be read. {}", cause(problem)))
    }

    pub(super) fn failed_search(problem: &Diagnostic) -> Self {
        Self::refusal(problem.code.id, format!("The skills cannot be searched just now. {}", cause(problem)))
    }

    pub(super) fn several_files(name: &str, sent: &str, mut fits: Vec<Fit>) -> Self {
        fits.sort_unstable();
        let missing = Self::file(name, sent, Outcome::NotBundled);
        let text = format!("{} Several fit: {}. Ask for one of them.", missing.text, bracketed(&fits));
        Self { text, code: Some(AMBIGUOUS), ..missing }
    }

    pub(super) fn folder(name: &str, folder: &str, paths: &[&str], incomplete: bool) -> Self {
        let mut text = format!("[{}] is a folder of skill [{name}]. Ask for one of its files:\n", echo(folder));
        push_paths(&mut text, paths, incomplete);
        text.pop();
        Self::refusal("path-is-folder", text).about(name, Some(folder))
    }

    pub(super) fn file(name: &str, path: &str, outcome: Outcome) -> Self {
        let served = |text| Self::new(Kind::File, text).about(name, Some(path));
        let refused = |code: &'static Code, predicate: &str| {
            Self::refusal(code.id, format!("File [{}] {predicate}", echo(path))).about(name, Some(path))
        };
        match outcome {
            Outcome::Text(text) => served(text),
            Outcome::Part { file, text, number, parts } if number < parts => {
                let next = part_path(&echo(&file), number + 1);
                served(format!("{text}\n\n[Part {number} of {parts}. Read on with the path {next}]"))
            }
            Outcome::Part { text, number, parts, .. } => {
                served(format!("{text}\n\n[Part {number} of {parts}. End of file.]"))
            }
            Outcome::NotBundled => refused(&code::FILE_MISSING, &format!("is not bundled with skill [{name}].")),
            Outcome::NoSuchPart { file, parts } => {
                let text = format!("File [{}] has no such part. Its parts are 1 to {parts}.", echo(&file));
                Self::refusal(code::FILE_MISSING.id, text).about(name, Some(path))
            }
            Outcome::TooLarge { size, parts } => {
                let first = part_path(&echo(path), 1);
                let advice = format!("It has {size} bytes. Read it in {parts} parts, starting with the path {first}");
                refused(&code::FILE_TOO_LARGE, &format!("is too large to read inline. {advice}"))
            }
            Outcome::Unfit(reason) => refused(reason.code(), reason.predicate()),
            Outcome::Unreadable(problem) => refused(problem.code, &format!("cannot be read. {}", cause(&problem))),
        }
    }

    pub(super) fn suggesting(mut self, near: &[&str]) -> Self {
        if !near.is_empty() {
            self.text += &format!(" Did you mean {}?", bracketed(near));
        }
        self
    }

    /// `../templates/x.md` is answered by the skill `templates`, though the one asked may have such a folder.
    pub(super) fn pointing_to(mut self, skill: &str, fits: &[Fit]) -> Self {
        if !fits.is_empty() {
            self.text += &format!(" Skill [{skill}] has {}.", bracketed(fits));
        }
        self
    }

    /// Says what was served for a call that did not name it exactly.
    pub(super) fn introduced(self) -> Self {
        let meant = match (self.kind, &self.skill, &self.path) {
            _ if !self.notice.is_empty() => return self,
            (Kind::File, Some(skill), Some(path)) => format!("file [{}] of skill [{skill}]", echo(path)),
            (Kind::Instructions, Some(skill), _) => format!("skill [{skill}]"),
            _ => return self,
        };
        self.after(&format!("The call was taken to mean {meant}, which follows.\n"))
    }

    pub(super) fn noting_unknown(self, unknown: &[String], known: &[&str]) -> Self {
        self.after(&format!(
            "Unknown, and ignored: {}. This tool's arguments are {}.\n",
            bracketed(unknown),
            bracketed(known)
        ))
    }

    fn after(mut self, line: &str) -> Self {
        self.notice.insert_str(0, line);
        self.text.insert_str(0, line);
        self
    }
}
