//! Whether YAML parsers agree on a frontmatter: those of YAML 1.1 and 1.2, and the official MCP client's, which knows
//! no anchor, tag or explicit key, and no quoted or flow value over several lines. In doubt, the answer is no.

use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput, StructureStyle};

use crate::frontmatter::{Scalar, Value};

pub fn all_read_as(yaml: &str, wanted: &Value) -> bool {
    if yaml.contains("---") || yaml.contains(|c| c != '\n' && needs_escape(c)) || has_doubtful_line(yaml) {
        return false;
    }
    let mut reading = Reading { yaml, parser: Parser::new_from_str(yaml) };
    reading.document(wanted).is_some()
}

fn has_doubtful_line(yaml: &str) -> bool {
    let mut after_comment = false;
    yaml.lines().any(|line| {
        let content = line.trim_start_matches(' ');
        // npm's `yaml` takes a line of spaces there for the start of a key.
        let is_stray = after_comment && content.is_empty() && !line.is_empty();
        after_comment = content.starts_with('#') || (after_comment && content.is_empty());
        let is_explicit_key = content.trim_start_matches([' ', '-']).starts_with(['?', ':']);
        is_stray || is_explicit_key || line.starts_with(['%', '{']) || line.starts_with("...")
    })
}

pub fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Whether this is a string to all when it stands without quotes, unlike `no`, `007`, `1.10`, `1:30` or a date.
pub fn is_plain_text(text: &str) -> bool {
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match text.chars().next() {
        Some('0'..='9' | '+' | '-' | '.' | '_') => {
            let is_version = text.matches('.').count() > 1;
            let is_numeric = |c: char| c.is_ascii_hexdigit() || "+-.,:_ xXoOtTzZ".contains(c);
            !is_any(&[".inf", "+.inf", "-.inf", ".nan"]) && (is_version || !text.chars().all(is_numeric))
        }
        None | Some('?' | ':') => false,
        _ => !is_any(&["y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "=", "<<"]),
    }
}

struct Reading<'a> {
    yaml: &'a str,
    parser: Parser<'a, StrInput<'a>>,
}

impl<'a> Reading<'a> {
    fn next(&mut self) -> Option<(Event<'a>, Span)> {
        self.parser.next_event()?.ok()
    }

    fn document(&mut self, wanted: &Value) -> Option<()> {
        let _starts = (self.next()?, self.next()?);
        self.node(wanted, None)?;
        matches!((self.next()?.0, self.next()?.0), (Event::DocumentEnd { .. }, Event::StreamEnd { .. })).then_some(())
    }

    /// `flow_line` is the line of the flow collection that holds the node, if one does.
    fn node(&mut self, wanted: &Value, flow_line: Option<usize>) -> Option<()> {
        let (event, span) = self.next()?;
        let inside = |style| flow_line.or((style == StructureStyle::Flow).then_some(span.start.line()));
        let flow_line = match (event, wanted) {
            (Event::SequenceStart { style, anchor_id: 0, tag: None, .. }, Value::List(items)) => {
                items.iter().try_for_each(|item| self.node(item, inside(style)))?;
                inside(style)
            }
            (Event::MappingStart { style, anchor_id: 0, tag: None, .. }, Value::Map(fields)) => {
                // `[a: b]` holds a mapping that has no braces.
                (inside(style).is_none() || span.slice(self.yaml)?.starts_with('{')).then_some(())?;
                for (key, value) in fields {
                    self.node(&Value::Text((**key).into()), inside(style))?;
                    self.node(value, inside(style))?;
                }
                inside(style)
            }
            (Event::Scalar { value, style, anchor_id: 0, tag: None, .. }, _) => {
                return self.scalar_agrees(&value, style, span, wanted, flow_line.is_some()).then_some(());
            }
            _ => return None,
        };
        let (end, span) = self.next()?;
        let is_end = matches!(end, Event::SequenceEnd { .. } | Event::MappingEnd { .. });
        (is_end && flow_line.is_none_or(|line| line == span.start.line())).then_some(())
    }

    fn scalar_agrees(&self, text: &str, style: ScalarStyle, span: Span, wanted: &Value, in_flow: bool) -> bool {
        match (style, wanted) {
            (ScalarStyle::Plain { implicit: true, .. }, _) => !in_flow && wanted.scalar() == Some(Scalar::Null),
            (ScalarStyle::Plain { .. }, Value::Plain(_)) => wanted.scalar() == Some(Scalar::of(text)),
            (_, Value::Text(wanted)) if wanted == text => match style {
                ScalarStyle::Plain { .. } => is_plain_text(text) && !(in_flow && text.contains([':', '?'])),
                ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => self.is_simply_quoted(span),
                _ => self.has_simple_header(span) && !text.trim().is_empty(),
            },
            _ => false,
        }
    }

    /// Parsers differ on whether two escaped surrogates are one character, and on a space before a key's colon.
    fn is_simply_quoted(&self, span: Span) -> bool {
        let after = span.end.byte_offset().and_then(|end| self.yaml.get(end..)).unwrap_or_default();
        let is_doubtful = |written: &str| ["\n", "\\ud", "\\uD"].iter().any(|mark| written.contains(mark));
        let is_spaced_key = after.starts_with(' ') && after.trim_start_matches(' ').starts_with(':');
        !is_spaced_key && !span.slice(self.yaml).is_none_or(is_doubtful)
    }

    /// Whether a block scalar starts with `|` or `>` and at most a `-`. Hosts cut off the blank lines that `+` keeps.
    fn has_simple_header(&self, content: Span) -> bool {
        let before = content.start.byte_offset().and_then(|start| self.yaml.get(..start)).unwrap_or_default();
        let header = before.trim_end().rsplit([' ', '\n']).next().unwrap_or_default();
        let line = before.trim_end().rsplit('\n').next().unwrap_or_default();
        matches!(header, "|" | ">" | "|-" | ">-") && !line.contains('#')
    }
}
