//! The keys that Skillet or agentskills.io give a meaning.

pub const NAME: &str = "name";
pub const DESCRIPTION: &str = "description";
pub const DISABLE_MODEL_INVOCATION: &str = "disable-model-invocation";
pub const USER_INVOCABLE: &str = "user-invocable";
pub const ALLOWED_TOOLS: &str = "allowed-tools";
pub const COMPATIBILITY: &str = "compatibility";
pub const METADATA: &str = "metadata";
const LICENSE: &str = "license";

const KNOWN: [&str; 8] =
    [NAME, DESCRIPTION, DISABLE_MODEL_INVOCATION, USER_INVOCABLE, ALLOWED_TOOLS, COMPATIBILITY, METADATA, LICENSE];

/// The usual spelling of a known key that is written in any letter case.
pub fn known(key: &str) -> Option<&'static str> {
    KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(key))
}

/// The known key that a spelling such as `allowed_tools` or `userInvocable` was meant to be.
pub fn resembled(key: &str) -> Option<&'static str> {
    let letters = |key: &str| key.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let written = letters(key);
    KNOWN.into_iter().find(|known| letters(known) == written)
}

pub fn is_identity(key: &str) -> bool {
    matches!(known(key), Some(NAME | DESCRIPTION))
}

pub fn is_in_summary(key: &str) -> bool {
    matches!(known(key), Some(NAME | DESCRIPTION | DISABLE_MODEL_INVOCATION | USER_INVOCABLE))
}
