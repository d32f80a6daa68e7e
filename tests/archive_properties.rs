mod common;
#[path = "common/archive_invariants.rs"]
mod invariants;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use skillet::files::archive::{Limits, unpack};

const MARKDOWN: &[u8] = b"---\ndescription: Fine.\n---\nBody.\n";

#[test]
fn any_names_give_a_refusal_or_a_skill_that_packs_again() {
    let name = r"(a/)?((a|b|\.|\.\.|\.x|é|e\u{301}|SKILL\.md|skill\.md|evals|__MACOSX|C:| )[/\\]?){1,3}";
    let accepted = std::cell::Cell::new(0);
    let outcome = TestRunner::new(common::seeded(500)).run(&prop::collection::vec(name, 0..4), |names| {
        let names = names.iter().map(String::as_str).chain(["a/SKILL.md"]);
        accepted
            .update(|count| count + u32::from(invariants::check(&invariants::zip(names.map(|name| (name, MARKDOWN))))));
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > 100, "only {} archives were skills", accepted.get());
}

#[test]
fn no_damage_changes_a_file_unnoticed() {
    let intact = invariants::zip([("a/SKILL.md", MARKDOWN), ("a/n.md", b"A note.")]);
    for at in 0..intact.len() {
        assert!(unpack(&intact[..at], Limits::default()).is_err(), "cut at {at}");
        for mask in [0x01, 0x03, 0x10, 0x80, 0xFF] {
            let mut damaged = intact.clone();
            damaged[at] ^= mask;
            invariants::check(&damaged);
            if let Ok(unpacked) = unpack(&damaged, Limits::default()) {
                assert_eq!(unpacked.markdown, MARKDOWN, "{mask} at {at}");
                assert_eq!(unpacked.files, [("n.md".into(), b"A note.".to_vec())], "{mask} at {at}");
            }
        }
    }
}
