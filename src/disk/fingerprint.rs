//! How a value is known again without keeping it.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::LazyLock;

use highway::{HighwayHash, HighwayHasher, Key};

/// A hash that is keyed at random once a process, so that nobody can prepare two values with one fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

impl Fingerprint {
    pub fn of(value: impl Hash) -> Self {
        Self::with(|mut hasher| value.hash(&mut hasher))
    }

    pub fn with(write: impl FnOnce(&mut dyn Hasher)) -> Self {
        static KEY: LazyLock<Key> = LazyLock::new(|| Key([0, 1, 2, 3].map(|n: u8| RandomState::new().hash_one(n))));
        let mut hasher = HighwayHasher::new(*KEY);
        write(&mut hasher);
        Self(hasher.finalize128())
    }
}
