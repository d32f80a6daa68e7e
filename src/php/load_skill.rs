//! Skillet\LoadSkill

use ext_php_rs::boxed::ZBox;
use ext_php_rs::convert::IntoZval;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, Zval};

use super::arguments::{self, Array, Bytes, in_range};
use super::catalog::SkillCatalog;
use super::values::{self, Table, string};
use super::{engine, held, settings};
use crate::cache;
use crate::tool::{Argument, Arguments, Context, Reply, Tool};

#[php_class]
#[php(name = "Skillet\\LoadSkill", flags = engine::SEALED)]
#[derive(Clone)]
pub struct LoadSkill(Tool);

fn argument<'a>(arguments: &'a ZendHashTable, name: &str) -> Argument<'a> {
    let Some(value) = arguments.get(name).map(Zval::dereference).filter(|value| !value.is_null()) else {
        return Argument::Absent;
    };
    arguments::name(value)
        .map_or(Argument::NotText, |text| Argument::Text(String::from_utf8_lossy(&text).into_owned().into()))
}

fn context() -> Context<'static> {
    Context { cache: &cache::PROCESS, settings: settings::settings(), host: settings::host() }
}

#[php_impl]
impl LoadSkill {
    #[php(defaults(budget = 64000, maxBytes = 262144))]
    pub fn __construct(catalog: &ZendClassObject<SkillCatalog>, budget: i64, maxBytes: i64) -> PhpResult<LoadSkill> {
        let this = engine::unconstructed::<LoadSkill>()?;
        let tool = Tool::new(
            catalog.0.clone(),
            in_range("budget", budget, 1, usize::MAX)?,
            in_range("maxBytes", maxBytes, 1, usize::MAX)?,
        );
        held::give(this, held::of(catalog).shallow_clone());
        Ok(Self(tool))
    }

    pub fn with_files_of(
        self_: &mut ZendClassObject<LoadSkill>,
        names: Array,
    ) -> PhpResult<ZBox<ZendClassObject<LoadSkill>>> {
        let mut object = ZendClassObject::new(Self(self_.0.with_files_of(&arguments::names(&names)?)));
        held::give(&mut object, held::of(self_).shallow_clone());
        Ok(object)
    }

    pub fn description(&self) -> &str {
        &self.0.listing().text
    }

    pub fn purpose(&self) -> &str {
        self.0.listing().purpose()
    }

    pub fn listing(&self) -> &str {
        self.0.listing().skills()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn schema(&self) -> PhpResult<Table> {
        let parameters = self.0.parameters();
        let mut properties = ZendHashTable::new();
        for parameter in &parameters {
            let mut property = values::map([("type", "string"), ("description", parameter.description)])?;
            if !parameter.values.is_empty() {
                property.insert("enum", values::list(parameter.values.iter().copied())?)?;
            }
            properties.insert(parameter.name, property)?;
        }
        let required =
            values::list(parameters.iter().filter(|parameter| parameter.required).map(|parameter| parameter.name))?;
        Ok(values::map([
            ("type", string("object")),
            ("properties", properties.into_zval(false)?),
            ("required", required.into_zval(false)?),
        ])?)
    }

    pub fn call(&self, arguments: Array) -> Reply {
        let [name, path, query] = ["name", "path", "query"].map(|name| argument(arguments.table(), name));
        self.0.call(&Arguments { name, path, query }, &context())
    }

    pub fn locate(&self, name: Bytes, path: Bytes) -> Reply {
        self.0.locate(&String::from_utf8_lossy(name.0), &String::from_utf8_lossy(path.0), &context())
    }

    pub fn handle(&self, arguments: Array) -> String {
        self.call(arguments).text
    }
}
