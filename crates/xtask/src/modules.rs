//! Checks that imports inside `src/` point one way, and that only `platform` reaches the system.

use std::{fs, path::Path};

use crate::imports::imports;

/// A top-level module may use only those in the rows above its own. So there can be no circle.
const LAYERS: &[&[&str]] = &[
    &["platform", "schedule"],
    &["store", "canvas", "failure"],
    &["input", "appearances", "help_text"],
    &["play"],
    &["ui", "draw", "sound", "link"],
    &["screens", "cli"],
    &["window"],
    &["commands", "page"],
    &["main"],
];

/// What a browser lacks. Only `platform`, tests and the command line's `commands` may use it.
const DESKTOP_ONLY: &[&str] = &[
    "std::fs",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::process::exit",
];

/// Checks every file under `src/`, and lists all that is wrong.
pub fn check() -> Result<(), String> {
    let mut problems = Vec::new();
    let src = crate::shell::root().join("src");
    check_folder(&src, "", &mut problems).map_err(|error| format!("cannot read src/: {error}"))?;
    problems.sort();
    match problems.is_empty() {
        true => Ok(()),
        false => Err(problems.join("\n")),
    }
}

fn check_folder(folder: &Path, prefix: &str, problems: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            check_folder(&entry.path(), &format!("{name}/"), problems)?;
        } else if name.ends_with(".rs") {
            problems.extend(check_file(&name, &fs::read_to_string(entry.path())?));
        }
    }
    Ok(())
}

/// What is wrong with a file, given its path below `src/`.
fn check_file(file: &str, source: &str) -> Vec<String> {
    let layer_of = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    let stem = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let module: Vec<_> = stem.split('/').collect();
    let own = module[0];
    let Some(layer) = layer_of(own) else {
        return vec![format!(
            "src/{file}: `{own}` is in no layer; add it to LAYERS in {}",
            file!()
        )];
    };
    let may_use_desktop = matches!(own, "platform" | "commands") || module.contains(&"tests");

    let mut problems = Vec::new();
    for import in imports(source, if own == "main" { &[] } else { &module }) {
        let path: Vec<_> = import.path.iter().map(String::as_str).collect();
        let starts_with = |start: &&str| path.starts_with(&start.split("::").collect::<Vec<_>>());
        let problem = match path[..] {
            ["crate", used, ..] if used == own || layer_of(used).is_some_and(|it| it < layer) => {
                continue;
            }
            // That includes a glob or an alias of the root, through which anything could be used.
            ["crate", ..] => "which is not in a lower layer",
            _ if !may_use_desktop && DESKTOP_ONLY.iter().any(starts_with) => {
                "which is for `platform` to do"
            }
            _ => continue,
        };
        problems.push(format!(
            "src/{file}:{}: `{own}` uses `{}`, {problem}",
            import.line,
            path.join("::")
        ));
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::{check, check_file};

    #[test]
    fn the_window_keeps_to_its_layers() {
        assert_eq!(check(), Ok(()));
    }

    #[test]
    fn imports_that_point_down_or_stay_in_their_module_pass() {
        for (file, source) in [
            (
                "screens/title.rs",
                "use crate::{play::Results, ui::{Ui, cycle}};",
            ),
            ("draw/hud.rs", "use super::View; use crate::draw::arena;"),
            (
                "draw/mod.rs",
                "use super::canvas; mod tests { use super::*; }",
            ),
            ("main.rs", "fn main() { crate::commands::run() }"),
            ("platform/clock.rs", "use std::time::Instant;"),
            ("store/tests.rs", "use std::fs;"),
            ("play/run.rs", "use std::time::Duration; // crate::screens"),
        ] {
            assert_eq!(check_file(file, source), [""; 0], "{file}");
        }
    }

    #[test]
    fn imports_that_point_up_or_sideways_are_refused() {
        for (file, source, used) in [
            (
                "play/run.rs",
                "use crate::screens::Screen;",
                "crate::screens::Screen",
            ),
            (
                "play/run.rs",
                "use crate::{input::{Nav, Press}, draw::{View}};",
                "crate::draw::View",
            ),
            (
                "draw/hud.rs",
                "fn f() { crate::sound::play() }",
                "crate::sound::play",
            ),
            ("store/mod.rs", "use super::input;", "crate::input"),
            (
                "failure.rs",
                "use super::window::run;",
                "crate::window::run",
            ),
            ("ui/page.rs", "use super::super::screens;", "crate::screens"),
            ("ui/page.rs", "use crate::*;", "crate::*"),
            ("ui/page.rs", "use crate as root;", "crate"),
        ] {
            let problems = check_file(file, source);
            assert!(
                problems.len() == 1 && problems[0].contains(&format!("`{used}`, which is not")),
                "{source}: {problems:?}"
            );
        }
    }

    #[test]
    fn files_and_the_clock_are_refused_outside_the_platform() {
        let problems = check_file(
            "store/mod.rs",
            "use std::{fs, io};\nfn f() { std::time::Instant::now(); }",
        );
        assert_eq!(
            problems,
            [
                "src/store/mod.rs:1: `store` uses `std::fs`, which is for `platform` to do",
                "src/store/mod.rs:2: `store` uses `std::time::Instant::now`, which is for `platform` to do",
            ]
        );
    }

    #[test]
    fn a_module_that_is_in_no_layer_is_refused() {
        assert!(check_file("lobby/mod.rs", "")[0].contains("`lobby` is in no layer"));
    }
}
