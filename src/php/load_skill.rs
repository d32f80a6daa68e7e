//! Skillet\LoadSkill

use ext_php_rs::convert::IntoZval;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, Zval};

use super::arguments::{self, Array, Bytes, Integer, in_range};
use super::bailout::Text;
use super::catalog::SkillCatalog;
use super::handlers::Holder;
use super::held::Held;
use super::values::{self, Table, string};
use super::{engine, settings};
use crate::cache;
use crate::tool::{Argument, Arguments, Context, Reply, Tool};

#[php_class]
#[php(name = "Skillet\\LoadSkill", flags = engine::SEALED)]
#[derive(Clone)]
pub struct LoadSkill(Tool, Held);

impl Holder for LoadSkill {
    fn held(&self) -> &Held {
        &self.1
    }
}

fn argument<'a>(arguments: &'a ZendHashTable, name: &str) -> Argument<'a> {
    let Some(value) = arguments.get(name).map(Zval::dereference).filter(|value| !value.is_null()) else {
        return Argument::Absent;
    };
    arguments::name(value)
        .map_or(Argument::NotText, |text| Argument::Text(String::from_utf8_lossy(&text).into_owned().into()))
}

impl LoadSkill {
    fn reply(&self, ask: impl FnOnce(&Tool, &Context) -> Reply) -> Reply {
        self.1.with_host(|host| ask(&self.0, &Context { cache: &cache::PROCESS, settings: settings::settings(), host }))
    }
}

#[php_impl]
impl LoadSkill {
    #[php(defaults(budget = Integer(64000), maxBytes = Integer(262144)))]
    pub fn __construct(
        catalog: &ZendClassObject<SkillCatalog>,
        budget: Integer,
        maxBytes: Integer,
    ) -> PhpResult<LoadSkill> {
        engine::unconstructed::<LoadSkill>()?;
        let tool = Tool::new(
            catalog.0.clone(),
            in_range("budget", budget, 1, usize::MAX)?,
            in_range("maxBytes", maxBytes, 1, usize::MAX)?,
        );
        Ok(Self(tool, catalog.1.clone()))
    }

    pub fn with_files_of(&self, names: Array) -> PhpResult<LoadSkill> {
        Ok(Self(self.0.with_files_of(&arguments::names(&names)?), self.1.clone()))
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
        self.reply(move |tool, context| tool.call(&Arguments { name, path, query }, context))
    }

    pub fn locate(&self, name: Bytes, path: Bytes) -> Reply {
        self.reply(move |tool, context| {
            tool.locate(&String::from_utf8_lossy(name.0), &String::from_utf8_lossy(path.0), context)
        })
    }

    pub fn handle(&self, arguments: Array) -> Text<String> {
        Text(self.call(arguments).text)
    }
}
