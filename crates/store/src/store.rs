//! The store itself: its folders, its notices, and how it loads and changes a file.

use std::{io, path::PathBuf};

use bevy::prelude::*;
use deflection_platform::{Folder, Shared};
use deflection_rules::{LoadError, Source};
use serde::{Deserialize, de::DeserializeOwned};

/// A TOML file that the game keeps.
pub trait Saved: Default {
    /// The file's name.
    const NAME: &'static str;

    /// Where the file is kept.
    fn folder(store: &Store) -> &Folder;

    /// What a file holds.
    fn read(source: Source) -> Result<Opened<Self>, Unusable>;

    /// The text that is to replace a file which held `old`.
    fn write(&self, old: &[u8]) -> Result<String, String>;
}

/// What a file holds, and what was wrong in it.
#[derive(Default)]
pub struct Opened<T> {
    pub(crate) value: T,
    pub(crate) warnings: Vec<String>,
}

/// Where saved data lives, and what the player should be told about it.
#[derive(Resource, Clone)]
pub struct Store {
    pub(crate) config: Folder,
    pub(crate) data: Folder,
    pub(crate) exports: Folder,
    /// Problems that the player has not been shown yet.
    pub warnings: Vec<String>,
    /// Successes that the player has not been shown yet.
    pub confirmations: Vec<String>,
    /// All that this store and its clones could not save, to be told again at the exit.
    pub failures: Shared<Vec<String>>,
}

/// Why nothing can be taken from a file.
pub enum Unusable {
    Damaged(String),
    /// It may be sound, so it is left exactly as it is.
    LeaveAlone(String),
}

impl Unusable {
    pub(crate) fn newer(name: &str, version: u64) -> Self {
        Self::LeaveAlone(format!(
            "{name} is from a newer release (format {version}), so this one neither reads nor changes it"
        ))
    }
}

impl Store {
    /// Opens the store in this folder, or else in the platform's own.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let [config, data] = Folder::for_saves(folder.clone());
        Self {
            config,
            data,
            exports: Folder::for_exports(folder),
            warnings: Vec::new(),
            confirmations: Vec::new(),
            failures: default(),
        }
    }

    /// A store of the same folders, with warnings and failures of its own.
    pub fn another(&self) -> Self {
        Self {
            warnings: Vec::new(),
            confirmations: Vec::new(),
            failures: default(),
            ..self.clone()
        }
    }

    /// Gives the player a file to keep or to pass on, and says where it went.
    pub fn export(&mut self, stem: &str, extension: &str, bytes: io::Result<Vec<u8>>) {
        match bytes.and_then(|bytes| self.exports.export(stem, extension, &bytes)) {
            Ok(place) => self.confirmations.push(format!("Saved {place}")),
            Err(error) => (self.warnings).push(format!("Cannot save {stem}.{extension}: {error}")),
        }
    }

    /// Says that something was not saved, now and again at the exit.
    pub fn report_failure(&mut self, why: String) {
        let mut failures = self.failures.lock();
        if !failures.contains(&why) {
            failures.push(why.clone());
        }
        self.warnings.push(why);
    }

    /// What the file holds; the defaults if it is missing or cannot be used.
    pub fn load<T: Saved>(&mut self) -> T {
        match read(T::folder(self)) {
            Ok((Opened { value, warnings }, _)) => {
                self.warnings.extend(warnings);
                return value;
            }
            Err(Unusable::LeaveAlone(why)) => self.warnings.push(why),
            // Setting it aside is a change, and another copy of the game may be making one.
            Err(Unusable::Damaged(_)) => return self.update(|_| {}).unwrap_or_default(),
        }
        T::default()
    }

    /// Changes the file, and returns what it then holds. If it cannot, a notice says why.
    pub fn update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Option<T> {
        let result = self.try_update(change);
        result.map_err(|why| self.report_failure(why)).ok()
    }

    fn try_update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Result<T, String> {
        let (folder, name) = (T::folder(self).to_owned(), T::NAME);
        let failed = |error: io::Error| format!("Cannot save {name}: {error}");
        let _lock = folder.lock().map_err(failed)?;

        let (mut saved, old) = match read(&folder) {
            Ok((opened, old)) => (opened.value, old),
            Err(Unusable::LeaveAlone(why)) => return Err(why),
            Err(Unusable::Damaged(why)) => {
                let kept = folder.unused_name(|number| format!("{name}.damaged-{number}"));
                folder.set_aside(name, &kept).map_err(failed)?;
                self.warnings.push(format!(
                    "{name} is damaged, and has been kept as {kept} ({why})"
                ));
                (T::default(), Vec::new())
            }
        };
        change(&mut saved);
        let text = (saved.write(&old)).map_err(|why| failed(io::Error::other(why)))?;
        folder.write(name, text.as_bytes()).map_err(failed)?;
        Ok(saved)
    }
}

/// Parses a file that only the game writes, unless its `version` is above `newest`.
pub(crate) fn parse_versioned<T: DeserializeOwned>(
    source: Source,
    newest: u64,
) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u64>,
    }

    let damaged = |error: LoadError| Unusable::Damaged(error.to_string());
    let text = source.text().map_err(damaged)?;
    let Header { version } = source.parse(&text).map_err(damaged)?;
    match version.filter(|version| *version > newest) {
        Some(version) => Err(Unusable::newer(source.name, version)),
        None => source.parse(&text).map_err(damaged),
    }
}

/// What a file holds, and its bytes.
fn read<T: Saved>(folder: &Folder) -> Result<(Opened<T>, Vec<u8>), Unusable> {
    let name = T::NAME;
    match folder.read(name) {
        Ok(file) => {
            let bytes = file.source().bytes;
            Ok((T::read(Source::new(name, bytes))?, bytes.to_vec()))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(default()),
        Err(error) => Err(Unusable::LeaveAlone(format!("Cannot read {name}: {error}"))),
    }
}
