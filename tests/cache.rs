//! The cache never shows anything but what a fresh scan shows.

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use common::{SETTINGS, cache, catalog, settle, skill_text, write};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use skillet::cache::{Cache, Settings};
use skillet::catalog::Source;
use skillet::discovery::Options;
use skillet::disk::{Basedir, Confinement};
use skillet::skill::Host;

const FOLDERS: &[&str] =
    &["skills/a", "skills/b", "skills/a/c", "skills/g/d", "store", "store/e", "shared", "shared/f"];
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
    /// Moves a folder and leaves a link in its place, so that the same files are reached by another way.
    Relocate(&'static str, &'static str),
    Stray(u8),
}

fn change() -> impl Strategy<Value = Change> {
    let (folder, file) = (|| select(FOLDERS), || select(FILES));
    prop_oneof![
        4 => (folder(), file(), 0..6_u8).prop_map(|(folder, file, version)| Change::Write(folder, file, version)),
        1 => (folder(), file()).prop_map(|(folder, file)| Change::Delete(folder, file)),
        1 => folder().prop_map(Change::DeleteFolder),
        2 => (folder(), folder()).prop_map(|(from, to)| Change::Rename(from, to)),
        2 => (folder(), folder()).prop_map(|(link, to)| Change::LinkFolder(link, to)),
        1 => (folder(), folder()).prop_map(|(link, to)| Change::LinkFile(link, to)),
        1 => (folder(), folder()).prop_map(|(from, to)| Change::Relocate(from, to)),
        1 => (0..3_u8).prop_map(Change::Stray),
    ]
}

fn apply(root: &Path, change: &Change) -> std::io::Result<()> {
    match *change {
        Change::Write(folder, file, version) => {
            let path = root.join(folder).join(file);
            let modified = path.metadata().and_then(|metadata| metadata.modified());
            write(
                path.clone(),
                &match version {
                    0 => "---\nbroken".into(),
                    1..3 => skill_text(&format!("version{version}")),
                    // Only a search can tell these apart.
                    _ => format!("{} word{version}", skill_text("same")),
                },
            )?;
            fs::File::open(path)?.set_modified(modified?)
        }
        Change::Delete(folder, file) => fs::remove_file(root.join(folder).join(file)),
        Change::DeleteFolder(folder) => fs::remove_dir_all(root.join(folder)),
        Change::Rename(from, to) => fs::rename(root.join(from), root.join(to)),
        Change::LinkFolder(link, to) => symlink(root.join(to), root.join(link)),
        Change::Relocate(from, to) => {
            fs::rename(root.join(from), root.join(to))?;
            symlink(root.join(to), root.join(from))
        }
        Change::Stray(number) => write(root.join(format!("skills/.lock{number}")), ""),
        Change::LinkFile(link, to) => {
            fs::create_dir_all(root.join(link))?;
            symlink(root.join(to).join("SKILL.md"), root.join(link).join("SKILL.md"))
        }
    }
}

/// The skills, what was left out, and what searches find.
fn view(cache: &'static Cache, root: &Path, options: &Options, settings: Settings) -> String {
    let catalog = catalog(cache, &root.join("skills"), options.clone(), settings);
    let found = ["version1 version2", "word3", "word4 word5 same"].map(|query| {
        let found = catalog.rank(query, 10, |_| true, Host::without_rendering(settings.basedir)).unwrap();
        found.into_iter().map(|member| catalog.skill(member).folder.clone()).collect::<Vec<_>>()
    });
    format!("{} {:?} {:?} {found:?}", catalog.to_xml(), catalog.failures(), catalog.held())
}

fn links(root: &Path, rule: u8) -> Option<Confinement> {
    let folders: &[&str] = [&[][..], &["shared"], &["", "!store"]].get(usize::from(rule))?;
    Some(Confinement::of(folders.iter().map(|folder| folder.as_bytes()), |folder| {
        root.join(skillet::disk::path(folder))
    }))
}

proptest! {
    #![proptest_config(common::seeded(12))]

    /// Many histories advance together, so that they share each wait for the stamps to settle.
    #[test]
    fn a_cached_catalog_equals_a_fresh_one(
        histories in vec((vec(change(), 12), 1..4_usize, 0..4_u8), 25),
        is_small: bool,
        has_basedir: bool,
    ) {
        let settings = Settings {
            limit: if is_small { || 40_000 } else { SETTINGS.limit },
            basedir: has_basedir.then_some(Basedir { permits: |path| !path.iter().any(|name| name == "store") }),
            ..SETTINGS
        };
        let cache = cache();
        let fresh = common::cache();
        let roots: Vec<_> = histories.iter().map(|_| tempfile::tempdir().unwrap()).collect();
        for step in 0..12 {
            for settled in [false, true] {
                for (root, (changes, depth, rule)) in roots.iter().zip(&histories) {
                    if !settled {
                        let _ = apply(root.path(), &changes[step]);
                    }
                    let options = Options { depth: *depth, links: links(root.path(), *rule), ..Options::default() };
                    fresh.clear();
                    let [cached, fresh] = [cache, fresh].map(|cache| view(cache, root.path(), &options, settings));
                    prop_assert_eq!(cached, fresh, "{:?}", &changes[..=step]);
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
    let cache = cache();
    let small = Settings { limit: || 6000, ..SETTINGS };

    std::thread::scope(|scope| {
        for thread in 0..16 {
            let source = &source;
            scope.spawn(move || {
                for round in 0..500 {
                    let catalog = catalog(cache, &source(thread + round), Options::default(), small);
                    let descriptions: Vec<_> = catalog.offered().map(|skill| &*skill.description).collect();
                    assert!(matches!(descriptions[..], ["old" | "new"]), "{descriptions:?}");
                    assert_eq!(catalog.rank("body", 10, |_| true, Host::without_rendering(None)).unwrap().len(), 1);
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
