//! Agent Skills for PHP. Data flows one way: folder → frontmatter → skill → catalog → tool text → PHP.
//! Only `php` knows of PHP.

pub mod cache;
pub mod catalog;
pub mod diagnostic;
pub mod discovery;
pub mod disk;
pub mod files;
pub mod frontmatter;
pub mod limits;
pub mod markdown;
pub mod search;
pub mod skill;
pub mod text;
pub mod tool;

#[cfg(feature = "php")]
#[allow(unsafe_code)]
mod php;
