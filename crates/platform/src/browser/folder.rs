//! A folder of saved files in the browser's storage. What that refuses is kept until the tab closes,
//! and the page says so, so no write fails here.

use std::{
    io,
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::wasm_bindgen;

use crate::file::File;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn read(path: &str) -> Option<Vec<u8>>;
    fn write(path: &str, bytes: &[u8]);
    fn remove(path: &str);
    fn paths() -> Vec<String>;
    /// Whether the browser has answered every write, by storing it or by refusing it.
    #[wasm_bindgen(js_name = allIsStored)]
    pub fn all_is_stored() -> bool;
}

#[wasm_bindgen(raw_module = "./exchange.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
}

/// A folder, by what the paths of its files begin with.
#[derive(Debug, Clone)]
pub struct Folder(String);

/// A page cannot wait for a lock. The game merges what another tab has saved instead.
pub struct Lock;

impl Folder {
    /// The folders for settings and for data, which are one.
    pub fn for_saves(_: Option<PathBuf>) -> [Self; 2] {
        [(); 2].map(|()| Self(String::new()))
    }

    /// The browser's downloads.
    pub fn for_exports(_: Option<PathBuf>) -> Self {
        Self(String::new())
    }

    /// Gives the player a file, and says where it went.
    pub fn export(&self, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<String> {
        let name = format!("{stem}.{extension}");
        download(&name, bytes);
        Ok(format!("{name}, in your downloads"))
    }

    /// A folder inside this one.
    pub fn subfolder(&self, name: &str) -> Self {
        Self(format!("{}{name}/", self.0))
    }

    /// Returns at once, since a page cannot wait for a lock.
    pub fn lock(&self) -> io::Result<Lock> {
        Ok(Lock)
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> io::Result<File> {
        Ok(File {
            name: name.to_owned(),
            bytes: read(&self.key(name)?).ok_or(io::ErrorKind::NotFound)?,
        })
    }

    /// Writes a file.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.key(name).map(|key| write(&key, bytes))
    }

    /// Renames a file.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?.bytes)?;
        self.remove(from)
    }

    /// Keeps a file's contents under another name.
    pub fn set_aside(&self, from: &str, to: &str) -> io::Result<()> {
        self.rename(from, to)
    }

    /// Deletes a file.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        self.key(name).map(|key| remove(&key))
    }

    /// The names of its files, in no order.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let own = self.0.clone();
        let names =
            (paths().into_iter()).filter_map(move |path| Some(path.strip_prefix(&own)?.to_owned()));
        names.filter(|name| !name.contains('/'))
    }

    /// Whether a file has this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.read(name).is_ok()
    }

    /// Where a file would be in a desktop's folder.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        self.key(name).map(PathBuf::from)
    }

    /// A name may come from a file that anyone can edit, so it must not lead out of the folder.
    fn key(&self, name: &str) -> io::Result<String> {
        if Path::new(name).file_name() == Some(name.as_ref()) {
            Ok(format!("{}{name}", self.0))
        } else {
            Err(io::ErrorKind::InvalidFilename.into())
        }
    }
}
