//! The benchmarks.

use std::{ffi::OsStr, fs, process::Command};

use crate::{
    packages::{self, Purpose},
    shell::{cargo, root, run, target},
};

/// The baseline's version, which `docs/performance.md` names.
const ALE: &str = "ale-py==0.12.1";

/// The commit whose speed is not to be fallen behind.
const FIRST_RELEASE: &str = "a960ee0";

/// A cargo command that optimises the workspace's own crates as a release does. It shares Bevy with
/// `cargo play`, where a release would build it all again.
fn optimised(arguments: &str) -> Command {
    let mut command = cargo(&format!("{arguments} --locked --workspace --profile dev"));
    for key in [
        "opt-level=3",
        "debug-assertions=false",
        "overflow-checks=false",
        "incremental=false",
    ] {
        command.arg(format!("--config=profile.dev.{key}"));
    }
    command
}

/// Times the whole of `sim` against the baseline, and then runs `benches/speed`.
fn core() -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Measure])?;
    run(&mut optimised("bench --bench speed --no-run"))?;
    let python = target()?.join("python");
    run(Command::new("python3").args(["-m", "venv"]).arg(&python))?;
    run(Command::new(python.join("bin/pip")).args(["install", "--quiet", ALE]))?;
    run(Command::new(python.join("bin/python"))
        .arg(root().join("benches/whole.py"))
        .arg(target()?.join("debug/deflection")))?;
    run(&mut optimised("bench --bench speed"))
}

/// Runs every benchmark but `online`, `frames` and `web`, which must be named.
pub fn speed() -> Result<(), String> {
    core()?;
    against_ballistic()?;
    bosses()?;
    rollback()?;
    against_release()
}

/// The benchmark that has this name on the command line.
pub fn part(name: &OsStr) -> Option<fn() -> Result<(), String>> {
    Some(match name.to_str()? {
        "core" => core,
        "release" => against_release,
        "ballistic" => against_ballistic,
        "bosses" => bosses,
        "rollback" => rollback,
        "online" => online,
        "frames" => frames,
        "web" => || crate::web::drive("measure"),
        _ => return None,
    })
}

/// Compares the campaign's boss fights with Orbit at its busiest.
fn bosses() -> Result<(), String> {
    bench_alone("benches/bosses.rs", |root| {
        format!(r#"deflection_game.path = "{root}/crates/game""#)
    })
}

/// Compares a rollback, as online play makes them, with a plain tick.
fn rollback() -> Result<(), String> {
    bench_alone("benches/rollback.rs", |root| {
        format!(r#"deflection_game.path = "{root}/crates/game""#)
    })
}

/// Plays ten minutes of each mode online, with two and with four real processes, on a bad network.
fn online() -> Result<(), String> {
    packages::ensure(&[Purpose::Build])?;
    run(&mut cargo(
        "test --locked --workspace --test binary ten_minutes -- --ignored --nocapture",
    ))
}

/// Times the frames of a busy wave on a software renderer, in the build that `cargo play` makes.
fn frames() -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Run, Purpose::Test])?;
    run(&mut cargo(
        "test --locked --workspace --test binary frames_of_a_busy_wave -- --ignored --nocapture",
    ))
}

/// Compares the game as it is with the game as it was, through the repository's history.
fn against_release() -> Result<(), String> {
    bench_alone("benches/against_release.rs", |root| {
        let url = format!("file:///{}", root.trim_start_matches('/'));
        format!(
            r#"deflection_game.path = "{root}/crates/game"
released = {{ package = "deflection_game", git = "{url}", rev = "{FIRST_RELEASE}" }}"#
        )
    })
}

/// Compares our plain aiming function with `bevy_ballistic`'s.
fn against_ballistic() -> Result<(), String> {
    bench_alone("crates/hosts/benches/ballistic.rs", |root| {
        format!(
            r#"bevy = {{ version = "0.19", default-features = false }}
bevy_ballistic = "0.7"
deflection_gunnery = {{ path = "{root}/crates/gunnery", default-features = false }}
rand = "0.10""#
        )
    })
}

/// Runs a benchmark in a package of its own. That has no renderer, so it builds in a few minutes.
fn bench_alone(source: &str, dependencies: impl Fn(&str) -> String) -> Result<(), String> {
    let root = &root().to_string_lossy().replace('\\', "/");
    let package = target()?.join("bench-alone");
    let manifest = format!(
        r#"package = {{ name = "bench_alone", edition = "2024" }}
bin = [{{ name = "bench_alone", path = "{root}/{source}" }}]
workspace = {{}}

[dependencies]
{}
"#,
        dependencies(root)
    );
    fs::create_dir_all(&package)
        .and_then(|()| fs::write(package.join("Cargo.toml"), manifest))
        .and_then(|()| fs::copy(format!("{root}/Cargo.lock"), package.join("Cargo.lock")))
        .map_err(|error| format!("cannot fill {}: {error}", package.display()))?;
    run(cargo("run --release --manifest-path").arg(package.join("Cargo.toml")))
}
