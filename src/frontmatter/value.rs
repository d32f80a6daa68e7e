//! YAML values, with scalars kept as typed until someone asks for their type.

use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Unquoted, so it may be a number, a boolean or null: see `Scalar::of`.
    Plain(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    /// In the order written. The last of a repeated key wins.
    Map(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl Value<'_> {
    /// A scalar's text, whatever its type.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Plain(text) | Self::Text(text) => Some(text),
            Self::List(_) | Self::Map(_) => None,
        }
    }

    pub fn into_owned(self) -> Value<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        match self {
            Self::Plain(text) => Value::Plain(owned(text)),
            Self::Text(text) => Value::Text(owned(text)),
            Self::List(items) => Value::List(items.into_iter().map(Self::into_owned).collect()),
            Self::Map(pairs) => {
                Value::Map(pairs.into_iter().map(|(key, value)| (owned(key), value.into_owned())).collect())
            }
        }
    }

    pub fn scalar(&self) -> Option<Scalar<'_>> {
        match self {
            Self::Plain(text) => Some(Scalar::of(text)),
            _ => self.text().map(Scalar::String),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(&'a str),
}

impl<'a> Scalar<'a> {
    /// YAML 1.2's core schema, except that a number which would not print back as typed stays a string.
    pub fn of(plain: &'a str) -> Self {
        match plain {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            _ if plain.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                Self::number(plain).unwrap_or(Self::String(plain))
            }
            _ => Self::String(plain),
        }
    }

    fn number(plain: &str) -> Option<Self> {
        if let Ok(int) = plain.parse::<i64>() {
            let is_padded = plain != "0" && plain.trim_start_matches('-').starts_with('0');
            return (!is_padded).then_some(Self::Int(int));
        }
        let float = plain.parse::<f64>().ok()?;
        // PHP prints 14 significant digits, and switches to an exponent outside this range.
        let digits = plain.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
        let prints_back = digits <= 14 && (1e-4..1e14).contains(&float.abs()) && float.to_string() == plain;
        prints_back.then_some(Self::Float(float))
    }
}
