//! A skill's entry in the MCP skills extension, or why it can have none.

use std::fmt::Write;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::{Digest, Sha256};

use super::mend::mend;
use super::write;
use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::skill_file::NAME;
use crate::limits;
use crate::skill::package::{Hashed, Memo, Sha256Sum, hex};
use crate::skill::validate::NAME_CHARS;
use crate::skill::{Host, Skill};

/// What every host must take of one skill, SKILL.md included.
const FILES: usize = 512;
const BYTES: usize = 16 * 1024 * 1024;

/// As PHP's `rawurlencode`, with slashes kept.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// With the skill's summary, all that its entry depends on.
#[derive(Hash)]
pub enum Contents {
    Fixed(Vec<Hashed>),
    /// A view may differ at each rendering, so it has no digest.
    Dynamic,
}

pub struct Entry {
    /// `None` if the skill is hidden from a model.
    pub json: Option<String>,
    /// Whether it holds for as long as its `Contents` do. It does not if SKILL.md changed in between.
    pub lasts: bool,
}

impl Skill {
    /// Reads no file that `memo` knows, and renders nothing.
    pub fn strict_contents(&self, host: Host, memo: Memo) -> Result<Contents> {
        self.judged(|| {
            check_name(&self.summary.name)?;
            if self.is_deferred() || self.files.iter().any(|(_, content)| content.size().is_none()) {
                let files = self.bundled(host).list()?.paths.len();
                return if files < FILES { Ok(Contents::Dynamic) } else { Err(too_large()) };
            }
            self.manifest_within(host, memo, FILES, BYTES)?.map(Contents::Fixed).ok_or_else(too_large)
        })
    }

    pub fn strict_entry(&self, contents: &Contents, host: Host) -> Result<Entry> {
        self.judged(|| {
            let bytes =
                if self.is_deferred() { write(&self.fields(host)?, "").into() } else { self.bytes(NAME, host)? };
            let Some(mended) = mend(&bytes, &self.summary)? else { return Ok(Entry { json: None, lasts: false }) };
            let root = format!("skill://{}", self.summary.name);
            let mut json = format!(r#"{{"uri":"{root}/{NAME}","frontmatter":{},"resources":"#, mended.frontmatter);
            let Contents::Fixed(manifest) = contents else {
                return Ok(Entry { json: Some(json + r#""dynamic"}"#), lasts: false });
            };

            let read: Sha256Sum = Sha256::digest(&bytes).into();
            let own = mended.text.map_or((bytes.len(), read), |text| (text.len(), Sha256::digest(&text).into()));
            let mut total = 0;
            for (index, file) in manifest.iter().enumerate() {
                let (size, sha256) = if file.path == NAME { own } else { (file.size, file.sha256) };
                let (before, path) = (if index == 0 { '[' } else { ',' }, utf8_percent_encode(&file.path, ESCAPED));
                let _ = write!(
                    json,
                    r#"{before}{{"uri":"{root}/{path}","digest":"sha256:{}","size":{size}}}"#,
                    hex(&sha256)
                );
                total += size;
            }
            if total > BYTES {
                return Err(too_large());
            }
            let lasts = manifest.iter().any(|file| file.path == NAME && file.sha256 == read);
            Ok(Entry { json: Some(json + "]}"), lasts })
        })
    }

    /// The SKILL.md that the entry describes, or `None` if the skill is hidden from a model.
    pub fn strict_markdown(&self, host: Host) -> Result<Option<Vec<u8>>> {
        self.judged(|| {
            let bytes = self.bytes(NAME, host)?;
            Ok(mend(&bytes, &self.summary)?.map(|mended| mended.text.map_or(bytes, String::into_bytes)))
        })
    }

    /// Any failure but a passing one, or the app's own exception, is a reason to leave the skill out.
    fn judged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|problem| {
            if problem.is_passing() || problem.is(&code::RENDER_FAILED) {
                return problem;
            }
            let path = problem.path.or_else(|| Some(self.folder.as_ref()?.path.join(NAME)));
            let cause = format!("It is not served as a skill over MCP. {}", problem.cause);
            Diagnostic { code: &code::NOT_SERVABLE, cause, path, line: problem.line }
        })
    }
}

/// Hosts take less than `validate` does: no letter outside ASCII. Under another name it would be another skill.
fn check_name(name: &str) -> Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    if name.len() <= NAME_CHARS && name.split('-').all(is_word) {
        return Ok(());
    }
    let cause = format!("The name [{name}] must be at most {NAME_CHARS} of a-z, 0-9 and single hyphens between them.");
    Err(Diagnostic::new(&code::NOT_SERVABLE, cause))
}

fn too_large() -> Diagnostic {
    let cause =
        format!("It has more than {FILES} files or {}, which is all that a host must take.", limits::size(BYTES));
    Diagnostic::new(&code::NOT_SERVABLE, cause)
}
