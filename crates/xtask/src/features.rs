//! Checks what cargo's features bring in.

use std::collections::BTreeSet;

use crate::{
    layers,
    shell::{cargo, output, run},
};

/// Each package in a tree, with its features.
fn tree(selection: &str) -> Result<BTreeSet<String>, String> {
    let query = format!("tree --locked --prefix none --format {{p}}[{{f}}] {selection}");
    let tree = output(&mut cargo(&query)).ok_or(format!("`cargo {query}` failed"))?;
    Ok(tree
        .lines()
        .map(|line| line.trim_end_matches(" (*)").to_owned())
        .collect())
}

/// With default features off, the library builds, has no physics engine, and leaves Bevy's `libm` alone.
pub fn check_bare_library() -> Result<(), String> {
    let packages: Vec<_> = (layers::libraries().filter(|name| *name != "physics"))
        .map(|name| format!("--package=deflection_{name}"))
        .collect();
    let bare = format!("--no-default-features {}", packages.join(" "));
    for line in tree(&bare)? {
        let has_libm =
            line.starts_with("bevy") && line.split(['[', ',', ']']).any(|it| it == "libm");
        if has_libm || line.contains("rapier") {
            return Err(format!(
                "with default features off, the library must not bring {line}"
            ));
        }
    }
    run(&mut cargo(&format!(
        "clippy --locked {bare} -- --deny warnings"
    )))
}

/// Playing builds no examples' dependencies, and shares with testing all but the top of Bevy.
pub fn check_shared_build() -> Result<(), String> {
    const REBUILT: [&str; 3] = ["bevy ", "bevy_internal ", "deflection"];
    let testing = tree("--workspace")?;
    for line in tree("--package deflection --edges no-dev")? {
        if line.starts_with("avian") {
            return Err("the game must not depend on Avian".to_owned());
        }
        if !testing.contains(&line) && !REBUILT.iter().any(|name| line.starts_with(name)) {
            return Err(format!(
                "the tests turn on more features of {line} than the game does, so each would build \
                 Bevy for itself: turn them on in Cargo.toml too"
            ));
        }
    }
    Ok(())
}
