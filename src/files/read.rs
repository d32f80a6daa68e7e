//! Reads a bundled file as text, whole or in parts.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::private_key;
use super::unfit::{HEAD_BYTES, Unfit, has_binary_extension, is_lfs_pointer};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::File;
use crate::limits;

const PART_MARK: &str = "#part=";
const LONGEST_CHARACTER: usize = 4;

pub enum Readable<'a> {
    File(File),
    Memory(Cow<'a, [u8]>),
}

pub enum Outcome {
    Text(String),
    Part { file: String, text: String, number: usize, parts: usize },
    NotBundled,
    NoSuchPart { file: String, parts: usize },
    TooLarge { size: usize, parts: usize },
    Unfit(Unfit),
    Unreadable(Diagnostic),
}

pub fn part_path(file: &str, number: usize) -> String {
    format!("{file}{PART_MARK}{number}")
}

pub(super) fn split_part(path: &str) -> Option<(&str, usize)> {
    let (file, number) = path.rsplit_once(PART_MARK)?;
    Some((file, number.parse().ok()?))
}

/// A file that really has a name such as `a#part=1` wins over that part of `a`.
pub fn read<'a>(path: &str, max_bytes: usize, mut open: impl FnMut(&str) -> Result<Option<Readable<'a>>>) -> Outcome {
    let max_bytes = max_bytes.min(limits::WHOLE_BYTES);
    let mut attempt = || {
        if let Some(readable) = open(path)? {
            return readable.whole(max_bytes);
        }
        let Some((file, number)) = split_part(path) else { return Ok(Outcome::NotBundled) };
        open(file)?.map_or(Ok(Outcome::NotBundled), |readable| readable.part(file, number, max_bytes))
    };
    attempt().unwrap_or_else(Outcome::Unreadable)
}

/// Refuses a file that is kept elsewhere and is too large, by its name and size alone.
pub fn refuse_unfetched(path: &str, size: usize, max_bytes: usize) -> Option<Outcome> {
    let refusal =
        || if has_binary_extension(path) { Outcome::Unfit(Unfit::Binary) } else { too_large(size, max_bytes) };
    // Past the limit of what is held whole, its parts could not be fetched either.
    (size > max_bytes && size <= limits::WHOLE_BYTES).then(refusal)
}

fn too_large(size: usize, max_bytes: usize) -> Outcome {
    Outcome::TooLarge { size, parts: size.div_ceil(stride(max_bytes)) }
}

/// Parts start this far apart. Each start then moves on to a character boundary, which keeps a part within `max_bytes`.
fn stride(max_bytes: usize) -> usize {
    (max_bytes.saturating_sub(LONGEST_CHARACTER) & !1).max(LONGEST_CHARACTER)
}

impl Readable<'_> {
    pub fn size(&self) -> usize {
        match self {
            Self::File(file) => file.size(),
            Self::Memory(bytes) => bytes.len(),
        }
    }

    /// Up to `length` bytes, which the caller has bounded.
    pub fn bytes(&self, offset: usize, length: usize) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::File(file) => {
                let mut bytes = Vec::new();
                file.read_into(&mut bytes, offset, length).map_err(|error| Diagnostic::unreadable("file", error))?;
                Ok(bytes.into())
            }
            Self::Memory(all) => {
                let rest = all.get(offset..).unwrap_or_default();
                Ok(rest[..rest.len().min(length)].into())
            }
        }
    }

    fn whole(&self, max_bytes: usize) -> Result<Outcome> {
        let size = self.size();
        if size > max_bytes {
            // Parts would be of no use if the file is not text.
            return Ok(self.unfit()?.map_or_else(|| too_large(size, max_bytes), Outcome::Unfit));
        }
        let bytes = self.bytes(0, size)?;
        if private_key::is_in(&bytes) {
            return Ok(Outcome::Unfit(Unfit::PrivateKey));
        }
        Ok(Readable::Memory(bytes).text(0, size)?.map_or_else(Outcome::Unfit, Outcome::Text))
    }

    /// Judges a file by its start.
    fn unfit(&self) -> Result<Option<Unfit>> {
        let is_key = private_key::is_in(&self.bytes(0, private_key::SEARCHED_BYTES)?);
        Ok(if is_key { Some(Unfit::PrivateKey) } else { self.text(0, HEAD_BYTES)?.err() })
    }

    fn part(&self, file: &str, number: usize, max_bytes: usize) -> Result<Outcome> {
        let stride = stride(max_bytes);
        let parts = self.size().div_ceil(stride).max(1);
        if !(1..=parts).contains(&number) {
            return Ok(Outcome::NoSuchPart { file: file.to_owned(), parts });
        }
        if let Some(reason) = self.unfit()? {
            return Ok(Outcome::Unfit(reason));
        }
        let text = self.text((number - 1) * stride, stride)?;
        Ok(text.map_or_else(Outcome::Unfit, |text| Outcome::Part { file: file.to_owned(), text, number, parts }))
    }

    /// The characters that start in these `length` bytes.
    fn text(&self, offset: usize, length: usize) -> Result<std::result::Result<String, Unfit>> {
        let bytes = self.bytes(offset, length + LONGEST_CHARACTER)?;
        let marked = match offset {
            0 => Encoding::for_bom(&bytes),
            _ => Encoding::for_bom(&self.bytes(0, LONGEST_CHARACTER)?),
        };
        let (encoding, mark) = marked.unwrap_or((UTF_8, 0));
        let start = if offset == 0 { mark } else { boundary(&bytes, 0, encoding) };
        let bytes = bytes.get(start..boundary(&bytes, length, encoding)).unwrap_or_default();
        let (text, malformed) = encoding.decode_without_bom_handling(bytes);
        Ok(if malformed || memchr::memchr(0, text.as_bytes()).is_some() {
            Err(Unfit::of(bytes, malformed))
        } else if is_lfs_pointer(&text) {
            Err(Unfit::LfsPointer)
        } else {
            Ok(text.into_owned())
        })
    }
}

/// The first offset from `at` on that is not inside a character.
fn boundary(bytes: &[u8], at: usize, encoding: &'static Encoding) -> usize {
    let rest = bytes.get(at..).unwrap_or_default();
    let inside = if encoding == UTF_8 {
        rest.iter().take(LONGEST_CHARACTER - 1).take_while(|&&byte| byte & 0xC0 == 0x80).count()
    } else {
        let is_low_surrogate = rest.get(usize::from(encoding == UTF_16LE)).is_some_and(|&high| high & 0xFC == 0xDC);
        2 * usize::from(is_low_surrogate)
    };
    (at + inside).min(bytes.len())
}
