//! Flags a text whose cost grows faster than its size, up to the limits.
//!
//! A fuzzer does not find a long repetition by chance, so an input is a recipe: every other piece between
//! `%` signs is repeated until the text has the size that is tried.

#![no_main]

use std::hint::black_box;
use std::time::{Duration, Instant};

use skillet::limits;
use skillet::search::{self, IndexBuilder};
use skillet::skill::summary::{Naming, Rules};
use skillet::skill::{Host, Skill, Summary};

/// Each size is this many times the one before.
const STEP: u32 = 8;
const NOTICEABLE: Duration = Duration::from_millis(200);

libfuzzer_sys::fuzz_target!(|recipe: &[u8]| {
    if recipe.contains(&b'%') {
        check(recipe, "", "", limits::SKILL_FILE_BYTES);
        check(recipe, "---\ndescription: a\n", "\n---\n", limits::FRONTMATTER_BYTES);
        check(recipe, "---\ndescription: a\n---\n", "\n[a](b)", limits::SKILL_FILE_BYTES);
    }
});

fn check(recipe: &[u8], before: &str, after: &str, limit: usize) {
    let time = |size: usize| {
        let text = [before.as_bytes(), &expand(recipe, size - size / 16), after.as_bytes()].concat();
        let start = Instant::now();
        read(&text);
        start.elapsed()
    };
    // Large sizes are slow, so they are tried only while the cost looks steep, and for one recipe in 256.
    let is_sampled = recipe.iter().fold(1_u8, |sum, byte| sum.wrapping_add(*byte)) == 0;
    let (step, mut size) = (STEP as usize, limit / (STEP as usize).pow(3));
    let mut smaller = time(size);
    while size < limit {
        size *= step;
        let larger = time(size);
        if larger > NOTICEABLE && larger > 3 * STEP * smaller {
            // Once more, in case the machine was busy.
            assert!(time(size) < 3 * STEP * smaller, "{size} bytes took {larger:?}, and an eighth of them {smaller:?}");
        }
        if larger < STEP * smaller * 3 / 2 && size >= 8192 && !is_sampled {
            return;
        }
        smaller = larger;
    }
}

fn expand(recipe: &[u8], size: usize) -> Vec<u8> {
    let pieces: Vec<_> = recipe.split(|&byte| byte == b'%').collect();
    let share = size / (pieces.len() / 2);
    let times = |(number, piece): (usize, &&[u8])| if number % 2 == 0 { 1 } else { share / piece.len().max(1) };
    pieces.iter().enumerate().flat_map(|piece| piece.1.repeat(times(piece))).collect()
}

fn read(bytes: &[u8]) {
    let rules = Rules { naming: Naming::Fallback(b"folder"), require_description: false };
    black_box(Summary::of_bytes(bytes, rules).ok());
    if let Ok(skill) = Skill::parse(bytes, b"folder") {
        let host = Host::without_rendering(None);
        black_box((skill.validate(host), skill.render_with(host, None).ok()));
    }
    let (text, mut builder) = (String::from_utf8_lossy(bytes), IndexBuilder::default());
    builder.add(&[], &text);
    black_box(search::score(&[(&builder.finish(), &[true])], &text));
}
