//! Why a file cannot go to a model as text.

use crate::diagnostic::{Code, code};

/// Enough of a file to tell what it is.
pub const HEAD_BYTES: usize = 8192;
/// Formats that may begin with a long run of printable bytes.
const SIGNATURES: [&[u8]; 4] = [b"%PDF-", b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8"];
const BINARY_EXTENSIONS: &str = "avif bin bmp db docx gif gz heic ico jpeg jpg mov mp3 mp4 otf parquet pdf png pptx sqlite tar tiff ttf wasm wav webm webp woff woff2 xlsx zip";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    Binary,
    OtherEncoding,
    Nul,
    LfsPointer,
    PrivateKey,
}

pub fn is_lfs_pointer(text: &str) -> bool {
    text.len() < 1024 && text.starts_with("version https://git-lfs.github.com/spec/") && text.contains("\noid sha256:")
}

pub(super) fn has_binary_extension(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    BINARY_EXTENSIONS.split(' ').any(|binary| binary.eq_ignore_ascii_case(extension))
}

impl Unfit {
    /// Of bytes that held a NUL, or were `malformed`. It only chooses the message: nothing is decoded on a guess.
    pub(super) fn of(bytes: &[u8], malformed: bool) -> Self {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let count = |test: fn(&u8) -> bool| head.iter().filter(|byte| test(byte)).count();
        let nuls = count(|&byte| byte == 0);
        let controls = count(|byte| matches!(byte, 0x01..=0x08 | 0x0E..=0x19 | 0x1C..=0x1F));
        let plain = count(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
        let is_wide = nuls * 4 > head.len() && plain * 5 > head.len() && !head.windows(4).any(|run| run == [0; 4]);

        if SIGNATURES.iter().any(|signature| head.starts_with(signature)) || plain == 0 {
            Self::Binary
        } else if is_wide && nuls > 2 && controls * 20 < plain {
            Self::OtherEncoding
        } else if controls > 0 || nuls * 4 > head.len() || (nuls > 0 && malformed) {
            Self::Binary
        } else if malformed {
            Self::OtherEncoding
        } else {
            Self::Nul
        }
    }

    pub fn code(self) -> &'static Code {
        match self {
            Self::Binary => &code::FILE_BINARY,
            Self::OtherEncoding | Self::Nul => &code::FILE_NOT_TEXT,
            Self::LfsPointer => &code::LFS_POINTER,
            Self::PrivateKey => &code::FILE_SECRET,
        }
    }

    /// Follows "File [x]".
    pub fn predicate(self) -> &'static str {
        match self {
            Self::Binary => "appears to be binary and cannot be read as text.",
            Self::OtherEncoding => "is text in another encoding than UTF-8, and cannot be read.",
            Self::Nul => "holds a NUL byte, and cannot be read as text.",
            Self::LfsPointer => "is a Git LFS pointer: its content was never downloaded.",
            Self::PrivateKey => "holds a private key, and is withheld.",
        }
    }
}
