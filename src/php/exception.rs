//! Skillet\SkillException, which every diagnostic that ends a call becomes.

use ext_php_rs::builders::ClassBuilder;
use ext_php_rs::convert::IntoZval;
use ext_php_rs::error::Result;
use ext_php_rs::exception::PhpException;
use ext_php_rs::ffi::ZEND_ACC_PUBLIC;
use ext_php_rs::types::ZendObject;
use ext_php_rs::zend::{ClassEntry, ExecutorGlobals};

use super::diagnostic;
use super::engine::{self, PlainClass};
use super::values::string;
use crate::diagnostic::Diagnostic;

unsafe extern "C" {
    static spl_ce_RuntimeException: &'static ClassEntry;
}

static CLASS: PlainClass = PlainClass::new();

/// With a plain builder: `#[php_class]` would leave the exception without file, line and trace.
pub fn register() -> Result<()> {
    // SAFETY: SPL starts before any shared extension.
    let parent = || unsafe { spl_ce_RuntimeException };
    ClassBuilder::new("Skillet\\SkillException")
        .extends((parent, "\\RuntimeException"))
        .registration(|class, _| CLASS.set(class))
        .register()?;
    engine::declare(CLASS.get(), "diagnostic", ZEND_ACC_PUBLIC, engine::NULL, Some(diagnostic::NAME));
    Ok(())
}

impl From<Diagnostic> for PhpException {
    fn from(problem: Diagnostic) -> Self {
        let exception = Self::new(problem.to_string(), 0, CLASS.get());
        // A Stringable threw, and its exception is the one that the caller gets.
        if ExecutorGlobals::has_exception() {
            return exception;
        }
        let build = || {
            let mut object = ZendObject::new(CLASS.get());
            // The message is Exception's first property, and is protected.
            engine::initialize(&mut object, 0, string(problem.to_string()));
            object.set_property("diagnostic", diagnostic::object(&problem))?;
            object.into_zval(false)
        };
        build().map_or_else(Self::from, |object| exception.with_object(object))
    }
}
