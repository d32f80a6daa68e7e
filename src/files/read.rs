//! Reads a bundled file as text, whole or in parts.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::File;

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
    Binary,
    Unreadable(Diagnostic),
}

pub fn part_path(file: &str, number: usize) -> String {
    format!("{file}{PART_MARK}{number}")
}

/// A file that really has a name such as `a#part=1` wins over that part of `a`.
pub fn read<'a>(path: &str, max_bytes: usize, mut open: impl FnMut(&str) -> Result<Option<Readable<'a>>>) -> Outcome {
    let mut attempt = || {
        if let Some(readable) = open(path)? {
            return readable.whole(max_bytes);
        }
        let Some((file, Ok(number))) = path.rsplit_once(PART_MARK).map(|(file, number)| (file, number.parse())) else {
            return Ok(Outcome::NotBundled);
        };
        open(file)?.map_or(Ok(Outcome::NotBundled), |readable| readable.part(file, number, max_bytes))
    };
    attempt().unwrap_or_else(Outcome::Unreadable)
}

/// Parts start this far apart. Each start then moves on to a character boundary, which keeps a part within `max_bytes`.
fn stride(max_bytes: usize) -> usize {
    (max_bytes.saturating_sub(LONGEST_CHARACTER) & !1).max(LONGEST_CHARACTER)
}

impl Readable<'_> {
    fn size(&self) -> usize {
        match self {
            Self::File(file) => file.size(),
            Self::Memory(bytes) => bytes.len(),
        }
    }

    fn bytes(&self, offset: usize, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::File(file) => {
                file.read_into(&mut bytes, offset, length).map_err(|error| Diagnostic::unreadable("file", error))?
            }
            Self::Memory(all) => bytes.extend_from_slice(&all[offset..all.len().min(offset.saturating_add(length))]),
        }
        Ok(bytes)
    }

    fn whole(&self, max_bytes: usize) -> Result<Outcome> {
        let size = self.size();
        if size > max_bytes {
            return Ok(Outcome::TooLarge { size, parts: size.div_ceil(stride(max_bytes)) });
        }
        let bytes = self.bytes(0, size)?;
        let (text, _, malformed) = UTF_8.decode(&bytes);
        Ok(as_text(text, malformed).map_or(Outcome::Binary, Outcome::Text))
    }

    fn part(&self, file: &str, number: usize, max_bytes: usize) -> Result<Outcome> {
        let stride = stride(max_bytes);
        let parts = self.size().div_ceil(stride).max(1);
        if !(1..=parts).contains(&number) {
            return Ok(Outcome::NoSuchPart { file: file.to_owned(), parts });
        }
        let (encoding, mark) = Encoding::for_bom(&self.bytes(0, LONGEST_CHARACTER)?).unwrap_or((UTF_8, 0));
        let bytes = self.bytes((number - 1) * stride, stride.saturating_add(LONGEST_CHARACTER))?;
        let start = if number == 1 { mark } else { boundary(&bytes, 0, encoding) };
        let bytes = bytes.get(start..boundary(&bytes, stride, encoding)).unwrap_or_default();
        let (text, malformed) = encoding.decode_without_bom_handling(bytes);
        Ok(as_text(text, malformed).map_or(Outcome::Binary, |text| Outcome::Part {
            file: file.to_owned(),
            text,
            number,
            parts,
        }))
    }
}

fn as_text(text: Cow<str>, malformed: bool) -> Option<String> {
    (!malformed && memchr::memchr(0, text.as_bytes()).is_none()).then(|| text.into_owned())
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
