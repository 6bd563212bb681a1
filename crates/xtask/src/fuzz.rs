//! Coverage-guided fuzzing of the readers, with libFuzzer on stable Rust.

use std::{env, ffi::OsString, process::Command};

use crate::{
    packages::{self, Purpose},
    shell::{cargo, run},
    workspace::target,
};

/// The names of `deflection_fuzz::READERS`.
const READERS: &str = "scenario rules replay interactive packets terms settings scores campaign journal import link invitation";
/// Each reader stops after a million inputs, or 15 minutes.
const LIMITS: &str = "-runs=1000000 -max_total_time=900 -timeout=60 -print_final_stats=1";
/// It is set while this program stands in for the compiler.
pub const AS_COMPILER: &str = "DEFLECTION_AS_COMPILER";
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions -Coverflow-checks -Copt-level=1 -Cstrip=none";

/// Fuzzes the reader that the first argument names, or else each in turn. The rest are for libFuzzer.
pub fn fuzz(arguments: &[OsString]) -> Result<(), String> {
    packages::ensure(&[Purpose::Build])?;
    let own = env::current_exe().map_err(|error| error.to_string())?;
    // Only our crates are instrumented, and the game is selected too, so that the rest has its features.
    run(cargo("build --locked --release --package deflection --package deflection_fuzz --bin fuzz --features deflection_fuzz/libfuzzer-sys")
        .env("RUSTC_WORKSPACE_WRAPPER", own)
        .env(AS_COMPILER, "1"))?;
    let (target, named) = (
        target()?,
        arguments.first().map(|name| name.to_string_lossy()),
    );
    named
        .as_deref()
        .unwrap_or(READERS)
        .split(' ')
        .try_for_each(|reader| {
            let corpus = target.join("corpus").join(reader);
            run(Command::new(target.join("release/fuzz"))
                .args(LIMITS.split(' '))
                .arg(format!("-artifact_prefix={}-", corpus.display()))
                .args(arguments.iter().skip(1))
                .arg(&corpus)
                .env("READER", reader)
                .env("CORPUS", &corpus))
        })
}

/// Runs the compiler that the first argument names, with coverage for all but build scripts and macros.
pub fn compile(compiler: &OsString, arguments: &[OsString]) -> Command {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let mut command = Command::new(compiler);
    command.args(arguments);
    if !has("proc-macro") && !has("build_script_build") {
        command.args(COVERAGE.split(' '));
    }
    command
}
