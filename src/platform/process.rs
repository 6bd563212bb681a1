//! The terminal, and how the process ends.

use std::{
    any::Any,
    cell::RefCell,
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

/// A name that no other call gives, in this process or another. Later ones sort later.
pub fn unique_name() -> String {
    format!("{}-{}", super::seed_from_clock(), std::process::id())
}

/// Keeps a value until this thread ends the process, and drops it then.
///
/// C's `exit` unwinds nothing, but it does drop the calling thread's locals. Windows has stopped the
/// other threads by then, so there the value is never dropped.
pub fn at_exit(value: impl Any) {
    thread_local! {
        static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
    }
    match cfg!(unix) {
        true => KEPT.with_borrow_mut(|kept| kept.push(Box::new(value))),
        false => std::mem::forget(value),
    }
}
