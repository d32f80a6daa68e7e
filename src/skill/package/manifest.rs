//! The size and SHA-256 of each file that a skill serves.

use sha2::{Digest, Sha256};

use super::paths_beside_skill_file;
use crate::diagnostic::{Result, code};
use crate::disk::{Clock, Fingerprint, skill_file};
use crate::files::{Readable, private_key};
use crate::skill::{Content, Host, Origin, Skill};

const CHUNK_BYTES: usize = private_key::SEARCHED_BYTES;

pub type Sha256Sum = [u8; 32];

/// Gives the sum that it remembers under a key, or the one that the function computes.
pub type Memo<'a> = &'a dyn Fn(Fingerprint, &mut dyn FnMut() -> Result<Sha256Sum>) -> Result<Sha256Sum>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hashed {
    pub path: String,
    pub size: usize,
    pub sha256: Sha256Sum,
}

pub fn hex(sum: &Sha256Sum) -> String {
    sum.iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}

impl Skill {
    /// Sorted by path, with SKILL.md, and without the private keys that only reading reveals.
    pub fn manifest(&self, host: Host, memo: Memo) -> Result<Vec<Hashed>> {
        Ok(self.manifest_within(host, memo, usize::MAX, usize::MAX)?.unwrap_or_default())
    }

    /// `None` for a skill with more files or bytes than that. No more than `max_bytes` are hashed to find out.
    pub fn manifest_within(
        &self,
        host: Host,
        memo: Memo,
        max_files: usize,
        max_bytes: usize,
    ) -> Result<Option<Vec<Hashed>>> {
        let clock = Clock::now();
        let (own, files) = match &self.origin {
            Origin::Markdown(markdown) if markdown.is_stored() => (Subject::Stored(markdown), self.bundled(host)),
            _ => self.skill_file(host).map(|own| (Subject::Open(own.readable), own.files))?,
        };
        let paths = paths_beside_skill_file(&files)?;
        if paths.len() >= max_files {
            return Ok(None);
        }
        let others = paths.into_iter().map(|path| match self.files.get(&path) {
            Some((_, content)) if content.is_stored() => Ok((path, Some(Subject::Stored(content)))),
            _ => files.open(&path).map(|opened| (path, opened.map(Subject::Open))),
        });
        let (mut manifest, mut total) = (Vec::with_capacity(others.len() + 1), 0_usize);
        for file in [Ok((skill_file::NAME.into(), Some(own)))].into_iter().chain(others) {
            // It may have been deleted since it was listed.
            let (path, Some(subject)) = file? else { continue };
            let (size, version) = subject.identify(clock);
            total = total.saturating_add(size);
            if total > max_bytes {
                return Ok(None);
            }
            let is_bundled = path != skill_file::NAME;
            let mut hash = || subject.hash(is_bundled, host);
            let sum = match version {
                Some(version) => memo(Fingerprint::of(("sha256", version, is_bundled)), &mut hash),
                None => hash(),
            };
            let sha256 = match sum {
                Err(problem) if problem.is(&code::FILE_SECRET) => continue,
                sum => sum.map_err(|problem| problem.about(&format!("File [{path}]")))?,
            };
            manifest.push(Hashed { path, size, sha256 });
        }
        manifest.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(Some(manifest))
    }
}

/// A file of which nothing has been read or fetched that a remembered sum would save.
enum Subject<'a> {
    Open(Readable<'a>),
    Stored(&'a Content),
}

impl Subject<'_> {
    /// Its size, and what stands for its bytes if anything can.
    fn identify(&self, clock: Clock) -> (usize, Option<Fingerprint>) {
        match self {
            Self::Open(Readable::File(file)) => {
                (file.size(), clock.trusts(&file.stamp).then(|| Fingerprint::of(("stamp", file.stamp))))
            }
            // A fingerprint is several times as fast as SHA-256.
            Self::Open(Readable::Memory(bytes)) => (bytes.len(), Some(Fingerprint::of(("bytes", bytes)))),
            Self::Stored(content) => (content.size().unwrap_or(0), content.version()),
        }
    }

    fn hash(&self, is_bundled: bool, host: Host) -> Result<Sha256Sum> {
        let readable = match self {
            Self::Stored(content) => &Readable::Memory(content.bytes(host)?),
            Self::Open(readable) => readable,
        };
        let mut hasher = Sha256::new();
        for offset in (0..readable.size()).step_by(CHUNK_BYTES) {
            let chunk = readable.bytes(offset, CHUNK_BYTES)?;
            if is_bundled && offset == 0 {
                private_key::refuse(&chunk)?;
            }
            hasher.update(chunk);
        }
        Ok(hasher.finalize().into())
    }
}
