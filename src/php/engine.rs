//! What ext-php-rs leaves out of PHP's API: typed and readonly properties, and objects under construction.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::offset_of;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use ext_php_rs::boxed::ZBox;
use ext_php_rs::class::RegisteredClass;
use ext_php_rs::exception::{PhpException, PhpResult};
use ext_php_rs::ffi::{self, zend_property_info, zend_type};
use ext_php_rs::flags::{ClassFlags, ZvalTypeFlags};
use ext_php_rs::types::{ZendClassObject, ZendObject, ZendStr, Zval};
use ext_php_rs::zend::{ClassEntry, ExecutorGlobals, ce};

unsafe extern "C" {
    fn zend_declare_typed_property(
        class: *mut ClassEntry,
        name: *mut ZendStr,
        default: *mut Zval,
        flags: c_int,
        comment: *mut ZendStr,
        kind: zend_type,
    ) -> *mut zend_property_info;
    fn zend_read_property(
        scope: *mut ClassEntry,
        object: *const ZendObject,
        name: *const c_char,
        length: usize,
        silent: bool,
        scratch: *mut Zval,
    ) -> *mut Zval;
    fn free(block: *mut c_void);
}

pub const SEALED: ClassFlags = ClassFlags::Final.union(ClassFlags::NoDynamicProperties);
const READONLY: u32 = 1 << 7;
pub const PUBLIC_READONLY: u32 = ffi::ZEND_ACC_PUBLIC | READONLY;

pub const NULL: u32 = 1 << ffi::IS_NULL;
pub const INT: u32 = 1 << ffi::IS_LONG;
pub const STRING: u32 = 1 << ffi::IS_STRING;
pub const ARRAY: u32 = 1 << ffi::IS_ARRAY;

/// A class with no Rust data. Set at each start-up, since some servers restart modules.
pub struct PlainClass(AtomicPtr<ClassEntry>);

impl PlainClass {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub fn set(&self, class: &'static mut ClassEntry) {
        self.0.store(class, Ordering::Release);
    }

    pub fn get(&self) -> &'static ClassEntry {
        // SAFETY: null, or a class that lives as long as the module.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }.expect("classes are registered at start-up")
    }

    pub fn declare_readonly(&self, properties: &[(&str, u32)]) {
        for &(name, types) in properties {
            declare(self.get(), name, PUBLIC_READONLY, types, None);
        }
    }

    /// An object with these values in its properties, in the order of their declaration.
    pub fn instance<const N: usize>(&self, values: [Zval; N]) -> ZBox<ZendObject> {
        let mut object = ZendObject::new(self.get());
        for (position, value) in values.into_iter().enumerate() {
            initialize(&mut object, position, value);
        }
        object
    }
}

/// At start-up only. A readonly property starts uninitialized and any other as null. Declaring one again retypes it.
pub fn declare(class: &ClassEntry, name: &str, flags: u32, types: u32, of_class: Option<&str>) {
    let interned = |text| ZendStr::new_interned(text, true).into_raw();
    let kind = match of_class {
        Some(of_class) => zend_type { ptr: interned(of_class).cast(), type_mask: types | ffi::_ZEND_TYPE_NAME_BIT },
        None => zend_type { ptr: ptr::null_mut(), type_mask: types },
    };
    let mut default = Zval::new();
    if flags & READONLY != 0 {
        default.u1.type_info = ZvalTypeFlags::Undef.bits();
    }
    // SAFETY: start-up is single-threaded, and the class has no instance or subclass yet. The engine forgets the
    // declaration that it replaces, which it made with malloc, without freeing it.
    unsafe {
        let replaced = class.properties_info.get(name).and_then(|declared| declared.ptr::<c_void>());
        zend_declare_typed_property(
            ptr::from_ref(class).cast_mut(),
            interned(name),
            &raw mut default,
            flags as c_int,
            ptr::null_mut(),
            kind,
        );
        free(replaced.unwrap_or_default());
    }
}

/// Sets the declared property at `position`, which must hold a value of its type.
pub fn initialize(object: &mut ZendObject, position: usize, mut value: Zval) {
    assert!(position < object.get_class_entry().default_properties_count as usize);
    // Clears the slot's mark as uninitialized.
    value.u2.extra = 0;
    // SAFETY: the engine allocates one slot for each declared property, past the end of the struct.
    drop(unsafe { (&raw mut object.properties_table).cast::<Zval>().add(position).replace(value) });
}

/// Null if there is none. ext-php-rs reads a property as if to write it, which a readonly one refuses.
pub fn property(object: &ZendObject, name: &CStr) -> Zval {
    let mut scratch = Zval::new();
    // SAFETY: the engine answers with a value of its own, or with `scratch`, which is then ours to drop.
    unsafe {
        let value = zend_read_property(object.ce, object, name.as_ptr(), name.count_bytes(), true, &raw mut scratch);
        (*value).dereference().shallow_clone()
    }
}

/// At start-up only. ext-php-rs has no union types, so this adds to the type of one of a constructor's parameters.
pub fn widen_parameter<T: RegisteredClass>(position: usize, types: u32) {
    // SAFETY: start-up is single-threaded, and the position is checked.
    unsafe {
        let constructor = &(*T::get_metadata().ce().constructor).internal_function;
        assert!(position < constructor.num_args as usize);
        (*constructor.arg_info.add(position)).type_.type_mask |= types;
    }
}

/// `$this` in a constructor or in `__unserialize`. Constructing twice could free data that a method is using,
/// so ask for it after the last call into the app's code.
pub fn unconstructed<'a, T: RegisteredClass>() -> PhpResult<&'a mut ZendClassObject<T>> {
    let frame = ExecutorGlobals::get().current_execute_data;
    // SAFETY: the current frame is the running method's.
    let this = unsafe { frame.as_mut() }
        .and_then(|frame| frame.get_self())
        .filter(|this| ptr::eq(this.handlers, T::get_metadata().handlers()));
    // SAFETY: an object with T's handlers is the tail of a `ZendClassObject<T>`.
    let this = this.map(|this| unsafe {
        &mut *ptr::from_mut(this).byte_sub(offset_of!(ZendClassObject<T>, std)).cast::<ZendClassObject<T>>()
    });
    this.filter(|this| this.obj.is_none())
        .ok_or_else(|| PhpException::new(format!("A {} cannot be constructed twice.", T::CLASS_NAME), 0, ce::error()))
}
