#![no_main]

#[path = "../../tests/common/archive_invariants.rs"]
mod invariants;

// An input is tried as an archive, and as the names of a well-formed one, a line each.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::check(bytes);
    if let Ok(names) = str::from_utf8(bytes) {
        let markdown = &b"---\ndescription: Fine.\n---\n"[..];
        invariants::check(&invariants::zip(names.lines().take(8).map(|name| (name, markdown))));
    }
});
