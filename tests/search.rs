//! A score depends on the live documents alone, and an index stays in proportion to its text.

mod common;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use skillet::search::{self, Index, IndexBuilder};

/// As few segments as the builder allows.
fn segments<'a>(documents: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Index> {
    let (mut segments, mut builder) = (Vec::new(), IndexBuilder::default());
    for (head, text) in documents {
        if builder.is_full() {
            segments.push(std::mem::take(&mut builder).finish());
        }
        builder.add(&[head], text);
    }
    segments.push(builder.finish());
    segments
}

fn scores(segments: &[Index], mut live: &[bool], query: &str) -> Vec<f32> {
    let masked: Vec<_> = segments.iter().map(|index| (index, live.split_off(..index.len()).unwrap())).collect();
    search::score(&masked, query).concat()
}

fn found(segments: &[Index], query: &str) -> Vec<usize> {
    let scores = scores(segments, &vec![true; segments.iter().map(Index::len).sum()], query);
    (0..scores.len()).filter(|&document| scores[document] > 0.0).collect()
}

fn text() -> impl Strategy<Value = String> {
    let pieces =
        &["tea ", "teas ", "we ", "pot", "-", ".", "js ", "c", "++", "#", " ", "é", "退", "款", "ﾀﾞ", "mongodb "];
    vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn neither_segments_nor_dead_documents_change_a_score(
        documents in vec((text(), text(), any::<bool>()), 1..12),
        size in 1..5_usize,
        query in text(),
    ) {
        let spread = documents.chunks(size).flat_map(|chunk| segments(chunk.iter().map(|(head, text, _)| (&**head, &**text))));
        let live: Vec<_> = documents.iter().map(|document| document.2).collect();
        let alone = segments(documents.iter().filter(|document| document.2).map(|(head, text, _)| (&**head, &**text)));

        let mut of_living = scores(&alone, &vec![true; live.len()], &query).into_iter();
        let expected: Vec<_> = live.iter().map(|&live| if live { of_living.next().unwrap() } else { 0.0 }).collect();
        prop_assert_eq!(scores(&spread.collect::<Vec<_>>(), &live, &query), expected);
    }

    #[test]
    fn a_word_is_found_wherever_it_stands(before in "\\PC{0,150}", after in any::<String>(), word in "[a-zéя0-9]{1,24}") {
        prop_assert_eq!(found(&segments([("", &*format!("{before} {word} {after}")), ("", "")]), &word), [0]);
    }
}

#[test]
fn every_document_of_many_segments_is_found_by_its_own_word() {
    let words: Vec<_> = (0..10_000).map(|number| format!("w{number}")).collect();
    let segments = segments(words.iter().map(|word| ("shared", &**word)));
    assert!(segments.len() > 1);
    assert_eq!(found(&segments, "shared").len(), words.len());
    for number in [0, 4095, 4096, 9999] {
        assert_eq!(found(&segments, &words[number]), [number]);
    }
}

#[test]
fn distinct_words_fill_segments_that_are_under_twice_their_text() {
    let text = |document: u32| (0..20_000).map(|word| format!("{:05x} ", document * 20_000 + word)).collect();
    let texts: Vec<String> = (0..8).map(text).collect();
    let segments = segments(texts.iter().map(|text| ("", &**text)));
    assert!(segments.len() > 1);
    assert!(segments.iter().map(Index::bytes).sum::<usize>() < 2 * texts.concat().len());
    assert_eq!(found(&segments, "00000 270ff"), [0, 7]);
}
