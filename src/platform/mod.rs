//! All that differs between a desktop and a browser: the clock, files, the display, the keyboard's
//! layout, sound and the process. The rest of the window reaches those only through this module.

mod clock;
mod display;
mod files;
mod folder;
mod journal;
mod keyboard;
mod process;
mod retry;
mod signals;
mod speaker;
mod threads;

pub use self::{
    clock::{Stopwatch, seed_from_clock, timestamp},
    display::explain_missing_devices,
    files::{
        File, OutputFile, check_writable, create_output, is_same_file, is_stream, write_whole,
    },
    folder::Folder,
    journal::{ClaimedFile, Journal},
    keyboard::{TYPING_KEYS, keyboard_letters},
    process::{at_exit, ended_cleanly, print_error, unique_name},
    signals::{finish_undisturbed, quit_on_signals, watch_for_stop},
    speaker::{SAMPLE_RATE, play_sound},
    threads::{Shared, in_background},
};
