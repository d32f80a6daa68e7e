//! JSON is YAML, and serde_json reads it ten times as fast as the YAML library does.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::Value;
use crate::limits;

/// `None` for anything else, and for a fraction, whose digits as typed serde_json does not give.
pub fn value(source: &str) -> Option<Value<'_>> {
    let mut reader = serde_json::Deserializer::from_str(source);
    let value = Levels(limits::YAML_DEPTH / 2).deserialize(&mut reader).ok()?;
    reader.end().ok().map(|()| value)
}

/// The same, where a list or a mapping may end in a comma, as Prettier writes them.
pub fn lenient(source: &str) -> Option<Value<'_>> {
    // No JSON string holds a line break, so such a comma is outside any.
    let is_dangling = |&at: &usize| {
        source[..at].ends_with(',')
            && source[at..].trim_ascii_start().starts_with([']', '}'])
            && !source[..at - 1].trim_ascii_end().ends_with(['[', '{'])
    };
    let (mut strict, mut copied) = (String::new(), 0);
    for line_end in memchr::memchr_iter(b'\n', source.as_bytes()).filter(is_dangling) {
        strict.reserve(source.len() - copied);
        strict.push_str(&source[copied..line_end - 1]);
        copied = line_end;
    }
    if copied == 0 { value(source) } else { value(&(strict + &source[copied..])).map(Value::into_owned) }
}

/// How many more collections may open.
#[derive(Clone, Copy)]
struct Levels(usize);

impl Levels {
    fn inside<E: Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom("deep"))
    }
}

impl<'a> DeserializeSeed<'a> for Levels {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<Value<'a>, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Levels {
    type Value = Value<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("anything but a fraction or a negative number")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Plain("null".into()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value<'a>, E> {
        Ok(Value::Plain(if flag { "true" } else { "false" }.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'a>, E> {
        Ok(Value::Plain(number.to_string().into()))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(Cow::Owned(text.into())))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut reader: A) -> Result<Value<'a>, A::Error> {
        let (inside, mut items) = (self.inside()?, Vec::new());
        while let Some(item) = reader.next_element_seed(inside)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut reader: A) -> Result<Value<'a>, A::Error> {
        let (inside, mut pairs) = (self.inside()?, Vec::new());
        while let Some((Value::Text(key), value)) = reader.next_entry_seed(inside, inside)? {
            pairs.push((key, value));
        }
        Ok(Value::Map(pairs))
    }
}
