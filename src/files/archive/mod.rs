//! A skill's files in a zip archive.
