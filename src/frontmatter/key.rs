//! The keys that Skillet or agentskills.io give a meaning.

pub const NAME: &str = "name";
pub const DESCRIPTION: &str = "description";
pub const DISABLE_MODEL_INVOCATION: &str = "disable-model-invocation";
pub const USER_INVOCABLE: &str = "user-invocable";
pub const ALLOWED_TOOLS: &str = "allowed-tools";
pub const COMPATIBILITY: &str = "compatibility";
pub const METADATA: &str = "metadata";
pub const WHEN_TO_USE: &str = "when_to_use";
/// As much in use, so it is no slip and keeps its spelling.
const WHEN_TO_USE_DASHED: &str = "when-to-use";
pub const ARGUMENTS: &str = "arguments";
pub const ARGUMENT_HINT: &str = "argument-hint";
const LICENSE: &str = "license";

pub const KNOWN: [&str; 12] = [
    NAME,
    DESCRIPTION,
    DISABLE_MODEL_INVOCATION,
    USER_INVOCABLE,
    ALLOWED_TOOLS,
    COMPATIBILITY,
    METADATA,
    LICENSE,
    WHEN_TO_USE,
    WHEN_TO_USE_DASHED,
    ARGUMENTS,
    ARGUMENT_HINT,
];

/// The usual spelling of a known key that is written in any letter case.
pub fn known(key: &str) -> Option<&'static str> {
    KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(key))
}

/// The known key that a spelling such as `allowed_tools` or `userInvocable` was meant to be.
pub fn resembled(key: &str) -> Option<&'static str> {
    let letters = |key: &str| key.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let written = letters(key);
    known(key).or_else(|| KNOWN.into_iter().find(|known| letters(known) == written))
}

/// Whether a key in its usual spelling is the `wanted` one.
pub(super) fn is(key: &str, wanted: &str) -> bool {
    key == wanted || (wanted == WHEN_TO_USE && key == WHEN_TO_USE_DASHED)
}

pub fn is_identity(key: &str) -> bool {
    matches!(known(key), Some(NAME | DESCRIPTION))
}

pub fn is_in_summary(key: &str) -> bool {
    matches!(
        known(key),
        Some(NAME | DESCRIPTION | DISABLE_MODEL_INVOCATION | USER_INVOCABLE | WHEN_TO_USE | WHEN_TO_USE_DASHED)
    )
}
