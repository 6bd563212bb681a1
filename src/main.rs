//! Deflection: the Asteroids whose enemies really aim, and you can watch them think.

#![cfg_attr(not(test), windows_subsystem = "windows")]
#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        reason = "a page leaves out what only the commands use"
    )
)]

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod failure;
mod link;
#[cfg(target_family = "wasm")]
mod page;
mod window;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;

    deflection_platform::attach_console();
    match commands::run(cli::Cli::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

#[cfg(target_family = "wasm")]
fn main() {
    page::run();
}
