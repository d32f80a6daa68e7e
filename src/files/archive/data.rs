//! An entry's bytes. libdeflate unpacks a whole buffer in two thirds of the time of the zip crate's stream.

use libdeflater::Decompressor;
use zip::CompressionMethod;
use zip::read::ZipFileEntry;

use super::bad_entry;
use crate::diagnostic::{Diagnostic, Result};

/// Where a header has the length of its name, followed by that of its extra fields, and where it has the name.
struct Layout {
    lengths: usize,
    name: usize,
}

const LOCAL: Layout = Layout { lengths: 26, name: 30 };
const CENTRAL: Layout = Layout { lengths: 28, name: 46 };

impl Layout {
    /// The name, and all that follows the extra fields.
    fn split<'a>(&self, archive: &'a [u8], start: u64) -> Option<(&'a [u8], &'a [u8])> {
        let header = archive.get(usize::try_from(start).ok()?..)?;
        let length = |at| Some(usize::from(u16::from_le_bytes(*header.get(at..)?.first_chunk()?)));
        let (name, rest) = header.get(self.name..)?.split_at_checked(length(self.lengths)?)?;
        Some((name, rest.get(length(self.lengths + 2)?..)?))
    }
}

/// A name has no checksum, but is stored twice. The zip crate's own check also compares fields that packers let differ.
pub fn has_one_name(archive: &[u8], entry: &ZipFileEntry) -> bool {
    let (local, central) =
        (LOCAL.split(archive, entry.header_start()), CENTRAL.split(archive, entry.central_header_start()));
    local.zip(central).is_some_and(|(local, central)| local.0 == central.0)
}

#[derive(Default)]
pub struct Inflater(Decompressor);

impl Inflater {
    /// Never unpacks more than the stated size, which the caller has counted against the limit.
    pub fn read(&mut self, archive: &[u8], entry: &ZipFileEntry, path: &str) -> Result<Vec<u8>> {
        if entry.encrypted() {
            return Err(bad_entry(path, "is encrypted with a password"));
        }
        let damaged = || bad_entry(path, "is damaged: it does not unpack to its stated size and checksum");
        let data = LOCAL.split(archive, entry.header_start());
        let packed = data.and_then(|(_, data)| data.get(..entry.compressed_size() as usize)).ok_or_else(damaged)?;
        let (size, mut bytes) = (entry.size() as usize, Vec::new());
        bytes.try_reserve_exact(size).map_err(|error| Diagnostic::unreadable("archive", error))?;
        match entry.compression() {
            CompressionMethod::Stored if packed.len() == size => bytes.extend_from_slice(packed),
            // Some packers give an empty file no data at all, whatever the method.
            _ if packed.is_empty() => {}
            CompressionMethod::Deflated => {
                bytes.resize(size, 0);
                let written = self.0.deflate_decompress(packed, &mut bytes).map_err(|_| damaged())?;
                bytes.truncate(written);
            }
            CompressionMethod::Stored => return Err(damaged()),
            _ => return Err(bad_entry(path, "is compressed with another method than Deflate")),
        }
        if bytes.len() == size && libdeflater::crc32(&bytes) == entry.crc32() { Ok(bytes) } else { Err(damaged()) }
    }
}
