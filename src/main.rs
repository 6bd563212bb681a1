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

mod appearances;
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod draw;
mod failure;
mod help_text;
mod input;
mod link;
#[cfg(target_family = "wasm")]
mod page;
mod platform;
mod play;
mod schedule;
mod screens;
mod sound;
mod store;
mod ui;
mod window;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;

    platform::attach_console();
    match commands::run(cli::Cli::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

#[cfg(target_family = "wasm")]
fn main() {
    page::run();
}
