//! What went wrong, as data: a stable code, a place, the cause and the remedy.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::text;

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
    Notice,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Notice => "notice",
        }
    }
}

/// A kind of problem. The ids are public: docs/diagnostics.md lists each, and a test holds it to that.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub id: &'static str,
    pub severity: Severity,
    pub remedy: &'static str,
}

#[rustfmt::skip]
pub mod code {
    use super::{Code, Severity::{self, Error, Notice, Warning}};

    const fn code(id: &'static str, severity: Severity, remedy: &'static str) -> Code {
        Code { id, severity, remedy }
    }

    pub const FOLDER_MISSING: Code = code("folder-missing", Warning, "Create the folder or correct the path, which is never a pattern.");
    pub const SOURCE_IS_SKILL: Code = code("source-is-skill", Warning, "Give its parent folder as the source, or use Skill::fromDirectory().");
    pub const STREAM_WRAPPER: Code = code("stream-wrapper", Error, "Use a plain local path, or read the file yourself and pass it as a record.");
    pub const OPEN_BASEDIR: Code = code("open-basedir", Error, "Move it inside open_basedir, or add its folder to that setting.");
    pub const UNREADABLE: Code = code("unreadable", Error, "Let the user that runs PHP read it.");
    pub const TOO_MANY_FOLDERS: Code = code("too-many-folders", Error, "Point the source at the skills alone, or split it.");
    pub const LINK_BROKEN: Code = code("link-broken", Error, "Point the link at something that exists, or remove it.");
    pub const LINK_REFUSED: Code = code("link-refused", Error, "Replace the link with a copy of what it leads to.");
    pub const FOLDER_SKIPPED: Code = code("folder-skipped", Notice, "Rename the folder if the skill should load.");
    pub const TOO_DEEP: Code = code("too-deep", Notice, "Raise the depth, or add its parent folder as a source, if the skill should load.");
    pub const SHADOWED: Code = code("shadowed", Warning, "Rename one of them if both should load.");
    pub const RECORD_INVALID: Code = code("record-invalid", Error, "Give it a name and markdown as strings, and any files as an array of strings by path.");

    pub const SKILL_FILE_MISSING: Code = code("skill-file-missing", Warning, "Name the skill's file SKILL.md.");
    pub const NOT_REGULAR_FILE: Code = code("not-regular-file", Error, "Replace it with a plain file.");
    pub const SKILL_TOO_LARGE: Code = code("skill-too-large", Error, "Move the details into bundled files.");
    pub const NOT_TEXT: Code = code("not-text", Error, "Save it as UTF-8.");
    pub const RENDER_FAILED: Code = code("render-failed", Error, "Mend the view or object that provides the text.");
    pub const RENAMED: Code = code("renamed", Error, "Build a new catalog.");

    pub const FRONTMATTER_MISSING: Code = code("frontmatter-missing", Error, "Start it with a name and a description between two lines of ---.");
    pub const FRONTMATTER_UNCLOSED: Code = code("frontmatter-unclosed", Error, "Add a line of --- after the last field.");
    pub const FRONTMATTER_TOO_LARGE: Code = code("frontmatter-too-large", Error, "Move long text into the body.");
    pub const FRONTMATTER_NOT_FIRST: Code = code("frontmatter-not-first", Warning, "Make --- the first line, as stricter tools require.");
    pub const YAML_TOO_DEEP: Code = code("yaml-too-deep", Error, "Flatten the value, or move it into a bundled file.");
    pub const YAML_ALIAS_LIMIT: Code = code("yaml-alias-limit", Error, "Use fewer aliases.");
    pub const YAML_RECOVERED: Code = code("yaml-recovered", Warning, "Write it as key: \"value\", indented with spaces, or stricter tools will reject or misread it.");
    pub const KEY_REPEATED: Code = code("key-repeated", Warning, "Keep one of them, as stricter tools require.");
    pub const KEY_SPELLING: Code = code("key-spelling", Warning, "Write the key in lower case with hyphens.");
    pub const FLAG_UNCLEAR: Code = code("flag-unclear", Warning, "Write true or false.");

    pub const NAME_MISSING: Code = code("name-missing", Error, "Add a line such as name: refund-policy to the frontmatter.");
    pub const NAME_INVALID: Code = code("name-invalid", Error, "Use lower-case letters and digits, with single hyphens between them.");
    pub const NAME_TOO_LONG: Code = code("name-too-long", Error, "Shorten it to 64 characters.");
    pub const NAME_MISMATCH: Code = code("name-mismatch", Error, "Give the folder and the skill the same name.");
    pub const DESCRIPTION_MISSING: Code = code("description-missing", Error, "Add a description that says what the skill does and when to use it.");
    pub const DESCRIPTION_TOO_LONG: Code = code("description-too-long", Error, "Shorten it to 1,024 characters.");
    pub const COMPATIBILITY_INVALID: Code = code("compatibility-invalid", Error, "Write one text of 1 to 500 characters, or remove the field.");
    pub const METADATA_INVALID: Code = code("metadata-invalid", Warning, "Make metadata a mapping of keys to strings, quoted where they look like something else.");
    pub const BODY_TOO_LONG: Code = code("body-too-long", Warning, "Keep it to 500 lines and move the details into bundled files.");

    pub const FILE_MISSING: Code = code("file-missing", Warning, "Put the file inside the skill's folder, outside dot-folders, or correct the path.");
    pub const FILE_TOO_LARGE: Code = code("file-too-large", Warning, "Split it, or the model has to read it in parts.");
    pub const FILE_BINARY: Code = code("file-binary", Warning, "Save it as UTF-8 if the model should read it.");
    pub const FILE_UNLISTED: Code = code("file-unlisted", Warning, "Rename, move or copy it if the model should see it.");
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: &'static Code,
    /// One sentence, safe for a terminal. What a load can fail with names no folder, since a model may see it.
    pub cause: String,
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
}

impl Diagnostic {
    pub fn new(code: &'static Code, cause: impl AsRef<str>) -> Self {
        Self { code, cause: text::printable_line(cause.as_ref()).into_owned(), path: None, line: None }
    }

    pub fn unreadable(what: &str, error: impl Into<io::Error>) -> Self {
        Self::new(&code::UNREADABLE, format!("The {what} cannot be read: {}.", error.into()))
    }

    pub fn at(self, path: impl AsRef<Path>) -> Self {
        Self { path: Some(path.as_ref().to_owned()), ..self }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Names something that has no path, such as a record.
    pub fn about(self, subject: &str) -> Self {
        Self { cause: format!("{}: {}", text::printable_line(subject), self.cause), ..self }
    }

    pub fn is(&self, code: &Code) -> bool {
        self.code.id == code.id
    }

    pub fn message(&self) -> String {
        format!("{} {}", self.cause, self.code.remedy)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.as_ref().map(|path| path.to_string_lossy());
        match (path.as_deref().map(text::printable_line), self.line) {
            (Some(path), Some(line)) => write!(out, "{path}, line {line}: ")?,
            (Some(path), None) => write!(out, "{path}: ")?,
            (None, Some(line)) => write!(out, "On line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message())
    }
}

impl std::error::Error for Diagnostic {}
