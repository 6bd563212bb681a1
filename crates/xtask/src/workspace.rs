//! What cargo says about the workspace.

use std::{collections::BTreeSet, path::PathBuf, process::Stdio};

use serde_json::Value;

use crate::shell::{cargo, output};

/// What a cargo command prints. Cargo itself explains a failure, on standard error.
fn ask(query: &str) -> Result<String, String> {
    output(cargo(query).stderr(Stdio::inherit())).ok_or(format!("`cargo {query}` failed"))
}

fn metadata() -> Result<Value, String> {
    let text = ask("metadata --no-deps --format-version 1")?;
    serde_json::from_str(&text).map_err(|error| format!("cannot read cargo's metadata: {error}"))
}

/// Cargo's target folder.
pub fn target() -> Result<PathBuf, String> {
    let folder = metadata()?["target_directory"].as_str().map(PathBuf::from);
    folder.ok_or("cargo names no target folder".to_owned())
}

/// The names of the crates that are offered to other games, which are those that may be published.
pub fn libraries() -> Result<Vec<String>, String> {
    let metadata = metadata()?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    Ok(packages
        .filter(|package| package["publish"].is_null())
        .filter_map(|package| Some(package["name"].as_str()?.to_owned()))
        .collect())
}

/// The names of the headless tests' package and of each of our crates that it uses.
pub fn headless() -> Result<Vec<String>, String> {
    let lines = tree("--package deflection_suite")?;
    let names = lines.iter().map(|line| name_in(line).to_owned());
    let ours = names.filter(|name| name.starts_with("deflection"));
    Ok(Vec::from_iter(BTreeSet::from_iter(ours)))
}

/// The flags that select these packages in a cargo command.
pub fn select(packages: &[String]) -> String {
    format!("--package {}", packages.join(" --package "))
}

/// A line for each package that these flags would build, as in `glam v0.32.1[libm,std]`.
pub fn tree(selection: &str) -> Result<BTreeSet<String>, String> {
    let tree = ask(&format!(
        "tree --locked --prefix none --format {{p}}[{{f}}] {selection}"
    ))?;
    let lines = tree.lines().map(|line| line.trim_end_matches(" (*)"));
    Ok(lines.map(str::to_owned).collect())
}

/// The name of the package in a line of a [`tree`].
pub fn name_in(line: &str) -> &str {
    line.split(' ').next().unwrap_or(line)
}
