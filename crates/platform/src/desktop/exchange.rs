//! What passes between the game and other programs: dropped files, and the clipboard.

use std::cell::RefCell;

use arboard::Clipboard;
use bevy::{prelude::*, window::WindowFocused};

use crate::{arrival::Arrival, file::File};

/// Passes on the files that are dropped on the window. Whoever comes back to it may have been playing in
/// another copy of the game.
pub fn read_arrivals(
    mut drops: MessageReader<FileDragAndDrop>,
    mut focus: MessageReader<WindowFocused>,
    mut arrivals: MessageWriter<Arrival>,
) {
    if focus.read().filter(|change| change.focused).count() > 0 {
        arrivals.write(Arrival::SavesChanged);
    }
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else {
            continue;
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // A pipe would hold the window until someone wrote to it.
        let file = if path.is_file() {
            File::read_up_to(path, Arrival::MOST_BYTES).map_err(|error| error.to_string())
        } else {
            Err("it is not a file".to_owned())
        };
        arrivals.write(match file {
            Ok(File { bytes, .. }) => Arrival::File(File {
                name: name.into(),
                bytes,
            }),
            Err(why) => Arrival::Trouble(format!("Cannot read {name}: {why}")),
        });
    }
}

/// Opens a picker, and says whether there is one. On a desktop files are dropped instead.
pub fn pick_files() -> bool {
    false
}

/// Puts a text on the clipboard.
pub fn copy_text(text: &str) -> Result<(), String> {
    thread_local! {
        /// Under X11 the text is there only while this lasts.
        static OWNER: RefCell<Option<Clipboard>> = const { RefCell::new(None) };
    }
    let mut clipboard = Clipboard::new().map_err(|error| error.to_string())?;
    clipboard
        .set_text(text)
        .map_err(|error| error.to_string())?;
    OWNER.set(Some(clipboard));
    Ok(())
}

/// Where the browser's build is published, if this build was told.
pub fn own_address() -> Option<String> {
    let address = option_env!("DEFLECTION_SITE").filter(|address| !address.is_empty());
    address.map(str::to_owned)
}
