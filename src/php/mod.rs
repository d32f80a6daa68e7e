//! The binding: one thin file a class, and all of the crate's `unsafe`.

#![allow(non_snake_case, reason = "a parameter's name here is its name in PHP")]

mod arguments;
mod bailout;
mod catalog;
mod diagnostic;
mod engine;
mod exception;
mod footprint;
mod frontmatter;
mod handlers;
mod held;
mod ini;
mod load_skill;
mod mcp;
mod reply;
mod serialization;
mod settings;
mod skill;
mod sources;
mod stored;
mod values;

use ext_php_rs::builders::ModuleStartup;
use ext_php_rs::prelude::*;
use ext_php_rs::zend::{ModuleAllocations, ModuleEntry};

#[php_module]
#[php(startup = startup)]
pub fn module(module: ModuleBuilder) -> ModuleBuilder {
    module
        .info_function(settings::info)
        .request_shutdown_function(end_request)
        .post_deactivate_function(after_request)
        .shutdown_function(shutdown)
}

fn startup(kind: i32, module: i32) -> i32 {
    ini::register(module);
    ext_php_rs::internal::startup_guard(|| {
        diagnostic::register()?;
        reply::register()?;
        exception::register()?;

        // Registered from here because ext-php-rs has no hook that runs after its own registration.
        let classes = ModuleBuilder::new("", "")
            .class::<frontmatter::Frontmatter>()
            .class::<skill::Skill>()
            .class::<catalog::SkillCatalog>()
            .class::<load_skill::LoadSkill>()
            .class::<mcp::Mcp>();
        let (_, classes, _): (ModuleEntry, ModuleStartup, ModuleAllocations) = classes.try_into()?;
        classes.startup(kind, module)?;
        skill::complete();
        catalog::complete();
        handlers::guard_getter::<skill::Skill>();
        handlers::expose_held::<skill::Skill>();
        handlers::expose_held::<catalog::SkillCatalog>();
        handlers::expose_held::<load_skill::LoadSkill>();
        Ok(())
    })
}

extern "C" fn end_request(_: i32, _: i32) -> i32 {
    handlers::end_request();
    footprint::end_request();
    0
}

extern "C" fn after_request() -> i32 {
    handlers::after_request();
    0
}

extern "C" fn shutdown(kind: i32, module: i32) -> i32 {
    ini::unregister(module, kind);
    crate::cache::PROCESS.clear();
    0
}
