//! A Markdown text, decoded and split into frontmatter and body.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::diagnostic::Result;
use crate::frontmatter::fence::{self, Fenced};
use crate::frontmatter::{Frontmatter, Scope};
use crate::text;

/// Of the indent and the marks of quotes and lists that a line starts with.
const WIDEST_MARGIN: usize = 128;

#[derive(Clone, Debug)]
pub struct Markdown<'a> {
    text: Cow<'a, str>,
    fenced: Option<Fenced>,
}

impl<'a> Markdown<'a> {
    pub fn whole(bytes: &'a [u8]) -> Result<Self> {
        let text = text::decode(bytes)?;
        Ok(Self { fenced: fence::find(&text)?, text })
    }

    /// The frontmatter alone, without decoding the body, if `bytes` plainly hold all of it.
    pub fn head(bytes: &'a [u8]) -> Option<Self> {
        fence::likely_heads(bytes).find_map(|head| Self::whole(head).ok().filter(|head| head.fenced.is_some()))
    }

    /// A text that is all body, whatever it starts with.
    pub fn body_only(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self { text: text::decode(bytes)?, fenced: None })
    }

    pub fn into_owned(self) -> Markdown<'static> {
        Markdown { text: self.text.into_owned().into(), fenced: self.fenced }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of the opening fence, if there is frontmatter.
    pub fn fence_line(&self) -> Option<usize> {
        self.fenced.as_ref().map(|fenced| fenced.line)
    }

    pub fn frontmatter(&self, scope: Scope) -> Result<Frontmatter<'_>> {
        match &self.fenced {
            Some(fenced) => Frontmatter::parse(&self.text[fenced.yaml.clone()], fenced.line, scope),
            None => Ok(Frontmatter::default()),
        }
    }

    fn body_start(&self) -> usize {
        self.fenced.as_ref().map_or(0, |fenced| fenced.body)
    }

    pub fn body(&self) -> &str {
        text::trim_body(&self.text[self.body_start()..])
    }

    fn events(&self) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
        self.stretches().flat_map(|Range { start, end }| {
            let events = Parser::new_ext(&self.text[start..end], Options::ENABLE_TABLES).into_offset_iter();
            events.map(move |(event, range)| (event, start + range.start..start + range.end))
        })
    }

    /// The body, cut after each line that may nest very deep: the library walks every open level on each later line.
    fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        let body = self.body_start();
        let deep_lines = text::lines(&self.text[body..]).filter(|(_, line)| may_nest_deep(line));
        let ends = deep_lines.map(move |(offset, line)| body + offset + line.len()).chain([self.text.len()]);
        ends.scan(body, |start, end| Some(std::mem::replace(start, end)..end))
    }

    /// The first top-level paragraph with words outside images (badges are no prose), else the first words of any block.
    pub fn first_prose(&self) -> Option<&str> {
        let (mut depth, mut images, mut paragraph, mut first_words) = (0, 0, None, None);
        for (event, range) in self.events() {
            match event {
                Event::Start(tag) => {
                    if depth == 0 {
                        paragraph = matches!(tag, Tag::Paragraph).then_some(range);
                    }
                    images += usize::from(matches!(tag, Tag::Image { .. }));
                    depth += 1;
                }
                Event::End(tag) => {
                    images -= usize::from(tag == TagEnd::Image);
                    depth -= 1;
                }
                Event::Text(words) | Event::Code(words) if images == 0 && !words.trim().is_empty() => match paragraph {
                    Some(paragraph) => return Some(&self.text[paragraph]),
                    None => first_words = first_words.or(Some(&self.text[range])),
                },
                _ => {}
            }
        }
        first_words
    }

    /// The target of each link and image in the body, with its line.
    pub fn links(&self) -> Vec<(String, usize)> {
        if !self.body().contains("](") && !self.body().contains("]:") {
            return Vec::new();
        }
        let (mut counted, mut line) = (0, 1);
        let links = self.events().filter_map(|(event, range)| match event {
            Event::Start(Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. })
                if link_type != pulldown_cmark::LinkType::Email =>
            {
                let start = range.start.max(counted);
                line += text::line_at(&self.text[counted..], start - counted) - 1;
                counted = start;
                Some((dest_url.into_string(), line))
            }
            _ => None,
        });
        links.collect()
    }
}

fn may_nest_deep(line: &str) -> bool {
    let mut rests = std::iter::successors(Some(line), |rest| after_mark(rest));
    line.len() > WIDEST_MARGIN && rests.any(|rest| line.len() - rest.len() > WIDEST_MARGIN)
}

/// What follows the mark of a quote or a list item.
fn after_mark(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    let item = || line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['-', '+', '*', '.', ')']);
    line.strip_prefix('>').or_else(|| item().filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])))
}
