//! Bytes that an app hands over, now or on demand, and what the core needs of its host to use them.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::Basedir;

pub type Fetch = dyn Fn(Host) -> Result<Vec<u8>>;

/// Not `Send`, since it may be the host's own memory. That also keeps it out of the process cache.
#[derive(Clone)]
pub enum Content {
    Bytes(Rc<dyn AsRef<[u8]>>),
    /// Rendered or fetched each time that it is needed.
    Deferred(Rc<Fetch>),
}

#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub basedir: Option<Basedir>,
    /// Renders what the host holds under a number. `None` if it holds no such thing, or that failed.
    pub render: &'a dyn Fn(usize) -> Option<Vec<u8>>,
}

impl Host<'_> {
    /// For work that must not render anything.
    pub fn without_rendering(basedir: Option<Basedir>) -> Self {
        Self { basedir, render: &|_| None }
    }
}

impl Content {
    pub fn rendered_by_host(number: usize) -> Self {
        Self::Deferred(Rc::new(move |host| {
            (host.render)(number)
                .ok_or_else(|| Diagnostic::new(&code::RENDER_FAILED, "Its text could not be rendered."))
        }))
    }

    /// The bytes, if they need no rendering or fetching.
    pub fn at_hand(&self) -> Option<&[u8]> {
        match self {
            Self::Bytes(bytes) => Some((**bytes).as_ref()),
            Self::Deferred(_) => None,
        }
    }

    pub fn bytes(&self, host: Host) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed((**bytes).as_ref())),
            Self::Deferred(fetch) => fetch(host).map(Cow::Owned),
        }
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(Rc::new(bytes))
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Content").field(&self.at_hand().map(String::from_utf8_lossy)).finish()
    }
}
