//! A fatal error, such as `memory_limit`, jumps over Rust's destructors. What they would free must outlast the jump.

use std::panic::{AssertUnwindSafe, resume_unwind};

use ext_php_rs::convert::IntoZval;
use ext_php_rs::error::Result;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::Zval;
use ext_php_rs::zend::{CatchError, bailout, try_catch};

/// `None` after a fatal error, which the caller has to `resume`.
pub fn catch<R>(work: impl FnOnce() -> R) -> Option<R> {
    match try_catch(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(CatchError::Bailout) => None,
        Err(panic) => resume_unwind(Box::new(panic.to_string())),
    }
}

pub fn resume<S>(state: S) -> ! {
    drop(state);
    // SAFETY: goes on with a jump that the engine began, and that `catch` only delayed.
    unsafe { bailout() }
}

/// Runs `work`, which may allocate PHP's memory, and drops `state` even if that is fatal.
pub fn releasing<S, R>(mut state: S, work: impl FnOnce(&mut S) -> R) -> R {
    catch(|| work(&mut state)).unwrap_or_else(|| resume(state))
}

/// A method's string, which is freed even if copying it to PHP is fatal.
pub struct Text<T>(pub T);

impl<T: AsRef<[u8]>> IntoZval for Text<T> {
    const TYPE: DataType = DataType::String;
    const NULLABLE: bool = false;

    fn set_zval(self, target: &mut Zval, _: bool) -> Result<()> {
        *target = releasing(self.0, |text| super::values::string(text));
        Ok(())
    }
}
