//! Writes each field's value as one line of JSON, which is the YAML that no two parsers read differently.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Write;

use super::agreement::{is_plain_text, needs_escape};
use crate::frontmatter::{Scalar, Value};

pub type Field<'a> = (Cow<'a, str>, Value<'a>);

/// A SKILL.md with these fields, in which every scalar has the type that Skillet gives it.
pub fn write(fields: &[Field], body: &str) -> String {
    let mut out = String::from("---\n");
    for (key, value) in distinct(fields) {
        write_word(&mut out, key);
        out.push_str(": ");
        match value {
            Value::Text(text) => write_word(&mut out, text),
            _ => write_json(&mut out, value),
        }
        out.push('\n');
    }
    out.push_str("---\n");
    if !body.is_empty() {
        let _ = write!(out, "\n{body}\n");
    }
    out
}

/// The last of each repeated key.
pub fn distinct<'a, 'b>(fields: &'a [Field<'b>]) -> Vec<&'a Field<'b>> {
    let mut seen = HashSet::new();
    let mut last: Vec<_> = fields.iter().rev().filter(|(key, _)| seen.insert(key)).collect();
    last.reverse();
    last
}

/// A name or a key stays bare, for the tools that find it by its line.
fn write_word(out: &mut String, text: &str) {
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    if is_word && is_plain_text(text) && !text.contains("---") { out.push_str(text) } else { write_string(out, text) }
}

pub fn write_json(out: &mut String, value: &Value) {
    match value {
        Value::Text(text) => write_string(out, text),
        Value::Plain(text) => match Scalar::of(text) {
            Scalar::Null => out.push_str("null"),
            Scalar::Bool(flag) => out.push_str(if flag { "true" } else { "false" }),
            Scalar::Int(_) | Scalar::Float(_) => out.push_str(text),
            Scalar::String(text) => write_string(out, text),
        },
        Value::List(items) => write_each(out, ['[', ']'], items, write_json),
        Value::Map(fields) => write_each(out, ['{', '}'], distinct(fields), |out, (key, value)| {
            write_string(out, key);
            out.push_str(": ");
            write_json(out, value);
        }),
    }
}

fn write_each<T>(out: &mut String, ends: [char; 2], items: impl IntoIterator<Item = T>, write: fn(&mut String, T)) {
    out.push(ends[0]);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        write(out, item);
    }
    out.push(ends[1]);
}

/// Beyond JSON's escapes: what YAML does not allow raw, and a third dash, at which some hosts end the frontmatter.
fn write_string(out: &mut String, text: &str) {
    for c in serde_json::Value::from(text).to_string().chars() {
        if needs_escape(c) || (c == '-' && out.ends_with("--")) {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
}
