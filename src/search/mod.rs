//! Ranks skills for a query by BM25, with no model and no service.

mod index;
mod words;

use std::sync::Arc;

pub use index::{Index, IndexBuilder};

/// BM25's usual constants: how fast repeats of a term stop counting, and how much a long text is discounted.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// Of the name and description, and of the whole text.
const FIELD_WEIGHTS: [f32; 2] = [1.0, 1.5];

/// A score for each document of each index. The indexes count as one collection.
pub fn score(indexes: &[Arc<Index>], query: &str) -> Vec<Vec<f32>> {
    let mut terms = Vec::new();
    words::each_word(query, |word| terms.push(words::term(word)));
    terms.sort_unstable();
    terms.dedup();

    let mut scores: Vec<_> = indexes.iter().map(|index| vec![0.0; index.fields[0].lengths.len()]).collect();
    let documents = scores.iter().map(Vec::len).sum::<usize>() as f32;
    for (field, weight) in FIELD_WEIGHTS.into_iter().enumerate() {
        let fields: Vec<_> = indexes.iter().map(|index| &index.fields[field]).collect();
        let words: u64 = fields.iter().flat_map(|field| &field.lengths).map(|&length| u64::from(length)).sum();
        let per_word = K1 * B * documents / words.max(1) as f32;
        for &term in &terms {
            let postings: Vec<_> = fields.iter().map(|field| field.postings(term)).collect();
            let having = postings.iter().map(|postings| postings.len()).sum::<usize>() as f32;
            let worth = weight * (K1 + 1.0) * (1.0 + (documents - having + 0.5) / (having + 0.5)).ln();
            for ((field, postings), scores) in fields.iter().zip(postings).zip(&mut scores) {
                for posting in postings {
                    let discount = K1 * (1.0 - B) + per_word * field.lengths[posting.document()] as f32;
                    scores[posting.document()] += worth * posting.count() / (posting.count() + discount);
                }
            }
        }
    }
    scores
}
