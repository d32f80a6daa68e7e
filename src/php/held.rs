//! The app's values that a native object keeps: out of reach of PHP code, and in sight of PHP's collector.
//!
//! The core knows a Stringable only by a number, which means something only in the table of the object whose method
//! is running. No address is kept, so none can outlive its object.

use std::cell::Cell;
use std::rc::Rc;

use ext_php_rs::types::{ZendHashTable, ZendObject, ZendStr, Zval};
use ext_php_rs::zend::{ExecutorGlobals, ce};

use super::footprint::Footprint;
use super::{arguments, bailout, settings};
use crate::files::{Content, Host};

/// No object has this id.
const FRONTMATTER: i64 = 0;
/// What a skill keeps for a file, beside its path.
pub const FILE_BYTES: usize = 128;

#[derive(Default)]
pub struct Held {
    /// Null, or an array of objects by their id. It is written only before it is shared.
    pub table: Zval,
    pub footprint: Rc<Footprint>,
}

impl Clone for Held {
    fn clone(&self) -> Self {
        Self { table: self.table.shallow_clone(), footprint: self.footprint.clone() }
    }
}

/// A counted reference to a string, which PHP then never changes. A string is part of no cycle.
struct SharedString(Zval);

impl AsRef<[u8]> for SharedString {
    fn as_ref(&self) -> &[u8] {
        self.0.zend_str().map_or(&[], ZendStr::as_bytes)
    }
}

impl Held {
    fn insert(&mut self, key: i64, value: &Zval) {
        if !self.table.is_array() {
            self.table.set_hashtable(ZendHashTable::new());
        }
        let table = self.table.array_mut().expect("it was just made an array");
        table.insert_at_index(key, value.shallow_clone()).expect("a zval converts to itself");
    }

    /// Returns the number under which `get` finds the object.
    pub fn keep(&mut self, value: &Zval) -> Option<usize> {
        let id = value.object()?.get_id();
        // Replacing it could start the collector, and so run the app's destructors.
        if self.get(id as usize).is_none() {
            self.insert(id.into(), value);
        }
        Some(id as usize)
    }

    /// For an object that takes on another's skills.
    pub fn keep_all(&mut self, other: &Self) {
        for object in other.table.array().into_iter().flat_map(ZendHashTable::values) {
            self.keep(object);
        }
    }

    pub fn get(&self, number: usize) -> Option<&Zval> {
        self.table.array()?.get_index(number as i64)
    }

    pub fn keep_frontmatter(&mut self, frontmatter: &Zval) {
        self.insert(FRONTMATTER, frontmatter);
    }

    pub fn frontmatter(&self) -> Option<&ZendHashTable> {
        self.get(FRONTMATTER as usize)?.array()
    }

    /// `None` for anything but a string or a Stringable. A string is not copied, so `memory_limit` still counts it.
    pub fn content(&mut self, value: &Zval) -> Option<Content> {
        if let Some(text) = value.zend_str() {
            self.footprint.retain(text.len());
            return Some(Content::Bytes(Rc::new(SharedString(value.shallow_clone()))));
        }
        value.object().filter(|object| object.instance_of(ce::stringable()))?;
        self.keep(value).map(Content::View)
    }

    pub fn files(&mut self, files: &ZendHashTable) -> Option<Vec<(Box<str>, Content)>> {
        bailout::releasing(Vec::with_capacity(files.len()), |held| {
            for (path, file) in arguments::pairs(files) {
                self.footprint.copy(path.len() + FILE_BYTES);
                if self.footprint.is_past_limit() {
                    return None;
                }
                held.push((path.into(), self.content(file)?));
            }
            Some(std::mem::take(held))
        })
    }

    /// The one way to a host that can render. After an exception or a fatal error nothing more is rendered, and the
    /// fatal error goes on once `work` has returned and freed what it held.
    pub fn with_host<R>(&self, work: impl FnOnce(Host) -> R) -> R {
        let bailed_out = Cell::new(false);
        let render = |number| {
            let may_run = !bailed_out.get() && !ExecutorGlobals::has_exception();
            let object = self.get(number).filter(|_| may_run).and_then(Zval::object).ok_or_else(Host::failure)?;
            let rendered = bailout::catch(|| text_of(object));
            bailed_out.set(rendered.is_none());
            rendered.flatten().ok_or_else(Host::failure)
        };
        let result = work(Host { basedir: settings::basedir(), render: &render });
        if bailed_out.get() { bailout::resume(result) } else { result }
    }
}

/// `None` if the app's code threw, which leaves its exception pending. A stored file that has gone fetches null.
fn text_of(object: &ZendObject) -> Option<Option<Vec<u8>>> {
    let method = if object.instance_of(ce::stringable()) { "__tostring" } else { "fetch" };
    let text = object.try_call_method(method, Vec::new()).ok().filter(|_| !ExecutorGlobals::has_exception())?;
    if text.is_null() {
        return Some(None);
    }
    let (text, mut copy) = (text.zend_str()?.as_bytes(), Vec::new());
    copy.try_reserve_exact(text.len()).ok()?;
    copy.extend_from_slice(text);
    Some(Some(copy))
}
