//! Counts the words of documents into a segment.

use foldhash::HashMap;

use super::index::{Bucket, Field, Index, Posting};
use super::split::{Split, Splitter};
use super::word::{Term, Word};

/// Just under what a hash table of 2^17 slots holds.
const MOST_WORDS: usize = 110_000;
const MOST_POSTINGS: usize = 1 << 21;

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
    /// The number of a word's term, and of its shorter name's or else the same again.
    by_word: HashMap<Word, [u32; 2]>,
    by_term: HashMap<Term, u32>,
    /// By number, as the counts are.
    terms: Vec<Term>,
    counts: Vec<u32>,
    /// The numbers whose count is not zero.
    counted: Vec<u32>,
    /// The text at hand, as numbers.
    numbers: Vec<u32>,
}

impl Tally {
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
        let [term, base] = match self.by_word.get(&word) {
            Some(&known) => known,
            None => self.learn(word),
        };
        numbers.push(term);
        if base != term {
            numbers.push(base);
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
    fn learn(&mut self, word: Word) -> [u32; 2] {
        let (term, base) = word.terms();
        let term = self.number(term);
        let numbers = [term, base.map_or(term, |base| self.number(base))];
        self.by_word.insert(word, numbers);
        numbers
    }

    fn number(&mut self, term: Term) -> u32 {
        *self.by_term.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.counts.push(0);
            self.terms.len() as u32 - 1
        })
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
