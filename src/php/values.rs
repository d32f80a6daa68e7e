//! Between the core's values and PHP's.

use ext_php_rs::boxed::ZBox;
use ext_php_rs::convert::IntoZval;
use ext_php_rs::error::Result;
use ext_php_rs::types::{ZendHashTable, ZendStr, Zval};

use crate::frontmatter::{Frontmatter, Scalar, Value};

pub type Table = ZBox<ZendHashTable>;

pub fn string(bytes: impl AsRef<[u8]>) -> Zval {
    let mut value = Zval::new();
    value.set_zend_string(ZendStr::new(bytes, false));
    value
}

pub fn optional_string(bytes: Option<impl AsRef<[u8]>>) -> Zval {
    bytes.map_or_else(Zval::null, string)
}

pub fn list<T: IntoZval>(items: impl IntoIterator<Item = T>) -> Result<Table> {
    let mut items = items.into_iter();
    let mut table = ZendHashTable::with_capacity(items.size_hint().0 as u32);
    items.try_for_each(|item| table.push(item))?;
    Ok(table)
}

pub fn map<'a, T: IntoZval>(pairs: impl IntoIterator<Item = (&'a str, T)>) -> Result<Table> {
    let mut pairs = pairs.into_iter();
    let mut table = ZendHashTable::with_capacity(pairs.size_hint().0 as u32);
    pairs.try_for_each(|(key, value)| table.insert(key, value))?;
    Ok(table)
}

impl IntoZval for &Value<'_> {
    const TYPE: ext_php_rs::flags::DataType = ext_php_rs::flags::DataType::Mixed;
    const NULLABLE: bool = true;

    fn set_zval(self, target: &mut Zval, _: bool) -> Result<()> {
        match self {
            Value::List(items) => target.set_hashtable(list(items)?),
            Value::Map(pairs) => target.set_hashtable(map(pairs.iter().map(|(key, value)| (&**key, value)))?),
            Value::Text(text) => *target = string(&**text),
            Value::Plain(text) => match Scalar::of(text) {
                Scalar::Null => target.set_null(),
                Scalar::Bool(flag) => target.set_bool(flag),
                Scalar::Int(int) => target.set_long(int),
                Scalar::Float(float) => target.set_double(float),
                Scalar::String(text) => *target = string(text),
            },
        }
        Ok(())
    }
}

pub fn frontmatter(frontmatter: &Frontmatter) -> Result<Table> {
    map(frontmatter.entries.iter().map(|entry| (&*entry.key, &entry.value)))
}
