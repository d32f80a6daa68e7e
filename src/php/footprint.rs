//! Tells PHP of the memory behind its objects. By itself it counts only its own, and collects cycles by their number.

use std::alloc::Layout;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use ext_php_rs::alloc::{efree, emalloc};
use ext_php_rs::zend::ProcessGlobals;

unsafe extern "C" {
    static gc_collect_cycles: unsafe extern "C" fn() -> c_int;
    fn gc_enabled() -> bool;
    safe fn zend_memory_usage(real: bool) -> usize;
}

const FIRST_COLLECTION: usize = 16 * 1024 * 1024;
/// PHP would round any other size up to whole pages.
const PAGE_BYTES: usize = 4096;

thread_local! {
    static RETAINED: Cell<usize> = const { Cell::new(0) };
    static NEXT_COLLECTION: Cell<usize> = const { Cell::new(FIRST_COLLECTION) };
}

#[derive(Default)]
pub struct Footprint {
    retained: Cell<usize>,
    /// Blocks of PHP's memory that are never touched, and stand for copies in Rust's.
    ballast: RefCell<Vec<*mut u8>>,
    without_ballast: Cell<usize>,
    is_past_limit: Cell<bool>,
}

impl Footprint {
    /// Memory of either kind that goes when the object does.
    pub fn retain(&self, bytes: usize) {
        self.retained.update(|own| own + bytes);
        RETAINED.set(RETAINED.get() + bytes);
    }

    /// The same for what Rust made of PHP's values. PHP shares one string among any number of records, so these copies
    /// have no bound until `memory_limit` counts them.
    pub fn copy(&self, bytes: usize) {
        self.retain(bytes);
        let pending = self.without_ballast.get() + bytes;
        self.without_ballast.set(pending % PAGE_BYTES);
        if pending >= PAGE_BYTES
            && let Ok(layout) = Layout::array::<u8>(pending - pending % PAGE_BYTES)
        {
            let block = emalloc(layout);
            self.ballast.borrow_mut().push(block);
            let limit = usize::try_from(ProcessGlobals::get().memory_limit).unwrap_or(usize::MAX);
            self.is_past_limit.set(zend_memory_usage(true) > limit);
        }
    }

    /// A PHP with `memory_hard_limit_percent` delays its fatal error until the call returns, and ends the worker if
    /// that goes on to twice the limit. So a loop that copies stops here.
    pub fn is_past_limit(&self) -> bool {
        self.is_past_limit.get()
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        RETAINED.set(RETAINED.get() - self.retained.get());
        // SAFETY: each block came from `emalloc` in this request, whose objects are freed before its memory.
        self.ballast.take().into_iter().for_each(|block| unsafe { efree(block) });
    }
}

/// Collects cycles each time that what objects retain has doubled. It may run the app's destructors.
pub fn collect_if_due() {
    // SAFETY: both may be called wherever PHP code may run.
    if RETAINED.get() >= NEXT_COLLECTION.get() && unsafe { gc_enabled() } {
        unsafe { gc_collect_cycles() };
        NEXT_COLLECTION.set(FIRST_COLLECTION.max(2 * RETAINED.get()));
    }
}

pub fn end_request() {
    NEXT_COLLECTION.set(FIRST_COLLECTION);
}
