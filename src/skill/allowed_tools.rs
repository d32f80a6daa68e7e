//! The `allowed-tools` field, in each form that people write it.

use crate::frontmatter::Value;

pub fn parse(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().flat_map(parse).collect(),
        // `- Bash(git: *)` is a mapping to YAML.
        Value::Map(pairs) => pairs
            .iter()
            .filter(|(key, _)| key.contains('('))
            .filter_map(|(key, rest)| Some(format!("{key}: {}", rest.text()?)))
            .collect(),
        Value::Plain(text) if matches!(&**text, "~" | "null") => Vec::new(),
        Value::Plain(text) | Value::Text(text) => split(text),
    }
}

/// Splits at commas and white space outside parentheses.
fn split(text: &str) -> Vec<String> {
    let mut tools: Vec<String> = Vec::new();
    let mut depth = 0_usize;
    let pieces = text.split(|c: char| {
        depth = match c {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            _ => depth,
        };
        depth == 0 && (c == ',' || c.is_whitespace())
    });
    // Brackets, quotes and dashes are left over when a list was recovered as text.
    for tool in pieces.map(|piece| piece.trim_matches(['[', ']', '"', '\''])).filter(|tool| !matches!(*tool, "" | "-"))
    {
        match tools.last_mut() {
            // `Bash (git:*)` must not grant all of Bash.
            Some(previous) if tool.starts_with('(') => previous.push_str(tool),
            _ => tools.push(tool.to_owned()),
        }
    }
    tools
}
