//! The ini settings, phpinfo, and what else the core needs to know of the running PHP.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr;
use std::time::Duration;

use ext_php_rs::ffi::zend_ini_entry;
use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs, ModuleEntry, ProcessGlobals};
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use crate::cache::{self, Settings};
use crate::disk::{self, Basedir};

unsafe extern "C" {
    fn display_ini_entries(module: *mut ModuleEntry);
    fn expand_filepath(path: *const c_char, expanded: *mut c_char) -> *mut c_char;
    fn php_check_open_basedir_ex(path: *const c_char, warn: c_int) -> c_int;
    fn zend_ini_get_value(name: *const ZendStr) -> *mut ZendStr;
    fn zend_ini_long(name: *const c_char, length: usize, original: c_int) -> i64;
    fn zend_ini_parse_quantity_warn(value: *mut ZendStr, name: *const ZendStr) -> i64;
    fn zend_unregister_ini_entries_ex(module: c_int, kind: c_int);
}

const CACHE_SIZE: &CStr = c"skillet.cache_size";
const REVALIDATE_FREQ: &CStr = c"skillet.revalidate_freq";
/// At least MAXPATHLEN on every supported system.
const PATH_BYTES: usize = 4096;

pub fn register(module: i32) {
    static ENTRIES: IniEntryDefs<3> =
        IniEntryDefs::new([entry(CACHE_SIZE, c"128M"), entry(REVALIDATE_FREQ, c"0"), IniEntryDef::end()]);
    IniEntryDef::register(ENTRIES.as_slice(), module);
}

const fn entry(name: &'static CStr, default: &'static CStr) -> IniEntryDef {
    // `ini_restore` does nothing to a setting that has no handler.
    extern "C" fn accept(
        _: *mut zend_ini_entry,
        _: *mut ZendStr,
        _: *mut c_void,
        _: *mut c_void,
        _: *mut c_void,
        _: c_int,
    ) -> c_int {
        0
    }
    IniEntryDef { on_modify: Some(accept), ..IniEntryDef::new(name, default, IniEntryPermission::All) }
}

pub fn unregister(module: i32, kind: i32) {
    // SAFETY: called at shutdown with the engine's own arguments.
    unsafe { zend_unregister_ini_entries_ex(module, kind) };
}

pub extern "C" fn info(module: *mut ModuleEntry) {
    let status = cache::PROCESS.status();
    info_table_start!();
    info_table_row!("Skillet support", "enabled");
    info_table_row!("Version", env!("CARGO_PKG_VERSION"));
    info_table_row!("Cached skills", status.skills.to_string());
    info_table_row!("Cache memory", format!("{} bytes", status.bytes));
    info_table_row!(
        "Cache hits / misses / evictions",
        format!("{} / {} / {}", status.hits, status.misses, status.evictions)
    );
    info_table_end!();
    // SAFETY: the engine passes this module's entry.
    unsafe { display_ini_entries(module) };
}

pub fn cache_size() -> usize {
    let name = ZendStr::from_c_str(CACHE_SIZE, false);
    // SAFETY: the setting is registered, so it has a value.
    let size = unsafe { zend_ini_parse_quantity_warn(zend_ini_get_value(name.as_ptr()), name.as_ptr()) };
    usize::try_from(size).unwrap_or(0)
}

pub fn settings() -> Settings {
    // SAFETY: the name and its length agree.
    let seconds = unsafe { zend_ini_long(REVALIDATE_FREQ.as_ptr(), REVALIDATE_FREQ.count_bytes(), 0) };
    Settings {
        limit: cache_size,
        revalidate_after: Duration::from_secs(seconds.try_into().unwrap_or(0)),
        basedir: basedir(),
    }
}

pub fn basedir() -> Option<Basedir> {
    // SAFETY: the setting is null or a C string.
    let is_set = unsafe { ProcessGlobals::get().open_basedir.as_ref() }.is_some_and(|&first| first != 0);
    is_set.then_some(Basedir { permits })
}

fn permits(path: &Path) -> bool {
    // Past its own limit PHP raises a warning, even when asked not to.
    let path = CString::new(path.as_os_str().as_bytes()).ok().filter(|path| path.count_bytes() < PATH_BYTES - 1);
    // SAFETY: a C string.
    path.is_some_and(|path| unsafe { php_check_open_basedir_ex(path.as_ptr(), 0) } == 0)
}

/// A folder's path, absolute and with no trailing slash. Links stay unresolved, so that a swapped `current` shows.
pub fn absolute(mut path: &[u8]) -> PathBuf {
    while let [rest @ .., b'/'] = path
        && !rest.is_empty()
    {
        path = rest;
    }
    if path.is_empty() || path.starts_with(b"/") || disk::is_stream_wrapper(path) {
        return disk::path(path).into();
    }
    working_directory().join(disk::path(path)).components().collect()
}

/// Thread-safe PHP keeps one of its own for each request.
fn working_directory() -> PathBuf {
    // SAFETY: given no buffer, PHP returns null or a C string of its allocator's.
    unsafe {
        let expanded = expand_filepath(c".".as_ptr(), ptr::null_mut());
        if expanded.is_null() {
            return PathBuf::new();
        }
        let directory = disk::path(CStr::from_ptr(expanded).to_bytes()).into();
        ext_php_rs::alloc::efree(expanded.cast());
        directory
    }
}
