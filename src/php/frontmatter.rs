//! Skillet\Frontmatter

use ext_php_rs::prelude::*;

use super::arguments::Bytes;
use super::values::{self, Table};
use super::{bailout, engine};
use crate::frontmatter::Scope;
use crate::markdown::Markdown;

#[php_class]
#[php(name = "Skillet\\Frontmatter", flags = engine::SEALED)]
pub struct Frontmatter;

#[php_impl]
impl Frontmatter {
    #[php(vis = "private")]
    fn __construct() -> Self {
        Self
    }

    pub fn parse(markdown: Bytes) -> PhpResult<Table> {
        let markdown = Markdown::head(markdown.0).map_or_else(|| Markdown::whole(markdown.0), Ok)?;
        let fields = markdown.frontmatter(Scope::All)?;
        let table = bailout::catch(|| values::frontmatter(&fields));
        drop(fields);
        Ok(table.unwrap_or_else(|| bailout::resume(markdown))?)
    }
}
