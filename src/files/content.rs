//! Bytes that an app hands over, now or on demand, and what the core needs of its host to use them.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Result, code};
use crate::disk::{Basedir, Fingerprint};
use crate::limits;

/// `None` for what is no longer there.
type Fetched = Result<Option<Vec<u8>>>;

/// Not `Send`, since it may be the host's own memory. That also keeps it out of the process cache.
#[derive(Clone)]
pub enum Content {
    Bytes(Rc<dyn AsRef<[u8]>>),
    /// Rendered each time that it is needed, by the host, which holds it under this number.
    View(usize),
    /// Fetched each time that it is needed.
    Stored(StoredFile, Rc<dyn Fn(Host) -> Fetched>),
}

/// What a listing says of a file that is kept elsewhere.
#[derive(Clone, Copy)]
pub struct StoredFile {
    pub size: usize,
    /// The same only for the same bytes. `None` while a change could go unnoticed.
    pub version: Option<Fingerprint>,
}

#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub basedir: Option<Basedir>,
    /// Renders or fetches what the host holds under a number.
    pub render: &'a dyn Fn(usize) -> Fetched,
}

impl Host<'_> {
    /// For work that must not render anything.
    pub fn without_rendering(basedir: Option<Basedir>) -> Self {
        Self { basedir, render: &|_| Err(Self::failure()) }
    }

    pub fn failure() -> Diagnostic {
        Diagnostic::new(&code::RENDER_FAILED, "Its text could not be rendered.")
    }
}

impl Content {
    pub fn stored(file: StoredFile, fetch: impl Fn(Host) -> Fetched + 'static) -> Self {
        Self::Stored(file, Rc::new(fetch))
    }

    /// The bytes, if they need no rendering or fetching.
    pub fn at_hand(&self) -> Option<&[u8]> {
        match self {
            Self::Bytes(bytes) => Some((**bytes).as_ref()),
            Self::View(_) | Self::Stored(..) => None,
        }
    }

    pub fn is_stored(&self) -> bool {
        matches!(self, Self::Stored(..))
    }

    /// `None` for a view.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Stored(file, _) => Some(file.size),
            _ => self.at_hand().map(<[u8]>::len),
        }
    }

    pub fn version(&self) -> Option<Fingerprint> {
        match self {
            Self::Stored(file, _) => file.version,
            _ => None,
        }
    }

    pub fn bytes(&self, host: Host) -> Result<Cow<'_, [u8]>> {
        let fetched = match self {
            Self::Bytes(bytes) => return Ok(Cow::Borrowed((**bytes).as_ref())),
            Self::View(number) => (host.render)(*number)?,
            Self::Stored(file, fetch) if file.size <= limits::WHOLE_BYTES => fetch(host)?,
            Self::Stored(file, _) => {
                let cause =
                    format!("It has {} bytes, past the limit of {}.", file.size, limits::size(limits::WHOLE_BYTES));
                return Err(Diagnostic::new(&code::FILE_TOO_LARGE, cause));
            }
        };
        fetched.map(Cow::Owned).ok_or_else(|| Diagnostic::new(&code::GONE, "It was deleted after it was listed."))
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
