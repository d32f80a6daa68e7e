//! A skill as bytes: archives, manifests and digests.

mod archive;
mod digest;
mod manifest;
mod skill_file;

pub use manifest::{Hashed, Memo, Sha256Sum, hex};
pub use skill_file::Saved;

use super::{Files, Host, Skill};
use crate::diagnostic::{Diagnostic, Result, Severity, code};
use crate::disk::skill_file::NAME;
use crate::files::{self, FileList};
use crate::text;

impl Skill {
    /// SKILL.md or a listed file, raw.
    pub fn bytes(&self, path: &str, host: Host) -> Result<Vec<u8>> {
        match files::normalize(path).as_deref() {
            Some(NAME) => Ok(self.skill_file(host)?.bytes()?.into_owned()),
            _ => self.bundled(host).bytes(path),
        }
    }

    /// The text of each JSON file below the top-level `evals/`, by path.
    pub fn evals(&self, host: Host) -> Result<Vec<(String, String)>> {
        let files = self.every_file(host);
        let is_wanted = |path: &str| {
            let path = path.to_ascii_lowercase();
            path.starts_with("evals/") && path.ends_with(".json") && !path.contains("/.")
        };
        let read = |path: String| {
            let text = text::decode(&files.bytes(&path)?).map(Into::into).map_err(Diagnostic::from);
            Ok((path.clone(), text.map_err(|problem| files.place(problem.about(&format!("File [{path}]")), &path))?))
        };
        let list = files.list()?;
        // Such as a link that is not followed. Its cases must not go unseen.
        let hides_cases = |problem: &&Diagnostic| {
            let path = self.folder.as_ref().zip(problem.path.as_ref());
            let path = path.and_then(|(folder, path)| path.strip_prefix(&folder.path).ok()?.to_str());
            path.is_some_and(|path| path == "evals" || is_wanted(path))
        };
        if let Some(problem) = list.problems.iter().find(hides_cases) {
            return Err(problem.clone());
        }
        all_paths(list)?.into_iter().filter(|path| is_wanted(path)).map(read).collect()
    }
}

/// Sorted. What stands for a whole skill must not pass over a folder that cannot be read, or the end of a long list.
fn all_paths(mut list: FileList) -> Result<Vec<String>> {
    let is_gap = |problem: &Diagnostic| problem.code.severity == Severity::Error || problem.is(&code::FOLDER_MISSING);
    if let Some(gap) = list.problems.into_iter().find(is_gap) {
        return Err(gap);
    }
    if list.incomplete {
        return Err(Diagnostic::new(&code::FILE_UNLISTED, "The skill has more files or levels than can be listed."));
    }
    list.paths.sort_unstable();
    Ok(list.paths)
}

/// The skill's own text wins over a given file of that name.
fn paths_beside_skill_file(files: &Files) -> Result<Vec<String>> {
    let mut paths = all_paths(files.list()?)?;
    paths.retain(|path| path != NAME);
    Ok(paths)
}
