//! What holds for any bytes that are taken for an archive. The fuzzer checks the same.

use skillet::files::archive::Limits;
use skillet::skill::{Host, Skill};

const LIMITS: Limits = Limits { bytes: 1 << 20, files: 50 };

/// Whether the bytes are a skill.
pub fn check(bytes: &[u8]) -> bool {
    let host = Host::without_rendering(None);
    let manifest = |skill: &Skill| skill.manifest(host, &|_, hash| hash()).unwrap();
    let Ok(skill) = Skill::from_archive(bytes, "fallback", LIMITS, true) else { return false };

    let files = manifest(&skill);
    assert!(files.len() <= LIMITS.files && files.iter().map(|file| file.size).sum::<usize>() <= LIMITS.bytes);
    for (path, _) in skill.files.iter() {
        assert!(path.split('/').all(|name| !matches!(name, "" | "." | "..")) && !path.contains(['\\', '\0']));
    }
    skill.validate(host);
    skill.digest(host).unwrap();

    // Only a name that no folder can have keeps it from being packed, or a folder in the place of SKILL.md.
    let is_blocked = files.iter().any(|file| file.path.starts_with("SKILL.md/"));
    match skill.to_archive(Limits::default(), host) {
        Ok(packed) => {
            let copy = Skill::from_archive(&packed, "", Limits::default(), true).unwrap();
            assert_eq!(copy.summary, skill.summary);
            assert!(files.iter().filter(|file| !file.path.ends_with(".pyc")).eq(&manifest(&copy)));
            assert_eq!(copy.to_archive(Limits::default(), host).unwrap(), packed);
        }
        Err(problem) => assert!(is_blocked || problem.code.id == "name-invalid", "{problem}"),
    }
    true
}

/// A well-formed archive, since chance alone gets past no checksum.
pub fn zip<'a>(entries: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        if archive.start_file(name, zip::write::SimpleFileOptions::default()).is_ok() {
            std::io::Write::write_all(&mut archive, bytes).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}
