//! A skill as a strict host takes it. MCP hosts parse each SKILL.md again, and drop a skill on the least difference.

mod agreement;
pub mod mend;
mod writer;

pub use writer::write;
