//! A serialized Skill is the constructor's arguments, with every Stringable rendered: a Blade view cannot be serialized.
//! A skill that has a SKILL.md takes it along in place of its instructions, so that the copy has the same bytes.

use std::collections::HashMap;
use std::os::unix::ffi::OsStrExt;
use std::panic::AssertUnwindSafe;

use ext_php_rs::args::Arg;
use ext_php_rs::builders::{ClassBuilder, FunctionBuilder};
use ext_php_rs::convert::IntoZval;
use ext_php_rs::exception::{PhpException, PhpResult};
use ext_php_rs::flags::{DataType, MethodFlags};
use ext_php_rs::types::{ZendCallable, ZendHashTable, Zval};
use ext_php_rs::zend::{ExecuteData, ce, run_handler};

use super::arguments::{self, Array};
use super::bailout::Text;
use super::held::Held;
use super::values::{self, Table, optional_string, string};
use super::{engine, skill};
use crate::disk::{self, Confinement, skill_file};
use crate::skill::package::Saved;
use crate::skill::{Folder, Skill};

/// Queues hold serialized skills across upgrades. Version 1 is this one without `links`, `markdown`, `stored_in`,
/// `spelling` and Base64.
const VERSION: i64 = 2;

pub fn serialize(object: &skill::Skill) -> PhpResult<Table> {
    let (skill::Skill(skill, held), frontmatter) = (object, object.frontmatter()?);
    let files =
        skill.files.iter().map(|(path, content)| Ok((&**path, portable(held.with_host(|host| content.bytes(host))?)?)));
    let files = values::map(files.collect::<PhpResult<Vec<_>>>()?)?;
    let saved = object.attempt(|skill, host| skill.saved(host))?;
    let body = object.attempt(|skill, host| skill.markdown(host))?.body();
    let saved = saved.as_ref();
    let path = |path: Option<&std::path::PathBuf>| optional_string(path.map(|path| path.as_os_str().as_bytes()));
    let mut within = skill.folder.iter().flat_map(|folder| &folder.within).flat_map(|within| within.written());
    Ok(values::map([
        ("version", VERSION.into_zval(false)?),
        ("name", string(&*skill.summary.name)),
        ("description", string(&*skill.summary.description)),
        ("instructions", string(if saved.is_some() { "" } else { body })),
        ("files", files.into_zval(false)?),
        ("path", path(skill.folder.as_ref().map(|folder| &folder.path))),
        ("within", optional_string(within.next())),
        ("links", values::list(within.map(string))?.into_zval(false)?),
        ("frontmatter", frontmatter.into_zval(false)?),
        ("markdown", saved.map_or(Ok(Zval::null()), |saved| portable(&saved.markdown))?),
        ("stored_in", path(saved.and_then(|saved| saved.folder.as_ref()))),
        ("spelling", optional_string(saved.map(|saved| saved.spelling.as_bytes()))),
    ])?)
}

/// A queue's payload is JSON, which holds only UTF-8. Other bytes become a list of one string, in Base64.
fn portable(bytes: impl AsRef<[u8]>) -> PhpResult<Zval> {
    let is_text = str::from_utf8(bytes.as_ref()).is_ok();
    let bytes = Text(bytes).into_zval(false)?;
    if is_text { Ok(bytes) } else { Ok(values::list([call("base64_encode", &bytes)?])?.into_zval(false)?) }
}

fn original(portable: &Zval) -> PhpResult<Zval> {
    match portable.array().and_then(|list| list.get_index(0)).filter(|encoded| encoded.is_string()) {
        Some(encoded) => call("base64_decode", encoded),
        None => Ok(portable.shallow_clone()),
    }
}

fn call(function: &str, argument: &Zval) -> PhpResult<Zval> {
    Ok(ZendCallable::try_from_name(function)?.try_call(vec![argument])?)
}

/// Written by hand, since the macros' methods refuse an object that has not been constructed.
pub fn add_unserialize(class: ClassBuilder) -> ClassBuilder {
    extern "C" fn handler(frame: &mut ExecuteData, _: &mut Zval) {
        run_handler(AssertUnwindSafe(|| {
            let mut data = Arg::new("data", DataType::Array);
            if frame.parser().arg(&mut data).parse().is_ok()
                && let Err(exception) = data.val().ok_or_else(foreign).and_then(unserialize)
            {
                exception.throw();
            }
        }));
    }
    let method = FunctionBuilder::new("__unserialize", handler).arg(Arg::new("data", DataType::Array));
    class.method(method.returns(DataType::Void, false, false), MethodFlags::Public)
}

fn foreign() -> PhpException {
    PhpException::new("This is not a Skill that this version of Skillet serialized.".into(), 0, ce::value_error())
}

fn unserialize(data: &ZendHashTable) -> PhpResult<()> {
    // Counted, since a payload may hold references, and constructing may run the app's destructors.
    let fields: HashMap<_, _> = arguments::pairs(data).map(|(key, value)| (key, value.shallow_clone())).collect();
    let field = |name: &str| fields.get(name);
    let bytes = |name| Some(field(name)?.zend_str()?.as_bytes());
    let array = |name| Array(field(name).filter(|value| value.is_array()));
    let (Some(1..=VERSION), Some(name), Some(description), Some(instructions)) =
        (field("version").and_then(Zval::long), bytes("name"), bytes("description"), field("instructions"))
    else {
        return Err(foreign());
    };
    let links = array("links").table().values().filter_map(|folder| Some(folder.dereference().zend_str()?.as_bytes()));
    let links = Confinement::of(links, |folder| disk::path(folder).into());
    let within = bytes("within").map(|source| links.around(disk::path(source)).into());
    let folder = bytes("path").map(|path| Folder { path: disk::path(path).into(), within });
    let mut files = ZendHashTable::new();
    for (path, file) in arguments::pairs(array("files").table()) {
        files.insert(&*path, original(file)?)?;
    }
    let (files, markdown) = (files.into_zval(false)?, field("markdown").map(original).transpose()?);
    let stored_in = bytes("stored_in").map(|folder| disk::path(folder).into());
    let spelling = bytes("spelling").map_or(skill_file::NAME.into(), String::from_utf8_lossy).into_owned();
    let restore = |skill: Skill, held: &mut Held| match markdown.and_then(|markdown| held.content(&markdown)) {
        Some(markdown) => skill.restored(Saved { markdown, folder: stored_in, spelling }),
        None => skill,
    };
    let constructed =
        skill::construct(name, description, instructions, Array(Some(&files)), folder, array("frontmatter"), restore)?;
    engine::unconstructed::<skill::Skill>()?.initialize(constructed);
    Ok(())
}
