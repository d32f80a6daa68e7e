//! A stored skill, as the Laravel package passes one: an array with `folder`, `source`, and one of `markdown` (with
//! `spelling` and `files`), `archive`, or a diagnostic's code as `skipped`. Each file is a string, or an object with
//! `$size`, `$version`, `$mayBeFresh` and `fetch(): ?string`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ext_php_rs::types::{ZendHashTable, Zval};

use super::held::Held;
use super::{arguments, engine, settings};
use crate::cache;
use crate::catalog::stored::{Form, Stored};
use crate::diagnostic::{Diagnostic, code};
use crate::disk::{Fingerprint, skill_file};
use crate::files::{Content, StoredFile};

/// A disk's times are whole seconds, and may be rounded.
const SETTLING: Duration = Duration::from_secs(2);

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
            let spelling = text("spelling").unwrap_or_else(|| skill_file::NAME.into());
            Form::Folder { markdown: file(&markdown, held)?, spelling, files }
        }
        (None, Some(archive)) => Form::Archive(file(&archive, held)?),
        (None, None) => Form::Skipped(skipped(&text("skipped")?)?),
    };
    Some(Stored { folder: text("folder")?, label: text("source").unwrap_or_else(|| "disk".into()), form })
}

fn skipped(id: &str) -> Option<Diagnostic> {
    let (code, cause) = match id {
        "link-refused" => (&code::LINK_REFUSED, "It is a link, and a disk follows none."),
        "too-deep" => (&code::TOO_DEEP, "A skill lies below the depth that the disk is searched to."),
        "folder-skipped" => (&code::FOLDER_SKIPPED, "A disk's dot-folders, node_modules and vendor are skipped."),
        "source-is-skill" => (&code::SOURCE_IS_SKILL, "The prefix holds a SKILL.md itself, which is not read."),
        _ => return None,
    };
    Some(Diagnostic::new(code, cause))
}

fn file(value: &Zval, held: &mut Held) -> Option<Content> {
    let Some(object) = value.object() else { return held.content(value) };
    let size = engine::property(object, c"size").long()?.try_into().ok()?;
    let version = engine::property(object, c"version").zend_str().map(|version| Fingerprint::of(version.as_bytes()));
    let version = if engine::property(object, c"mayBeFresh").is_true() { version.map(provisional) } else { version };
    let number = held.keep(value)?;
    Some(Content::stored(StoredFile { size, version }, move |host| (host.render)(number)))
}

/// Whatever a disk's clock says, a version is final once this process has known it for long enough. What was read
/// before that is kept under another, and so is read once more.
fn provisional(version: Fingerprint) -> Fingerprint {
    let key = Fingerprint::of(("first listed", version));
    let first = cache::PROCESS.get::<Instant>(key).unwrap_or_else(|| {
        let now = Arc::new(Instant::now());
        cache::PROCESS.put(key, now.clone(), 0, settings::cache_size);
        now
    });
    if first.elapsed() >= SETTLING { version } else { Fingerprint::of((version, first)) }
}
