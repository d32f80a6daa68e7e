//! A catalog's `$sources`: folders, skills, records, stored skills and other catalogs.

use std::hash::Hash;
use std::rc::Rc;

use ext_php_rs::convert::IntoZval;
use ext_php_rs::exception::PhpResult;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, ZendStr, Zval};
use foldhash::HashSet;

use super::arguments::{self, type_error, value_error};
use super::catalog::SkillCatalog;
use super::held::{FILE_BYTES, Held};
use super::{bailout, settings, skill, stored};
use crate::catalog::stored::Depot;
use crate::catalog::{Catalog, Memory, Single, Source};
use crate::diagnostic::{Diagnostic, code};
use crate::discovery::{Failure, Options, Parent};
use crate::disk::Fingerprint;
use crate::skill::Skill;
use crate::{limits, text};

/// What a catalog keeps for a skill in memory, beside its summary.
const SINGLE_BYTES: usize = size_of::<Skill>() + size_of::<Single>() + 128;

struct Builder {
    /// Its path is that of the latest folder.
    parent: Parent,
    memory: Memory,
    depot: Option<Depot>,
    sources: Vec<Box<dyn Source>>,
    held: Held,
    /// The folders and catalogs so far. One that is given again adds nothing.
    given: HashSet<Fingerprint>,
    /// The addresses of the tables that `held` has taken on. The skills of one catalog all share one.
    tables: HashSet<usize>,
    catalogs: usize,
}

pub fn catalog(given: &ZendHashTable, options: Options) -> PhpResult<SkillCatalog> {
    let builder = Builder {
        parent: Parent { path: Default::default(), options },
        memory: settings::memory(),
        depot: None,
        sources: Vec::with_capacity(given.len()),
        held: Held::default(),
        given: HashSet::default(),
        tables: HashSet::default(),
        catalogs: 1,
    };
    bailout::releasing(builder, |builder| {
        for (position, source) in given.values().enumerate() {
            // Counted, since rendering runs the app's code, which can overwrite an element that is a reference.
            builder.add(&source.dereference().shallow_clone(), position)?;
            if builder.held.footprint.is_past_limit() {
                return Err(value_error("The sources take more than memory_limit allows.".into()));
            }
        }
        let catalog = Catalog::new(std::mem::take(&mut builder.sources), builder.memory);
        Ok(SkillCatalog(catalog, std::mem::take(&mut builder.held)))
    })
}

impl Builder {
    fn add(&mut self, source: &Zval, position: usize) -> PhpResult<()> {
        if let Some(path) = source.zend_str() {
            self.parent.path = settings::absolute(path.as_bytes());
            if self.given.insert(Fingerprint::of(&self.parent.path)) {
                let (folder, bytes) = self.memory.folder(&self.parent);
                self.held.footprint.retain(bytes);
                self.sources.push(folder);
            }
        } else if let Some(fields) = source.array() {
            if !stored::is_one(fields) {
                let single = self.record(fields, position);
                self.push(single, 0);
            } else if let Some(single) = self.stored(fields, position)? {
                let paths = |skill: Rc<Skill>| skill.files.iter().map(|(path, _)| path.len() + FILE_BYTES).sum();
                let files = if single.count() == 0 { 0 } else { paths(single.skill(0)) };
                self.push(single, files);
            }
        } else if let Some(object) = source.extract::<&skill::Object>() {
            let single = self.inline(source, object)?;
            self.sources.push(Box::new(single));
        } else if let Some(nested) = source.extract::<&ZendClassObject<SkillCatalog>>() {
            if !self.given.insert(Fingerprint::of(nested.std.get_id())) {
                return Ok(());
            }
            self.catalogs += nested.0.nested();
            if self.catalogs > limits::NESTED_CATALOGS {
                let limit = limits::count(limits::NESTED_CATALOGS);
                return Err(value_error(format!("Source {position} passes the limit of {limit} catalogs in one.")));
            }
            self.take_on(source, &nested.1);
            self.sources.push(Box::new(nested.0.clone()));
        } else {
            return Err(type_error(&format!(
                "Source {position} is of type {}, not a folder, a Skillet\\Skill, a Skillet\\SkillCatalog or a record.",
                arguments::type_name(source)
            )));
        }
        Ok(())
    }

    /// Keeps an object with all that it holds, and returns its number.
    fn take_on(&mut self, object: &Zval, its_held: &Held) -> Option<usize> {
        // The object keeps its table alive, so no other gets that address.
        if its_held.table.array().is_some_and(|table| self.tables.insert(std::ptr::from_ref(table).addr())) {
            self.held.keep_all(its_held);
        }
        self.held.keep(object)
    }

    fn push(&mut self, single: Single, uncounted_bytes: usize) {
        let failure = single.failures().first().map(|failure| failure.problem.bytes());
        let name: usize = single.held().iter().map(|name| name.len()).sum();
        let summary = failure.map_or_else(|| single.summary(0).bytes(), |bytes| bytes + name);
        self.sources.push(Box::new(single));
        self.held.footprint.copy(SINGLE_BYTES + summary + uncounted_bytes);
    }

    fn inline(&mut self, value: &Zval, object: &skill::Object) -> PhpResult<Single> {
        let skill::Skill(skill, its_held) = &**object;
        let require_description = self.parent.options.require_description;
        let described = skill.summary.check_name().and_then(|()| {
            let describe = || its_held.with_host(|host| skill.described(require_description, host));
            skill.summary.description.is_empty().then(describe).transpose()
        });
        Ok(match described {
            Ok(None) => {
                let number = self.take_on(value, its_held);
                Single::inline(skill.clone(), number)
            }
            Ok(Some(described)) => {
                let described = Rc::new(described);
                let object = skill::object(described.clone(), its_held.clone()).into_zval(false)?;
                Single::inline(described, self.take_on(&object, its_held))
            }
            Err(problem) => {
                let record = Some(Fingerprint::of(skill.searchable_text()));
                Single::failed(Failure { problem: skill.attribute(problem), record }, Some(&skill.summary.name))
            }
        })
    }

    fn stored(&mut self, fields: &ZendHashTable, position: usize) -> PhpResult<Option<Single>> {
        let stored = stored::read(fields, &mut self.held)
            .ok_or_else(|| type_error(&format!("Source {position} has a folder, but is not a stored skill.")))?;
        let (memory, require_description) = (self.memory, self.parent.options.require_description);
        let depot =
            self.depot.get_or_insert_with(|| Depot::new(memory, require_description, settings::archive_limits()));
        Ok(self.held.with_host(|host| depot.source(stored, host)))
    }

    fn record(&mut self, fields: &ZendHashTable, position: usize) -> Single {
        let field = |name| fields.get(name).map(Zval::dereference).filter(|value| !value.is_null());
        let name = field("name").and_then(arguments::name).filter(|name| !name.is_empty());
        let invalid = |cause| Diagnostic::new(&code::RECORD_INVALID, cause);
        let mut build = || {
            let name = text::decode(name.as_ref().ok_or_else(|| invalid("It has no name."))?)?;
            let markdown = field("markdown")
                .filter(|markdown| markdown.is_string())
                .and_then(|markdown| self.held.content(markdown))
                .ok_or_else(|| invalid("Its markdown is missing or not a string."))?;
            let files = field("files").map_or(Some(Vec::new()), |files| self.held.files(files.array()?));
            let files = files.ok_or_else(|| invalid("Its files are not an array of strings."))?;
            Skill::record(&name, markdown, files, self.parent.options.require_description)
        };
        build().map_or_else(
            |problem| {
                let name = name.as_deref().map(|name| String::from_utf8_lossy(&name[..name.len().min(4096)]));
                let problem = problem.about(&match &name {
                    Some(name) => format!("Record [{}]", text::shorten(name, limits::NAME_CHARS)),
                    None => format!("The record at position {position}"),
                });
                Single::failed(Failure { problem, record: Some(identity(fields)) }, name.as_deref())
            },
            Single::record,
        )
    }
}

/// Of its texts and numbers, among which an app may pass the row's key.
fn identity(record: &ZendHashTable) -> Fingerprint {
    Fingerprint::with(|mut hasher| {
        for value in record.values().map(Zval::dereference) {
            (value.zend_str().map(ZendStr::as_bytes), value.long()).hash(&mut hasher);
        }
    })
}
