//! Installs the tools that are not system packages: a Rust that builds for another platform, and a relay.

use std::{env, path::Path, process::Command};

use which::which;

use crate::{
    packages::{self, Purpose},
    shell::{cargo, cargo_at, output, run},
    workspace::target,
};

pub const WEB: &str = "wasm32-unknown-unknown";
pub const WINDOWS: &str = "x86_64-pc-windows-msvc";
pub const MACOS: &str = "aarch64-apple-darwin";

/// The Rust that is taken from conda-forge, where `rustup` cannot add a target.
const FALLBACK_RUST: &str = "1.96.0";

/// A cargo command that builds for this target, in a folder of its own inside the target folder.
pub fn cargo_for(triple: &str, arguments: &str) -> Result<Command, String> {
    let fallback = target()?.join(format!("tools/rust-{FALLBACK_RUST}"));
    let fallback_rustc = fallback.join("bin/rustc");
    let own = env::var_os("RUSTC").unwrap_or("rustc".into());
    let uses_own = knows(own.as_ref(), triple)
        || !knows(&fallback_rustc, triple)
            && run(Command::new("rustup").args(["target", "add", triple])).is_ok();
    let mut command = if uses_own {
        cargo(arguments)
    } else {
        if !knows(&fallback_rustc, triple) {
            install(&fallback, triple)?;
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let path = [fallback.join("bin")]
            .into_iter()
            .chain(env::split_paths(&path));
        let mut command = cargo_at(fallback.join("bin/cargo"), arguments);
        command.env(
            "PATH",
            env::join_paths(path).map_err(|error| error.to_string())?,
        );
        command.env_remove("CARGO").env_remove("RUSTC");
        command
    };
    command.env("CARGO_BUILD_TARGET", triple);
    command.env("CARGO_TARGET_DIR", target()?.join("cross"));
    Ok(command)
}

/// Whether this compiler has the standard library of a target.
fn knows(rustc: &Path, triple: &str) -> bool {
    let folder = output(Command::new(rustc).args(["--print", "target-libdir", "--target", triple]));
    folder.is_some_and(|folder| Path::new(folder.trim()).is_dir())
}

fn install(folder: &Path, triple: &str) -> Result<(), String> {
    if which("micromamba").is_err() {
        return Err(format!(
            "this needs Rust's standard library for {triple}. Install rustup, or else micromamba, and run this again"
        ));
    }
    let verb = if folder.join("conda-meta").is_dir() {
        "install"
    } else {
        "create"
    };
    run(Command::new("micromamba")
        .args([
            verb,
            "--yes",
            "--quiet",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(folder)
        .args([
            format!("rust={FALLBACK_RUST}"),
            format!("rust-std-{triple}={FALLBACK_RUST}"),
        ]))
}

/// Builds the relay that the tests of online play start, unless it is there.
pub fn install_relay() -> Result<(), String> {
    let tools = target()?.join("tools");
    let mut install =
        cargo("install iroh-relay --version 1.4.1 --locked --debug --features server --root");
    install
        .arg(&tools)
        .env("CARGO_TARGET_DIR", tools.join("build"));
    run(install.env("CARGO_PROFILE_DEV_DEBUG", "false"))
}

/// Runs clippy for Windows, macOS and the browser. That needs none of their linkers or libraries.
pub fn lint_ports() -> Result<(), String> {
    for triple in [WINDOWS, MACOS] {
        // This stands in for `ring`'s build script, which would need the target's C headers.
        let no_c = format!("--config target.{triple}.ring_core_0_17_14_.rustc-link-lib=[]");
        let packages = "--package deflection --package deflection_xtask";
        let mut clippy = cargo_for(
            triple,
            &format!("clippy --locked {no_c} {packages} -- --deny warnings"),
        )?;
        // With this, `blake3` does not need the target's assembler.
        run(clippy.env("CARGO_FEATURE_PURE", "1"))?;
    }
    packages::ensure(&[Purpose::BuildPage])?;
    ["deflection", "deflection_wire_iroh", "deflection_unpack"]
        .iter()
        .try_for_each(|package| {
            let clippy = format!("clippy --locked --package {package} -- --deny warnings");
            run(&mut cargo_for(WEB, &clippy)?)
        })
}
