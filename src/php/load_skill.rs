//! Skillet\LoadSkill

use ext_php_rs::convert::IntoZval;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, Zval};

use super::arguments::{self, Array, Bytes, Integer, in_range};
use super::bailout::Text;
use super::catalog::SkillCatalog;
use super::engine;
use super::handlers::Holder;
use super::held::Held;
use super::values::{self, Table, string};
use crate::tool::{Argument, Arguments, Reply, Tool};

#[php_class]
#[php(name = "Skillet\\LoadSkill", flags = engine::SEALED)]
#[derive(Clone)]
pub struct LoadSkill(Tool, Held);

impl Holder for LoadSkill {
    fn held(&self) -> &Held {
        &self.1
    }
}

fn argument(value: &Zval) -> Argument<'_> {
    if value.is_null() {
        return Argument::Absent;
    }
    arguments::name(value)
        .map_or(Argument::NotText, |text| Argument::Text(String::from_utf8_lossy(&text).into_owned().into()))
}

fn sent(table: &ZendHashTable) -> Arguments<'_> {
    let mut sent = Arguments::default();
    for (key, value) in arguments::pairs(table) {
        match (&*key, argument(value)) {
            ("name", value) => sent.name = value,
            ("path", value) => sent.path = value,
            ("query", value) => sent.query = value,
            (_, value) => sent.unknown.extend(value.is_filled().then_some(key)),
        }
    }
    sent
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
        let sent = sent(arguments.table());
        self.1.with_host(move |host| self.0.call(&sent, host))
    }

    pub fn locate(&self, name: Bytes, path: Bytes) -> Reply {
        self.1.with_host(|host| self.0.locate(&String::from_utf8_lossy(name.0), &String::from_utf8_lossy(path.0), host))
    }

    pub fn handle(&self, arguments: Array) -> Text<String> {
        Text(self.call(arguments).text)
    }
}
