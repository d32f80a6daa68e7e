//! Holds a skill's bundled files, and its links to them, to what the tool will do with them.

use std::collections::HashMap;
use std::rc::Rc;

use super::fields::manual_elsewhere;
use crate::diagnostic::{Diagnostic, Result, code};
use crate::files::{Asked, FileList, Matcher, Outcome};
use crate::frontmatter::{Frontmatter, Scope, Value};
use crate::skill::{Destination, Files, Host, Loaded, Skill, reachable, summary};
use crate::{limits, text};

/// Where Codex keeps a skill's policy.
const CODEX_SETTINGS: &str = "agents/openai.yaml";

/// Finds another skill that a model may load, by a name in a path.
pub type Neighbours<'a> = &'a dyn Fn(&str) -> Option<Rc<Skill>>;

/// With each link into it, by its position among the links.
type LinkedSkill = (Rc<Skill>, Vec<(usize, Vec<Asked>)>);

impl Skill {
    pub(super) fn check_files(
        &self,
        loaded: &mut Loaded,
        neighbours: Neighbours,
        host: Host,
    ) -> Result<Vec<Diagnostic>> {
        let files = self.bundled_in(loaded.folder.take(), host);
        let listed = files.list()?;
        let mut problems = self.check_links(loaded, &files, &listed, neighbours, host)?;
        for path in &listed.paths {
            problems.extend(check_text(&files, path));
        }
        if loaded.summary.model_invocable && listed.paths.iter().any(|path| path == CODEX_SETTINGS) {
            problems.extend(check_codex_settings(&files).map(|problem| files.place(problem, CODEX_SETTINGS)));
        }
        if let Some(script) = listed.paths.iter().find(|path| is_script(path)) {
            let cause = format!("The skill bundles scripts, such as [{script}]. They run only if the app says so.");
            problems.push(Diagnostic::new(&code::SCRIPTS_BUNDLED, cause));
        }
        problems.extend(listed.problems);
        Ok(problems)
    }

    fn check_links(
        &self,
        loaded: &Loaded,
        files: &Files,
        listed: &FileList,
        neighbours: Neighbours,
        host: Host,
    ) -> Result<Vec<Diagnostic>> {
        let links = loaded.markdown.links();
        if links.is_empty() {
            return Ok(Vec::new());
        }
        let own = Matcher::new(reachable(listed));
        let mut broken = Vec::new();
        // By skill, so that each is listed once however many links lead to it.
        let mut passed_on: HashMap<Box<str>, LinkedSkill> = HashMap::new();
        for (link, (target, _)) in links.iter().enumerate() {
            let readings = Asked::readings(target);
            match self.destination(&readings, &own, neighbours) {
                Destination::Instructions | Destination::One(_) => {}
                Destination::Several(_) => broken.push((link, "which several bundled files fit")),
                Destination::Neighbour { skill, readings, .. } => {
                    passed_on.entry(skill.summary.name.clone()).or_insert((skill, Vec::new())).1.push((link, readings))
                }
                Destination::Nowhere if !self.is_meant_as_file(target, &readings) => {}
                // A file past the list's limits, or in the folder of a skill that is given files too.
                Destination::Nowhere if files.has(target) => {}
                Destination::Nowhere => broken.push((link, "which is not bundled with the skill")),
            }
        }
        for (skill, mut asked) in passed_on.into_values() {
            let files = skill.bundled(host);
            // Many skills may link to one that has many files, and most links need no list.
            asked.retain(|(_, readings)| !files.has(&readings[0].to_string()));
            if asked.is_empty() {
                continue;
            }
            let listed = files.list()?;
            let theirs = Matcher::new(reachable(&listed));
            for (link, readings) in asked {
                if !matches!(
                    skill.destination(&readings, &theirs, |_| None::<()>),
                    Destination::Instructions | Destination::One(_)
                ) {
                    broken.push((link, "which is not one file of that skill"));
                }
            }
        }
        broken.sort_unstable();
        let problems = broken.into_iter().map(|(link, why)| {
            let (target, line) = &links[link];
            Diagnostic::new(&code::FILE_MISSING, format!("The body links to [{target}], {why}.")).on_line(*line)
        });
        Ok(problems.collect())
    }

    /// False for a URL, a path on some host, or a placeholder in a template.
    fn is_meant_as_file(&self, target: &str, readings: &[Asked]) -> bool {
        let path = target.split(['#', '?']).next().unwrap_or_default();
        let is_elsewhere = path.starts_with(['/', '~']) || path.starts_with("www.") || path.contains([':', '{', '$']);
        let below_root = |asked: &Asked| {
            let root = (0..asked.names.len()).find(|&position| asked.is_root_at(position, |name| self.is_called(name)));
            root.is_some_and(|root| !asked.after(root).to_string().contains(['{', '$']))
        };
        !is_elsewhere || readings.iter().any(below_root)
    }
}

/// A file that is read in parts reaches the model too, so all of it is looked at.
fn check_text(files: &Files, path: &str) -> Vec<Diagnostic> {
    let invisible = |text: &str| {
        let problem = Diagnostic::new(
            &code::INVISIBLE_TEXT,
            format!("File [{path}] holds invisible characters, which a model reads."),
        );
        Some(files.place(problem.on_line(text::line_at(text, text::find_invisible(text)?)), path))
    };
    match files.text(path) {
        Ok(text) => invisible(&text).into_iter().collect(),
        Err(problem) if problem.is(&code::FILE_TOO_LARGE) => match files.text_within(path, limits::WHOLE_BYTES) {
            Ok(text) => (!is_asset(path)).then_some(problem).into_iter().chain(invisible(&text)).collect(),
            Err(problem) => vec![problem],
        },
        Err(problem) => vec![problem],
    }
}

/// Text that is there for a program, so its size is no fault.
fn is_asset(path: &str) -> bool {
    [".svg", ".css", ".min.js", ".map", ".xsd", "-lock.json", ".lock"].iter().any(|ending| path.ends_with(ending))
}

fn check_codex_settings(files: &Files) -> Option<Diagnostic> {
    let Outcome::Text(yaml) = files.read(CODEX_SETTINGS, limits::FRONTMATTER_BYTES) else { return None };
    let yaml = yaml.replace("\r\n", "\n");
    let settings = Frontmatter::parse(yaml.strip_prefix("---\n").unwrap_or(&yaml), 0, Scope::All).ok()?;
    let Value::Map(policy) = &settings.get("policy")?.value else { return None };
    let (key, value) = policy.iter().rfind(|(key, _)| key == "allow_implicit_invocation")?;
    (!summary::flag(value.text()?)?).then(|| manual_elsewhere(&format!("{key}: false")))
}

/// JavaScript or PHP among the references and templates is there to be read.
fn is_script(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_program = matches!(extension, "js" | "mjs" | "cjs" | "ts" | "php" | "rb");
    match path.split_once('/') {
        _ if matches!(extension, "py" | "sh" | "bash") => true,
        Some((folder, _)) => matches!(folder, "scripts" | "bin") && extension != "md",
        None => is_program,
    }
}
