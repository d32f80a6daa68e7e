//! What holds for any bytes given to the frontmatter reader. The fuzz target includes this file too.

use skillet::frontmatter::{Frontmatter, Scope, Value};
use skillet::markdown::Markdown;
use skillet::skill::summary::{Naming, Rules};
use skillet::skill::{Host, Skill, Summary};

pub fn check(bytes: &[u8]) {
    let Ok(whole) = Markdown::whole(bytes) else { return };
    let rules = Rules { naming: Naming::Fallback(b"folder"), require_description: false };
    let summary = Summary::of(&whole, rules);
    assert_eq!(Summary::of_bytes(bytes, rules), summary, "the head and the whole file agree");

    let all = whole.frontmatter(Scope::All);
    assert_eq!(whole.frontmatter(Scope::Summary).is_ok(), all.is_ok(), "both scopes refuse alike");
    if let (Ok(summary), Ok(all)) = (summary, &all) {
        assert!(!summary.name.contains(char::is_control) && !summary.description.contains(char::is_control));
        let again = Summary::new(&summary.name, &summary.description, all).unwrap();
        assert_eq!(Summary { hid_text: summary.hid_text, ..again }, summary, "both scopes agree");
    }
    if let Ok(skill) = Skill::parse(bytes, b"folder") {
        let host = Host::without_rendering(None);
        assert_eq!(skill.render_with(host, None).unwrap().matches("</skill_content").count(), 1);
        let lines = whole.text().lines().count();
        assert!(skill.validate(host).iter().all(|problem| problem.line.is_none_or(|line| (1..=lines).contains(&line))));
    }
    if whole.text().ends_with('\n') {
        check_shortcut(whole.text());
    }
}

/// A quoted key sends a whole block to the library, past the cut and the shortcut.
fn check_shortcut(yaml: &str) {
    let forced = format!("'first': 0\n{yaml}");
    let (Ok(usual), Ok(library)) =
        (Frontmatter::parse(yaml, 0, Scope::All), Frontmatter::parse(&forced, 0, Scope::All))
    else {
        return;
    };
    // On purpose, and with a warning: `description:glued`, and a nested quote or bracket that runs over a key.
    let may_differ = yaml.contains(['"', '\'', '[', '{']) || usual.get("description").is_some();
    let comparable =
        library.recovered.is_empty() && library.entries.len() > 1 && (usual.recovered.is_empty() || !may_differ);
    if comparable && yaml.starts_with(|c: char| c.is_ascii_alphabetic()) {
        assert_eq!(pairs(&usual), pairs(&library)[1..], "the shortcut and the library agree");
    }
}

fn pairs<'a>(frontmatter: &'a Frontmatter) -> Vec<(&'a str, &'a Value<'a>)> {
    frontmatter.entries.iter().map(|entry| (&*entry.key, &entry.value)).collect()
}
