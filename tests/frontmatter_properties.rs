//! The cut and the shortcut give what a YAML library gives. serde_yaml is the oracle.

mod common;
#[path = "common/invariants.rs"]
mod invariants;

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_yaml::Value as Oracle;
use skillet::frontmatter::{Frontmatter, Scalar, Scope, Value};

const CASES: u32 = 4000;

fn joined(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}

fn text() -> impl Strategy<Value = String> {
    let plain =
        &["word", "two words", "é語", " ", "1", "1.5", "true", "null", "~", "a:b", "c#", ",", "-", "(x)", "'", "\""];
    let syntax =
        &["a", " ", ":", ": ", " #", "#", "\t", "[", "]", "{", "}", "&x ", "*x", "|", ">", "\\", "\\n", "''", "?", "@"];
    prop_oneof![4 => joined(plain, 3), 1 => joined(syntax, 4)]
}

fn escaped() -> impl Strategy<Value = String> {
    let pieces =
        &["a", " ", "é", ", ", "]", r#"\""#, r"\\", r"\n", r"\t", r"\/", r"\u00e9", r"\ud83d", r"\ude00", r"\x41"];
    joined(pieces, 4).prop_map(|text| format!("\"{text}\""))
}

fn scalar() -> impl Strategy<Value = String> {
    let item = || {
        prop_oneof![
            6 => text(),
            1 => text().prop_map(|text| format!("\"{text}\"")),
            1 => text().prop_map(|text| format!("'{text}'")),
            1 => escaped(),
        ]
    };
    prop_oneof![7 => item(), 1 => vec(item(), 0..3).prop_map(|items| format!("[{}]", items.join(", ")))]
}

/// JSON or nearly so, on any number of lines.
fn bracketed() -> impl Strategy<Value = String> {
    let bare = &["true", "null", "0", "12", "-0", "-3", "1.10", "1e3", "007", "word", "'a, b'", "\"a\""][..];
    prop_oneof![select(bare).prop_map(String::from), escaped()].prop_recursive(3, 10, 3, |inner| {
        let comma = select(&[",", ", ", ",\n", "\n,", ",\n\n", ", # note\n"][..]);
        let ends = select(&[("", ""), (" ", " "), ("\n", "\n"), ("\n", ",\n"), ("", ","), ("\n", ",,\n")][..]);
        (vec(inner, 0..3), comma, ends, select(&["", ":", ": ", ":\n"][..])).prop_map(|(items, comma, ends, colon)| {
            let pairs: Vec<_> =
                items.iter().enumerate().map(|(key, item)| format!("\"k{key}\"{colon}{item}")).collect();
            match colon {
                "" => format!("[{}{}{}]", ends.0, items.join(comma), ends.1),
                _ => format!("{{{}{}{}}}", ends.0, pairs.join(comma), ends.1),
            }
        })
    })
}

fn first_and_below(lines: &str) -> (String, Vec<String>) {
    let mut lines = lines.split('\n').map(String::from);
    (lines.next().unwrap(), lines.collect())
}

/// Mostly well indented, so that most blocks are valid and the rest are near misses.
fn indented(lines: Vec<String>, margin: &str, slips: &[u8]) -> Vec<String> {
    let slipped = |(line, slip): (String, &u8)| match slip {
        0 => format!("{margin} {line}"),
        1 => format!("{}{line}", &margin[margin.len().min(1)..]),
        2 => format!("\n{margin}{line}"),
        3 => format!("{margin}{line}\n{margin}"),
        4 => format!("{margin}{line}\n{margin}  "),
        5 => format!("{margin}{line}\n{margin}# note"),
        6 => format!("{margin}{line}\n# note"),
        _ => format!("{margin}{line}"),
    };
    lines.into_iter().zip(slips.iter().cycle()).map(slipped).collect()
}

/// The lines of a mapping whose keys are distinct.
fn mapping(values: Vec<(String, Vec<String>)>) -> Vec<String> {
    let entry = |(index, (first, below))| std::iter::once(format!("k{index}: {first}")).chain(below);
    values.into_iter().enumerate().flat_map(entry).collect()
}

fn respell_keys(lines: Vec<String>, start: &str, quoted: bool) -> Vec<String> {
    let quote = if quoted { "\"" } else { "" };
    let respelt = |line: String| match line.strip_prefix('k').and_then(|rest| rest.split_once(':')) {
        Some((number, rest)) => format!("{quote}{start}{number}{quote}:{rest}"),
        None => line,
    };
    lines.into_iter().map(respelt).collect()
}

fn list_item(values: Vec<(String, Vec<String>)>) -> Vec<String> {
    let lines = mapping(values).into_iter().enumerate();
    lines.map(|(number, line)| format!("{}{line}", if number == 0 { "- " } else { "  " })).collect()
}

/// What follows a key on its own line, and the lines below.
fn value() -> impl Strategy<Value = (String, Vec<String>)> {
    scalar().prop_map(|scalar| (scalar, Vec::new())).prop_recursive(3, 12, 3, |inner| {
        let markers = select(&["|", "|-", ">", ">-", "|+", ">2", "wrapped", "\"open"][..]).prop_map(String::from);
        let below = prop_oneof![
            (markers, vec(scalar(), 1..4)),
            vec(scalar(), 1..4)
                .prop_map(|items| (String::new(), items.iter().map(|item| format!("- {item}")).collect())),
            vec(inner.clone(), 1..4).prop_map(|values| (String::new(), mapping(values))),
            (vec(inner.clone(), 1..3), select(&["'k", "a k", "k:", "@k", "a #k"][..]), any::<bool>())
                .prop_map(|(values, key, quoted)| (String::new(), respell_keys(mapping(values), key, quoted))),
            vec(vec(inner, 1..3), 1..3)
                .prop_map(|items| (String::new(), items.into_iter().flat_map(list_item).collect())),
            (select(&["", "\n"][..]), bracketed())
                .prop_map(|(start, lines)| first_and_below(&format!("{start}{lines}"))),
            (select(&["", "\n"][..]), select(&["", "\"", "'"][..]), vec(text(), 1..4)).prop_map(
                |(start, quote, lines)| first_and_below(&format!("{start}{quote}{}{quote}", lines.join("\n")))
            ),
        ];
        (below, select(&["  ", "  ", "  ", " ", "    ", ""][..]), vec(0..40_u8, 5))
            .prop_map(|((first, lines), margin, slips)| (first, indented(lines, margin, &slips)))
    })
}

fn agrees(ours: &Value, oracle: &Oracle) -> bool {
    match (ours, oracle) {
        (Value::List(items), Oracle::Sequence(expected)) => {
            items.len() == expected.len() && items.iter().zip(expected).all(|(item, expected)| agrees(item, expected))
        }
        (Value::Map(pairs), Oracle::Mapping(expected)) => {
            let same_key = |key: &str, expected: &Oracle| expected.as_str().is_none_or(|expected| key == expected);
            pairs.len() == expected.len()
                && pairs
                    .iter()
                    .zip(expected)
                    .all(|((key, value), expected)| same_key(key, expected.0) && agrees(value, expected.1))
        }
        _ => match (ours.scalar(), oracle) {
            (Some(Scalar::Null), Oracle::Null) => true,
            (Some(Scalar::Bool(flag)), Oracle::Bool(expected)) => flag == *expected,
            (Some(Scalar::Int(int)), Oracle::Number(expected)) => expected.as_i64() == Some(int),
            (Some(Scalar::Float(float)), Oracle::Number(expected)) => expected.as_f64() == Some(float),
            (Some(Scalar::String(text)), Oracle::String(expected)) => text == expected,
            // A number that would not print back as typed.
            (Some(Scalar::String(text)), Oracle::Number(expected)) => text.parse().ok() == expected.as_f64(),
            _ => false,
        },
    }
}

#[test]
fn valid_yaml_means_what_the_oracle_says() {
    let compared = Cell::new(0);
    proptest!(common::seeded(CASES), |(values in vec(value(), 1..4))| {
        let yaml = mapping(values).join("\n") + "\n";
        let ours = Frontmatter::parse(&yaml, 0, Scope::All).unwrap();
        // The oracle reads YAML 1.1, which differs on what is valid, and on a bare `?` or `:` inside brackets.
        let differs = yaml.replace("\":", "").split(['[', '{']).skip(1).any(|after| after.lines().next().is_some_and(|line| line.contains(['?', ':'])));
        if let (Ok(expected), true) = (serde_yaml::from_str::<Oracle>(&yaml), ours.recovered.is_empty() && !differs) {
            let ours = Value::Map(ours.entries.into_iter().map(|entry| (entry.key, entry.value)).collect());
            prop_assert!(agrees(&ours, &expected), "{yaml}\n{ours:?}\n{expected:?}");
            compared.set(compared.get() + 1);
        }
        invariants::check(yaml.as_bytes());
    });
    assert!(compared.get() > CASES / 5, "only {} of {CASES} cases were compared", compared.get());
}

proptest! {
    #![proptest_config(common::seeded(CASES))]

    #[test]
    fn invalid_yaml_never_passes_without_a_warning(values in vec(value(), 1..3)) {
        let yaml = mapping(values).join("\n") + "\n";
        let warns = |yaml: &str| !Frontmatter::parse(yaml, 0, Scope::All).unwrap().recovered.is_empty();
        let is_invalid = granit_parser::Parser::new_from_str(&yaml).any(|event| event.is_err());
        prop_assert!(!is_invalid || warns(&yaml), "{yaml}");
    }

    #[test]
    fn a_catalog_refuses_the_same_nesting_as_a_whole_parse(
        steps in vec(select(&["- ", "? ", "k:\n", "k:\n- "][..]), 0..70),
        brackets in vec(select(&[("[", "]"), ("{k: ", "}"), ("[k: ", "]")][..]), 0..40),
    ) {
        let mut yaml = String::from("---\ndescription: Deep.\nmetadata:\n ");
        let mut column = 1;
        for step in steps {
            yaml += &step.replace('\n', &format!("\n{}", " ".repeat(column + usize::from(step.ends_with('\n')))));
            column += if step.ends_with('\n') { 1 } else { 2 };
        }
        yaml.extend(brackets.iter().map(|pair| pair.0).chain(["x"]).chain(brackets.iter().rev().map(|pair| pair.1)));
        invariants::check(format!("{yaml}\n---\n").as_bytes());
    }

    #[test]
    fn any_file_keeps_the_invariants(text in joined(&[
        "---\n", "---\n", "---", "...\n", "\n", "\r\n", "name: ", "description: ", "description:", "user-invocable: ", "x", "  ",
        "\t", "# ", "#1", "<!--", "-->", "\"", "[", "&a ", "*a", "- ", "|", "\u{FEFF}", "\x1B", "</skill_content>",
    ], 16)) {
        invariants::check(text.as_bytes());
        invariants::check(format!("---\n{text}\n---\nBody.\n").as_bytes());
    }
}
