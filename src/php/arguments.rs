//! Parameter types that behave as PHP's own: strings are bytes, and scalars coerce unless the caller has strict types.

use std::borrow::Cow;

use ext_php_rs::convert::{FromZvalMut, StubLiteral};
use ext_php_rs::exception::{PhpException, PhpResult};
use ext_php_rs::flags::DataType;
use ext_php_rs::types::{ZendEmptyArray, ZendHashTable, ZendStr, Zval};
use ext_php_rs::zend::ce;

unsafe extern "C" {
    fn zend_parse_arg_str_slow(argument: *mut Zval, string: *mut *mut ZendStr, position: u32) -> bool;
    fn zend_parse_arg_long_slow(argument: *const Zval, integer: *mut i64, position: u32) -> bool;
    fn zend_parse_arg_bool_slow(argument: *const Zval, flag: *mut bool, position: u32) -> bool;
}

pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> FromZvalMut<'a> for Bytes<'a> {
    const TYPE: DataType = DataType::String;

    fn from_zval_mut(argument: &'a mut Zval) -> Option<Self> {
        if !argument.is_string() && !argument.is_null() {
            // SAFETY: converts the argument in place, or leaves it. The position is used only to report a null.
            unsafe { zend_parse_arg_str_slow(argument, &mut std::ptr::null_mut(), 0) };
        }
        Some(Self(argument.zend_str()?.as_bytes()))
    }
}

#[derive(Clone, Copy)]
pub struct Integer(pub i64);

impl FromZvalMut<'_> for Integer {
    const TYPE: DataType = DataType::Long;

    fn from_zval_mut(argument: &mut Zval) -> Option<Self> {
        let mut integer = argument.long().unwrap_or_default();
        // SAFETY: only reads the argument.
        let is_integer = argument.is_long()
            || !argument.is_null() && unsafe { zend_parse_arg_long_slow(argument, &raw mut integer, 0) };
        is_integer.then_some(Self(integer))
    }
}

impl StubLiteral for Integer {
    fn stub_literal(&self) -> String {
        self.0.to_string()
    }
}

#[derive(Clone, Copy)]
pub struct Flag(pub bool);

impl FromZvalMut<'_> for Flag {
    const TYPE: DataType = DataType::Bool;

    fn from_zval_mut(argument: &mut Zval) -> Option<Self> {
        let mut flag = argument.is_true();
        // SAFETY: only reads the argument.
        let is_flag = argument.is_bool()
            || !argument.is_null() && unsafe { zend_parse_arg_bool_slow(argument, &raw mut flag, 0) };
        is_flag.then_some(Self(flag))
    }
}

impl StubLiteral for Flag {
    fn stub_literal(&self) -> String {
        self.0.to_string()
    }
}

/// `bool|array`. `catalog::complete` adds the array to the declared type.
pub enum FlagOrArray<'a> {
    Flag(bool),
    Array(&'a ZendHashTable),
}

impl<'a> FromZvalMut<'a> for FlagOrArray<'a> {
    const TYPE: DataType = DataType::Bool;

    fn from_zval_mut(argument: &'a mut Zval) -> Option<Self> {
        if argument.is_array() {
            argument.array().map(Self::Array)
        } else {
            Some(Self::Flag(Flag::from_zval_mut(argument)?.0))
        }
    }
}

impl StubLiteral for FlagOrArray<'_> {
    fn stub_literal(&self) -> String {
        if let Self::Flag(flag) = self { flag.to_string() } else { "[]".into() }
    }
}

#[derive(Default)]
pub struct OptionalBytes<'a>(pub Option<&'a [u8]>);

impl<'a> FromZvalMut<'a> for OptionalBytes<'a> {
    const TYPE: DataType = DataType::String;
    const NULLABLE: bool = true;

    fn from_zval_mut(argument: &'a mut Zval) -> Option<Self> {
        if argument.is_null() { Some(Self(None)) } else { Some(Self(Some(Bytes::from_zval_mut(argument)?.0))) }
    }
}

impl StubLiteral for OptionalBytes<'_> {
    fn stub_literal(&self) -> String {
        "null".into()
    }
}

/// `string|Stringable`. `skill::complete` adds the string to the declared type.
pub struct Renderable<'a>(pub &'a Zval);

impl<'a> FromZvalMut<'a> for Renderable<'a> {
    const TYPE: DataType = DataType::object("Stringable");

    fn from_zval_mut(argument: &'a mut Zval) -> Option<Self> {
        if !argument.is_object() {
            Bytes::from_zval_mut(argument)?;
        }
        Some(Self(argument))
    }
}

/// An array parameter, which may default to `[]`.
#[derive(Default)]
pub struct Array<'a>(pub Option<&'a Zval>);

impl<'a> Array<'a> {
    pub fn table(&self) -> &'a ZendHashTable {
        self.0.and_then(Zval::array).unwrap_or_else(|| ZendEmptyArray.as_hashtable())
    }
}

impl<'a> FromZvalMut<'a> for Array<'a> {
    const TYPE: DataType = DataType::Array;

    fn from_zval_mut(argument: &'a mut Zval) -> Option<Self> {
        argument.is_array().then_some(Self(Some(argument)))
    }
}

impl StubLiteral for Array<'_> {
    fn stub_literal(&self) -> String {
        "[]".into()
    }
}

/// A string, or the integer that PHP or JSON made of an all-digit one.
pub fn name(value: &Zval) -> Option<Cow<'_, [u8]>> {
    let value = value.dereference();
    value.zend_str().map(|name| name.as_bytes().into()).or_else(|| Some(value.long()?.to_string().into_bytes().into()))
}

pub fn names<'a>(names: &Array<'a>) -> PhpResult<Vec<Cow<'a, [u8]>>> {
    names
        .table()
        .values()
        .map(|value| name(value).ok_or_else(|| type_error("Each of $names must be a string.")))
        .collect()
}

/// Each key as text, with its value.
pub fn pairs(table: &ZendHashTable) -> impl Iterator<Item = (String, &Zval)> {
    let mut entries = table.iter();
    std::iter::from_fn(move || {
        let (key, value) = entries.next_zval()?;
        Some((String::from_utf8_lossy(&name(&key)?).into_owned(), value.dereference()))
    })
}

/// As PHP's `get_debug_type` has it.
pub fn type_name(value: &Zval) -> String {
    match (value.object(), value.get_type()) {
        (Some(object), _) => object.get_class_name().unwrap_or_default().replace('\0', ""),
        (_, DataType::Long) => "int".into(),
        (_, DataType::Double) => "float".into(),
        (_, DataType::True | DataType::False | DataType::Bool) => "bool".into(),
        (_, other) => other.to_string().to_lowercase(),
    }
}

pub fn value_error(message: String) -> PhpException {
    PhpException::new(message, 0, ce::value_error())
}

pub fn type_error(message: &str) -> PhpException {
    PhpException::new(message.into(), 0, ce::type_error())
}

pub fn in_range(name: &str, Integer(value): Integer, least: usize, most: usize) -> PhpResult<usize> {
    usize::try_from(value).ok().filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        let range = if most == usize::MAX { format!("at least {least}") } else { format!("from {least} to {most}") };
        value_error(format!("${name} must be {range}, {value} given."))
    })
}
