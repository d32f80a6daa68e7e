//! A SKILL.md as a strict host takes it.

mod agreement;
mod writer;

pub use writer::write;
