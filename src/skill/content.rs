//! Text that an app hands over in memory, and what the core needs of its host to use it.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::Basedir;

#[derive(Clone, Debug, Hash)]
pub enum Content {
    Bytes(Box<[u8]>),
    /// Something that the host holds under this number and renders on demand.
    Deferred(usize),
}

#[derive(Clone, Copy)]
pub struct Host {
    pub basedir: Option<Basedir>,
    pub render: fn(usize) -> Option<Vec<u8>>,
}

impl Host {
    /// For work that must not render anything.
    pub fn without_rendering(basedir: Option<Basedir>) -> Self {
        Self { basedir, render: |_| None }
    }
}

impl Content {
    pub fn bytes(&self, host: Host) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Deferred(slot) => (host.render)(*slot)
                .map(Cow::Owned)
                .ok_or_else(|| Diagnostic::new(&code::RENDER_FAILED, "Its text could not be rendered.")),
        }
    }
}
