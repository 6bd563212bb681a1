//! The process: its terminal, its threads, its clock and how it ends.

use std::{
    any::Any,
    cell::RefCell,
    fmt::Display,
    io::{self, Write},
    time::{Duration, SystemTime, UNIX_EPOCH},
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
    format!("{}-{}", since_1970().as_micros(), std::process::id())
}

/// Keeps a value until this thread ends the process, and drops it then.
///
/// C's `exit` unwinds nothing, but it does drop the calling thread's locals. Windows has stopped the
/// other threads by then, so there the value is never dropped.
pub fn at_exit(value: impl Any) {
    thread_local! {
        static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
    }
    if cfg!(unix) {
        KEPT.with_borrow_mut(|kept| kept.push(Box::new(value)))
    } else {
        std::mem::forget(value)
    }
}

/// Starts work that nothing waits for, and that may be cut short when the process ends.
pub fn in_background(work: impl FnOnce() + Send + 'static) {
    let _ = std::thread::Builder::new().spawn(work);
}

/// Runs a future on a thread of its own. The browser's build polls it between frames instead.
pub fn run_job<F: Future<Output = ()> + 'static>(work: impl FnOnce() -> F + Send + 'static) {
    in_background(|| bevy::tasks::block_on(work()));
}

/// Says what went wrong, and ends the process with status 1.
pub fn exit_with_failure(problem: &str) {
    print_error(format_args!("error: {problem}"));
    std::process::exit(1);
}

/// On Windows the game has no console of its own. This lends it the one that it was started from, if
/// there is one. Output that is redirected stays so.
pub fn attach_console() {
    #[cfg(windows)]
    {
        #[expect(
            unsafe_code,
            reason = "the call takes a number, and may be made at any time"
        )]
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn AttachConsole(process: u32) -> i32;
        }
        const PARENT: u32 = u32::MAX;
        AttachConsole(PARENT);
    }
}

/// The time since the start of 1970, or zero on a clock that is set before that.
#[expect(clippy::disallowed_methods, reason = "no game reads it")]
pub fn since_1970() -> Duration {
    (SystemTime::now().duration_since(UNIX_EPOCH)).unwrap_or_default()
}
