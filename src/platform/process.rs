//! The terminal, and how the process ends.

use std::{
    fmt::Display,
    io::{self, Write},
};

use bevy::app::AppExit;

/// The code that Bevy exits with on Ctrl-C, which is a way to quit like any other.
const INTERRUPTED: u8 = 130;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn print_error(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether the app ended because the player asked it to.
pub fn ended_cleanly(exit: &AppExit) -> bool {
    match exit {
        AppExit::Success => true,
        AppExit::Error(code) => code.get() == INTERRUPTED,
    }
}
