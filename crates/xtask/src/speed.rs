//! The benchmarks.

use std::process::Command;

use crate::{
    USAGE,
    packages::{self, Purpose},
    shell::{cargo, root, run},
    toolchain::install_relay,
    web,
    workspace::target,
};

/// The baseline's version, which `docs/measurements/speed.md` names.
const ALE: &str = "ale-py==0.12.1";

/// Runs every benchmark but `online`, `routers`, `frames` and `web`, which must be named.
pub fn speed() -> Result<(), String> {
    [
        "core",
        "ticks",
        "snapshots",
        "bosses",
        "rollback",
        "ballistic",
        "towers",
        "saves",
    ]
    .into_iter()
    .try_for_each(part)
}

/// Runs the benchmark that has this name on the command line.
pub fn part(name: &str) -> Result<(), String> {
    match name {
        "core" => whole_runs().and_then(|()| headless("speed")),
        "ticks" | "snapshots" | "bosses" | "rollback" => headless(name),
        "ballistic" | "towers" => headless(&format!("{name} --no-default-features")),
        "online" => real_binary("ten_minutes", &[Purpose::Build]),
        "routers" => install_relay().and_then(|()| {
            real_binary(
                "four_homes",
                &[Purpose::Build, Purpose::Test, Purpose::Impair],
            )
        }),
        "frames" => real_binary(
            "frames_of_a_busy_wave",
            &[Purpose::Build, Purpose::Run, Purpose::Test],
        ),
        "saves" => run(&mut cargo(
            "test --locked --workspace --lib an_export_and_an_import_are_timed -- --ignored --nocapture",
        )),
        "web" => web::drive("measure"),
        _ => Err(USAGE.to_owned()),
    }
}

/// Runs a benchmark from `benches/`, in a release build with no renderer.
fn headless(bench: &str) -> Result<(), String> {
    run(&mut cargo(&format!(
        "bench --locked --package deflection_benches --bench {bench}"
    )))
}

/// Runs a benchmark that is an ignored test of the real binary, in the build that `cargo ci` makes.
fn real_binary(test: &str, purposes: &[Purpose]) -> Result<(), String> {
    packages::ensure(purposes)?;
    run(&mut cargo(&format!(
        "test --locked --workspace --test binary {test} -- --ignored --nocapture"
    )))
}

/// Times each command of a release build, and `sim` against the baseline.
fn whole_runs() -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Measure])?;
    run(&mut cargo("build --locked --release --bin deflection"))?;
    let target = target()?;
    let python = target.join("python");
    run(Command::new("python3").args(["-m", "venv"]).arg(&python))?;
    run(Command::new(python.join("bin/pip")).args(["install", "--quiet", ALE]))?;
    run(Command::new(python.join("bin/python"))
        .arg(root().join("benches/whole.py"))
        .arg(target.join("release/deflection")))
}
