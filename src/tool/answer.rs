//! What the tool answers, whatever a model sends.

use std::borrow::Cow;

use super::{Tool, listing};
use crate::cache::{Cache, Settings};
use crate::diagnostic::{Diagnostic, code};
use crate::files::{Outcome, part_path};
use crate::skill::Host;
use crate::{limits, text};

const SEARCH_RESULTS: usize = 10;
/// Of a name or path that a refusal repeats.
const ECHOED_CHARS: usize = 1024;

#[derive(Default)]
pub enum Argument<'a> {
    #[default]
    Absent,
    Text(Cow<'a, str>),
    NotText,
}

#[derive(Default)]
pub struct Arguments<'a> {
    pub name: Argument<'a>,
    pub path: Argument<'a>,
    pub query: Argument<'a>,
}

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
}

pub struct Context<'a> {
    pub cache: &'a Cache,
    pub settings: Settings,
    pub host: Host,
}

impl Argument<'_> {
    /// Models fill arguments that they do not need with null or blanks.
    fn filled(&self, name: &str) -> Result<Option<&str>, Reply> {
        match self {
            Self::Absent => Ok(None),
            Self::Text(value) => Ok(Some(&**value).filter(|value| !text::trim(value).is_empty())),
            Self::NotText => Err(refusal(format!("The {name} argument must be a string."))),
        }
    }
}

fn refusal(text: String) -> Reply {
    Reply { kind: Kind::Refusal, skill: None, path: None, text }
}

fn echo(sent: &str) -> String {
    text::printable_line(&text::shorten(sent, ECHOED_CHARS)).into_owned()
}

impl Tool {
    pub fn call(&self, arguments: &Arguments, context: &Context) -> Reply {
        self.answer(arguments, context).unwrap_or_else(|refusal| refusal)
    }

    fn answer(&self, arguments: &Arguments, context: &Context) -> Result<Reply, Reply> {
        let name = arguments.name.filled("name")?.unwrap_or_default();
        let path = arguments.path.filled("path")?.filter(|path| !matches!(path.trim(), "." | "./"));
        let found = self.catalog.find(name.as_bytes());
        let opened = path.is_some() && found.is_some_and(|member| self.opened.contains(&member));
        let Some(member) = found.filter(|&member| opened || self.catalog.summary(member).model_invocable) else {
            return arguments
                .query
                .filled("query")?
                .map(|query| self.search(query, context))
                .ok_or_else(|| self.unknown(name));
        };

        let skill = self.catalog.skill(member);
        let host = context.host;
        let answered = match path {
            None => skill.render(host, None).map(|(text, offered)| offered.then_some((Kind::Instructions, text))),
            Some(path) => skill.recheck(host).map(|(offered, folder)| {
                (offered || opened).then(|| file_reply(name, path, skill.read(path, self.max_bytes, host, folder)))
            }),
        };
        let (kind, text) = match answered {
            Ok(Some(answer)) => answer,
            Err(problem) if !is_gone(&problem) => {
                (Kind::Refusal, format!("Skill [{name}] cannot be read. {}", cause(&problem)))
            }
            _ => return Err(self.unknown(name)),
        };
        Ok(Reply { kind, skill: Some(name.to_owned()), path: path.map(echo), text })
    }

    fn unknown(&self, name: &str) -> Reply {
        let hint = if name.is_empty() && self.listing().past_budget {
            " Pass a name to load a skill, or a query to search."
        } else {
            ""
        };
        refusal(format!("Skill [{}] does not exist.{hint}", echo(name)))
    }

    fn search(&self, query: &str, context: &Context) -> Reply {
        let found =
            self.catalog.search(query, SEARCH_RESULTS, |skill| skill.model_invocable, context.cache, context.settings);
        let text = if found.is_empty() {
            "No skill matches the query. Try other words, or go on without a skill.".into()
        } else {
            let heading = "Matching skills, best first. Load one by calling this tool again with its name:".into();
            listing::described(
                heading,
                found.into_iter().map(|member| self.catalog.summary(member)),
                0,
                limits::DESCRIPTION_CHARS,
            )
        };
        Reply { kind: Kind::Search, skill: None, path: None, text }
    }
}

fn is_gone(problem: &Diagnostic) -> bool {
    [&code::FOLDER_MISSING, &code::SKILL_FILE_MISSING, &code::LINK_BROKEN, &code::RENAMED]
        .into_iter()
        .any(|code| problem.is(code))
}

/// Without the path, which is the server's business.
fn cause(problem: &Diagnostic) -> String {
    problem.line.map_or_else(|| problem.cause.clone(), |line| format!("On line {line}: {}", problem.cause))
}

fn file_reply(name: &str, path: &str, outcome: Outcome) -> (Kind, String) {
    let path = echo(path);
    let refusal = match outcome {
        Outcome::Text(text) => return (Kind::File, text),
        Outcome::Part { file, text, number, parts } if number < parts => {
            let next = part_path(&echo(&file), number + 1);
            return (Kind::File, format!("{text}\n\n[Part {number} of {parts}. Read on with the path {next}]"));
        }
        Outcome::Part { text, number, parts, .. } => {
            return (Kind::File, format!("{text}\n\n[Part {number} of {parts}. End of file.]"));
        }
        Outcome::NotBundled => format!("File [{path}] is not bundled with skill [{name}]."),
        Outcome::NoSuchPart { file, parts } => {
            format!("File [{}] has no such part. Its parts are 1 to {parts}.", echo(&file))
        }
        Outcome::TooLarge { size, parts } => {
            format!(
                "File [{path}] is too large to read inline. It has {size} bytes. Read it in {parts} parts, starting with the path {}",
                part_path(&path, 1)
            )
        }
        Outcome::Binary => format!("File [{path}] appears to be binary and cannot be read as text."),
        Outcome::Unreadable(problem) => format!("File [{path}] cannot be read. {}", cause(&problem)),
    };
    (Kind::Refusal, refusal)
}
