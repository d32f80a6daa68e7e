//! The frontmatter that a strict host gets, and a SKILL.md that says exactly that.

use std::borrow::Cow;

use super::agreement::all_read_as;
use super::writer::{self, Field};
use crate::diagnostic::{Diagnostic, Result, code};
use crate::frontmatter::{Frontmatter, Scalar, Scope, Value, key};
use crate::markdown::Markdown;
use crate::skill::validate::COMPATIBILITY_CHARS;
use crate::skill::{Summary, summary};
use crate::{limits, text};

/// The official MCP client's limit.
const DEPTH: usize = 32;
/// YAML ends a key after 1,024 characters, and an escape takes six.
const KEY_CHARS: usize = 170;
/// The largest integer that JavaScript holds exactly.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

pub struct Mended {
    /// JSON.
    pub frontmatter: String,
    /// `None` where the file passes as it stands.
    pub text: Option<String>,
}

/// `None` if the text hides the skill from a model, as it may have come to since `summary` was made.
pub fn mend(bytes: &[u8], summary: &Summary) -> Result<Option<Mended>> {
    let markdown = Markdown::whole(bytes)?;
    let frontmatter = markdown.frontmatter(Scope::All)?;
    if !Summary::new(&summary.name, "", &frontmatter)?.model_invocable {
        return Ok(None);
    }
    let fields = fields(&frontmatter, summary);
    let wanted = Value::Map(fields.clone());

    if !fits(&wanted, DEPTH) {
        let cause =
            format!("Its frontmatter nests deeper than {DEPTH} levels, or has a key of over {KEY_CHARS} characters.");
        return Err(Diagnostic::new(&code::NOT_SERVABLE, cause));
    }

    let is_clean = str::from_utf8(bytes).is_ok_and(|raw| raw.replace("\r\n", "\n") == text::printable(markdown.text()));
    let passes = is_clean && says(markdown.text(), &wanted);
    let text = (!passes).then(|| writer::write(&fields, &text::printable(markdown.body())));
    Ok(Some(Mended { frontmatter: json(&wanted), text }))
}

fn fits(value: &Value, levels: usize) -> bool {
    match value {
        Value::Plain(_) | Value::Text(_) => true,
        Value::List(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
        Value::Map(fields) => {
            levels > 0 && fields.iter().all(|(key, value)| key.chars().count() <= KEY_CHARS && fits(value, levels - 1))
        }
    }
}

fn says(markdown: &str, wanted: &Value) -> bool {
    let Some((yaml, after)) = markdown.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---")) else {
        return false;
    };
    (after.is_empty() || after.starts_with('\n')) && all_read_as(&format!("{yaml}\n"), wanted)
}

/// What Skillet understood of each field, within the limits of agentskills.io.
fn fields<'a>(frontmatter: &Frontmatter, summary: &Summary) -> Vec<Field<'a>> {
    let stated: Vec<_> = frontmatter.entries.iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect();
    let missing = [key::NAME, key::DESCRIPTION].into_iter().filter(|key| frontmatter.get(key).is_none());
    let all: Vec<_> = missing.map(|key| (key.into(), Value::Text("".into()))).chain(stated).collect();
    map_fields(&all, |key, value| match key {
        key::NAME => Some(string(&summary.name)),
        key::DESCRIPTION => {
            let stated = value.text().filter(|stated| !text::trim(stated).is_empty());
            Some(within(stated.unwrap_or(&summary.description), limits::DESCRIPTION_CHARS))
        }
        key::COMPATIBILITY => is_stated(value).then(|| within(&flat(value), COMPATIBILITY_CHARS)),
        key::METADATA => match value {
            Value::Map(fields) => Some(Value::Map(map_fields(fields, |_, value| Some(string(&flat(value)))))),
            _ => is_stated(value).then(|| Value::Map(vec![("value".into(), string(&flat(value)))])),
        },
        // `no` is a string to YAML 1.2, which a host would take for true.
        key::DISABLE_MODEL_INVOCATION | key::USER_INVOCABLE => {
            let restricting = key == key::DISABLE_MODEL_INVOCATION;
            Some(Value::Plain(value.text().and_then(summary::flag).unwrap_or(restricting).to_string().into()))
        }
        _ => Some(settled(value)),
    })
}

/// Drops `__proto__`, which JavaScript hosts refuse.
fn map_fields<'a>(fields: &[Field], map: impl Fn(&str, &Value) -> Option<Value<'a>>) -> Vec<Field<'a>> {
    let mapped: Vec<Field> = (fields.iter().filter(|(key, _)| key != "__proto__"))
        .filter_map(|(key, value)| Some((text::printable_line(key).into_owned().into(), map(key, value)?)))
        .collect();
    writer::distinct(&mapped).into_iter().cloned().collect()
}

/// The value with every string as `Text`.
fn settled<'a>(value: &Value) -> Value<'a> {
    match value {
        Value::Text(text) => string(text),
        Value::Plain(text) => match Scalar::of(text) {
            Scalar::String(_) => string(text),
            Scalar::Int(int) if int.unsigned_abs() > SAFE_INTEGER => string(text),
            _ => Value::Plain(text.to_string().into()),
        },
        Value::List(items) => Value::List(items.iter().map(settled).collect()),
        Value::Map(fields) => Value::Map(map_fields(fields, |_, value| Some(settled(value)))),
    }
}

fn string<'a>(text: &str) -> Value<'a> {
    Value::Text(text::printable(text).into_owned().into())
}

fn within<'a>(text: &str, chars: usize) -> Value<'a> {
    let visible = text::printable(text);
    if visible.chars().count() <= chars { string(&visible) } else { string(&text::shorten(&text::squish(text), chars)) }
}

fn is_stated(value: &Value) -> bool {
    !matches!(value.scalar(), Some(Scalar::Null)) && value.text().is_none_or(|text| !text::trim(text).is_empty())
}

/// For where only a string may stand: a scalar as it was typed, and anything else as JSON.
fn flat<'a>(value: &'a Value) -> Cow<'a, str> {
    value.text().map_or_else(|| json(&settled(value)).into(), Cow::Borrowed)
}

fn json(value: &Value) -> String {
    let mut out = String::new();
    writer::write_json(&mut out, value);
    out
}
