//! What went wrong, as data: a stable code, a place, the cause and the remedy.

pub mod code;

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use rustix::io::Errno;

use crate::text::{self, NotText};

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

/// A kind of problem.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub id: &'static str,
    pub severity: Severity,
    pub remedy: &'static str,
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
        let error = error.into();
        // Only what lies in the file itself lasts until the file changes.
        let lasting = [Errno::ACCESS, Errno::PERM, Errno::NOENT, Errno::NOTDIR, Errno::ISDIR, Errno::LOOP];
        let malformed = [Errno::NAMETOOLONG, Errno::INVAL, Errno::NXIO, Errno::NODEV];
        let lasts =
            Errno::from_io_error(&error).is_none_or(|errno| lasting.contains(&errno) || malformed.contains(&errno));
        Self::new(
            if lasts { &code::UNREADABLE } else { &code::UNAVAILABLE },
            format!("The {what} cannot be read: {error}."),
        )
    }

    /// Whether the same attempt may succeed with nothing changed.
    pub fn is_passing(&self) -> bool {
        self.is(&code::UNAVAILABLE)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.cause.len() + self.path.as_ref().map_or(0, PathBuf::capacity) + 32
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

impl From<NotText> for Diagnostic {
    fn from(fault: NotText) -> Self {
        let (NotText::Nul { line } | NotText::Malformed { line }) = fault;
        let code = if matches!(fault, NotText::Nul { .. }) { &code::NUL_BYTE } else { &code::NOT_TEXT };
        Self::new(code, fault.to_string()).on_line(line)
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
