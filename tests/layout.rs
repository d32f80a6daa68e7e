//! Imports run one way.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// From the bottom up.
const LAYERS: &[&str] = &[
    "limits",
    "text",
    "diagnostic",
    "disk",
    "frontmatter",
    "markdown",
    "files",
    "skill",
    "search",
    "discovery",
    "cache",
    "catalog",
    "tool",
    "php",
];

fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| *layer == name)
}

/// The modules that follow each `crate::`, alone or in braces.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    source.split("crate::").skip(1).flat_map(|rest| {
        let paths = rest.strip_prefix('{').map_or(rest, |group| group.split(';').next().unwrap());
        let words = paths.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.take(if rest.starts_with('{') { usize::MAX } else { 1 })
    })
}

#[test]
fn each_module_imports_only_from_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports_seen = 0;
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(&root).unwrap();
        let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("{module} has no place in the layout"));
        let source = fs::read_to_string(entry.path()).unwrap();
        for (import, position) in imports(&source).filter_map(|import| Some((import, layer(import)?))) {
            assert!(position <= own, "{} imports {import}", path.display());
            imports_seen += 1;
        }
        let levels = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(!source.contains(&format!("\nuse {}", "super::".repeat(levels))), "{} climbs out", path.display());
        assert!(module == "php" || !source.contains("ext_php_rs"), "{} knows of PHP", path.display());
    }
    assert!(imports_seen > 100);
}
