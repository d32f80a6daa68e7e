//! What a skill holds and a model never gets, whatever kind of source the skill comes from.

use super::{Readable, private_key};
use crate::diagnostic::{Diagnostic, Result, code};

const CREDENTIAL_NAMES: [&str; 20] = [
    "credentials",
    "credentials.json",
    "credentials.yaml",
    "credentials.yml",
    "application_default_credentials.json",
    "auth.json",
    "client_secret.json",
    "client_secrets.json",
    "secrets.json",
    "secrets.yaml",
    "secrets.yml",
    "master.key",
    "kubeconfig",
    "_netrc",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ecdsa_sk",
    "id_ed25519",
    "id_ed25519_sk",
];
const KEY_STORE_ENDINGS: [&str; 7] =
    [".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".googleusercontent.com.json"];
const BACKUP_ENDINGS: [&str; 3] = ["~", ".bak", ".orig"];
/// Certificates, public keys and slides end so too.
const KEY_ENDINGS: [&str; 7] = [".pem", ".key", ".p8", ".pk8", ".der", ".asc", ".priv"];
const KEY_WORDS: [&str; 7] = ["key", "secret", "secrets", "credential", "credentials", "private", "adminsdk"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// What a model may get.
    Listed,
    /// Withheld files too, for a digest or the evals. Never for a model.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    /// A dot-file, or what a package manager installed.
    Private,
    /// It holds the answers.
    Evals,
    Backup,
    Secret,
}

impl Withheld {
    /// Only of what its author may have expected a model to get.
    pub fn diagnostic(self) -> Option<Diagnostic> {
        match self {
            Self::Private | Self::Evals => None,
            Self::Backup => Some(Diagnostic::new(&code::FILE_BACKUP, "It is an editor's backup, so it is not listed.")),
            Self::Secret => Some(Diagnostic::new(
                &code::FILE_SECRET,
                "It is a private key or a file of credentials, so it is withheld.",
            )),
        }
    }
}

impl Reach {
    /// Whether a file or folder of this name is passed over, wherever it lies.
    pub(super) fn skips(self, name: &[u8]) -> bool {
        let is = |other: &str| name.eq_ignore_ascii_case(other.as_bytes());
        match self {
            Self::Listed => name.starts_with(b".") || is("node_modules") || is("__pycache__"),
            Self::Everything => matches!(name, b".git" | b"__pycache__" | b"__pypackages__"),
        }
    }

    /// Judges the tidy path of a folder.
    pub fn withholds_folder(self, path: &str) -> Option<Withheld> {
        let mut names = path.as_bytes().split(|&byte| byte == b'/');
        if names.clone().any(|name| self.skips(name)) {
            return Some(Withheld::Private);
        }
        let is_evals = names.next().is_some_and(|top| top.eq_ignore_ascii_case(b"evals"));
        (self == Self::Listed && is_evals).then_some(Withheld::Evals)
    }

    /// Judges the tidy path of a file. It is opened only if its name suggests a key.
    pub fn withholds<'a>(
        self,
        path: &str,
        open: impl FnOnce() -> Result<Option<Readable<'a>>>,
    ) -> Result<Option<Withheld>> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let by_place = self.withholds_folder(folder).or(self.skips(name.as_bytes()).then_some(Withheld::Private));
        // Most files are Markdown, which no rule below is about.
        if by_place.is_some() || self == Self::Everything || name.ends_with(".md") {
            return Ok(by_place);
        }
        let name = name.to_ascii_lowercase();
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        if ends(&BACKUP_ENDINGS) {
            return Ok(Some(Withheld::Backup));
        }
        let is_secret = CREDENTIAL_NAMES.contains(&&*name)
            || ends(&KEY_STORE_ENDINGS)
            || (ends(&KEY_ENDINGS) || suggests_key(&name))
                && open()?.map_or(Ok(false), |file| private_key::is_labelled_in(&file))?;
        Ok(is_secret.then_some(Withheld::Secret))
    }
}

/// As `deploy_key`, `id_work` and `service-account.json` do. Any other file is looked into when it is read.
fn suggests_key(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    matches!(extension, "" | "json" | "txt")
        && (stem.ends_with("key")
            || stem.starts_with("id_")
            || (stem.contains("service") && stem.contains("account"))
            || stem.split(['-', '_', '.', ' ']).any(|word| KEY_WORDS.contains(&word)))
}
