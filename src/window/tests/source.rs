//! Rules for the window's source that Cargo cannot enforce.

use std::path::{Path, PathBuf};

const CRATES: &str = "canvas catalogue draw input platform play screens sound store ui";

/// The files of the window that hold this text, in any case. Tests are left out.
fn files_with(text: &str) -> Vec<PathBuf> {
    let crates = CRATES.split(' ').map(|name| Path::new("crates").join(name));
    let mut paths: Vec<_> = crates.chain(["src".into()]).collect();
    let mut found = Vec::new();
    while let Some(path) = paths.pop() {
        if path
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .ends_with("tests")
        {
            continue;
        } else if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap().to_lowercase();
            found.extend(source.contains(text).then_some(path));
        }
    }
    found
}

#[test]
fn the_windows_code_names_no_enemy() {
    assert!(files_with("bevy").len() > 50);
    for enemy in ["carrier", "saucer", "raider"] {
        let mut files = files_with(enemy);
        // The workbench reads and writes the range's own keys.
        files.retain(|file| !file.ends_with("workbench/scene.rs"));
        assert!(files.is_empty(), "{enemy}: {files:?}");
    }
}

/// A browser has neither. `clippy.toml` bans the clock everywhere, but other crates need files.
#[test]
fn only_the_platform_and_the_commands_reach_files_or_end_the_process() {
    for call in ["fs::", "process::exit("] {
        let files = files_with(call);
        let may = |file: &PathBuf| {
            file.starts_with("crates/platform") || file.starts_with("src/commands")
        };
        assert!(!files.is_empty() && files.iter().all(may), "{files:?}");
    }
}
