//! Skillet\Mcp

use std::ffi::c_int;
use std::sync::Arc;

use ext_php_rs::prelude::*;

use super::bailout::Text;
use super::engine;
use super::settings::cache_size;
use super::skill::{Skill, remembered_sum};
use crate::cache::PROCESS;
use crate::disk::Fingerprint;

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
        let entry = skill.attempt(|skill, host| {
            let contents = skill.strict_contents(host, &remembered_sum)?;
            let key = Fingerprint::of(("entry", &skill.summary, &contents));
            if let Some(json) = PROCESS.get::<String>(key) {
                return Ok(Some(String::clone(&json)));
            }
            let entry = skill.strict_entry(&contents, host)?;
            if let Some(json) = entry.json.as_ref().filter(|_| entry.lasts) {
                PROCESS.put(key, Arc::new(json.clone()), json.len(), cache_size);
            }
            Ok(entry.json)
        })?;
        Ok(entry.map(Text))
    }

    pub fn markdown(skill: &Skill) -> PhpResult<Option<Text<Vec<u8>>>> {
        Ok(skill.attempt(|skill, host| skill.strict_markdown(host))?.map(Text))
    }

    /// PHP can only close a descriptor, which would break every later use of `STDOUT`.
    pub fn divert_output() -> bool {
        dup2(2, 1) == 1
    }
}
