//! Saved data. Nothing else in the game touches a saved file.
//!
//! A change is made under a lock, to what the file holds at that moment, and written whole before
//! it replaces the old file. So two copies of the game lose nothing of each other's, and a crash
//! or a full disk leaves the last save as it was.

mod bindings;
mod replays;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use std::{io, path::PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{
    bindings::{Action, Bindings, Control, Tilt},
    replays::Retention,
    scores::{Board, Entry, Scores},
    settings::{Effects, Settings, SettingsEditor, Volumes},
};
use crate::platform::Folder;

/// Loads the settings and scores from this folder, or from the platform's.
pub fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let mut store = Store::new(folder.clone());
        app.insert_resource(store.load::<Settings>())
            .insert_resource(store.load::<Scores>())
            .insert_resource(store);
    }
}

/// A TOML file that the game keeps. The store adds and checks its `version` key.
pub trait Saved: Default + Serialize + DeserializeOwned {
    /// The file's name.
    const NAME: &'static str;
    /// The newest format that this release knows.
    const VERSION: u32;

    /// Where the file is kept.
    fn folder(store: &Store) -> &Folder;

    /// Brings values into range, or says why the file cannot be trusted.
    fn check(&mut self) -> Result<(), String>;
}

/// Where saved data lives, and what the player should be told about it.
#[derive(Resource)]
pub struct Store {
    config: Folder,
    data: Folder,
    /// Problems that the player has not been shown yet.
    pub notices: Vec<String>,
}

enum Unusable {
    Damaged(String),
    /// It may be sound, so it is left exactly as it is.
    LeaveAlone(String),
}

impl Store {
    /// In this folder, or in the platform's.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let [config, data] = Folder::for_saves(folder);
        Self {
            config,
            data,
            notices: Vec::new(),
        }
    }

    /// What the file holds; the defaults if it is missing or cannot be used.
    pub fn load<T: Saved>(&mut self) -> T {
        match read(T::folder(self)) {
            Ok(saved) => return saved,
            Err(Unusable::LeaveAlone(why)) => self.notices.push(why),
            // Setting it aside is a change, and another copy of the game may be making one.
            Err(Unusable::Damaged(_)) => return self.update(|_| {}).unwrap_or_default(),
        }
        T::default()
    }

    /// Changes the file, and returns what it then holds. If it cannot, a notice says why.
    pub fn update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Option<T> {
        let result = self.try_update(change);
        result.map_err(|why| self.notices.push(why)).ok()
    }

    fn try_update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Result<T, String> {
        let (folder, name) = (T::folder(self).to_owned(), T::NAME);
        let failed = |error: io::Error| format!("Cannot save {name}: {error}");
        let _lock = folder.lock().map_err(failed)?;

        let mut saved = match read(&folder) {
            Ok(saved) => saved,
            Err(Unusable::LeaveAlone(why)) => return Err(why),
            Err(Unusable::Damaged(why)) => {
                let kept = folder.unused_name(|number| format!("{name}.damaged-{number}"));
                folder.rename(name, &kept).map_err(failed)?;
                self.notices.push(format!(
                    "{name} is damaged, and has been kept as {kept} ({why})"
                ));
                T::default()
            }
        };
        change(&mut saved);
        let body = toml::to_string(&saved)
            .map_err(io::Error::other)
            .map_err(failed)?;
        let text = format!("version = {}\n{body}", T::VERSION);
        folder.write(name, text.as_bytes()).map_err(failed)?;
        Ok(saved)
    }
}

fn read<T: Saved>(folder: &Folder) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }

    let name = T::NAME;
    let file = match folder.read(name) {
        Ok(file) => file,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => {
            return Err(Unusable::LeaveAlone(format!("Cannot read {name}: {error}")));
        }
    };
    let source = deflection_game::Source::new(name, file.source().bytes);
    let damaged = |error: deflection_game::LoadError| Unusable::Damaged(error.to_string());
    let text = source.text().map_err(damaged)?;
    let Header { version } = source.parse(&text).map_err(damaged)?;
    if let Some(version) = version.filter(|version| *version > T::VERSION) {
        let why = format!(
            "{name} is from a newer release (format {version}), so this one neither reads nor changes it"
        );
        return Err(Unusable::LeaveAlone(why));
    }
    let mut saved: T = source.parse(&text).map_err(damaged)?;
    saved.check().map_err(Unusable::Damaged)?;
    Ok(saved)
}
