//! An app's frontmatter array as the core's values.

use ext_php_rs::types::{ZendHashTable, Zval};

use crate::frontmatter::{Entry, Frontmatter, Value, key};
use crate::limits;
use crate::php::arguments;

/// An array may hold itself, so it is cut just past the limits of a file. Unknown fields cannot crowd out known ones.
/// It comes with the bytes that were copied.
pub fn frontmatter(table: &ZendHashTable) -> (Frontmatter<'static>, usize) {
    let (mut known, mut unknown) = (Budget(0), Budget(0));
    let entries = arguments::pairs(table).filter_map(|(name, field)| {
        let budget = match key::resembled(&name) {
            Some(_) => &mut known,
            None => unknown.spend(name.len()).then_some(&mut unknown)?,
        };
        Some(Entry::new(name.into(), budget.value(field, limits::YAML_DEPTH), None))
    });
    let mut frontmatter = Frontmatter::default();
    frontmatter.entries = entries.collect();
    (frontmatter, known.0 + unknown.0)
}

/// What has been spent, in bytes of YAML, at the least.
struct Budget(usize);

impl Budget {
    /// Whether anything was left to spend.
    fn spend(&mut self, bytes: usize) -> bool {
        let had_some = self.0 < limits::FRONTMATTER_BYTES;
        self.0 += if had_some { bytes + 1 } else { 0 };
        had_some
    }

    fn value(&mut self, php: &Zval, levels: usize) -> Value<'static> {
        if let Some(text) = php.zend_str() {
            let text = &text.as_bytes()[..text.len().min(limits::FRONTMATTER_BYTES + 1)];
            self.0 += text.len() + 1;
            return Value::Text(String::from_utf8_lossy(text).into_owned().into());
        }
        match php.array() {
            Some(_) if levels == 0 => Value::List(Vec::new()),
            Some(table) if table.has_sequential_keys() && !table.is_empty() => Value::List(
                table
                    .values()
                    .map_while(|item| self.spend(0).then(|| self.value(item.dereference(), levels - 1)))
                    .collect(),
            ),
            Some(table) => Value::Map(
                arguments::pairs(table)
                    .map_while(|(key, item)| self.spend(key.len()).then(|| (key.into(), self.value(item, levels - 1))))
                    .collect(),
            ),
            None => {
                let text = php.bool().map(|flag| flag.to_string()).or_else(|| Some(php.long()?.to_string()));
                Value::Plain(text.or_else(|| Some(php.double()?.to_string())).unwrap_or_default().into())
            }
        }
    }
}
