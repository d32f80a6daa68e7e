//! An inverted index over two fields of each skill: its head, which is what a catalog shows, and its whole text.

use super::word::Term;

/// A document's number and about how often it has a term, in two bytes.
#[derive(Clone, Copy, Default)]
pub struct Posting(u16);

impl Posting {
    pub const DOCUMENTS: usize = 1 << 12;
    /// BM25 hardly tells high counts apart, so each is rounded down to one of these.
    const COUNTS: [f32; 16] = [1., 2., 3., 4., 5., 6., 7., 8., 10., 12., 15., 19., 25., 35., 55., 100.];

    /// The place of a count in `COUNTS`.
    pub fn grade(count: u32) -> u8 {
        static GRADES: [u8; 101] = {
            let (mut grades, mut count) = ([0; 101], 2);
            while count < grades.len() {
                let below = grades[count - 1];
                grades[count] = below + (count as f32 >= Posting::COUNTS[below as usize + 1]) as u8;
                count += 1;
            }
            grades
        };
        GRADES[(count as usize).min(GRADES.len() - 1)]
    }

    pub fn new(document: usize, grade: u8) -> Self {
        Self((document as u16) << 4 | u16::from(grade))
    }

    pub fn document(self) -> usize {
        usize::from(self.0 >> 4)
    }

    pub fn count(self) -> f32 {
        Self::COUNTS[usize::from(self.0 & 15)]
    }
}

/// Where a bucket's terms and their postings start.
#[derive(Clone, Copy, Default)]
pub struct Bucket {
    pub terms: u32,
    pub postings: u32,
}

/// A hash table without gaps: a term's high half picks its bucket, and its low half is looked for there.
/// A word that one document has takes under nine bytes.
pub struct Field {
    /// With one more, where the last ends.
    pub buckets: Box<[Bucket]>,
    pub terms: Box<[u32]>,
    /// How many postings each term has.
    pub frequencies: Box<[u16]>,
    pub postings: Box<[Posting]>,
    /// Each document's number of words.
    pub lengths: Box<[u32]>,
    pub total_length: u64,
}

impl Field {
    pub const TERMS_PER_BUCKET: usize = 16;

    pub fn bucket(term: Term, buckets: usize) -> usize {
        (((term >> 32) * buckets as u64) >> 32) as usize
    }

    pub fn postings(&self, term: Term) -> &[Posting] {
        let bucket = Self::bucket(term, self.buckets.len() - 1);
        let (start, end) = (self.buckets[bucket], self.buckets[bucket + 1]);
        let terms = start.terms as usize..end.terms as usize;
        let Some(found) = self.terms[terms.clone()].iter().position(|&low| low == term as u32) else { return &[] };
        let frequencies = &self.frequencies[terms];
        let before: usize = frequencies[..found].iter().map(|&frequency| usize::from(frequency)).sum();
        &self.postings[start.postings as usize + before..][..frequencies[found].into()]
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
            + size_of_val(&*self.terms)
            + size_of_val(&*self.frequencies)
            + size_of_val(&*self.postings)
            + size_of_val(&*self.lengths)
    }
}

/// An immutable segment. Its documents are numbered in the order in which they were added.
pub struct Index {
    pub(super) fields: [Field; 2],
}

impl Index {
    pub fn len(&self) -> usize {
        self.fields[0].lengths.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        512 + self.fields.iter().map(Field::bytes).sum::<usize>()
    }
}
