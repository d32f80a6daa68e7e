//! A word, and the terms by which it is matched.

use std::hash::BuildHasher;

use foldhash::SharedSeed;
use foldhash::quality::SeedableRandomState;
use rust_stemmers::{Algorithm, Stemmer};

/// A word's English stem as a hash, so that an index holds no strings.
pub type Term = u64;

/// The bytes of a folded word, padded with zeros. A longer word is its term, and then bytes that no text has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Word([u64; 2]);

impl Word {
    pub const BYTES: usize = 16;
    const LONG: u64 = u64::MAX;

    pub const fn short(word: &str) -> Self {
        let mut bytes = [0; Self::BYTES];
        bytes.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        Self::packed(u128::from_le_bytes(bytes))
    }

    pub const fn each<const N: usize>(words: [&str; N]) -> [Self; N] {
        let (mut packed, mut at) = ([Self([0; 2]); N], 0);
        while at < N {
            packed[at] = Self::short(words[at]);
            at += 1;
        }
        packed
    }

    /// The first `length` of these bytes.
    pub fn start_of(bytes: [u8; Self::BYTES], length: usize) -> Self {
        static MASKS: [u128; Word::BYTES + 1] = {
            let (mut masks, mut length) = ([0; Word::BYTES + 1], 1);
            while length <= Word::BYTES {
                masks[length] = masks[length - 1] << 8 | 0xFF;
                length += 1;
            }
            masks
        };
        Self::packed(u128::from_le_bytes(bytes) & MASKS[length])
    }

    pub fn long(word: &str) -> Self {
        Self([term(word.as_bytes()), Self::LONG])
    }

    const fn packed(bytes: u128) -> Self {
        Self([bytes as u64, (bytes >> 64) as u64])
    }

    pub fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    fn length(self) -> usize {
        Self::BYTES - self.bits().leading_zeros() as usize / 8
    }

    pub fn is_ascii(self) -> bool {
        self.bits().to_le_bytes().is_ascii()
    }

    /// The two written as one, if that is short.
    pub fn joined(self, next: Self) -> Option<Self> {
        (self.length() + next.length() <= Self::BYTES)
            .then(|| Self::packed(self.bits() | next.bits() << (8 * self.length())))
    }

    /// Its term, and that of its shorter name if it has one.
    pub fn terms(self) -> (Term, Option<Term>) {
        if self.0[1] == Self::LONG {
            return (self.0[0], None);
        }
        let word = &self.bits().to_le_bytes()[..self.length()];
        (term(word), shorter_name(word).map(term))
    }
}

/// PostgreSQL is also known as Postgres, MongoDB as Mongo, OAuth2 as OAuth, and dotnet as .NET.
fn shorter_name(word: &[u8]) -> Option<&[u8]> {
    const ENDINGS: [&[u8]; 6] = [b"js", b"db", b"sql", b"css", b"mq", b"search"];
    match word {
        b"dotnet" => Some(b"net"),
        b"golang" => Some(b"go"),
        [name @ .., b'0'..=b'9'] if name.len() >= 3 && name.iter().all(u8::is_ascii_lowercase) => Some(name),
        // Any less, and MySQL would be found by `my`.
        _ => ENDINGS.iter().find_map(|ending| word.strip_suffix(*ending)).filter(|name| name.len() >= 3),
    }
}

/// Words come from tenants, so the hash has a key that each process draws for itself.
fn term(word: &[u8]) -> Term {
    let hasher = SeedableRandomState::with_seed(0, SharedSeed::global_random());
    if may_have_suffix(word)
        && let Ok(word) = str::from_utf8(word)
    {
        return hasher.hash_one(Stemmer::create(Algorithm::English).stem(word).as_bytes());
    }
    hasher.hash_one(word)
}

/// Stemming is most of the cost of a new word, and changes none that ends otherwise.
fn may_have_suffix(word: &[u8]) -> bool {
    word.is_ascii()
        && matches!(
            word,
            [_, .., _, b's' | b'e' | b'y' | b'i' | b'l']
                | [_, .., b'e', b'd' | b'r']
                | [.., b'i', b'n', b'g']
                | [.., b'i', b'o', b'n']
                | [.., b't', b'o', b'r']
                | [.., b'i', b's', b'm']
                | [.., b'n', b't']
                | [.., b'i', b'c']
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_that_the_stemmer_changes_is_kept_from_it() {
        let letters = || 'a'..='z';
        let endings = letters().flat_map(|a| letters().flat_map(move |b| letters().map(move |c| [a, b, c])));
        for ending in endings.map(String::from_iter) {
            for start in ["", "d", "operat", "opera", "developm", "national"] {
                let word = format!("{start}{ending}");
                assert!(
                    may_have_suffix(word.as_bytes()) || Stemmer::create(Algorithm::English).stem(&word) == word,
                    "{word}"
                );
            }
        }
    }
}
