//! Ranks skills for a query by BM25, with no model and no service.

mod index;
mod words;

pub use index::{Index, IndexBuilder};

/// BM25's usual constants: how fast repeats of a term stop counting, and how much a long text is discounted.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// Of the name and description, and of the whole text.
const FIELD_WEIGHTS: [f32; 2] = [1.0, 1.5];

/// A score for each document of each segment, 0 for one that is not live.
///
/// Only live documents count in the statistics, so a score does not depend on how they are spread over segments.
pub fn score(segments: &[(&Index, &[bool])], query: &str) -> Vec<Vec<f32>> {
    let mut terms = Vec::new();
    words::each_word(query, |word| terms.push(words::term(word)));
    terms.sort_unstable();
    terms.dedup();

    let mut scores: Vec<_> = segments.iter().map(|(index, _)| vec![0.0; index.len()]).collect();
    let documents = segments.iter().flat_map(|(_, live)| *live).filter(|&&live| live).count() as f32;
    for (field, weight) in FIELD_WEIGHTS.into_iter().enumerate() {
        let fields: Vec<_> = segments.iter().map(|&(index, live)| (&index.fields[field], live)).collect();
        let lengths = fields.iter().flat_map(|(field, live)| field.lengths.iter().zip(*live));
        let words: u64 = lengths.map(|(&length, &live)| u64::from(length) * u64::from(live)).sum();
        let per_word = K1 * B * documents / words.max(1) as f32;
        for &term in &terms {
            let postings = fields
                .iter()
                .map(|(field, live)| field.postings(term).iter().filter(|posting| live[posting.document()]));
            let having = postings.clone().flatten().count() as f32;
            let worth = weight * (K1 + 1.0) * (1.0 + (documents - having + 0.5) / (having + 0.5)).ln();
            for (((field, _), postings), scores) in fields.iter().zip(postings).zip(&mut scores) {
                for posting in postings {
                    let discount = K1 * (1.0 - B) + per_word * field.lengths[posting.document()] as f32;
                    scores[posting.document()] += worth * posting.count() / (posting.count() + discount);
                }
            }
        }
    }
    scores
}
