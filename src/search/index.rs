//! An inverted index over two fields of each skill: its name and description, and its whole text.

use foldhash::HashMap;

use super::words;

/// A document's number and how often it has a term, in four bytes. BM25 hardly tells counts past 255 apart.
#[derive(Clone, Copy, Default)]
pub struct Posting(u32);

impl Posting {
    fn new(document: usize, count: u32) -> Self {
        Self((document as u32) << 8 | count.min(255))
    }

    pub fn document(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub fn count(self) -> f32 {
        (self.0 & 255) as f32
    }
}

pub struct Field {
    /// Sorted.
    terms: Box<[u64]>,
    /// Where each term's postings end.
    ends: Box<[u32]>,
    postings: Box<[Posting]>,
    /// Each document's number of words.
    pub lengths: Box<[u32]>,
}

impl Field {
    pub fn postings(&self, term: u64) -> &[Posting] {
        let Ok(position) = self.terms.binary_search(&term) else { return &[] };
        let start = position.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.postings[start as usize..self.ends[position] as usize]
    }
}

/// An immutable segment. Its documents are numbered in the order in which they were added.
pub struct Index {
    pub(super) fields: [Field; 2],
    /// False if a file could not be read just now, so that the index must not be kept.
    pub complete: bool,
}

impl Index {
    pub fn len(&self) -> usize {
        self.fields[0].lengths.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        let field = |field: &Field| {
            size_of_val(&*field.terms)
                + size_of_val(&*field.ends)
                + size_of_val(&*field.postings)
                + size_of_val(&*field.lengths)
        };
        1024 + self.fields.iter().map(field).sum::<usize>()
    }
}

#[derive(Default)]
pub struct IndexBuilder {
    vocabulary: Vocabulary,
    fields: [FieldBuilder; 2],
}

/// Numbers the terms, and stems each distinct word once.
#[derive(Default)]
struct Vocabulary {
    by_word: HashMap<Box<str>, u32>,
    by_term: HashMap<u64, u32>,
}

#[derive(Default)]
struct FieldBuilder {
    /// With the number of their term, in the order of documents.
    postings: Vec<(u32, Posting)>,
    lengths: Vec<u32>,
    /// By term number, for the document at hand.
    counts: Vec<u32>,
}

impl IndexBuilder {
    pub fn add(&mut self, head: &[&str], text: &str) {
        let [heads, whole] = &mut self.fields;
        heads.add(head, &mut self.vocabulary);
        // A text that repeats neither, or is not at hand, would otherwise rank below any that does.
        whole.add(&[head, &[text]].concat(), &mut self.vocabulary);
    }

    /// Whether to finish this segment and start another, which bounds the memory that building takes.
    pub fn is_full(&self) -> bool {
        self.vocabulary.by_word.len() > 1 << 17 || self.fields[1].postings.len() > 1 << 21
    }

    pub fn finish(self) -> Index {
        let mut terms: Vec<_> = self.vocabulary.by_term.into_iter().collect();
        terms.sort_unstable();
        Index { fields: self.fields.map(|field| field.finish(&terms)), complete: true }
    }
}

impl Vocabulary {
    fn number(&mut self, word: &str) -> u32 {
        if let Some(&number) = self.by_word.get(word) {
            return number;
        }
        let next = self.by_term.len() as u32;
        let number = *self.by_term.entry(words::term(word)).or_insert(next);
        self.by_word.insert(word.into(), number);
        number
    }
}

impl FieldBuilder {
    fn add(&mut self, texts: &[&str], vocabulary: &mut Vocabulary) {
        let (first, mut length) = (self.postings.len(), 0);
        for text in texts {
            words::each_word(text, |word| {
                let number = vocabulary.number(word);
                if self.counts.len() <= number as usize {
                    self.counts.resize(2 * number as usize + 1, 0);
                }
                if self.counts[number as usize] == 0 {
                    self.postings.push((number, Posting::default()));
                }
                self.counts[number as usize] += 1;
                length += 1;
            });
        }
        for (number, posting) in &mut self.postings[first..] {
            *posting = Posting::new(self.lengths.len(), std::mem::take(&mut self.counts[*number as usize]));
        }
        self.lengths.push(length);
    }

    /// A counting sort of the postings into the order of `vocabulary`.
    fn finish(self, vocabulary: &[(u64, u32)]) -> Field {
        let mut cursors = vec![0_u32; vocabulary.len()];
        for &(number, _) in &self.postings {
            cursors[number as usize] += 1;
        }
        let (mut terms, mut ends, mut end) = (Vec::new(), Vec::new(), 0);
        for &(term, number) in vocabulary {
            let count = std::mem::replace(&mut cursors[number as usize], end);
            if count > 0 {
                end += count;
                terms.push(term);
                ends.push(end);
            }
        }
        let mut postings = vec![Posting::default(); self.postings.len()];
        for (number, posting) in self.postings {
            postings[cursors[number as usize] as usize] = posting;
            cursors[number as usize] += 1;
        }
        Field { terms: terms.into(), ends: ends.into(), postings: postings.into(), lengths: self.lengths.into() }
    }
}
