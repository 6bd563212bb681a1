//! Checks what the crates and their features bring in, where Cargo itself would not object.

use crate::{
    shell::{cargo, run},
    workspace::{self, name_in, select, tree},
};

/// The crates that bring a renderer, a window, sound or an input device.
const DEVICES: &[&str] = &[
    "alsa",
    "bevy_audio",
    "bevy_gilrs",
    "bevy_render",
    "bevy_window",
    "bevy_winit",
    "cpal",
    "gilrs",
    "leafwing-input-manager",
    "wgpu",
    "winit",
    "x11rb",
];

/// Checks that `cargo quick` and the headless benchmarks build no renderer, window, sound or input device.
pub fn check_headless() -> Result<(), String> {
    let tests = select(&workspace::headless()?);
    for line in tree(&format!("{tests} --package deflection_benches"))? {
        if DEVICES.contains(&name_in(&line)) {
            return Err(format!(
                "the headless tests and benchmarks must not depend on {line}"
            ));
        }
    }
    Ok(())
}

/// Checks that with default features off the library builds, has no physics engine, and leaves Bevy's
/// `libm` alone.
pub fn check_bare_library() -> Result<(), String> {
    let mut packages = workspace::libraries()?;
    packages.retain(|name| name != "deflection_physics");
    let bare = format!("--no-default-features {}", select(&packages));
    for line in tree(&bare)? {
        let mut features = line.split(['[', ',', ']']);
        let has_libm = line.starts_with("bevy") && features.any(|feature| feature == "libm");
        if has_libm || name_in(&line).contains("rapier") {
            return Err(format!(
                "with default features off, the library must not bring {line}"
            ));
        }
    }
    run(&mut cargo(&format!(
        "clippy --locked {bare} -- --deny warnings"
    )))
}

/// Checks that playing does not build Avian, and that it shares all but the top of Bevy with testing.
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
