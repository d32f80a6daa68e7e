//! What the core needs to know of the running PHP, and phpinfo.

use std::ffi::{CStr, CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr;
use std::time::Duration;

use ext_php_rs::zend::{ModuleEntry, ProcessGlobals};
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use super::ini;
use crate::cache::{self, Settings};
use crate::catalog::Memory;
use crate::disk::{self, Basedir};
use crate::files::archive;

unsafe extern "C" {
    fn display_ini_entries(module: *mut ModuleEntry);
    fn expand_filepath(path: *const c_char, expanded: *mut c_char) -> *mut c_char;
    fn php_check_open_basedir_ex(path: *const c_char, warn: c_int) -> c_int;
}

/// At least MAXPATHLEN on every supported system.
const PATH_BYTES: usize = 4096;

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
    ini::get(ini::CACHE_SIZE)
}

pub fn memory() -> Memory {
    let revalidate_after = Duration::from_secs(ini::get(ini::REVALIDATE_FREQ) as u64);
    Memory { cache: &cache::PROCESS, settings: Settings { limit: cache_size, revalidate_after, basedir: basedir() } }
}

pub fn archive_limits() -> archive::Limits {
    archive::Limits { bytes: ini::get(ini::ARCHIVE_SIZE), files: ini::get(ini::ARCHIVE_FILES) }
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
