//! Tells a private key from a certificate, and from a text that only speaks of keys.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::LazyLock;

use memchr::memmem::{self, Finder};

use super::Readable;
use crate::diagnostic::{Diagnostic, Result, code};

/// A key may follow a whole bundle of certificates.
pub const SEARCHED_BYTES: usize = 1024 * 1024;
const LONGEST_START: usize = "BEGIN SSH2 ENCRYPTED ".len();
/// Of what may stand between a label and the end of the key's first line, such as a cipher's name.
const LONGEST_PREAMBLE: usize = 320;
/// A key's lines have 64 characters or more. An example is cut short, or is a placeholder.
const SHORTEST_LINE: usize = 60;

static LABEL: LazyLock<Finder> = LazyLock::new(|| Finder::new("PRIVATE KEY"));

/// For whoever hashes or copies a listed file, given at least its first `SEARCHED_BYTES`.
pub fn refuse(bytes: &[u8]) -> Result<()> {
    if is_in(bytes) {
        Err(Diagnostic::new(&code::FILE_SECRET, "It holds a private key, and is withheld."))
    } else {
        Ok(())
    }
}

/// The rule for every read of a listed file, as text, as bytes or for a manifest. It does not depend on the name.
pub fn is_in(bytes: &[u8]) -> bool {
    // A manual shows a sample key in a code block.
    let (fence, first_fence) = (OnceCell::new(), |text: &[u8]| memmem::find(text, b"```").unwrap_or(text.len()));
    search(bytes, |text, label, rest| {
        let start = text[..text.len().min(LONGEST_PREAMBLE)].trim_ascii_start();
        // As a key is saved, or as a cloud wraps one.
        let has_form = start.starts_with(b"-----BEGIN ") || start.starts_with(b"{");
        (has_form && goes_on(rest)) || (has_full_line(rest) && label < *fence.get_or_init(|| first_fence(text)))
    })
}

/// For a file whose name suggests a key, where anything below a label is taken for one.
pub(super) fn is_labelled_in(file: &Readable) -> Result<bool> {
    Ok(search(&file.bytes(0, SEARCHED_BYTES)?, |_, _, rest| goes_on(rest) || has_full_line(rest)))
}

/// `is_key` gets the text, the offset of an opening label, and a little of what follows that.
fn search(bytes: &[u8], is_key: impl Fn(&[u8], usize, &[u8]) -> bool) -> bool {
    let text: Cow<[u8]> = match &bytes[..bytes.len().min(SEARCHED_BYTES)] {
        // In DER, a sequence that opens with a version number. Certificates and public keys open with another sequence.
        [0x30, 0x82, _, _, 2, 1, 0 | 1, ..] | [0x30, 0x81, _, 2, 1, 0 | 1, ..] | [0x30, 0..=0x7F, 2, 1, 0 | 1, ..] => {
            return true;
        }
        putty if putty.starts_with(b"PuTTY-User-Key-File-") => return true,
        // Without its NULs, UTF-16 reads as ASCII.
        [0xFF, 0xFE, wide @ ..] | [0xFE, 0xFF, wide @ ..] => wide.iter().copied().filter(|&byte| byte != 0).collect(),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => text.into(),
    };
    LABEL.find_iter(&text).any(|label| {
        let rest = &text[label + LABEL.needle().len()..];
        let rest = rest.strip_prefix(b" BLOCK").unwrap_or(rest);
        let dashes = rest.iter().take_while(|byte| matches!(byte, b'-' | b' ')).count();
        let rest = &rest[dashes..rest.len().min(dashes + LONGEST_PREAMBLE)];
        memmem::find(&text[label.saturating_sub(LONGEST_START)..label], b"BEGIN ").is_some()
            && is_key(&text, label, &rest[..memmem::find(rest, b"----").unwrap_or(rest.len())])
    })
}

/// A scanner's list of patterns has labels and nothing below them, and a sentence goes on along the line.
fn goes_on(rest: &[u8]) -> bool {
    let below = [&b"\\n"[..], b"\\r\\n", b"\n", b"\r"].into_iter().find_map(|line_end| rest.strip_prefix(line_end));
    below.map(|below| below.trim_ascii_start().to_ascii_lowercase()).is_some_and(|below| {
        let is_placeholder = below.starts_with(b"your") || memmem::find(&below, b"...").is_some();
        below.first().is_some_and(u8::is_ascii_alphanumeric) && !is_placeholder
    })
}

fn has_full_line(rest: &[u8]) -> bool {
    // PHP's JSON puts a backslash before each slash.
    rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"+/\\".contains(byte)).any(|run| run.len() >= SHORTEST_LINE)
}
