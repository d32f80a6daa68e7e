//! A skill as a strict host takes it. MCP hosts parse each SKILL.md again, and drop a skill on the least difference.

mod agreement;
mod entry;
mod mend;
mod writer;

pub use entry::{Contents, Entry};
pub use writer::write;
