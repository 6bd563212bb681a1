//! The engine's parts that only a desktop has, and what to say when it has no display or adapter.

use std::{
    env,
    io::{self, IsTerminal},
    panic, process,
    sync::Once,
};

use bevy::{
    ecs::system::NonSendMarker,
    log::{DEFAULT_FILTER, Level, LogPlugin},
    prelude::*,
    winit::WINIT_WINDOWS,
};
use rfd::{MessageDialog, MessageLevel};

use super::print_error;

/// Adds Bevy's log, and its handler of Ctrl-C for the systems that have no signals.
pub fn engine(app: &mut App) {
    let log = LogPlugin {
        level: Level::ERROR,
        // Under Wayland, sctk_adwaita logs an error if the desktop names no theme for the title bar. A message
        // box that cannot be shown has been printed already. Online play tells of its own failures.
        filter: format!("{DEFAULT_FILTER}sctk_adwaita=off,rfd=off,iroh=off,noq=off"),
        ..default()
    };
    app.add_plugins((log, bevy::app::TerminalCtrlCHandlerPlugin));
}

/// Whether the game can fill the screen, as it can on any desktop.
pub fn can_fill_screen() -> bool {
    true
}

/// Gives the windows a square icon, from its side and its pixels as RGBA. macOS and Wayland ignore it.
pub fn set_icon(_: NonSendMarker, side: u32, pixels: Vec<u8>) {
    let icon = winit::window::Icon::from_rgba(pixels, side, side).ok();
    WINIT_WINDOWS.with_borrow(|all| {
        (all.windows.values()).for_each(|window| window.set_window_icon(icon.clone()));
    });
}

/// The panics that mean that no window can be opened: a piece of each one's message, and its cause.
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

/// Turns a panic for want of a display or an adapter into a plain error and exit status 1. Bevy offers no
/// way to ask first, and no way to recover.
pub fn install_panic_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        match CAUSES.iter().find(|(sign, _)| message.contains(sign)) {
            Some((_, cause)) => {
                print_error(format_args!(
                    "error: {cause}; `deflection sim` runs without a window"
                ));
                show_message_box(&format!("Deflection cannot start: {cause}."));
                process::exit(1);
            }
            None => {
                usual(info);
                show_message_box(&format!("Deflection has stopped: {message}"));
            }
        }
    }));
}

/// Shows a message, once, to someone who started the game from an icon and so has no terminal to read.
fn show_message_box(message: &str) {
    static SHOWN: Once = Once::new();
    if env::args_os().len() == 1 && !io::stderr().is_terminal() {
        SHOWN.call_once(|| {
            let dialog = MessageDialog::new().set_level(MessageLevel::Error);
            dialog
                .set_title("Deflection")
                .set_description(message)
                .show();
        });
    }
}
