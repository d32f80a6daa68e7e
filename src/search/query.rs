//! What a query asks for.

use foldhash::{HashSet, HashSetExt};

use super::split::Splitter;
use super::word::{Term, Word};

/// A request tends to come first and its circumstances after, so a word this far in counts half.
const HALF_WEIGHT_AT: f32 = 30.0;
/// Of a term that the query does not spell out.
const GUESS_WEIGHT: f32 = 0.5;

/// Skills seldom say `we` or `my`, so in a whole text such words would pass for rare and telling.
/// In a description they do tell, since authors quote there what users say.
static GRAMMAR: [Word; 100] = Word::each([
    "a", "about", "after", "all", "also", "am", "an", "and", "any", "are", "as", "at", "be", "because", "been",
    "before", "being", "but", "by", "can", "could", "d", "did", "do", "does", "doing", "don", "for", "from", "had",
    "has", "have", "having", "he", "her", "here", "him", "his", "how", "i", "if", "in", "into", "is", "it", "its",
    "just", "ll", "m", "me", "my", "no", "nor", "not", "of", "on", "or", "our", "ours", "out", "re", "s", "she",
    "should", "so", "some", "such", "t", "than", "that", "the", "their", "them", "then", "there", "these", "they",
    "this", "those", "to", "too", "us", "ve", "very", "was", "we", "were", "what", "when", "where", "which", "while",
    "who", "whom", "why", "will", "with", "would", "you", "your",
]);

pub struct Wanted {
    pub term: Term,
    pub weight: f32,
    pub head_only: bool,
}

/// Each term once, in the order of the query.
pub fn terms(query: &str) -> Vec<Wanted> {
    let (mut wanted, mut seen) = (Vec::with_capacity(64), HashSet::with_capacity(64));
    let mut want = |word: Word, weight: f32, head_only: bool| {
        let (term, base) = word.terms();
        let base = base.map(|term| Wanted { term, weight: weight * GUESS_WEIGHT, head_only });
        wanted.extend(
            [Wanted { term, weight, head_only }]
                .into_iter()
                .chain(base)
                .filter(|new| seen.insert((new.term, head_only))),
        );
    };
    let weight_at = |position: usize| HALF_WEIGHT_AT / (HALF_WEIGHT_AT + position as f32);
    let mut splitter = Splitter::default();
    let split = splitter.split(query);
    split.each_compound(|word, position| want(word, weight_at(position), false));
    let mut previous = None::<Word>;
    split.each_word(|word, position| {
        let is_grammar = GRAMMAR.contains(&word);
        want(word, weight_at(position), is_grammar);
        // `front end` may be written as one word.
        let current = (!is_grammar && word.is_ascii()).then_some(word);
        if let Some(joined) = std::mem::replace(&mut previous, current).and_then(|previous| previous.joined(current?)) {
            want(joined, weight_at(position) * GUESS_WEIGHT, false);
        }
    });
    if wanted.iter().all(|wanted| wanted.head_only) {
        wanted.iter_mut().for_each(|wanted| wanted.head_only = false);
    }
    wanted
}
