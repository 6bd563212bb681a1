//! Turns the engine's panics over a missing display or adapter into one line of advice.

use std::{panic, process};

use super::print_error;

/// A piece of each panic's message, and what it means.
const CAUSES: &[(&str, &str)] = &[
    (
        "Failed to build event loop",
        "there is no display to open a window on",
    ),
    (
        "libxkbcommon",
        "the keyboard library libxkbcommon-x11 is missing",
    ),
    (
        "Unable to find a GPU",
        "there is no usable graphics adapter",
    ),
    (
        "Failed to create wgpu surface",
        "there is no usable graphics adapter",
    ),
    ("RequestDeviceError", "there is no usable graphics adapter"),
];

/// Bevy offers no way to ask first, and no way to recover, so this exits with status 1.
pub fn explain_missing_devices() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        match CAUSES.iter().find(|(sign, _)| message.contains(sign)) {
            Some((_, cause)) => {
                print_error(format_args!(
                    "error: {cause}; `deflection sim` runs without a window"
                ));
                process::exit(1);
            }
            None => usual(info),
        }
    }));
}
