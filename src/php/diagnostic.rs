//! Skillet\Diagnostic

use std::os::unix::ffi::OsStrExt;

use ext_php_rs::boxed::ZBox;
use ext_php_rs::builders::ClassBuilder;
use ext_php_rs::error::Result;
use ext_php_rs::types::{ZendObject, Zval};

use super::bailout;
use super::engine::{self, INT, NULL, PlainClass, STRING};
use super::values::{self, Table, optional_string, string};
use crate::diagnostic::Diagnostic;

pub const NAME: &str = "Skillet\\Diagnostic";
static CLASS: PlainClass = PlainClass::new();

pub fn register() -> Result<()> {
    ClassBuilder::new(NAME).flags(engine::SEALED).registration(|class, _| CLASS.set(class)).register()?;
    CLASS.declare_readonly(&[
        ("code", STRING),
        ("severity", STRING),
        ("message", STRING),
        ("path", STRING | NULL),
        ("line", INT | NULL),
        ("cause", STRING),
        ("remedy", STRING),
    ]);
    Ok(())
}

pub fn object(diagnostic: &Diagnostic) -> ZBox<ZendObject> {
    let mut line = Zval::null();
    diagnostic.line.inspect(|&number| line.set_long(number as i64));
    CLASS.instance([
        string(diagnostic.code.id),
        string(diagnostic.code.severity.name()),
        string(diagnostic.message()),
        optional_string(diagnostic.path.as_ref().map(|path| path.as_os_str().as_bytes())),
        line,
        string(&diagnostic.cause),
        string(diagnostic.code.remedy),
    ])
}

pub fn list(diagnostics: Vec<Diagnostic>) -> Result<Table> {
    bailout::releasing(diagnostics, |diagnostics| values::list(diagnostics.iter().map(object)))
}
