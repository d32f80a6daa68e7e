//! Every kind of problem. The ids are public: docs/diagnostics.md lists each, and a test holds it to that.

use super::{Code, Severity};

macro_rules! codes {
    ($($name:ident $id:literal $severity:ident $remedy:literal)*) => {
        $(pub const $name: Code = Code { id: $id, severity: Severity::$severity, remedy: $remedy };)*
        pub const ALL: &[Code] = &[$($name),*];
    };
}

codes! {
    FOLDER_MISSING "folder-missing" Warning "Create the folder or correct the path."
    SOURCE_IS_SKILL "source-is-skill" Warning "Give its parent folder as the source, or use Skill::fromDirectory()."
    STREAM_WRAPPER "stream-wrapper" Error "Use a plain local path, or read the file yourself and pass it as a record."
    OPEN_BASEDIR "open-basedir" Error "Move it inside open_basedir, or add its folder to that setting."
    UNREADABLE "unreadable" Error "Let the user that runs PHP read it."
    TOO_MANY_FOLDERS "too-many-folders" Error "Point the source at the skills alone, or split it."
    LINK_BROKEN "link-broken" Error "Point the link at something that exists, or remove it."
    LINK_REFUSED "link-refused" Error "Replace the link with a copy of what it leads to."
    LINK_OUTSIDE "link-refused" Error "Replace the link with a copy, or allow its target's folder in followLinks (follow_links in Laravel)."
    GONE "file-missing" Warning "Build a new catalog."
    FOLDER_SKIPPED "folder-skipped" Notice "Rename the folder if the skill should load."
    TOO_DEEP "too-deep" Notice "Raise the depth, or add its parent folder as a source, if the skill should load."
    SHADOWED "shadowed" Warning "Rename one of them if both should load."
    UNAVAILABLE "unavailable" Error "Try again, and raise the limit if the system ran out of something."
    SKILL_IN_SKILL "skill-in-skill" Notice "Add its parent folder as a source, if the skill should load."
    ARCHIVE_SKIPPED "archive-skipped" Warning "Unpack it there, or load it with Skill::fromArchive() or Skills::disk()."
    LINK_AS_TEXT "link-as-text" Error "Set git's core.symlinks to true and check it out again, or replace it with a copy."
    OVERRIDDEN "overridden" Notice "Rename one of them if both should load."
    ARCHIVE_INVALID "archive-invalid" Error "Zip the skill's folder again, with no password and no links."
    ARCHIVE_TOO_LARGE "archive-too-large" Error "Leave out the files that the skill does not need."
    ARCHIVE_NOT_ONE_SKILL "archive-not-one-skill" Error "Zip one skill's folder, with its SKILL.md, for each archive."
    NOT_SERVABLE "not-servable" Warning "Mend it if MCP clients should get the skill."
    RECORD_INVALID "record-invalid" Error "Give it a name and markdown as strings, and any files as an array of strings by path."

    SKILL_FILE_MISSING "skill-file-missing" Warning "Name the skill's file SKILL.md."
    SKILL_FILE_SPELLING "skill-file-spelling" Warning "Name it SKILL.md, in capitals."
    NOT_REGULAR_FILE "not-regular-file" Error "Replace it with a plain file."
    SKILL_TOO_LARGE "skill-too-large" Error "Move the details into bundled files."
    NOT_TEXT "not-text" Error "Save it as UTF-8."
    NUL_BYTE "not-text" Error "Remove the NUL."
    BYTE_ORDER_MARK "byte-order-mark" Warning "Save it as UTF-8 without a byte order mark."
    RENDER_FAILED "render-failed" Error "Mend the view or object that provides the text."
    RENDER_TOO_LARGE "render-too-large" Error "Shorten the text or its arguments."
    RENAMED "renamed" Error "Build a new catalog."

    FRONTMATTER_MISSING "frontmatter-missing" Error "Start it with a name and a description between two lines of ---."
    FRONTMATTER_UNCLOSED "frontmatter-unclosed" Error "Add a line of --- after the last field."
    FRONTMATTER_TOO_LARGE "frontmatter-too-large" Error "Move long text into the body."
    FRONTMATTER_NOT_FIRST "frontmatter-not-first" Warning "Make --- the first line, as stricter tools require."
    YAML_TOO_DEEP "yaml-too-deep" Error "Flatten the value, or move it into a bundled file."
    YAML_ALIAS_LIMIT "yaml-alias-limit" Error "Use fewer aliases."
    YAML_RECOVERED "yaml-recovered" Warning "Write it as key: \"value\", indented with spaces, or stricter tools will reject or misread it."
    KEY_REPEATED "key-repeated" Warning "Keep one of them, as stricter tools require."
    KEY_SPELLING "key-spelling" Warning "Write the key in lower case with hyphens."
    KEY_MISSPELT "key-misspelt" Warning "Correct the key, if that one was meant."
    FLAG_UNCLEAR "flag-unclear" Warning "Write true or false."
    MANUAL_ELSEWHERE "manual-elsewhere" Warning "Add disable-model-invocation: true to the frontmatter if only a user should invoke it."

    NAME_MISSING "name-missing" Error "Add a line such as name: refund-policy to the frontmatter."
    NAME_INVALID "name-invalid" Error "Use lower-case letters and digits, with single hyphens between them."
    NAME_TOO_LONG "name-too-long" Error "Shorten it."
    NAME_MISMATCH "name-mismatch" Error "Give the folder and the skill the same name."
    DESCRIPTION_MISSING "description-missing" Error "Add a description that says what the skill does and when to use it."
    DESCRIPTION_TOO_LONG "description-too-long" Error "Shorten it."
    COMPATIBILITY_INVALID "compatibility-invalid" Error "Write one short text, or remove the field."
    METADATA_INVALID "metadata-invalid" Warning "Make metadata a mapping of keys to strings, quoted where they look like something else."
    BODY_TOO_LONG "body-too-long" Warning "Move the details into bundled files."
    INVISIBLE_TEXT "invisible-text" Warning "Remove them, and find out who put them there."

    FILE_MISSING "file-missing" Warning "Put the file inside the skill's folder, outside dot-folders, or correct the path."
    FILE_TOO_LARGE "file-too-large" Warning "Split it, or the model has to read it in parts."
    FILE_BINARY "file-binary" Notice "Add a text version if the model should read it."
    FILE_NOT_TEXT "file-not-text" Warning "Save it as UTF-8, without NUL bytes, if the model should read it."
    LFS_POINTER "lfs-pointer" Error "Run git lfs pull where the skill is checked out."
    FILE_SECRET "file-secret" Warning "Move it out of the skill, or rename it if it holds no secret."
    FILE_BACKUP "file-backup" Notice "Delete it, or rename it if the model should see it."
    FILE_UNLISTED "file-unlisted" Warning "Rename, move or copy it if the model should see it."
    SCRIPTS_BUNDLED "scripts-bundled" Notice "Give the agent RunScript for this skill if a model should run them."
}
