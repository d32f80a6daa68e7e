//! The cache never shows anything but what a fresh scan shows.

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use common::{SETTINGS, catalog, settle, skill_text, write};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use skillet::cache::{Cache, Settings};
use skillet::discovery::Options;

const FOLDERS: &[&str] = &["skills/a", "skills/b", "skills/a/c", "skills/g/d", "store"];
const FILES: &[&str] = &["SKILL.md", "SKILL.md", "skill.md"];

#[derive(Clone, Debug)]
enum Change {
    /// Of the same size, and with the mtime put back where there was one.
    Write(&'static str, &'static str, u8),
    Delete(&'static str, &'static str),
    DeleteFolder(&'static str),
    Rename(&'static str, &'static str),
    LinkFolder(&'static str, &'static str),
    LinkFile(&'static str, &'static str),
}

fn change() -> impl Strategy<Value = Change> {
    let (folder, file) = (|| select(FOLDERS), || select(FILES));
    prop_oneof![
        4 => (folder(), file(), 0..5_u8).prop_map(|(folder, file, version)| Change::Write(folder, file, version)),
        1 => (folder(), file()).prop_map(|(folder, file)| Change::Delete(folder, file)),
        1 => folder().prop_map(Change::DeleteFolder),
        2 => (folder(), folder()).prop_map(|(from, to)| Change::Rename(from, to)),
        1 => (folder(), folder()).prop_map(|(link, to)| Change::LinkFolder(link, to)),
        1 => (folder(), folder()).prop_map(|(link, to)| Change::LinkFile(link, to)),
    ]
}

fn apply(root: &Path, change: &Change) -> std::io::Result<()> {
    match *change {
        Change::Write(folder, file, version) => {
            let path = root.join(folder).join(file);
            let modified = path.metadata().and_then(|metadata| metadata.modified());
            write(
                path.clone(),
                &if version == 0 { "---\nbroken".into() } else { skill_text(&format!("version{version}")) },
            )?;
            fs::File::open(path)?.set_modified(modified?)
        }
        Change::Delete(folder, file) => fs::remove_file(root.join(folder).join(file)),
        Change::DeleteFolder(folder) => fs::remove_dir_all(root.join(folder)),
        Change::Rename(from, to) => fs::rename(root.join(from), root.join(to)),
        Change::LinkFolder(link, to) => symlink(root.join(to), root.join(link)),
        Change::LinkFile(link, to) => {
            fs::create_dir_all(root.join(link))?;
            symlink(root.join(to).join("SKILL.md"), root.join(link).join("SKILL.md"))
        }
    }
}

/// The skills, what was left out, and what a search finds.
fn view(cache: &Cache, root: &Path, options: Options) -> String {
    let catalog = catalog(cache, &root.join("skills"), options, SETTINGS);
    let found = catalog.search("version1 version2", 10, |_| true, cache, SETTINGS);
    let found: Vec<_> = found.into_iter().map(|member| catalog.skill(member).folder.clone()).collect();
    format!("{} {:?} {found:?}", catalog.to_xml(), catalog.left_out())
}

proptest! {
    #![proptest_config(common::seeded(12))]

    /// Many histories advance together, so that they share each wait for the stamps to settle.
    #[test]
    fn a_cached_catalog_equals_a_fresh_one(histories in vec((vec(change(), 12), 1..3_usize, any::<bool>()), 25)) {
        let cache = Cache::default();
        let roots: Vec<_> = histories.iter().map(|_| tempfile::tempdir().unwrap()).collect();
        for step in 0..12 {
            for settled in [false, true] {
                for (root, (changes, depth, follow_links)) in roots.iter().zip(&histories) {
                    if !settled {
                        let _ = apply(root.path(), &changes[step]);
                    }
                    let options = Options { depth: *depth, follow_links: *follow_links, ..Options::default() };
                    prop_assert_eq!(view(&cache, root.path(), options), view(&Cache::default(), root.path(), options), "{:?}", &changes[..=step]);
                }
                if !settled {
                    settle();
                }
            }
        }
        prop_assert!(cache.status().hits > 0);
    }
}

#[test]
fn many_threads_see_the_old_skill_or_the_new() {
    let root = tempfile::tempdir().unwrap();
    let source = |number: usize| root.path().join(format!("source-{}", number % 4));
    let rewrite = |number, description| {
        write(source(number).join("a/.next"), &skill_text(description)).unwrap();
        fs::rename(source(number).join("a/.next"), source(number).join("a/SKILL.md")).unwrap();
    };
    (0..4).for_each(|number| rewrite(number, "old"));
    let cache = Cache::default();
    let small = Settings { limit: || 6000, ..SETTINGS };

    std::thread::scope(|scope| {
        for thread in 0..16 {
            let (cache, source) = (&cache, &source);
            scope.spawn(move || {
                for round in 0..500 {
                    let catalog = catalog(cache, &source(thread + round), Options::default(), small);
                    let descriptions: Vec<_> = catalog.offered().map(|skill| &*skill.description).collect();
                    assert!(matches!(descriptions[..], ["old" | "new"]), "{descriptions:?}");
                    assert_eq!(catalog.search("body", 10, |_| true, cache, small).len(), 1);
                    assert!(cache.status().bytes <= 6000);
                    if thread == 0 && round % 100 == 0 {
                        cache.clear();
                    }
                }
            });
        }
        for round in 0..12 {
            rewrite(round, if round % 3 == 0 { "old" } else { "new" });
            settle();
        }
    });
}
