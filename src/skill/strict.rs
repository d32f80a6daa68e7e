//! A SKILL.md as a strict host takes it.
