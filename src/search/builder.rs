//! Counts the words of documents into a segment.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::index::{Bucket, Field, Index, Posting};
use super::numbers::Numbers;
use super::split::{Split, Splitter};
use super::word::{Term, Word};

/// Just under what a hash table of 2^17 slots holds.
const MOST_WORDS: usize = 110_000;
const MOST_POSTINGS: usize = 1 << 21;
/// From here on, a word's number is that of a pair of terms.
const FIRST_PAIR: u32 = 1 << 31;

#[derive(Default)]
pub struct IndexBuilder {
    splitter: Splitter,
    tally: Tally,
    fields: [FieldBuilder; 2],
}

impl IndexBuilder {
    /// The builder must not be full.
    pub fn add(&mut self, head: &[&str], text: &str) {
        assert!(self.fields[0].lengths.len() < Posting::DOCUMENTS, "the segment is full");
        // The head counts in the whole too, or a text that does not repeat it would rank below any that does.
        for (field, texts) in self.fields.iter_mut().zip([head, &[text]]) {
            for text in texts {
                self.tally.add(&self.splitter.split(text));
            }
            field.add(&self.tally);
        }
        self.tally.next_document();
    }

    /// Whether to finish this segment and start another, which bounds the memory that building takes.
    pub fn is_full(&self) -> bool {
        let whole = &self.fields[1];
        whole.lengths.len() == Posting::DOCUMENTS
            || whole.postings.len() >= MOST_POSTINGS
            || self.tally.by_word.len() >= MOST_WORDS
    }

    pub fn finish(self) -> Index {
        let terms = { self.tally }.terms;
        Index { fields: self.fields.map(|field| field.finish(&terms)) }
    }
}

/// Numbers the terms, stemming each distinct word once, and counts them in the document at hand.
#[derive(Default)]
struct Tally {
    hasher: RandomState,
    by_word: Numbers,
    /// The terms of each word that has a shorter name too.
    pairs: Vec<[u32; 2]>,
    by_term: Numbers,
    /// By number, as the counts are.
    terms: Vec<Term>,
    counts: Vec<u32>,
    /// The numbers whose count is not zero.
    counted: Vec<u32>,
    /// The text at hand, as numbers.
    numbers: Vec<u32>,
}

impl Tally {
    #[inline(never)]
    fn add(&mut self, split: &Split) {
        let mut numbers = std::mem::take(&mut self.numbers);
        numbers.clear();
        split.each_word(|word, _| self.look_up(word, &mut numbers));
        split.each_compound(|word, _| self.look_up(word, &mut numbers));
        self.count(&numbers);
        self.numbers = numbers;
    }

    #[inline(always)]
    fn look_up(&mut self, word: Word, numbers: &mut Vec<u32>) {
        let hash = self.hasher.hash_one(word.bits());
        let number = self.by_word.get(hash).unwrap_or_else(|| self.learn(word, hash));
        match number.checked_sub(FIRST_PAIR) {
            None => numbers.push(number),
            Some(pair) => numbers.extend(self.pairs[pair as usize]),
        }
    }

    /// Apart from the look-ups, so that those overlap, and with a mask for a branch that could not be guessed.
    fn count(&mut self, numbers: &[u32]) {
        let counts = &mut self.counts[..];
        for block in numbers.chunks(64) {
            let mut firsts = block.iter().rev().fold(0_u64, |firsts, &number| {
                let count = &mut counts[number as usize];
                *count += 1;
                firsts << 1 | u64::from(*count == 1)
            });
            while firsts != 0 {
                self.counted.push(block[firsts.trailing_zeros() as usize]);
                firsts &= firsts - 1;
            }
        }
    }

    #[cold]
    fn learn(&mut self, word: Word, hash: u64) -> u32 {
        let (term, shorter) = word.terms();
        let mut number = self.number(term);
        if let Some(shorter) = shorter {
            let pair = [number, self.number(shorter)];
            number = FIRST_PAIR + self.pairs.len() as u32;
            self.pairs.push(pair);
        }
        self.by_word.get_or_insert(hash, number)
    }

    fn number(&mut self, term: Term) -> u32 {
        let number = self.by_term.get_or_insert(term, self.terms.len() as u32);
        if number as usize == self.terms.len() {
            self.terms.push(term);
            self.counts.push(0);
        }
        number
    }

    fn next_document(&mut self) {
        for number in self.counted.drain(..) {
            self.counts[number as usize] = 0;
        }
    }
}

#[derive(Default)]
struct FieldBuilder {
    /// A term's number and then four bits of its grade, in the order of documents.
    postings: Vec<u32>,
    /// Where each document's postings end.
    ends: Vec<u32>,
    lengths: Vec<u32>,
}

impl FieldBuilder {
    fn add(&mut self, tally: &Tally) {
        let mut length = 0;
        self.postings.extend(tally.counted.iter().map(|&number| {
            let count = tally.counts[number as usize];
            length += count;
            number << 4 | u32::from(Posting::grade(count))
        }));
        self.ends.push(self.postings.len() as u32);
        self.lengths.push(length);
    }

    /// A counting sort of the terms by bucket, and of the postings by term.
    fn finish(self, vocabulary: &[Term]) -> Field {
        // For each term its number of postings, and later where the next of them goes.
        let mut cursors = vec![0_u32; vocabulary.len()];
        for posting in &self.postings {
            cursors[(posting >> 4) as usize] += 1;
        }
        let used: Vec<_> = (0..vocabulary.len() as u32).filter(|&number| cursors[number as usize] > 0).collect();
        let bucket_count = used.len() / Field::TERMS_PER_BUCKET + 1;

        // Each bucket is given its end, and filled backwards to its start.
        let mut buckets = vec![Bucket::default(); bucket_count + 1];
        for &number in &used {
            let bucket = &mut buckets[Field::bucket(vocabulary[number as usize], bucket_count)];
            bucket.terms += 1;
            bucket.postings += cursors[number as usize];
        }
        for next in 1..buckets.len() {
            buckets[next].terms += buckets[next - 1].terms;
            buckets[next].postings += buckets[next - 1].postings;
        }
        let (mut terms, mut frequencies) = (vec![0; used.len()], vec![0; used.len()]);
        for number in used {
            let (term, cursor) = (vocabulary[number as usize], &mut cursors[number as usize]);
            let bucket = &mut buckets[Field::bucket(term, bucket_count)];
            bucket.terms -= 1;
            bucket.postings -= *cursor;
            terms[bucket.terms as usize] = term as u32;
            frequencies[bucket.terms as usize] = std::mem::replace(cursor, bucket.postings) as u16;
        }

        let (mut postings, mut start) = (vec![Posting::default(); self.postings.len()], 0);
        for (document, &end) in self.ends.iter().enumerate() {
            for posting in &self.postings[std::mem::replace(&mut start, end as usize)..end as usize] {
                let cursor = &mut cursors[(posting >> 4) as usize];
                postings[*cursor as usize] = Posting::new(document, (posting & 15) as u8);
                *cursor += 1;
            }
        }
        Field {
            buckets: buckets.into(),
            terms: terms.into(),
            frequencies: frequencies.into(),
            postings: postings.into(),
            total_length: self.lengths.iter().map(|&length| u64::from(length)).sum(),
            lengths: self.lengths.into(),
        }
    }
}
