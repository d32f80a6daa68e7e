//! Splits a text into words.

use super::fold::{Folder, is_unspaced};
use super::word::Word;
use crate::limits;

/// Longer runs are hashes and encoded data.
const LONGEST_WORD: usize = 48;
/// Of what follows a dot or a slash in one name, as in Node.js and CI/CD.
const LONGEST_TAIL: usize = 3;
/// The bytes that are classed at once, one for each bit of a mask.
const BLOCK: usize = 64;

/// Keeps its buffers from one text to the next.
#[derive(Default)]
pub struct Splitter {
    folder: Folder,
    edges: Vec<u32>,
}

impl Splitter {
    /// Reads no more of a text than a SKILL.md can hold.
    pub fn split(&mut self, text: &str) -> Split<'_> {
        let text = self.folder.fold(&text[..text.floor_char_boundary(limits::SKILL_FILE_BYTES)]);
        // Room to fill the last block, and to read past any word.
        text.extend(std::iter::repeat_n(' ', BLOCK + Word::BYTES));
        Split { spans: spans(text.as_bytes(), &mut self.edges), text }
    }
}

pub struct Split<'a> {
    text: &'a str,
    spans: &'a [[u32; 2]],
}

impl Split<'_> {
    /// Gives each word with its position.
    #[inline(always)]
    pub fn each_word(&self, mut take: impl FnMut(Word, usize)) {
        let bytes = self.text.as_bytes();
        for (position, &[start, end]) in self.spans.iter().enumerate() {
            let (start, end) = (start as usize, end as usize);
            if (end - start <= Word::BYTES) & (bytes[start] < 0xE0) & !matches!(bytes[end], b'+' | b'#') {
                take(self.word(start, end), position);
            } else {
                self.unusual(start, end, |word| take(word, position));
            }
        }
    }

    #[inline(always)]
    fn word(&self, start: usize, end: usize) -> Word {
        Word::start_of(*self.text.as_bytes()[start..].first_chunk().expect("the text is padded"), end - start)
    }

    #[inline(always)]
    fn unusual(&self, start: usize, end: usize, mut take: impl FnMut(Word)) {
        let word = &self.text[start..end];
        if word.starts_with(is_unspaced) {
            // Each character and each pair of neighbours, which needs no dictionary.
            let mut previous = None;
            for (at, c) in word.char_indices() {
                let (at, end) = (start + at, start + at + c.len_utf8());
                take(self.word(at, end));
                if let Some(previous) = previous.replace(at) {
                    take(self.word(previous, end));
                }
            }
            return;
        }
        // C++ and C# are not C, and are also written cpp and csharp.
        let spoken = |sign| self.word(start, end).joined(Word::short(sign));
        let word = match self.text.as_bytes()[start..] {
            [b'a'..=b'z', b'+', b'+', ..] => spoken("pp"),
            [b'a'..=b'z', b'#', next, ..] if !next.is_ascii_alphabetic() => spoken("sharp"),
            _ if word.len() <= Word::BYTES => Some(self.word(start, end)),
            _ => (word.len() <= LONGEST_WORD).then(|| Word::long(word)),
        };
        word.into_iter().for_each(take);
    }

    /// Gives two words that make one name as one word: `email` for `e-mail`, and `nodejs` for `Node.js`.
    #[inline(always)]
    pub fn each_compound(&self, mut take: impl FnMut(Word, usize)) {
        let bytes = self.text.as_bytes();
        for first in (1..self.spans.len()).step_by(BLOCK) {
            let pairs = self.spans[first - 1..].array_windows().take(BLOCK);
            let is_tied = |[[_, end], [next, _]]: &[[u32; 2]; 2]| {
                (end + 1 == *next) & matches!(bytes[*end as usize], b'-'..=b'/')
            };
            let mut tied = pairs.enumerate().fold(0, |mask, (bit, pair)| mask | u64::from(is_tied(pair)) << bit);
            while tied != 0 {
                let position = first + tied.trailing_zeros() as usize;
                if let Some(word) = self.compound(position) {
                    take(word, position);
                }
                tied &= tied - 1;
            }
        }
    }

    /// Of the word at `position` and the one before it.
    fn compound(&self, position: usize) -> Option<Word> {
        let bytes = self.text.as_bytes();
        let [[start, sign], [next, end]] = [position - 1, position].map(|at| self.spans[at].map(|edge| edge as usize));
        let (left, right) = (sign - start, end - next);
        let is_one_name = match bytes[sign] {
            b'-' => true,
            b'.' => right <= LONGEST_TAIL,
            _ => left.max(right) <= LONGEST_TAIL,
        };
        // 3.11 is not 311.
        let is_number = bytes[sign - 1].is_ascii_digit() & bytes[next].is_ascii_digit();
        (is_one_name & !is_number & (left + right <= Word::BYTES))
            .then(|| self.word(start, sign).joined(self.word(next, end)))?
    }
}

/// Where each word starts and ends. A loop over bytes would guess wrong at every edge, so this works on masks.
fn spans<'a>(bytes: &[u8], edges: &'a mut Vec<u32>) -> &'a [[u32; 2]] {
    let (mut count, mut carry) = (0, 0);
    for (offset, block) in (0..).step_by(BLOCK).zip(bytes.as_chunks::<BLOCK>().0) {
        let mask = word_mask(block);
        let mut changes = mask ^ (mask << 1 | carry);
        carry = mask >> (BLOCK - 1);
        if edges.len() < count + BLOCK {
            edges.resize(2 * count + BLOCK, 0);
        }
        let found = changes.count_ones() as usize;
        // Whole groups are written, even past the last edge, since that takes fewer branches.
        for group in edges[count..count + BLOCK].as_chunks_mut::<8>().0.iter_mut().take(found.div_ceil(8).max(3)) {
            for edge in group {
                *edge = offset + changes.trailing_zeros();
                changes &= changes.wrapping_sub(1);
            }
        }
        count += found;
    }
    edges[..count].as_chunks().0
}

fn word_mask(block: &[u8; BLOCK]) -> u64 {
    let mut flags = [0; BLOCK];
    for (flag, byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(byte.is_ascii_lowercase() | byte.is_ascii_digit() | !byte.is_ascii());
    }
    // The product has the lowest bit of each of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, eight| mask << 8 | gather(eight))
}
