//! Skillet\SkillCatalog

use ext_php_rs::convert::IntoZval;
use ext_php_rs::flags::DataType;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendHashTable, ZendObject, ZendStr, Zval};
use ext_php_rs::zend::{ClassEntry, ce};

use super::arguments::{self, Array, Bytes, Flag, FlagOrArray, Integer, in_range, type_error};
use super::bailout::{self, Text};
use super::handlers::Holder;
use super::held::Held;
use super::settings;
use super::values::{self, Table};
use super::{diagnostic, engine, footprint, skill, sources};
use crate::catalog::{Catalog, Member, Source};
use crate::discovery::Options;
use crate::disk::Confinement;
use crate::{cache, limits};

unsafe extern "C" {
    static spl_ce_ArrayIterator: &'static ClassEntry;
}

#[php_class]
#[php(name = "Skillet\\SkillCatalog", flags = engine::SEALED)]
#[php(implements(ce = ce::countable, stub = "\\Countable"), implements(ce = ce::aggregate, stub = "\\IteratorAggregate"))]
#[derive(Clone)]
pub struct SkillCatalog(pub Catalog, pub Held);

impl Holder for SkillCatalog {
    fn held(&self) -> &Held {
        &self.1
    }
}

/// Gives a value that is built by hand its type in a method's signature.
macro_rules! typed {
    ($name:ident, $kind:expr, nullable: $nullable:expr) => {
        pub struct $name(Zval);

        impl IntoZval for $name {
            const TYPE: DataType = $kind;
            const NULLABLE: bool = $nullable;

            fn set_zval(self, target: &mut Zval, persistent: bool) -> ext_php_rs::error::Result<()> {
                self.0.set_zval(target, persistent)
            }
        }
    };
}

typed!(OptionalSkill, DataType::object("Skillet\\Skill"), nullable: true);
typed!(OptionalString, DataType::String, nullable: true);
typed!(SkillIterator, DataType::object("Iterator"), nullable: false);

/// The app's own object for a skill that it gave, else a new one.
fn skill_object(SkillCatalog(catalog, held): &SkillCatalog, member: Member) -> ext_php_rs::error::Result<Zval> {
    match catalog.provenance(member).object.and_then(|number| held.get(number)) {
        Some(given) => Ok(given.shallow_clone()),
        None => skill::object(catalog.skill(member), held.clone()).into_zval(false),
    }
}

/// At start-up: what the macros cannot declare.
pub fn complete() {
    const FOLLOW_LINKS_PARAMETER: usize = 3;
    engine::widen_parameter::<SkillCatalog>(FOLLOW_LINKS_PARAMETER, engine::ARRAY);
}

fn confinement(follow_links: FlagOrArray) -> PhpResult<Option<Confinement>> {
    let folders = match follow_links {
        FlagOrArray::Flag(anywhere) => return Ok((!anywhere).then(Confinement::default)),
        FlagOrArray::Array(folders) => folders.values().map(|it| it.dereference().zend_str().map(ZendStr::as_bytes)),
    };
    let folders: Vec<_> =
        folders.collect::<Option<_>>().ok_or_else(|| type_error("Each of $followLinks must be a folder."))?;
    Ok(Some(Confinement::of(folders, settings::absolute)))
}

#[php_impl]
impl SkillCatalog {
    #[php(defaults(depth = Integer(1), requireDescription = Flag(true), followLinks = FlagOrArray::Flag(false)))]
    pub fn __construct(
        sources: Array,
        depth: Integer,
        requireDescription: Flag,
        followLinks: FlagOrArray,
    ) -> PhpResult<SkillCatalog> {
        let depth = in_range("depth", depth, 1, limits::SOURCE_DEPTH)?;
        let options = Options { depth, require_description: requireDescription.0, links: confinement(followLinks)? };
        footprint::collect_if_due();
        let catalog = sources::catalog(sources.table(), options)?;
        engine::unconstructed::<SkillCatalog>()?;
        Ok(catalog)
    }

    pub fn names(&self) -> PhpResult<Table> {
        Ok(values::list(self.0.members().iter().map(|&member| &*self.0.summary(member).name))?)
    }

    pub fn held_names(&self) -> PhpResult<Table> {
        Ok(values::list(
            self.0.held().iter().map(|name| &**name).filter(|name| self.0.find(name.as_bytes()).is_none()),
        )?)
    }

    pub fn has(&self, name: Bytes) -> bool {
        self.0.find(name.0).is_some()
    }

    pub fn get(&self, name: Bytes) -> PhpResult<OptionalSkill> {
        Ok(OptionalSkill(self.0.find(name.0).map_or_else(|| Ok(Zval::null()), |member| skill_object(self, member))?))
    }

    pub fn source_of(&self, name: Bytes) -> OptionalString {
        OptionalString(values::optional_string(self.0.find(name.0).map(|member| self.0.provenance(member).label)))
    }

    pub fn only(&self, names: Array) -> PhpResult<SkillCatalog> {
        Ok(Self(self.0.only(&arguments::names(&names)?), self.1.clone()))
    }

    pub fn except(&self, names: Array) -> PhpResult<SkillCatalog> {
        Ok(Self(self.0.except(&arguments::names(&names)?), self.1.clone()))
    }

    #[php(defaults(limit = Integer(10)))]
    pub fn search(&self, query: Bytes, limit: Integer) -> PhpResult<Table> {
        let limit = in_range("limit", limit, 0, usize::MAX)?;
        let found = self.1.with_host(|host| self.0.rank(&String::from_utf8_lossy(query.0), limit, |_| true, host))?;
        Ok(bailout::releasing(found, |found| values::list(found.iter().map(|&member| skill_object(self, member))))?)
    }

    pub fn to_xml(&self) -> Text<String> {
        Text(self.0.to_xml())
    }

    pub fn diagnostics(&self) -> PhpResult<Table> {
        Ok(diagnostic::list(self.1.with_host(|host| self.0.diagnostics(host)))?)
    }

    pub fn validate(&self) -> PhpResult<Table> {
        Ok(diagnostic::list(self.1.with_host(|host| self.0.validate(host)))?)
    }

    pub fn newly_left_out(&self) -> PhpResult<Table> {
        Ok(diagnostic::list(self.0.newly_left_out())?)
    }

    pub fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    pub fn count(&self) -> i64 {
        self.0.members().len() as i64
    }

    pub fn get_iterator(&self) -> PhpResult<SkillIterator> {
        let mut skills = ZendHashTable::with_capacity(self.0.members().len() as u32);
        for &member in self.0.members() {
            skills.insert(&*self.0.summary(member).name, skill_object(self, member)?)?;
        }
        // SAFETY: SPL starts before any shared extension.
        let iterator = ZendObject::new(unsafe { spl_ce_ArrayIterator });
        iterator.try_call_method("__construct", vec![&skills.into_zval(false)?])?;
        Ok(SkillIterator(iterator.into_zval(false)?))
    }

    pub fn clear_cache() {
        cache::PROCESS.clear();
    }

    pub fn cache_status() -> PhpResult<Table> {
        let status = cache::PROCESS.status();
        let figures = [
            ("entries", status.entries),
            ("skills", status.skills),
            ("bytes", status.bytes),
            ("index_bytes", status.index_bytes),
            ("limit", settings::cache_size()),
            ("hits", status.hits),
            ("misses", status.misses),
            ("evictions", status.evictions),
            ("indexed", status.indexed),
        ];
        Ok(values::map(figures.map(|(name, figure)| (name, figure as i64)))?)
    }
}
