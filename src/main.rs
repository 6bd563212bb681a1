//! Deflection: the Asteroids whose enemies really aim, and you can watch them think.

mod appearances;
mod canvas;
mod cli;
mod commands;
mod draw;
mod failure;
mod help_text;
mod input;
mod platform;
mod play;
mod schedule;
mod screens;
mod sound;
mod store;
mod ui;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
