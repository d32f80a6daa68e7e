//! The object handlers that differ from ext-php-rs's own.

use std::cell::RefCell;
use std::ffi::{c_int, c_uint, c_void};
use std::ptr;
use std::sync::OnceLock;

use ext_php_rs::class::RegisteredClass;
use ext_php_rs::ffi::zend_std_get_properties;
use ext_php_rs::types::{ZendClassObject, ZendHashTable, ZendObject, ZendStr, Zval};
use ext_php_rs::zend::ZendObjectHandlers;

use super::held::Held;

unsafe extern "C" {
    fn zend_std_get_properties_for(object: *mut ZendObject, purpose: c_uint) -> *mut ZendHashTable;
}

pub trait Getter: RegisteredClass {
    fn runs_app_code(&self) -> bool;
}

pub trait Holder: RegisteredClass {
    fn held(&self) -> &Held;
}

thread_local! {
    /// Objects that lost their last reference inside their own getter. The engine still uses them when it returns.
    static ORPHANS: RefCell<Vec<Zval>> = const { RefCell::new(Vec::new()) };
}

/// At start-up only, which is single-threaded and comes before the class's first object.
fn change<T: RegisteredClass>(change: impl FnOnce(&mut ZendObjectHandlers)) {
    let handlers = std::hint::black_box(ptr::from_ref(T::get_metadata().handlers()).cast_mut());
    // SAFETY: nothing else refers to the table yet, and it lies in a cell.
    change(unsafe { &mut *handlers });
}

/// Shows PHP's collector what the class's objects hold. Their properties are only strings.
pub fn expose_held<T: Holder>() {
    unsafe extern "C" fn get_gc<T: Holder>(
        object: *mut ZendObject,
        values: *mut *mut Zval,
        count: *mut c_int,
    ) -> *mut ZendHashTable {
        // SAFETY: the engine passes a live object and two places to write to.
        unsafe {
            let table = ZendClassObject::<T>::from_zend_obj(&*object).map(|object| &raw const object.held().table);
            *values = table.unwrap_or(ptr::null()).cast_mut();
            *count = table.is_some().into();
        }
        ptr::null_mut()
    }
    change::<T>(|handlers| handlers.get_gc = Some(get_gc::<T>));
}

/// For the one class with a getter, which may run the app's code.
///
/// A property read does not keep its object alive, and that code can drop it. In a cast or a loop the engine also
/// trusts the variable to hold the same object afterwards, so there the getter is left out until it needs no such code.
pub fn guard_getter<T: Getter>() {
    fn own<T: Getter>() -> &'static ZendObjectHandlers {
        static OWN: OnceLock<ZendObjectHandlers> = OnceLock::new();
        OWN.get_or_init(ZendObjectHandlers::new::<T>)
    }
    const SET: &str = "ext-php-rs sets this handler";
    /// Of `zend_prop_purpose`: an array cast and `var_export`.
    const TRUSTING_PURPOSES: [c_uint; 2] = [1, 3];

    // SAFETY: each of these is called by the engine with live objects, and passes its arguments on as they came.
    unsafe extern "C" fn read<T: Getter>(
        object: *mut ZendObject,
        name: *mut ZendStr,
        mode: c_int,
        cache: *mut *mut c_void,
        value: *mut Zval,
    ) -> *mut Zval {
        unsafe { alive(object, || own::<T>().read_property.expect(SET)(object, name, mode, cache, value)) }
    }
    unsafe extern "C" fn has<T: Getter>(
        object: *mut ZendObject,
        name: *mut ZendStr,
        mode: c_int,
        cache: *mut *mut c_void,
    ) -> c_int {
        unsafe { alive(object, || own::<T>().has_property.expect(SET)(object, name, mode, cache)) }
    }
    unsafe extern "C" fn all<T: Getter>(object: *mut ZendObject) -> *mut ZendHashTable {
        unsafe {
            match ZendClassObject::<T>::from_zend_obj(&*object).is_some_and(|object| object.runs_app_code()) {
                true => zend_std_get_properties(object),
                false => own::<T>().get_properties.expect(SET)(object),
            }
        }
    }
    unsafe extern "C" fn all_for<T: Getter>(object: *mut ZendObject, purpose: c_uint) -> *mut ZendHashTable {
        unsafe {
            if !TRUSTING_PURPOSES.contains(&purpose) {
                alive(object, || own::<T>().get_properties.expect(SET)(object));
            }
            zend_std_get_properties_for(object, purpose)
        }
    }
    unsafe extern "C" fn compare<T: Getter>(left: *mut Zval, right: *mut Zval) -> c_int {
        // The operands may be variables, which the app's code can overwrite.
        unsafe {
            let (mut left, mut right) = ((*left).shallow_clone(), (*right).shallow_clone());
            own::<T>().compare.expect(SET)(&raw mut left, &raw mut right)
        }
    }
    change::<T>(|handlers| {
        handlers.read_property = Some(read::<T>);
        handlers.has_property = Some(has::<T>);
        handlers.get_properties = Some(all::<T>);
        handlers.get_properties_for = Some(all_for::<T>);
        handlers.compare = Some(compare::<T>);
    });
}

/// # Safety
/// `object` is live.
unsafe fn alive<R>(object: *mut ZendObject, work: impl FnOnce() -> R) -> R {
    let mut reference = Zval::new();
    reference.set_object(unsafe { &mut *object });
    let result = work();
    // Counted down by hand, since a zval's destructor would offer the object to the collector on every read.
    match unsafe { &mut (*object).gc.refcount } {
        1 => ORPHANS.with_borrow_mut(|orphans| orphans.push(reference)),
        count => {
            *count -= 1;
            std::mem::forget(reference);
        }
    }
    result
}

pub fn end_request() {
    drop(ORPHANS.take());
}

/// The app's code can run after `end_request`, as a session handler does. The engine has freed those objects by now.
pub fn after_request() {
    ORPHANS.take().into_iter().for_each(std::mem::forget);
}
