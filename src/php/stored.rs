//! A stored skill, as the Laravel package passes one: an array with `folder`, `source`, and `markdown` with `files`,
//! `archive` or `link`. Each file is a string, or an object with `$size`, `$version` and `fetch(): ?string`.

use ext_php_rs::types::{ZendHashTable, Zval};

use super::held::Held;
use super::{arguments, engine};
use crate::catalog::stored::{Form, Stored};
use crate::disk::Fingerprint;
use crate::files::{Content, StoredFile};

/// A record may have a column of that name too.
pub fn is_one(fields: &ZendHashTable) -> bool {
    fields.get("name").is_none() && fields.get("folder").is_some()
}

pub fn read(fields: &ZendHashTable, held: &mut Held) -> Option<Stored> {
    // Counted, since reading a property can run the app's code.
    let field = |name| fields.get(name).map(|value| value.dereference().shallow_clone());
    let text = |name| Some(String::from_utf8_lossy(&arguments::name(&field(name)?)?).into_owned());
    let form = match (field("markdown"), field("archive")) {
        (Some(markdown), _) => {
            let given = field("files").unwrap_or_default();
            let files = given.array().into_iter().flat_map(arguments::pairs);
            let files = files.map(|(path, value)| Some((path.into(), file(&value.shallow_clone(), held)?)));
            let files = files.collect::<Option<_>>()?;
            Form::Folder { markdown: file(&markdown, held)?, files }
        }
        (None, Some(archive)) => Form::Archive(file(&archive, held)?),
        (None, None) => field("link").map(|_| Form::Link)?,
    };
    Some(Stored { folder: text("folder")?, label: text("source").unwrap_or_else(|| "disk".into()), form })
}

fn file(value: &Zval, held: &mut Held) -> Option<Content> {
    let Some(object) = value.object() else { return held.content(value) };
    let size = engine::property(object, c"size").long()?.try_into().ok()?;
    let version = engine::property(object, c"version").zend_str().map(|version| Fingerprint::of(version.as_bytes()));
    let number = held.keep(value)?;
    Some(Content::stored(StoredFile { size, version }, move |host| (host.render)(number)))
}
