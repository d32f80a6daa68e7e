//! The ini settings. A bad value is refused when it is set, so reading one cannot fail.

use std::ffi::{CStr, c_char, c_int, c_void};

use ext_php_rs::error::php_error;
use ext_php_rs::ffi::zend_ini_entry;
use ext_php_rs::flags::{ErrorType, IniEntryPermission};
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};

use crate::cache;

unsafe extern "C" {
    fn zend_ini_string(name: *const c_char, length: usize, original: c_int) -> *const c_char;
    fn zend_unregister_ini_entries_ex(module: c_int, kind: c_int);
}

pub const CACHE_SIZE: &CStr = c"skillet.cache_size";
pub const REVALIDATE_FREQ: &CStr = c"skillet.revalidate_freq";
pub const ARCHIVE_SIZE: &CStr = c"skillet.archive_size";
pub const ARCHIVE_FILES: &CStr = c"skillet.archive_files";

pub fn register(module: i32) {
    const fn entry(name: &'static CStr, default: &'static CStr) -> IniEntryDef {
        IniEntryDef { on_modify: Some(on_modify), ..IniEntryDef::new(name, default, IniEntryPermission::All) }
    }
    static ENTRIES: IniEntryDefs<5> = IniEntryDefs::new([
        entry(CACHE_SIZE, c"128M"),
        entry(REVALIDATE_FREQ, c"0"),
        entry(ARCHIVE_SIZE, c"50M"),
        entry(ARCHIVE_FILES, c"1000"),
        IniEntryDef::end(),
    ]);
    IniEntryDef::register(ENTRIES.as_slice(), module);
}

pub fn unregister(module: i32, kind: i32) {
    // SAFETY: called at shutdown with the engine's own arguments.
    unsafe { zend_unregister_ini_entries_ex(module, kind) };
}

pub fn get(name: &CStr) -> usize {
    // SAFETY: the name and its length agree, and the answer is null or a C string.
    let value = unsafe { zend_ini_string(name.as_ptr(), name.count_bytes(), 0).as_ref().map(|it| CStr::from_ptr(it)) };
    value.and_then(|value| parse(name.to_bytes(), value.to_bytes())).unwrap_or(0)
}

fn is_size(name: &[u8]) -> bool {
    name.ends_with(b"_size")
}

/// PHP's own reader makes a guess at anything, with a warning on each use. php.ini turns `Off` into an empty value.
fn parse(name: &[u8], value: &[u8]) -> Option<usize> {
    let value = str::from_utf8(value).ok()?.trim();
    let shift = match value.bytes().last().map(|unit| unit.to_ascii_uppercase()) {
        None => return Some(0),
        Some(b'K') if is_size(name) => 10,
        Some(b'M') if is_size(name) => 20,
        Some(b'G') if is_size(name) => 30,
        Some(_) => 0,
    };
    let number: usize = value[..value.len() - usize::from(shift > 0)].trim_end().parse().ok()?;
    number.checked_mul(1 << shift).filter(|&number| i64::try_from(number).is_ok())
}

extern "C" fn on_modify(
    entry: *mut zend_ini_entry,
    value: *mut ZendStr,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    _: c_int,
) -> c_int {
    // SAFETY: the engine passes a registered entry, and a string or null.
    let (name, value) = unsafe { ((*(*entry).name).as_bytes(), value.as_ref().map_or(&[][..], ZendStr::as_bytes)) };
    let Some(number) = parse(name, value) else {
        let form = if is_size(name) { "a number of bytes, such as 65536, 512K or 128M" } else { "a whole number" };
        php_error(&ErrorType::Warning, &format!("{} must be {form}, so it stays as it was.", name.escape_ascii()));
        return -1;
    };
    if name == CACHE_SIZE.to_bytes() {
        cache::PROCESS.trim(number);
    }
    0
}
