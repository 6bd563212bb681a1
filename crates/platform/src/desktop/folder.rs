//! A folder of saved files, which are reached by name.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{files::remove_stale_drafts, retry::patiently, write_whole};
use crate::file::File;

/// A folder, which need not exist until something is written to it.
#[derive(Debug, Clone)]
pub struct Folder(PathBuf);

/// Keeps other copies of the game from locking the same folder, until it is dropped.
pub struct Lock {
    _file: fs::File,
}

impl Folder {
    /// The folders for settings and for data: both `chosen`, or else the platform's own.
    pub fn for_saves(chosen: Option<PathBuf>) -> [Self; 2] {
        let paths = match (chosen, directories::ProjectDirs::from("", "", "Deflection")) {
            (Some(path), _) => [path.clone(), path],
            (None, Some(usual)) => [usual.config_dir(), usual.data_dir()].map(Path::to_owned),
            (None, None) => ["deflection-saves"; 2].map(PathBuf::from),
        };
        paths.map(Self)
    }

    /// Where things go that the player saves to pass on: inside `chosen`, or else with their downloads.
    pub fn for_exports(chosen: Option<PathBuf>) -> Self {
        let downloads = || Some(directories::UserDirs::new()?.download_dir()?.to_owned());
        match downloads().filter(|path| chosen.is_none() && path.is_dir()) {
            Some(downloads) => Self(downloads),
            None => Self::for_saves(chosen)[1].subfolder("exports"),
        }
    }

    /// Gives the player a file, under this name or one like it, and says where it went.
    pub fn export(&self, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<String> {
        let name = self.unused_name(|number| match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        });
        self.write(&name, bytes)?;
        let path = self.path(&name)?;
        Ok(std::path::absolute(&path)
            .unwrap_or(path)
            .display()
            .to_string())
    }

    /// A folder inside this one.
    pub fn subfolder(&self, name: &str) -> Self {
        Self(self.0.join(name))
    }

    /// Waits until no other copy of the game holds the folder's lock, and takes it.
    pub fn lock(&self) -> io::Result<Lock> {
        fs::create_dir_all(&self.0)?;
        let mut options = fs::File::options();
        options.create(true).write(true).truncate(false);
        let file = patiently(|| options.open(self.0.join(".lock")))?;
        file.lock()?;
        Ok(Lock { _file: file })
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> io::Result<File> {
        File::read(&self.path(name)?)
    }

    /// Writes a file whole, or leaves it as it was.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(name)?;
        fs::create_dir_all(&self.0)?;
        remove_stale_drafts(&self.0);
        write_whole(&path, bytes)
    }

    /// Renames a file.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        patiently(|| fs::rename(self.path(from)?, self.path(to)?))
    }

    /// Keeps a file's contents under another name. A symbolic link stays where it is.
    pub fn set_aside(&self, from: &str, to: &str) -> io::Result<()> {
        if self.path(from)?.is_symlink() {
            fs::copy(self.path(from)?, self.path(to)?).map(drop)
        } else {
            self.rename(from, to)
        }
    }

    /// Deletes a file.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        patiently(|| fs::remove_file(self.path(name)?))
    }

    /// The names of its files, in no order.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub(crate) fn has(&self, name: &str) -> bool {
        fs::symlink_metadata(self.0.join(name)).is_ok()
    }

    /// Where a file is. A name may come from a file that anyone can edit, so it must not lead out of
    /// the folder.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        if Path::new(name).file_name() != Some(name.as_ref()) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        Ok(self.0.join(name))
    }
}
