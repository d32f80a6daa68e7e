//! Builds values from the YAML library's events, within the limits.

use std::borrow::Cow;
use std::collections::BTreeMap;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, Span, StrInput, Tag};

use super::Value;
use crate::diagnostic::{Code, code};
use crate::limits;

pub enum Failure {
    Invalid { line: usize, reason: String },
    PastLimit { line: usize, code: &'static Code, cause: String },
}

type Result<T> = std::result::Result<T, Failure>;

/// One key of the top-level mapping.
pub struct Pair<'a> {
    pub key: Cow<'a, str>,
    pub value: Value<'a>,
    /// The source of the value.
    pub written: &'a str,
    pub line: usize,
}

/// Lives as long as one frontmatter, so that an alias finds its anchor in an earlier field.
#[derive(Default)]
pub struct Reader<'a> {
    names: BTreeMap<Cow<'a, str>, usize>,
    /// `None` until the anchored node ends.
    anchored: Vec<Option<Value<'a>>>,
    expanded_nodes: usize,
    expanded_bytes: usize,
}

struct Events<'a> {
    source: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// Of the latest event.
    span: Span,
}

impl<'a> Events<'a> {
    fn next(&mut self) -> Result<Event<'a>> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                self.span = span;
                Ok(event)
            }
            Some(Err(error)) if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) => {
                Err(too_deep(error.marker().line()))
            }
            Some(Err(error)) => Err(Failure::Invalid { line: error.marker().line(), reason: error.info() }),
            None => Err(self.invalid("it ends too early")),
        }
    }

    fn invalid(&self, reason: &str) -> Failure {
        Failure::Invalid { line: self.span.start.line(), reason: reason.to_owned() }
    }
}

fn too_deep(line: usize) -> Failure {
    Failure::PastLimit {
        line,
        code: &code::YAML_TOO_DEEP,
        cause: format!("The YAML is nested past the depth limit of {} levels.", limits::YAML_DEPTH),
    }
}

impl<'a> Reader<'a> {
    pub fn has_anchors(&self) -> bool {
        !self.names.is_empty()
    }

    /// Reads a text that is one mapping, and gives each pair to `take`. What was given counts only if this succeeds.
    pub fn mapping(&mut self, source: &'a str, mut take: impl FnMut(Pair<'a>)) -> Result<()> {
        let options = granit_parser::options! { emit_anchor_events: true, emit_unresolved_aliases: true };
        let events =
            &mut Events { source, parser: Parser::new_from_str_with_options(source, options), span: Span::default() };
        loop {
            match events.next()? {
                Event::StreamStart { .. } | Event::DocumentStart { .. } => {}
                Event::MappingStart { anchor_id, .. } => {
                    self.declare(anchor_id, events)?;
                    break;
                }
                _ => return Err(events.invalid("it is not of the form key: value")),
            };
        }
        while let Some(key) = self.key(events, 1)? {
            let line = events.span.start.line();
            let first = events.next()?;
            let start = events.span.start.byte_offset();
            let value = self.node(first, events, 1)?;
            let written = start.zip(events.span.end.byte_offset()).and_then(|(start, end)| source.get(start..end));
            take(Pair { key, value, written: written.unwrap_or_default(), line });
        }
        match (events.next()?, events.next()?) {
            (Event::DocumentEnd { .. }, Event::StreamEnd { .. }) => Ok(()),
            _ => Err(events.invalid("it holds more than one document")),
        }
    }

    /// The next key of a mapping, as written.
    fn key(&mut self, events: &mut Events<'a>, depth: usize) -> Result<Option<Cow<'a, str>>> {
        match events.next()? {
            Event::MappingEnd { .. } => Ok(None),
            event => match self.node(event, events, depth)? {
                Value::Plain(key) | Value::Text(key) => Ok(Some(key)),
                _ => Err(events.invalid("a list or a mapping stands where a key should")),
            },
        }
    }

    /// The node that starts with `event`, inside `depth` collections.
    fn node(&mut self, event: Event<'a>, events: &mut Events<'a>, depth: usize) -> Result<Value<'a>> {
        let slot = self.declare(event.anchor_id().unwrap_or(0), events)?;
        let value = match event {
            Event::Scalar { value, style, tag, .. } => scalar(value, style, tag.as_deref()),
            Event::Alias { .. } | Event::UnresolvedAlias { .. } => self.expand(events, depth)?,
            _ if depth >= limits::YAML_DEPTH => return Err(too_deep(events.span.start.line())),
            Event::SequenceStart { .. } => {
                let mut items = Vec::new();
                loop {
                    match events.next()? {
                        Event::SequenceEnd { .. } => break Value::List(items),
                        event => items.push(self.node(event, events, depth + 1)?),
                    }
                }
            }
            Event::MappingStart { .. } => {
                let mut pairs = Vec::new();
                while let Some(key) = self.key(events, depth + 1)? {
                    pairs.push((key, self.node(events.next()?, events, depth + 1)?));
                }
                Value::Map(pairs)
            }
            _ => return Err(events.invalid("a value is missing")),
        };
        if let Some(slot) = slot {
            self.anchored[slot] = Some(value.clone());
        }
        Ok(value)
    }

    /// The library names an anchor in an event of its own, right after the node's first.
    fn declare(&mut self, anchor_id: usize, events: &mut Events<'a>) -> Result<Option<usize>> {
        if anchor_id == 0 {
            return Ok(None);
        }
        let Event::Anchor { name, .. } = events.next()? else { return Err(events.invalid("an anchor has no name")) };
        self.names.insert(name, self.anchored.len());
        self.anchored.push(None);
        Ok(Some(self.anchored.len() - 1))
    }

    fn expand(&mut self, events: &Events<'a>, depth: usize) -> Result<Value<'a>> {
        let line = events.span.start.line();
        let name = events.span.slice(events.source).and_then(|alias| alias.strip_prefix('*'));
        let value = name.and_then(|name| self.anchored[*self.names.get(name)?].as_ref());
        let value = value.ok_or_else(|| events.invalid("a * starts an alias, and no anchor has that name"))?;
        if depth + weigh(value, &mut self.expanded_nodes, &mut self.expanded_bytes) > limits::YAML_DEPTH {
            return Err(too_deep(line));
        }
        if self.expanded_nodes > limits::ALIAS_NODES || self.expanded_bytes > limits::ALIAS_BYTES {
            let (nodes, size) = (limits::count(limits::ALIAS_NODES), limits::size(limits::ALIAS_BYTES));
            let cause = format!("YAML aliases expand past the limit of {nodes} nodes or {size}.");
            return Err(Failure::PastLimit { line, code: &code::YAML_ALIAS_LIMIT, cause });
        }
        Ok(value.clone())
    }
}

fn scalar<'a>(text: Cow<'a, str>, style: ScalarStyle, tag: Option<&Tag>) -> Value<'a> {
    let text = if matches!(style, ScalarStyle::Plain { implicit: true, .. }) { "".into() } else { text };
    let typed = match tag {
        Some(tag) if tag.is_yaml_core_schema() => matches!(tag.core_suffix(), Some("null" | "bool" | "int" | "float")),
        Some(tag) if tag.original() == "!" => false,
        _ => matches!(style, ScalarStyle::Plain { .. }),
    };
    if typed { Value::Plain(text) } else { Value::Text(text) }
}

/// Adds up a value's nodes and text, and returns how many collections deep it is.
fn weigh(value: &Value, nodes: &mut usize, bytes: &mut usize) -> usize {
    *nodes += 1;
    match value {
        Value::Plain(text) | Value::Text(text) => {
            *bytes += text.len();
            0
        }
        Value::List(items) => 1 + items.iter().map(|item| weigh(item, nodes, bytes)).max().unwrap_or(0),
        Value::Map(pairs) => {
            *bytes += pairs.iter().map(|(key, _)| key.len()).sum::<usize>();
            1 + pairs.iter().map(|(_, value)| weigh(value, nodes, bytes)).max().unwrap_or(0)
        }
    }
}
