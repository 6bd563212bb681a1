//! Waiting for another program to let go of a file.
//!
//! Windows will not replace, and may not open, a file that a virus scanner, an indexer or another
//! copy of the game has open.

use std::{io, thread::sleep, time::Duration};

/// The pauses between tries, in milliseconds: two and a half seconds in all.
const PAUSES: [u64; 9] = [5, 10, 20, 40, 80, 160, 320, 640, 1280];
/// Windows' `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const IN_USE_ON_WINDOWS: [i32; 3] = [5, 32, 33];

/// Does something to a file, and tries again for a while if the file is in use.
pub(super) fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(cfg!(windows), sleep, attempt)
}

fn retry<T>(
    is_windows: bool,
    mut pause: impl FnMut(Duration),
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let is_in_use = |error: &io::Error| {
        is_windows && (error.raw_os_error()).is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code))
    };
    for milliseconds in PAUSES {
        match attempt() {
            Err(error) if is_in_use(&error) => pause(Duration::from_millis(milliseconds)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Whether a file that gives this error for so long is reached on Windows, and the time waited.
    fn reach(code: i32, busy_for: u64) -> (bool, u128) {
        let now = Cell::new(Duration::ZERO);
        let open = || {
            if now.get() < Duration::from_millis(busy_for) {
                Err(io::Error::from_raw_os_error(code))
            } else {
                Ok(())
            }
        };
        let result = retry(true, |pause| now.set(now.get() + pause), open);
        (result.is_ok(), now.get().as_millis())
    }

    #[test]
    fn a_file_in_use_is_waited_for_but_not_for_ever_and_other_errors_are_not() {
        for code in [5, 32, 33] {
            assert_eq!(reach(code, 1000), (true, 1275));
            assert_eq!(reach(code, 60_000), (false, 2555));
        }
        const DISK_FULL: i32 = 112;
        assert_eq!(reach(DISK_FULL, 1000), (false, 0));
    }
}
