//! All that differs between a desktop and a browser: the clock, files, the display, the keyboard's
//! layout, sound and the process. The rest of the window reaches those only through this module.

mod clock;
mod display;
mod files;
mod folder;
mod keyboard;
mod process;
mod speaker;

pub use self::{
    clock::{Stopwatch, seed_from_clock, timestamp},
    display::explain_missing_devices,
    files::{Draft, File, OutputFile, create_output},
    folder::Folder,
    keyboard::{TYPING_KEYS, keyboard_letters},
    process::{ended_cleanly, print_error},
    speaker::{SAMPLE_RATE, play_sound},
};
