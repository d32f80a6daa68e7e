//! Skillet\Mcp

use std::ffi::c_int;

use ext_php_rs::prelude::*;

use super::bailout::Text;
use super::engine;
use super::skill::Skill;

unsafe extern "C" {
    safe fn dup2(from: c_int, to: c_int) -> c_int;
}

#[php_class]
#[php(name = "Skillet\\Mcp", flags = engine::SEALED)]
pub struct Mcp;

#[php_impl]
impl Mcp {
    #[php(vis = "private")]
    fn __construct() -> Self {
        Self
    }

    pub fn entry(skill: &Skill) -> PhpResult<Option<Text<String>>> {
        if !skill.0.summary.model_invocable {
            return Ok(None);
        }
        skill.attempt(|skill, host| {
            let contents = skill.strict_contents(host, &|_, hash| hash())?;
            Ok(skill.strict_entry(&contents, host)?.json.map(Text))
        })
    }

    pub fn markdown(skill: &Skill) -> PhpResult<Option<Text<Vec<u8>>>> {
        Ok(skill.attempt(|skill, host| skill.strict_markdown(host))?.map(Text))
    }

    /// PHP can only close a descriptor, which would break every later use of `STDOUT`.
    pub fn divert_output() -> bool {
        dup2(2, 1) == 1
    }
}
