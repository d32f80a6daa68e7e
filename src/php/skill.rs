//! Skillet\Skill

mod fields;

use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;
use std::sync::Arc;

use ext_php_rs::boxed::ZBox;
use ext_php_rs::class::RegisteredClass;
use ext_php_rs::convert::{FromZval, IntoZval};
use ext_php_rs::flags::{ClassFlags, DataType};
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, ZendObject, Zval};
use ext_php_rs::zend::{ClassEntry, ce};

use super::arguments::{self, Array, Bytes, OptionalBytes, Renderable, type_error};
use super::bailout::{self, Text};
use super::engine::{self, NULL, STRING};
use super::handlers::{Getter, Holder};
use super::held::Held;
use super::serialization::{self, add_unserialize};
use super::settings::{absolute, archive_limits, basedir, cache_size};
use super::values::{self, Table, optional_string, string};
use super::{diagnostic, footprint};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Fingerprint;
use crate::skill::package::{Hashed, Sha256Sum, hex};
use crate::skill::{self as core, Arguments, Folder, Host};
use crate::{cache, text};

#[php_class]
#[php(name = "Skillet\\Skill", flags = engine::SEALED, modifier = add_unserialize)]
#[derive(Clone)]
pub struct Skill(pub Rc<core::Skill>, pub Held);

impl Holder for Skill {
    fn held(&self) -> &Held {
        &self.1
    }
}

impl Getter for Skill {
    fn runs_app_code(&self) -> bool {
        self.0.awaits_host()
    }
}

pub type Object = ZendClassObject<Skill>;

/// The positions of the properties. ext-php-rs declares `instructions` first, as the one with a getter.
const NAME: usize = 1;
const DESCRIPTION: usize = 2;
const PATH: usize = 3;
const INSTRUCTIONS_PARAMETER: usize = 2;

/// At start-up: what the macros cannot declare.
pub fn complete() {
    let class = Skill::get_metadata().ce();
    for (name, types) in [("instructions", STRING), ("name", STRING), ("description", STRING), ("path", STRING | NULL)]
    {
        engine::declare(class, name, engine::PUBLIC_READONLY, types, None);
    }
    engine::widen_parameter::<Skill>(INSTRUCTIONS_PARAMETER, STRING);
    // SAFETY: start-up is single-threaded.
    unsafe {
        let class: *mut ClassEntry = std::ptr::from_ref(class).cast_mut();
        (*class).ce_flags &= !ClassFlags::NotSerializable.bits();
    }
}

fn fill(object: &mut ZendObject, skill: &core::Skill) {
    let path = skill.folder.as_ref().map(|folder| folder.path.as_os_str().as_bytes());
    engine::initialize(object, NAME, string(&*skill.summary.name));
    engine::initialize(object, DESCRIPTION, string(&*skill.summary.description));
    engine::initialize(object, PATH, optional_string(path));
}

pub fn object(skill: Rc<core::Skill>, held: Held) -> ZBox<Object> {
    bailout::releasing((skill, held), |(skill, held)| {
        // SAFETY: it is initialized below, and an object that a fatal error leaves without data is freed as any other.
        let mut object = unsafe { Object::new_uninit(None) };
        fill(&mut object.std, skill);
        object.initialize(Skill(skill.clone(), held.clone()));
        object
    })
}

/// A skill that holds `bytes` of its own.
pub fn standalone(skill: core::Skill, bytes: usize) -> ZBox<Object> {
    let held = Held::default();
    held.footprint.retain(bytes);
    let object = object(Rc::new(skill), held);
    footprint::collect_if_due();
    object
}

/// Fills the properties of the `$this` under construction.
pub fn construct(
    name: &[u8],
    description: &[u8],
    instructions: &Zval,
    files: Array,
    folder: Option<Folder>,
    frontmatter: Array,
    finish: impl FnOnce(core::Skill, &mut Held) -> core::Skill,
) -> PhpResult<Skill> {
    footprint::collect_if_due();
    bailout::releasing((Held::default(), None), |(held, made)| {
        let files =
            held.files(files.table()).ok_or_else(|| type_error("Each of $files must be a string or Stringable."))?;
        let body =
            held.content(instructions).ok_or_else(|| type_error("$instructions must be a string or Stringable."))?;
        let name = text::decode(name).map_err(|fault| Diagnostic::from(fault).about("A skill's name"))?;
        let description = text::decode(description)
            .map_err(|fault| Diagnostic::from(fault).about(&format!("The description of skill [{name}]")))?;
        let (fields, copied) = fields::frontmatter(frontmatter.table());
        let skill = core::Skill::inline(&name, &description, body, files, folder, fields)?;
        let skill = made.insert(Rc::new(finish(skill, held)));
        held.footprint.copy(copied);
        frontmatter.0.inspect(|given| held.keep_frontmatter(given));
        fill(&mut engine::unconstructed::<Skill>()?.std, skill);
        Ok(Skill(skill.clone(), held.clone()))
    })
}

/// The macros want one type for a getter and its setter.
pub struct Instructions(PhpResult<Zval>);

impl IntoZval for Instructions {
    const TYPE: DataType = DataType::String;
    const NULLABLE: bool = false;

    fn set_zval(self, target: &mut Zval, persistent: bool) -> ext_php_rs::error::Result<()> {
        self.0.set_zval(target, persistent)
    }
}

impl FromZval<'_> for Instructions {
    const TYPE: DataType = DataType::String;

    fn from_zval(value: &Zval) -> Option<Self> {
        Some(Self(Ok(value.shallow_clone())))
    }
}

impl Skill {
    /// Runs `work` with the host, and says which skill a failure is about.
    pub fn attempt<'a, T>(&'a self, work: impl FnOnce(&'a core::Skill, Host) -> Result<T>) -> PhpResult<T> {
        let kept = self.0.first_read_bytes();
        let result = self.1.with_host(|host| work(&self.0, host));
        self.1.footprint.retain(self.0.first_read_bytes() - kept);
        result.map_err(|problem| self.0.attribute(problem).into())
    }
}

#[php_impl]
impl Skill {
    #[php(defaults(files = Array::default(), path = OptionalBytes::default(), frontmatter = Array::default()))]
    pub fn __construct(
        name: Bytes,
        description: Bytes,
        instructions: Renderable,
        files: Array,
        path: OptionalBytes,
        frontmatter: Array,
    ) -> PhpResult<Skill> {
        let folder = path.0.map(|path| Folder { path: absolute(path), within: None });
        construct(name.0, description.0, instructions.0, files, folder, frontmatter, |skill, _| skill)
    }

    pub fn from_directory(directory: Bytes) -> PhpResult<ZBox<Object>> {
        let skill = core::Skill::from_directory(absolute(directory.0), basedir())?;
        let bytes = skill.text_in_memory().map_or(0, <[u8]>::len);
        Ok(standalone(skill, bytes))
    }

    #[php(defaults(name = OptionalBytes::default()))]
    pub fn parse(markdown: Bytes, name: OptionalBytes) -> PhpResult<ZBox<Object>> {
        Ok(standalone(core::Skill::parse(markdown.0, name.0.unwrap_or_default())?, markdown.0.len()))
    }

    pub fn from_archive(bytes: Bytes) -> PhpResult<ZBox<Object>> {
        let skill = core::Skill::from_archive(bytes.0, "", archive_limits(), true)?;
        let files = skill.files.iter().map(|(_, content)| content.at_hand());
        let bytes = files.chain([skill.text_in_memory()]).flatten().map(<[u8]>::len).sum();
        Ok(standalone(skill, bytes))
    }

    #[php(getter)]
    pub fn get_instructions(&self) -> Instructions {
        Instructions(self.attempt(|skill, host| skill.markdown(host)).map(|markdown| string(markdown.body())))
    }

    /// Without a setter, a write would throw a plain Exception where PHP throws an Error.
    #[php(setter)]
    pub fn set_instructions(&mut self, _: Instructions) {
        PhpException::new("Cannot modify readonly property Skillet\\Skill::$instructions".into(), 0, ce::error())
            .throw();
    }

    pub fn frontmatter(&self) -> PhpResult<Table> {
        if let Some(given) = self.1.frontmatter() {
            return Ok(given.to_owned());
        }
        let frontmatter = self.attempt(|skill, host| skill.frontmatter(host))?;
        Ok(bailout::releasing(frontmatter, |frontmatter| values::frontmatter(frontmatter))?)
    }

    pub fn allowed_tools(&self) -> PhpResult<Table> {
        Ok(strings(self.attempt(|skill, host| skill.allowed_tools(host))?)?)
    }

    pub fn is_model_invocable(&self) -> bool {
        self.0.summary.model_invocable
    }

    pub fn is_user_invocable(&self) -> bool {
        self.0.summary.user_invocable
    }

    pub fn files(&self) -> PhpResult<Table> {
        Ok(strings(self.attempt(|skill, host| skill.bundled(host).sorted_paths())?)?)
    }

    pub fn read(&self, path: Bytes) -> PhpResult<Text<String>> {
        Ok(Text(self.1.with_host(|host| self.0.bundled(host).text(&String::from_utf8_lossy(path.0)))?))
    }

    pub fn bytes(&self, path: Bytes) -> PhpResult<Text<Vec<u8>>> {
        Ok(Text(self.1.with_host(|host| self.0.bytes(&String::from_utf8_lossy(path.0), host))?))
    }

    pub fn manifest(&self) -> PhpResult<Table> {
        let row =
            |file: &Hashed| values::map([("size", file.size.into_zval(false)?), ("sha256", string(hex(&file.sha256)))]);
        let manifest = self.attempt(|skill, host| skill.manifest(host, &remembered_sum))?;
        bailout::releasing(manifest, |manifest| {
            let mut table = ZendHashTable::with_capacity(manifest.len() as u32);
            manifest.iter().try_for_each(|file| table.insert(&*file.path, row(file)?))?;
            Ok(table)
        })
    }

    pub fn digest(&self) -> PhpResult<String> {
        Ok(hex(&self.attempt(|skill, host| skill.digest(host))?))
    }

    pub fn evals(&self) -> PhpResult<Table> {
        let evals = self.attempt(|skill, host| skill.evals(host))?;
        Ok(bailout::releasing(evals, |evals| values::map(evals.iter().map(|(path, text)| (&**path, &**text))))?)
    }

    pub fn to_archive(&self) -> PhpResult<Text<Vec<u8>>> {
        self.attempt(|skill, host| skill.to_archive(archive_limits(), host)).map(Text)
    }

    pub fn render(&self) -> PhpResult<Text<String>> {
        self.attempt(|skill, host| skill.render_with(host, None)).map(Text)
    }

    pub fn render_with(&self, arguments: Bytes, values: Option<&ZendHashTable>) -> PhpResult<Text<String>> {
        let values = values.map(texts).transpose()?;
        let arguments = String::from_utf8_lossy(arguments.0).replace("\r\n", "\n");
        self.attempt(move |skill, host| skill.render_with(host, Some(&Arguments { text: &arguments, values })))
            .map(Text)
    }

    pub fn validate(&self) -> PhpResult<Table> {
        Ok(diagnostic::list(self.1.with_host(|host| self.0.validate(host)))?)
    }

    #[php(name = "__serialize")]
    pub fn serialize(&self) -> PhpResult<Table> {
        serialization::serialize(self)
    }
}

/// A manifest's memo, in the process cache.
pub fn remembered_sum(key: Fingerprint, hash: &mut dyn FnMut() -> Result<Sha256Sum>) -> Result<Sha256Sum> {
    if let Some(sum) = cache::PROCESS.get(key) {
        return Ok(*sum);
    }
    hash().inspect(|&sum| cache::PROCESS.put(key, Arc::new(sum), 0, cache_size))
}

fn texts(values: &ZendHashTable) -> PhpResult<Vec<(String, String)>> {
    let text = |value| arguments::name(value).ok_or_else(|| type_error("Each of $values must be a string."));
    arguments::pairs(values)
        .map(|(key, value)| Ok((key, String::from_utf8_lossy(&text(value)?).into_owned())))
        .collect()
}

fn strings(strings: Vec<String>) -> ext_php_rs::error::Result<Table> {
    bailout::releasing(strings, |strings| values::list(strings.iter().map(String::as_str)))
}
