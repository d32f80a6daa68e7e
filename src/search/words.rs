//! Splits text into words, and words into the terms that are matched.

use std::hash::BuildHasher;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// Longer runs are hashes and encoded data.
const LONGEST_WORD: usize = 48;

/// Calls `take` with each word, in lower case and without accents.
pub fn each_word(text: &str, mut take: impl FnMut(&str)) {
    let bytes = text.as_bytes();
    let is_in_chunk = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let mut word = String::new();
    let mut end = 0;
    while let Some(gap) = bytes[end..].iter().position(is_in_chunk) {
        let start = end + gap;
        end = start + bytes[start..].iter().position(|byte| !is_in_chunk(byte)).unwrap_or(bytes.len() - start);
        let chunk = &text[start..end];
        if chunk.is_ascii() {
            word.push_str(chunk);
            word.make_ascii_lowercase();
        } else {
            split_unicode(chunk, &mut word, &mut take);
        }
        flush(&mut word, &mut take);
    }
}

fn flush(word: &mut String, take: &mut impl FnMut(&str)) {
    if (1..=LONGEST_WORD).contains(&word.len()) {
        take(word);
    }
    word.clear();
}

/// Scripts without spaces give each character and each pair of neighbours, which needs no dictionary.
fn split_unicode(chunk: &str, word: &mut String, take: &mut impl FnMut(&str)) {
    let mut previous = None;
    for c in chunk.nfkc() {
        if is_unspaced(c) {
            flush(word, take);
            take(c.encode_utf8(&mut [0; 4]));
            if let Some(previous) = previous.replace(c) {
                word.extend([previous, c]);
                flush(word, take);
            }
            continue;
        }
        previous = None;
        if c.is_alphanumeric() || is_combining_mark(c) {
            c.to_lowercase().for_each(|lower| decompose_canonical(lower, |part| push_unaccented(word, part)));
        } else {
            flush(word, take);
        }
    }
}

/// Drops accents, and spells the letters that do not decompose as people type them without.
fn push_unaccented(word: &mut String, c: char) {
    match c {
        '\u{300}'..='\u{36F}' | '\u{FE00}'..='\u{FE0F}' => {}
        'ß' => word.push_str("ss"),
        'æ' => word.push_str("ae"),
        'œ' => word.push_str("oe"),
        'ø' => word.push('o'),
        'ł' => word.push('l'),
        'đ' => word.push('d'),
        'ı' => word.push('i'),
        'ς' => word.push('σ'),
        _ => word.push(c),
    }
}

/// Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, whose words carry their particles.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E01}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '々' | '\u{3041}'..='\u{30FA}'
        | '\u{30FC}'..='\u{30FF}' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}'
        | '\u{20000}'..='\u{323AF}')
}

/// A word's English stem, as a hash: an index then holds no strings.
pub fn term(word: &str) -> u64 {
    let hasher = foldhash::quality::FixedState::default();
    if word.is_ascii() {
        hasher.hash_one(&*Stemmer::create(Algorithm::English).stem(word))
    } else {
        hasher.hash_one(word)
    }
}
