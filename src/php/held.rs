//! Keeps an app's Stringables alive where PHP's collector can see them.
//!
//! The core knows a Stringable only by its address. Every PHP object whose Rust data can reach that address also has
//! the Stringable in its private, readonly `$held` property, directly or through another such object.

use ext_php_rs::class::RegisteredClass;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, ZendObject, Zval};
use ext_php_rs::zend::ce;

use super::values::Table;
use super::{arguments, engine};
use crate::skill::Content;

/// At start-up, after the class's other properties.
pub fn declare<T: RegisteredClass>() {
    engine::declare(T::get_metadata().ce(), "held", engine::PRIVATE_READONLY, engine::ARRAY | engine::NULL, None);
}

fn position<T: RegisteredClass>() -> usize {
    T::get_metadata().ce().default_properties_count as usize - 1
}

pub fn of<T: RegisteredClass>(object: &ZendClassObject<T>) -> &Zval {
    engine::property(&object.std, position::<T>())
}

pub fn give<T: RegisteredClass>(object: &mut ZendClassObject<T>, held: Zval) {
    engine::initialize(&mut object.std, position::<T>(), held);
}

/// Collects the value of `$held`, which stays null while there is nothing to hold.
#[derive(Default)]
pub struct Held(Option<Table>);

impl Held {
    pub fn keep(&mut self, key: i64, object: &Zval) {
        self.0
            .get_or_insert_with(ZendHashTable::new)
            .insert_at_index(key, object.shallow_clone())
            .expect("a zval converts to itself");
    }

    /// `None` for anything but a string or a Stringable.
    pub fn content(&mut self, value: &Zval) -> Option<Content> {
        if let Some(text) = value.zend_str() {
            return Some(Content::Bytes(text.as_bytes().into()));
        }
        let object = value.object().filter(|object| object.instance_of(ce::stringable()))?;
        // Negative, to leave the other keys to a catalog's skills.
        self.keep(-1 - i64::from(object.get_id()), value);
        Some(Content::Deferred(std::ptr::from_ref(object).expose_provenance()))
    }

    pub fn files(&mut self, files: &ZendHashTable) -> Option<Vec<(Box<str>, Content)>> {
        arguments::pairs(files).map(|(path, file)| Some((path.into(), self.content(file)?))).collect()
    }

    pub fn into_value(self) -> Zval {
        let mut value = Zval::new();
        self.0.into_iter().for_each(|table| value.set_hashtable(table));
        value
    }
}

/// `None` if `__toString` threw, which leaves its exception pending.
pub fn render(address: usize) -> Option<Vec<u8>> {
    // SAFETY: the address comes from `Held::content`, and the object whose method is running holds it.
    let object = unsafe { &*std::ptr::with_exposed_provenance::<ZendObject>(address) };
    Some(object.try_call_method("__tostring", Vec::new()).ok()?.zend_str()?.as_bytes().to_vec())
}
