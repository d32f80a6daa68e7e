//! Ranks skills for a query by BM25, with no model and no service.

mod builder;
mod fold;
mod index;
mod numbers;
mod query;
mod split;
mod word;

pub use builder::IndexBuilder;
pub use index::Index;
use index::{Field, Posting};

/// How slowly repeats of a term stop counting.
const K1: f32 = 2.0;

struct Weighting {
    weight: f32,
    /// How much a long text is discounted.
    b: f32,
    is_head: bool,
}

/// A long description names more occasions for its skill, and so is discounted less than a long text.
const FIELDS: [Weighting; 2] =
    [Weighting { weight: 1.0, b: 0.5, is_head: true }, Weighting { weight: 1.5, b: 0.75, is_head: false }];

/// A score for each document of each segment, 0 for one that is not live.
///
/// Only live documents count in the statistics, so a score does not depend on how they are spread over segments.
pub fn score(segments: &[(&Index, &[bool])], query: &str) -> Vec<Vec<f32>> {
    let wanted = query::terms(query);
    let mut segments: Vec<_> = segments.iter().map(|&(index, live)| Segment::new(index, live)).collect();
    let documents = segments.iter().map(|segment| segment.living).sum::<usize>() as f32;
    let mut postings = Vec::with_capacity(segments.len());
    for (field, Weighting { weight, b, is_head }) in FIELDS.into_iter().enumerate() {
        let words: u64 = segments.iter().map(|segment| segment.live_words(field)).sum();
        let (fixed, per_word) = (K1 * (1.0 - b), K1 * b * documents / words.max(1) as f32);
        for wanted in wanted.iter().filter(|wanted| is_head || !wanted.head_only) {
            postings.clear();
            postings.extend(segments.iter().map(|segment| segment.fields[field].postings(wanted.term)));
            let having: usize = segments.iter().zip(&postings).map(|(segment, all)| segment.live_among(all)).sum();
            if having == 0 {
                continue;
            }
            let rarity = (1.0 + (documents - having as f32 + 0.5) / (having as f32 + 0.5)).ln();
            let worth = weight * wanted.weight * (K1 + 1.0) * rarity;
            for (segment, postings) in segments.iter_mut().zip(&postings) {
                let lengths = &segment.fields[field].lengths;
                for posting in *postings {
                    let discount = fixed + per_word * lengths[posting.document()] as f32;
                    segment.scores[posting.document()] += worth * posting.count() / (posting.count() + discount);
                }
            }
        }
    }
    segments.into_iter().map(Segment::live_scores).collect()
}

struct Segment<'a> {
    fields: &'a [Field; 2],
    /// `None` when every document is.
    live: Option<&'a [bool]>,
    living: usize,
    scores: Vec<f32>,
}

impl<'a> Segment<'a> {
    fn new(index: &'a Index, live: &'a [bool]) -> Self {
        assert_eq!(index.len(), live.len());
        let living = live.iter().map(|&live| u16::from(live)).sum::<u16>().into();
        Self {
            fields: &index.fields,
            live: (living < live.len()).then_some(live),
            living,
            scores: vec![0.0; live.len()],
        }
    }

    fn live_words(&self, field: usize) -> u64 {
        let field = &self.fields[field];
        self.live.map_or(field.total_length, |live| {
            field.lengths.iter().zip(live).map(|(&length, &live)| u64::from(if live { length } else { 0 })).sum()
        })
    }

    fn live_among(&self, postings: &[Posting]) -> usize {
        self.live.map_or(postings.len(), |live| postings.iter().filter(|posting| live[posting.document()]).count())
    }

    fn live_scores(mut self) -> Vec<f32> {
        for (score, &live) in self.scores.iter_mut().zip(self.live.unwrap_or_default()) {
            *score = if live { *score } else { 0.0 };
        }
        self.scores
    }
}
