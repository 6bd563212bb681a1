//! What the aliases in `.cargo/config.toml` run. It is part of the project's insides, and has no
//! dependencies, so that it builds before the system packages that the game needs are there.

mod features;
mod imports;
mod layers;
mod modules;
mod packages;
mod release;
mod shell;

use std::process::ExitCode;

use packages::Purpose;
use shell::{cargo, run};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match arguments.split_first() {
        Some((task, rest)) if task == "play" => play(rest),
        Some((task, [])) if task == "ci" => ci().map(|()| ExitCode::SUCCESS),
        Some((task, [])) if task == "speed" => release::speed().map(|()| ExitCode::SUCCESS),
        Some((task, [part])) if task == "speed" && let Some(bench) = release::part(part) => {
            bench().map(|()| ExitCode::SUCCESS)
        }
        Some((task, [])) if task == "archive" => release::archive().map(|()| ExitCode::SUCCESS),
        _ => Err(
            "usage: cargo play [ARGUMENTS FOR THE GAME], or cargo ci, speed [release|ballistic|bosses|rollback|online] or archive"
                .to_owned(),
        ),
    };
    result.unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        ExitCode::FAILURE
    })
}

/// Builds and starts the game, and passes on its exit status.
fn play(arguments: &[std::ffi::OsString]) -> Result<ExitCode, String> {
    packages::ensure(&[Purpose::Build, Purpose::Run])?;
    let arguments = arguments.strip_prefix(&["--".into()]).unwrap_or(arguments);
    let status = cargo("run --locked --bin deflection --")
        .args(arguments)
        .status();
    let status = status.map_err(|error| format!("cannot run cargo: {error}"))?;
    Ok(status
        .code()
        .map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}

/// Every step that builds names the whole workspace, but for the check of the bare library, because another choice of packages would resolve other
/// features and build Bevy again.
fn ci() -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Run, Purpose::Test])?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("fmt --check --manifest-path fuzz/Cargo.toml"))?;
    modules::check()?;
    layers::check()?;
    features::check_shared_build()?;
    run(&mut cargo(
        "clippy --locked --workspace --all-targets -- --deny warnings",
    ))?;
    features::check_bare_library()?;
    run(cargo("doc --locked --workspace --no-deps --lib").env("RUSTDOCFLAGS", "--deny warnings"))?;
    let libraries = layers::libraries().map(|name| format!("--package=deflection_{name}"));
    run(cargo("package --quiet --locked --no-verify --allow-dirty").args(libraries))?;
    if !cfg!(target_os = "linux") {
        eprintln!("The tests of the real binary need Linux, and are skipped.");
    }
    run(&mut cargo("test --locked --workspace"))
}
