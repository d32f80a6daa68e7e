//! No path that a model sends reaches a file outside the skill, or a private one inside it.

mod common;

use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use common::{skill_text, write};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use skillet::files::Outcome;
use skillet::skill::{Host, Skill};

const SECRETS: [&str; 8] = [
    "out/f",
    "f",
    "skill-2/f",
    "skill/.env",
    "skill/.git/f",
    "skill/d/node_modules/f",
    "skill/evals/f",
    "skill/auth.json",
];

fn skill_among_secrets(root: &Path) -> Skill {
    write(root.join("skill/SKILL.md"), &skill_text("Fine.")).unwrap();
    ["skill/f", "skill/d/f"].iter().for_each(|path| write(root.join(path), "public").unwrap());
    SECRETS.iter().for_each(|path| write(root.join(path), "SECRET").unwrap());
    Skill::from_directory(root.join("skill"), None).unwrap()
}

fn read(skill: &Skill, path: &str) -> Option<String> {
    match skill.bundled(Host::without_rendering(None)).read(path, 1024) {
        Outcome::Text(text) | Outcome::Part { text, .. } => Some(text),
        _ => None,
    }
}

fn path() -> impl Strategy<Value = String> {
    let names = [
        "..",
        "..",
        ".",
        "",
        "f",
        "f",
        "d",
        "l",
        "m",
        "out",
        "skill",
        "skill-2",
        ".env",
        ".git",
        "node_modules",
        "..data",
        "evals",
        "auth.json",
        "f#part=1",
        "ROOT",
    ];
    vec(select(names.to_vec()), 1..4).prop_map(|names| names.join("/"))
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn no_path_leaves_the_skill(links in vec((select(&["l", "m", "d/l", "..data"][..]), path()), 0..4), asked in vec(path(), 60)) {
        let root = tempfile::tempdir().unwrap();
        let skill = skill_among_secrets(root.path());
        let rooted = |path: &str| path.replace("ROOT", root.path().to_str().unwrap());
        for (link, target) in links {
            let _ = symlink(rooted(&target), root.path().join("skill").join(link));
        }
        for path in asked {
            if matches!(skillet::files::normalize(&path).as_deref(), Some("f" | "d/f")) {
                prop_assert_eq!(read(&skill, &path), Some("public".into()), "{}", path);
            }
            prop_assert_ne!(read(&skill, &rooted(&path)), Some("SECRET".into()), "{}", path);
        }
        let listed = skill.bundled(Host::without_rendering(None)).sorted_paths().unwrap();
        prop_assert!(listed.contains(&"d/f".into()));
        for path in listed {
            prop_assert_eq!(read(&skill, &path), Some("public".into()), "{}", path);
        }
    }
}

#[test]
fn a_folder_swapped_for_a_link_during_reads_leaks_nothing() {
    let root = tempfile::tempdir().unwrap();
    let skill = skill_among_secrets(root.path());
    let [place, folder, link] = ["skill/d", "folder", "link"].map(|name| root.path().join(name));
    std::fs::rename(&place, &folder).unwrap();
    symlink(root.path().join("out"), &link).unwrap();
    let (done, served) = (AtomicBool::new(false), AtomicBool::new(false));
    let deadline = Instant::now() + Duration::from_secs(20);

    std::thread::scope(|scope| {
        scope.spawn(|| {
            for (swaps, swapped) in [&folder, &link].into_iter().cycle().enumerate() {
                // On a busy machine the reader may need longer to meet the folder.
                if swaps >= 20_000 && (served.load(Ordering::Relaxed) || Instant::now() > deadline) {
                    break;
                }
                std::fs::rename(swapped, &place).unwrap();
                std::fs::rename(&place, swapped).unwrap();
            }
            done.store(true, Ordering::Relaxed);
        });
        while !done.load(Ordering::Relaxed) {
            if let Some(text) = read(&skill, "d/f") {
                served.store(true, Ordering::Relaxed);
                assert_eq!(text, "public");
            }
        }
    });
    assert!(served.into_inner(), "no read got through, so none was tested");
}
