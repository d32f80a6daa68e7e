//! The `computedHash` of skills-lock.json, version 2, as `npx skills` computes it.

use memchr::{memchr, memmem};
use sha2::{Digest, Sha256};

use super::{Sha256Sum, all_paths};
use crate::diagnostic::Result;
use crate::disk::skill_file;
use crate::skill::{Host, Origin, Skill};

impl Skill {
    /// It covers withheld files too.
    pub fn digest(&self, host: Host) -> Result<Sha256Sum> {
        let files = self.every_file(host);
        let mut paths = all_paths(files.list()?)?;
        paths.retain(|path| !path.split('/').any(|name| name == "metadata.json"));
        let is_in_memory = !matches!(self.origin, Origin::File { .. });
        if is_in_memory && let Err(position) = paths.binary_search_by(|path| (**path).cmp(&self.stored_as)) {
            paths.insert(position, self.stored_as.to_string());
        }

        let mut hasher = Sha256::new();
        for path in &paths {
            let bytes = if is_in_memory && *path == self.stored_as {
                self.bytes(skill_file::NAME, host)?
            } else {
                files.bytes(path)?
            };
            add(&mut hasher, path, &bytes);
        }
        Ok(hasher.finalize().into())
    }
}

/// A text counts as it is with LF line ends, so that a checkout on Windows has not drifted.
fn add(hasher: &mut Sha256, path: &str, bytes: &[u8]) {
    let text = if memchr(0, bytes).is_none() { bytes } else { &[] };
    let returns = || memmem::find_iter(text, "\r\n");
    hasher.update(format!("{}\0{}\0", path.replace('\\', "/"), bytes.len() - returns().count()));
    let mut start = 0;
    for at in returns() {
        hasher.update(&bytes[start..at]);
        start = at + 1;
    }
    hasher.update(&bytes[start..]);
}
