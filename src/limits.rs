//! Every limit on input. docs/skills.md lists them for users.

pub const SKILL_FILE_BYTES: usize = 1024 * 1024;
pub const FRONTMATTER_BYTES: usize = 64 * 1024;
pub const YAML_DEPTH: usize = 64;
pub const ALIAS_NODES: usize = 10_000;
/// Few aliases of one long string stay under the node limit and still fill the memory.
pub const ALIAS_BYTES: usize = 1024 * 1024;

pub const SOURCE_DEPTH: usize = 6;
pub const SOURCE_FOLDERS: usize = 100_000;
/// Of what a scan keeps. Many links to one long description would otherwise fill the memory.
pub const SOURCE_BYTES: usize = 256 * 1024 * 1024;
/// In one catalog, through any number of levels. Each level is a call on the stack.
pub const NESTED_CATALOGS: usize = 1000;

pub const ARCHIVE_BYTES: usize = 50 * 1024 * 1024;
pub const ARCHIVE_FILES: usize = 1000;
/// Of anything that is held whole: a raw file, or a rendered skill.
pub const WHOLE_BYTES: usize = 64 * 1024 * 1024;

pub const READ_BYTES: usize = 256 * 1024;
pub const LISTED_FILES: usize = 500;
/// That a refusal names. A manual may have a README.md for each of a hundred products.
pub const CHOICES: usize = 200;
pub const BUNDLE_ENTRIES: usize = 100_000;
/// Of all the paths in one listing: long names on deep levels would multiply.
pub const BUNDLE_PATH_BYTES: usize = 16 * 1024 * 1024;
/// Each level of a listing holds a file descriptor.
pub const BUNDLE_DEPTH: usize = 64;

/// The words of an invocation that a placeholder can name.
pub const ARGUMENTS: usize = 10_000;

/// Providers cap the values of an enum in a schema.
pub const ENUM_NAMES: usize = 250;
/// The agentskills.io limit. Longer descriptions load; only those that Skillet makes or quotes are cut to it.
pub const DESCRIPTION_CHARS: usize = 1024;
/// Four times what agentskills.io allows. A longer one would crowd other skills out of the catalog.
pub const NAME_CHARS: usize = 256;

/// A limit in bytes, as a message states it: `64 KiB`.
pub fn size(bytes: usize) -> String {
    let unit = [(1 << 20, "MiB"), (1 << 10, "KiB")].into_iter().find(|&(unit, _)| bytes.is_multiple_of(unit));
    let (unit, name) = unit.unwrap_or((1, "bytes"));
    format!("{} {name}", count(bytes / unit))
}

/// A number as a message states it: `100,000`.
pub fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}
