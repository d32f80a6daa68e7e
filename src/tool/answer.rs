//! What the tool answers, whatever a model sends.

use std::borrow::Cow;

use super::{Tool, listing};
use crate::cache::{Cache, Settings};
use crate::diagnostic::{Diagnostic, code};
use crate::files::{Outcome, part_path};
use crate::skill::{Files, Host};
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
    /// The start of the text, if the call was a near miss: it says what was served.
    pub notice: String,
    /// Why a call was refused.
    pub code: Option<&'static str>,
}

pub struct Context<'a> {
    pub cache: &'a Cache,
    pub settings: Settings,
    pub host: Host<'a>,
}

impl Argument<'_> {
    /// Models fill arguments that they do not need with null or blanks.
    fn filled(&self, name: &str) -> Result<Option<&str>, Reply> {
        match self {
            Self::Absent => Ok(None),
            Self::Text(value) => Ok(Some(&**value).filter(|value| !text::trim(value).is_empty())),
            Self::NotText => Err(refusal("argument-invalid", format!("The {name} argument must be a string."))),
        }
    }
}

fn refusal(code: &'static str, text: String) -> Reply {
    Reply { code: Some(code), ..reply(Kind::Refusal, text) }
}

fn reply(kind: Kind, text: String) -> Reply {
    Reply { kind, skill: None, path: None, text, notice: String::new(), code: None }
}

fn echo(sent: &str) -> String {
    text::printable_line(&text::shorten(sent, ECHOED_CHARS)).into_owned()
}

impl Tool {
    pub fn call(&self, arguments: &Arguments, context: &Context) -> Reply {
        self.answer(arguments, context, |files, path| files.read(path, self.max_bytes))
            .unwrap_or_else(|refusal| refusal)
    }

    /// Finds a bundled file as a call does, and reads nothing.
    pub fn locate(&self, name: &str, path: &str, context: &Context) -> Reply {
        let [name, path] = [name, path].map(|text| Argument::Text(text.into()));
        let listed = |files: &Files, path: &str| match files.list() {
            Ok(list) if list.paths.iter().any(|listed| listed == path) => Outcome::Text(String::new()),
            listed => listed.map_or_else(Outcome::Unreadable, |_| Outcome::NotBundled),
        };
        self.answer(&Arguments { name, path, ..Arguments::default() }, context, listed)
            .unwrap_or_else(|refusal| refusal)
    }

    fn answer(
        &self,
        arguments: &Arguments,
        context: &Context,
        read: impl Fn(&Files, &str) -> Outcome,
    ) -> Result<Reply, Reply> {
        let name = arguments.name.filled("name")?.unwrap_or_default();
        let path = arguments.path.filled("path")?.filter(|path| !matches!(path.trim(), "." | "./"));
        let found = self.catalog.find(name.as_bytes());
        let invoked = path.is_some() && found.is_some_and(|member| self.invoked.contains(&member));
        let Some(member) = found.filter(|&member| invoked || self.catalog.summary(member).model_invocable) else {
            return arguments
                .query
                .filled("query")?
                .map(|query| self.search(query, context))
                .ok_or_else(|| self.unknown(name));
        };

        let skill = self.catalog.skill(member);
        let host = context.host;
        let answered = match path {
            None => skill.render_for_model(host).map(|text| text.map(|text| reply(Kind::Instructions, text))),
            Some(path) => skill
                .bundled_if(|now| invoked || now.model_invocable, host)
                .map(|files| files.map(|files| file_reply(name, path, read(&files, path)))),
        };
        let answer = match answered {
            Ok(Some(answer)) => answer,
            Err(problem) if !is_gone(&problem) => {
                refusal(problem.code.id, format!("Skill [{name}] cannot be read. {}", cause(&problem)))
            }
            _ => return Err(self.unknown(name)),
        };
        Ok(Reply { skill: Some(name.to_owned()), path: path.map(echo), ..answer })
    }

    fn unknown(&self, name: &str) -> Reply {
        let hint = if name.is_empty() && self.listing().past_budget {
            " Pass a name to load a skill, or a query to search."
        } else {
            ""
        };
        refusal("skill-missing", format!("Skill [{}] does not exist.{hint}", echo(name)))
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
        reply(Kind::Search, text)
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

fn file_reply(name: &str, path: &str, outcome: Outcome) -> Reply {
    let path = echo(path);
    let (code, text) = match outcome {
        Outcome::Text(text) => return reply(Kind::File, text),
        Outcome::Part { file, text, number, parts } if number < parts => {
            let next = part_path(&echo(&file), number + 1);
            return reply(Kind::File, format!("{text}\n\n[Part {number} of {parts}. Read on with the path {next}]"));
        }
        Outcome::Part { text, number, parts, .. } => {
            return reply(Kind::File, format!("{text}\n\n[Part {number} of {parts}. End of file.]"));
        }
        Outcome::NotBundled => (&code::FILE_MISSING, format!("File [{path}] is not bundled with skill [{name}].")),
        Outcome::NoSuchPart { file, parts } => {
            (&code::FILE_MISSING, format!("File [{}] has no such part. Its parts are 1 to {parts}.", echo(&file)))
        }
        Outcome::TooLarge { size, parts } => (
            &code::FILE_TOO_LARGE,
            format!(
                "File [{path}] is too large to read inline. It has {size} bytes. Read it in {parts} parts, starting with the path {}",
                part_path(&path, 1)
            ),
        ),
        Outcome::NotText(reason) => (reason.code(), format!("File [{path}] {}", reason.predicate())),
        Outcome::Unreadable(problem) => (problem.code, format!("File [{path}] cannot be read. {}", cause(&problem))),
    };
    refusal(code.id, text)
}
