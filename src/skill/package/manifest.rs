//! The size and SHA-256 of each file that a skill serves.

use sha2::{Digest, Sha256};

use super::paths_beside_skill_file;
use crate::diagnostic::Result;
use crate::disk::{Clock, Stamp, skill_file};
use crate::files::Readable;
use crate::skill::{Host, Skill};

const CHUNK_BYTES: usize = 128 * 1024;

pub type Sha256Sum = [u8; 32];

/// Gives the sum that it remembers for a stamp, or the one that the function computes.
pub type Memo<'a> = &'a dyn Fn(Stamp, &mut dyn FnMut() -> Result<Sha256Sum>) -> Result<Sha256Sum>;

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Sorted by path, with SKILL.md.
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
        let own = self.skill_file(host)?;
        let paths = paths_beside_skill_file(&own.files)?;
        if paths.len() >= max_files {
            return Ok(None);
        }
        let others = paths.into_iter().map(|path| own.files.open(&path).map(|opened| (path, opened)));
        let (mut manifest, mut total) = (Vec::with_capacity(others.len() + 1), 0_usize);
        for file in [Ok((skill_file::NAME.into(), Some(own.readable)))].into_iter().chain(others) {
            // It may have been deleted since it was listed.
            let (path, Some(readable)) = file? else { continue };
            total = total.saturating_add(readable.size());
            if total > max_bytes {
                return Ok(None);
            }
            let sha256 = match &readable {
                Readable::File(file) if clock.trusts(&file.stamp) => memo(file.stamp, &mut || hash(&readable))?,
                _ => hash(&readable)?,
            };
            manifest.push(Hashed { path, size: readable.size(), sha256 });
        }
        manifest.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(Some(manifest))
    }
}

fn hash(readable: &Readable) -> Result<Sha256Sum> {
    let mut hasher = Sha256::new();
    for offset in (0..readable.size()).step_by(CHUNK_BYTES) {
        hasher.update(readable.bytes(offset, CHUNK_BYTES)?);
    }
    Ok(hasher.finalize().into())
}
