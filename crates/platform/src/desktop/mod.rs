//! Linux, macOS and Windows.

mod display;
mod exchange;
mod files;
mod folder;
mod journal;
mod keyboard;
mod process;
mod retry;
mod signals;
mod speaker;

pub use self::{
    display::{can_fill_screen, engine, install_panic_hook, set_icon},
    exchange::{copy_text, own_address, pick_files, read_arrivals},
    files::{
        OutputFile, all_is_stored, check_writable, create_output, is_same_file, is_stream,
        write_whole,
    },
    folder::Folder,
    journal::{ClaimedFile, Journal},
    keyboard::keyboard_letters,
    process::{
        at_exit, attach_console, ended_cleanly, exit_with_failure, in_background, print_error,
        run_job, since_1970, unique_name,
    },
    signals::{finish_undisturbed, quit_on_signals, watch_for_stop},
    speaker::play_sound,
};
