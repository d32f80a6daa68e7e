//! Skillet\Skill

use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use ext_php_rs::boxed::ZBox;
use ext_php_rs::class::RegisteredClass;
use ext_php_rs::convert::{FromZval, IntoZval};
use ext_php_rs::flags::{ClassFlags, DataType};
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendClassObject, Zval};
use ext_php_rs::zend::{ClassEntry, ce};

use super::arguments::{Array, Bytes, OptionalBytes, Renderable, type_error};
use super::diagnostic;
use super::engine::{self, ARRAY, NULL, STRING};
use super::held::{self, Held};
use super::serialization::{self, add_unserialize};
use super::settings::{absolute, basedir, host};
use super::values::{self, Table, optional_string, string};
use crate::skill::{self as core, Folder};
use crate::text;

#[php_class]
#[php(name = "Skillet\\Skill", flags = engine::SEALED, modifier = add_unserialize)]
#[derive(Clone)]
pub struct Skill(pub Arc<core::Skill>);

pub type Object = ZendClassObject<Skill>;

/// The positions of the properties. ext-php-rs declares `instructions` first, as the one with a getter.
const NAME: usize = 1;
const DESCRIPTION: usize = 2;
const PATH: usize = 3;
const GIVEN_FRONTMATTER: usize = 4;

/// At start-up: what the macros cannot declare.
pub fn complete() {
    let class = Skill::get_metadata().ce();
    for (name, types) in [("instructions", STRING), ("name", STRING), ("description", STRING), ("path", STRING | NULL)]
    {
        engine::declare(class, name, engine::PUBLIC_READONLY, types, None);
    }
    engine::declare(class, "givenFrontmatter", engine::PRIVATE_READONLY, ARRAY | NULL, None);
    held::declare::<Skill>();
    // SAFETY: start-up is single-threaded, and `instructions` is the constructor's third parameter.
    unsafe {
        let class: *mut ClassEntry = std::ptr::from_ref(class).cast_mut();
        (*class).ce_flags &= !ClassFlags::NotSerializable.bits();
        (*(*(*class).constructor).internal_function.arg_info.add(2)).type_.type_mask |= STRING;
    }
}

fn fill(object: &mut Object, skill: &core::Skill, given_frontmatter: Zval, held: Zval) {
    let path = skill.folder.as_ref().map(|folder| folder.path.as_os_str().as_bytes());
    engine::initialize(&mut object.std, NAME, string(&*skill.summary.name));
    engine::initialize(&mut object.std, DESCRIPTION, string(&*skill.summary.description));
    engine::initialize(&mut object.std, PATH, optional_string(path));
    engine::initialize(&mut object.std, GIVEN_FRONTMATTER, given_frontmatter);
    held::give(object, held);
}

pub fn object(skill: Arc<core::Skill>, held: Zval) -> ZBox<Object> {
    let mut object = Object::new(Skill(skill.clone()));
    fill(&mut object, &skill, Zval::null(), held);
    object
}

/// The same object with a catalog's description of it.
pub fn redescribed(original: &Object, skill: Arc<core::Skill>) -> ZBox<Object> {
    let mut object = object(skill, held::of(original).shallow_clone());
    engine::initialize(
        &mut object.std,
        GIVEN_FRONTMATTER,
        engine::property(&original.std, GIVEN_FRONTMATTER).shallow_clone(),
    );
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
) -> PhpResult<Skill> {
    let this = engine::unconstructed::<Skill>()?;
    let mut held = Held::default();
    let body = held.content(instructions).ok_or_else(|| type_error("$instructions must be a string or Stringable."))?;
    let files =
        held.files(files.table()).ok_or_else(|| type_error("Each of $files must be a string or Stringable."))?;
    let name = text::decode(name).map_err(|problem| problem.about("A skill's name"))?;
    let description =
        text::decode(description).map_err(|problem| problem.about(&format!("The description of skill [{name}]")))?;
    let skill =
        core::Skill::inline(&name, &description, body, files, folder, values::known_fields(frontmatter.table()))?;
    fill(this, &skill, frontmatter.0.map_or_else(Zval::null, Zval::shallow_clone), held.into_value());
    Ok(Skill(Arc::new(skill)))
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
    fn own<T>(&self, result: crate::diagnostic::Result<T>) -> PhpResult<T> {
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
        construct(name.0, description.0, instructions.0, files, folder, frontmatter)
    }

    pub fn from_directory(directory: Bytes) -> PhpResult<ZBox<Object>> {
        Ok(object(Arc::new(core::Skill::from_directory(absolute(directory.0), basedir())?), Zval::null()))
    }

    #[php(defaults(name = OptionalBytes::default()))]
    pub fn parse(markdown: Bytes, name: OptionalBytes) -> PhpResult<ZBox<Object>> {
        Ok(object(Arc::new(core::Skill::parse(markdown.0, name.0.unwrap_or_default())?), Zval::null()))
    }

    #[php(getter)]
    pub fn get_instructions(&self) -> Instructions {
        Instructions(self.own(self.0.markdown(host())).map(|markdown| string(markdown.body())))
    }

    /// Without a setter, a write would throw a plain Exception where PHP throws an Error.
    #[php(setter)]
    pub fn set_instructions(&mut self, _: Instructions) {
        PhpException::new("Cannot modify readonly property Skillet\\Skill::$instructions".into(), 0, ce::error())
            .throw();
    }

    pub fn frontmatter(self_: &mut ZendClassObject<Skill>) -> PhpResult<Table> {
        match engine::property(&self_.std, GIVEN_FRONTMATTER).array() {
            Some(given) => Ok(given.to_owned()),
            None => Ok(values::frontmatter(&*self_.own(self_.0.frontmatter(host()))?)?),
        }
    }

    pub fn allowed_tools(&self) -> PhpResult<Vec<String>> {
        self.own(self.0.allowed_tools(host()))
    }

    pub fn is_model_invocable(&self) -> bool {
        self.0.summary.model_invocable
    }

    pub fn is_user_invocable(&self) -> bool {
        self.0.summary.user_invocable
    }

    pub fn files(&self) -> PhpResult<Vec<String>> {
        self.own(self.0.bundled(host()).sorted_paths())
    }

    pub fn read(&self, path: Bytes) -> PhpResult<String> {
        Ok(self.0.bundled(host()).text(&String::from_utf8_lossy(path.0))?)
    }

    pub fn render(&self) -> PhpResult<String> {
        self.own(self.0.render(host(), None))
    }

    pub fn render_with(&self, arguments: Bytes) -> PhpResult<String> {
        self.own(self.0.render(host(), Some(&String::from_utf8_lossy(arguments.0).replace("\r\n", "\n"))))
    }

    pub fn validate(&self) -> PhpResult<Table> {
        Ok(diagnostic::list(&self.0.validate(host()))?)
    }

    #[php(name = "__serialize")]
    pub fn serialize(self_: &mut ZendClassObject<Skill>) -> PhpResult<Table> {
        let frontmatter = Self::frontmatter(self_)?;
        serialization::serialize(&self_.0, self_.get_instructions().0?, frontmatter)
    }
}
