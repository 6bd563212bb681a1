//! A file that grows while a game is played, and that outlives a tab which is killed.

use std::io;

use wasm_bindgen::prelude::*;

use super::Folder;
use crate::shared::Shared;

/// The milliseconds between writes.
const INTERVAL: u32 = 1000;

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    #[wasm_bindgen(js_name = isOfAnOpenTab)]
    fn is_of_an_open_tab(name: &str) -> bool;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setInterval)]
    fn set_interval(work: &JsValue, milliseconds: u32) -> u32;
    #[wasm_bindgen(js_name = clearInterval)]
    fn clear_interval(timer: u32);
}

/// A file that no other tab is writing.
pub struct ClaimedFile {
    folder: Folder,
    name: String,
}

impl ClaimedFile {
    /// Claims a file, unless an open tab has it or it has gone.
    pub fn claim(folder: &Folder, name: &str) -> io::Result<Option<Self>> {
        let is_free = !is_of_an_open_tab(name) && folder.read(name).is_ok();
        Ok(is_free.then(|| Self {
            folder: folder.clone(),
            name: name.to_owned(),
        }))
    }

    /// Its contents.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        Ok(self.folder.read(&self.name)?.bytes)
    }

    /// Deletes it.
    pub fn delete(self) {
        let _ = self.folder.remove(&self.name);
    }
}

/// A timer that adds to a file every second.
pub struct Journal {
    timer: u32,
    writer: Shared<Option<Writer>>,
}

struct Writer {
    file: ClaimedFile,
    bytes: Vec<u8>,
    more: Box<dyn FnMut() -> Vec<u8> + Send>,
}

impl Writer {
    fn write(&mut self) {
        let more = (self.more)();
        if !more.is_empty() {
            self.bytes.extend(more);
            let _ = self.file.folder.write(&self.file.name, &self.bytes);
        }
    }
}

impl Journal {
    /// Starts adding whatever `more` gives. The file is made when there is something to put in it.
    pub fn start(
        folder: Folder,
        name: String,
        more: impl FnMut() -> Vec<u8> + Send + 'static,
    ) -> Self {
        let writer = Shared::default();
        *writer.lock() = Some(Writer {
            file: ClaimedFile { folder, name },
            bytes: Vec::new(),
            more: Box::new(more),
        });
        let for_timer = writer.clone();
        let write =
            Closure::<dyn Fn()>::new(move || for_timer.lock().iter_mut().for_each(Writer::write));
        Self {
            timer: set_interval(&write.into_js_value(), INTERVAL),
            writer,
        }
    }

    /// Always returns `None`, since the page itself says what its storage has refused.
    pub fn take_error(&self) -> Option<io::Error> {
        None
    }

    /// Writes what there is now.
    pub fn flush(&self) {
        self.writer.lock().iter_mut().for_each(Writer::write);
    }

    /// Writes what is left, and gives the file.
    pub fn close(self) -> Option<ClaimedFile> {
        clear_interval(self.timer);
        let mut writer = self.writer.lock().take()?;
        writer.write();
        Some(writer.file)
    }
}
