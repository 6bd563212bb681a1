//! What the aliases in `.cargo/config.toml` run. It is part of the project's insides, and needs no
//! system package, so that it builds before those that the game needs are there.

mod archive;
mod features;
mod fuzz;
mod packages;
mod serve;
mod shell;
mod speed;
mod toolchain;
mod web;
mod workspace;

use std::{ffi::OsString, process::ExitCode};

use packages::Purpose;
use shell::{cargo, run};
use workspace::select;

const USAGE: &str = "usage:
  cargo play [ARGUMENTS FOR THE GAME]
  cargo quick [ARGUMENTS FOR THE TESTS]
  cargo ci
  cargo web [--out DIR | --test]
  cargo lint-ports
  cargo fuzz-readers [READER [ARGUMENTS FOR LIBFUZZER]]
  cargo speed [core | ticks | snapshots | bosses | rollback | ballistic | towers | saves | online | routers | frames | web]
  cargo pictures
  cargo archive";

/// `cargo quick` skips the tests that have one of these in their names, because they are slow.
const SLOW_TESTS: [&str; 7] = [
    "soak::",
    "studies::",
    "study::",
    "balance::",
    "unseen::",
    "leaving_out_any_one",
    "each_strength_beats",
];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match arguments.split_first() {
        Some((compiler, rest)) if std::env::var_os(fuzz::AS_COMPILER).is_some() => {
            pass_on(&mut fuzz::compile(compiler, rest))
        }
        Some((task, rest)) if task == "play" => play(rest),
        Some((task, rest)) => other_task(&task.to_string_lossy(), rest).map(|()| ExitCode::SUCCESS),
        None => Err(USAGE.to_owned()),
    };
    result.unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        ExitCode::FAILURE
    })
}

fn other_task(task: &str, arguments: &[OsString]) -> Result<(), String> {
    match (task, arguments) {
        ("quick", _) => quick(arguments),
        ("ci", []) => ci(),
        ("web", []) => web::build_and_serve(),
        ("web", [flag, site]) if flag == "--out" => web::build(site.as_ref()),
        ("web", [flag]) if flag == "--test" => web::drive("test"),
        ("fuzz-readers", _) => fuzz::fuzz(arguments),
        ("lint-ports", []) => toolchain::lint_ports(),
        ("speed", []) => speed::speed(),
        ("speed", [part]) => speed::part(&part.to_string_lossy()),
        ("pictures", []) => pictures(),
        ("archive", []) => archive::archive(),
        _ => Err(USAGE.to_owned()),
    }
}

/// Takes the manual's pictures of the game, as `docs/images/pictures.toml` describes them.
fn pictures() -> Result<(), String> {
    packages::ensure(&[Purpose::Build])?;
    run(&mut cargo(
        "test --locked --workspace --bin deflection take_the_manuals_pictures -- --ignored",
    ))
}

/// Builds and starts the game, and passes on its exit status.
fn play(arguments: &[OsString]) -> Result<ExitCode, String> {
    packages::ensure(&[Purpose::Build, Purpose::Run])?;
    let arguments = arguments.strip_prefix(&["--".into()]).unwrap_or(arguments);
    // The game's arguments may name files, so it starts in the player's own folder.
    pass_on(
        cargo("run --locked --package deflection --bin deflection --")
            .current_dir(".")
            .args(arguments),
    )
}

/// Runs a command, and gives its exit status.
fn pass_on(command: &mut std::process::Command) -> Result<ExitCode, String> {
    let status = command
        .status()
        .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
    Ok(status
        .code()
        .map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}

/// Runs the headless tests but for the slow ones. Arguments, such as a filter, choose among them all.
fn quick(arguments: &[OsString]) -> Result<(), String> {
    let packages = select(&workspace::headless()?);
    let mut test = cargo(&format!("test --locked --tests {packages} --"));
    if arguments.is_empty() {
        test.args(SLOW_TESTS.map(|name| format!("--skip={name}")));
    }
    run(test.args(arguments.iter().filter(|argument| *argument != "--")))
}

/// Runs every check, and every test but the browser's.
///
/// Each step that builds names the whole workspace, since another choice of packages would resolve
/// other features and build Bevy again. The check of the bare library is the exception.
fn ci() -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Run, Purpose::Test])?;
    run(&mut cargo("fmt --all --check"))?;
    features::check_headless()?;
    features::check_shared_build()?;
    run(&mut cargo(
        "clippy --locked --workspace --all-targets -- --deny warnings",
    ))?;
    features::check_bare_library()?;
    run(cargo("doc --locked --workspace --no-deps --lib").env("RUSTDOCFLAGS", "--deny warnings"))?;
    let libraries = select(&workspace::libraries()?);
    run(&mut cargo(&format!(
        "package --quiet --locked --no-verify --allow-dirty {libraries}"
    )))?;
    if cfg!(target_os = "linux") {
        toolchain::install_relay()?;
    } else {
        eprintln!("The tests of the real binary need Linux, and are skipped.");
    }
    run(&mut cargo("test --locked --workspace"))
}
