//! Skillet\Reply

use ext_php_rs::builders::ClassBuilder;
use ext_php_rs::convert::IntoZval;
use ext_php_rs::error::Result;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::Zval;

use super::bailout;
use super::engine::{self, NULL, PlainClass, STRING};
use super::values::{optional_string, string};
use crate::tool::Reply;

const NAME: &str = "Skillet\\Reply";
static CLASS: PlainClass = PlainClass::new();

pub fn register() -> Result<()> {
    ClassBuilder::new(NAME).flags(engine::SEALED).registration(|class, _| CLASS.set(class)).register()?;
    CLASS.declare_readonly(&[
        ("kind", STRING),
        ("skill", STRING | NULL),
        ("path", STRING | NULL),
        ("text", STRING),
        ("notice", STRING),
        ("code", STRING | NULL),
    ]);
    Ok(())
}

impl IntoZval for Reply {
    const TYPE: DataType = DataType::object(NAME);
    const NULLABLE: bool = false;

    fn set_zval(self, target: &mut Zval, persistent: bool) -> Result<()> {
        let object = bailout::releasing(self, |reply| {
            CLASS.instance([
                string(reply.kind.name()),
                optional_string(reply.skill.as_ref()),
                optional_string(reply.path.as_ref()),
                string(&reply.text),
                string(&reply.notice),
                optional_string(reply.code),
            ])
        });
        object.set_zval(target, persistent)
    }
}
