#![no_main]

/// The part of the store that reads and writes the text of the settings. The whole crate would bring a window.
#[path = "../../../../crates/store/src"]
#[allow(dead_code)]
mod store {
    pub mod bindings;
    pub mod settings;
    pub mod settings_file;
    pub mod settings_lines;
    pub mod settings_words;
    pub mod shared_keys;
}

// Those files find each other at the root of their crate.
use store::{settings_file::SettingsFile, *};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = SettingsFile::read(bytes) else {
        return;
    };
    let is_printable = |text: &String| text.len() < 2000 && !text.contains(char::is_control);
    assert!(
        file.warnings.iter().all(is_printable),
        "{:?}",
        file.warnings
    );

    // Whatever the file held, what is saved over it is read back.
    let mut settings = file.settings.clone();
    (settings.speed, settings.volume.master) = (55, 44);
    settings.sun ^= true;
    let saved = file.text_with(&settings);
    let read_back = SettingsFile::read(saved.as_bytes()).map(|file| file.settings);
    assert_eq!(read_back, Ok(settings), "{saved}");
});
