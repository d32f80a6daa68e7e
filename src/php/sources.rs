//! A catalog's `$sources`: folders, skills and records.

use std::rc::Rc;

use ext_php_rs::convert::IntoZval;
use ext_php_rs::exception::PhpResult;
use ext_php_rs::types::{ZendHashTable, Zval};

use super::arguments::{self, type_error};
use super::held::Held;
use super::{settings, skill};
use crate::catalog::Source;
use crate::diagnostic::{Diagnostic, Result, code};
use crate::discovery::{self, Options};
use crate::skill::Skill;
use crate::{cache, text};

/// `held` gets each Skill object under its position.
pub fn resolve(given: &ZendHashTable, options: Options, held: &mut Held) -> PhpResult<Vec<Source>> {
    let settings = settings::settings();
    let mut sources = Vec::with_capacity(given.len());
    for (position, source) in (0..).zip(given.values()) {
        let source = &source.dereference().shallow_clone();
        let resolved = if let Some(path) = source.zend_str() {
            let source = discovery::Source { path: settings::absolute(path.as_bytes()), options };
            cache::PROCESS.shelf(source, settings).map(Source::Folder)
        } else if let Some(fields) = source.array() {
            record(fields, position, options, held)
        } else if let Some(object) = source.extract::<&skill::Object>() {
            inline(source, object, options, held)?
        } else {
            return Err(type_error(&format!(
                "Source {position} is of type {}, not a folder, a Skillet\\Skill or a record.",
                source.get_type()
            )));
        };
        sources.push(resolved.unwrap_or_else(Source::LeftOut));
    }
    Ok(sources)
}

fn inline(value: &Zval, object: &skill::Object, options: Options, held: &mut Held) -> PhpResult<Result<Source>> {
    let skill = &object.0;
    held.keep_all(&object.1);
    if !skill.summary.description.is_empty() {
        return Ok(Ok(Source::Inline(skill.clone(), held.keep(value).unwrap_or_default())));
    }
    let described = match object.1.with_host(|host| skill.described(options.require_description, host)) {
        Ok(described) => Rc::new(described),
        Err(problem) => return Ok(Err(skill.attribute(problem))),
    };
    let number = held.keep(&skill::object(described.clone(), object.1.clone()).into_zval(false)?);
    Ok(Ok(Source::Inline(described, number.unwrap_or_default())))
}

fn record(fields: &ZendHashTable, position: i64, options: Options, held: &mut Held) -> Result<Source> {
    let field = |name| fields.get(name).map(Zval::dereference).filter(|value| !value.is_null());
    let name = field("name").and_then(arguments::name).filter(|name| !name.is_empty());
    let invalid = |cause| Diagnostic::new(&code::RECORD_INVALID, cause);
    let mut build = || {
        let name = text::decode(name.as_ref().ok_or_else(|| invalid("It has no name."))?)?;
        let markdown = field("markdown")
            .filter(|markdown| markdown.is_string())
            .and_then(|markdown| held.content(markdown))
            .ok_or_else(|| invalid("Its markdown is missing or not a string."))?;
        let files = field("files").map_or(Some(Vec::new()), |files| held.files(files.array()?));
        let files = files.ok_or_else(|| invalid("Its files are not an array of strings."))?;
        Skill::record(&name, markdown, files, options.require_description)
    };
    build().map(|skill| Source::Record(Rc::new(skill))).map_err(|problem| match &name {
        Some(name) => problem.about(&format!("Record [{}]", String::from_utf8_lossy(name))),
        None => problem.about(&format!("The record at position {position}")),
    })
}
