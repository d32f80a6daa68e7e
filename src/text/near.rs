//! When two spellings are the same, and when one is only near the other.

use std::borrow::{Borrow, Cow};

use unicode_normalization::UnicodeNormalization;

use crate::text;

/// Of the names or paths that follow a refusal.
const SUGGESTIONS: usize = 3;
/// Numbered names all look alike, and measuring each would cost more than listing it.
const MEASURED: usize = 12;
/// What is sent may be of any length, and comparing takes the product of two lengths.
const COMPARED_BYTES: usize = 128;
/// Fewer characters are near too much.
pub const SHORTEST: usize = 3;

/// Without letter case or Unicode form, and with control characters as a model sees them.
pub fn fold(text: &str) -> Cow<'_, str> {
    // With no early exit, so that the loop compiles to vector instructions.
    let (is_plain, has_capital) = text.bytes().fold((true, false), |(is_plain, has_capital), byte| {
        (is_plain & matches!(byte, b' '..=b'~'), has_capital | byte.is_ascii_uppercase())
    });
    if is_plain {
        if has_capital { text.to_ascii_lowercase().into() } else { text.into() }
    } else {
        // Through capitals, where a final sigma is any sigma.
        text::printable_line(text).nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
    }
}

/// The same for a skill's name, in which `_` and spaces are hyphens.
pub fn fold_name(name: &str) -> Cow<'_, str> {
    let folded = fold(name);
    if folded.bytes().all(|byte| !matches!(byte, b' ' | b'_' | 0x80..)) {
        return folded;
    }
    let words = folded.split(|c: char| matches!(c, '_' | '-' | '\u{2010}'..='\u{2015}') || c.is_whitespace());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").into()
}

/// A folded text, with enough of its outline to tell most others from it at a glance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling<'a> {
    text: Cow<'a, str>,
    /// A bit for each kind of byte in it.
    letters: u64,
}

impl<'a> Spelling<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self { letters: text.bytes().fold(0, |letters, byte| letters | 1 << (byte % 64)), text }
    }

    /// The typing slips that are few for the length, unless a glance shows that there are more.
    fn slips_allowed(&self, other: &Spelling) -> Option<usize> {
        let (own, others) = (self.text.len(), other.text.len());
        let allowed = match own.max(others) {
            ..SHORTEST | COMPARED_BYTES.. => return None,
            SHORTEST..8 => 1,
            _ => 2,
        };
        let extra = |a: u64, b: u64| (a & !b).count_ones() as usize;
        let may_be_near = own.abs_diff(others) <= allowed
            && extra(self.letters, other.letters) <= allowed
            && extra(other.letters, self.letters) <= allowed;
        may_be_near.then_some(allowed)
    }

    /// The typing slips between the two, if they are few.
    pub fn slips_from(&self, other: &Spelling) -> Option<usize> {
        let allowed = self.slips_allowed(other)?;
        Some(strsim::osa_distance(&self.text, &other.text)).filter(|&slips| slips <= allowed)
    }

    /// The bytes from the first difference to the last.
    fn span_from(&self, other: &Spelling) -> usize {
        let (own, others) = (self.text.bytes(), other.text.bytes());
        let start = own.clone().zip(others.clone()).take_while(|(a, b)| a == b).count();
        let end = own.rev().zip(others.rev()).take_while(|(a, b)| a == b).count();
        self.text.len().max(other.text.len()).saturating_sub(start + end)
    }

    /// A larger number than any of slips, if one is some whole words of the other.
    fn words_from(&self, other: &Spelling) -> Option<usize> {
        let (short, long) = if self.text.len() < other.text.len() { (self, other) } else { (other, self) };
        let is_edge = |at: usize| long.text.as_bytes().get(at).is_none_or(u8::is_ascii_punctuation);
        let is_within = short.letters & !long.letters == 0
            && (SHORTEST..COMPARED_BYTES).contains(&short.text.len())
            && long
                .text
                .match_indices(&*short.text)
                .any(|(at, words)| is_edge(at.wrapping_sub(1)) && is_edge(at + words.len()));
        is_within.then(|| SHORTEST + long.text.len() - short.text.len())
    }

    /// The few admitted items whose spelling is this one or near it, nearest first.
    pub fn nearest<'b, T: Copy>(
        &self,
        items: impl Iterator<Item = (impl Borrow<Spelling<'b>>, T)>,
        admit: impl Fn(T) -> bool,
    ) -> Vec<T> {
        let mut alike: Vec<_> = items
            .filter_map(|(spelling, item)| {
                let other = spelling.borrow();
                let may_be_near = self.text == other.text || self.slips_allowed(other).is_some();
                let glance = if may_be_near { self.span_from(other) } else { self.words_from(other)? };
                admit(item).then_some((glance, spelling, item))
            })
            .collect();
        alike.sort_by_key(|&(glance, ..)| glance);
        let distances = alike.iter().take(MEASURED).filter_map(|(_, spelling, item)| {
            let other = spelling.borrow();
            let same = (self.text == other.text).then_some(0);
            Some((same.or_else(|| self.slips_from(other)).or_else(|| self.words_from(other))?, *item))
        });
        let mut near: Vec<_> = distances.collect();
        near.sort_by_key(|&(distance, _)| distance);
        near.into_iter().take(SUGGESTIONS).map(|(_, item)| item).collect()
    }
}
