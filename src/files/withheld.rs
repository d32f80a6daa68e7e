//! What a skill holds and a model never gets, whatever kind of source the skill comes from.

use memchr::memmem;

use super::Readable;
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
/// As in `deploy_key`, `id_work` and `service-account.json`.
const KEY_WORDS: [&str; 7] = ["key", "id_", "secret", "credential", "account", "private", "adminsdk"];
/// A key may follow a whole bundle of certificates.
const SEARCHED_BYTES: usize = 1024 * 1024;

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
        let suggests_key = ends(&KEY_ENDINGS)
            || (!name.contains('.') || ends(&[".json", ".txt"])) && KEY_WORDS.iter().any(|word| name.contains(word));
        let is_secret = CREDENTIAL_NAMES.contains(&&*name)
            || ends(&KEY_STORE_ENDINGS)
            || suggests_key
                && open()?
                    .map_or(Ok(false), |file| file.bytes(0, SEARCHED_BYTES).map(|head| holds_private_key(&head)))?;
        Ok(is_secret.then_some(Withheld::Secret))
    }
}

fn holds_private_key(bytes: &[u8]) -> bool {
    // In DER, a sequence that opens with a version number. Certificates and public keys open with another sequence.
    let is_der = matches!(bytes, [0x30, 0x82, _, _, 2, 1, 0 | 1, ..] | [0x30, 0x81, _, 2, 1, 0 | 1, ..])
        || matches!(bytes, [0x30, 0..0x80, 2, 1, 0 | 1, ..]);
    // Without its NULs, UTF-16 reads as ASCII.
    let narrow: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    is_der || memmem::find_iter(&narrow, "BEGIN ").any(|at| is_private_key_label(&narrow[at..]))
}

/// Whether a text is a private key and nothing else, which no name excuses.
pub(super) fn is_private_key(text: &str) -> bool {
    text.trim_start().strip_prefix("-----").is_some_and(|label| is_private_key_label(label.as_bytes()))
}

fn is_private_key_label(label: &[u8]) -> bool {
    const LONGEST: usize = "BEGIN SSH2 ENCRYPTED PRIVATE KEY".len();
    label.starts_with(b"BEGIN ") && memmem::find(&label[..label.len().min(LONGEST)], b"PRIVATE KEY").is_some()
}
