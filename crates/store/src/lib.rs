//! Saved data. Nothing else in the game touches a saved file.
//!
//! A change is made under a lock, to what the file holds at that moment, and written whole before
//! it replaces the old file. So two copies of the game lose nothing of each other's, and a crash
//! or a full disk leaves the last save as it was.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod archive;
mod bindings;
mod campaign;
mod editor;
mod import;
mod jobs;
mod journals;
mod replays;
mod saved;
mod scores;
mod settings;
mod settings_file;
mod settings_lines;
#[cfg(test)]
mod settings_tests;
mod settings_words;
mod shared_keys;
mod store;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::prelude::*;
use deflection_platform::Folder;

pub use self::{
    bindings::{Action, Bindings, Control, Tilt},
    campaign::{Ending, Refusal, SavedCampaign, SavedRun, salvage_home},
    editor::SettingsEditor,
    jobs::read_records,
    replays::Retention,
    saved::Saved,
    scores::{Board, Entry, Record, Scores, Table, Unranked},
    settings::{Effects, Settings, Steering, Volumes},
    shared_keys::Half,
    store::Store,
};

/// Loads the settings, the scores and the campaign from this folder, or from the platform's.
pub fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let mut store = Store::new(folder.clone());
        app.insert_resource(store.load::<Settings>())
            .insert_resource(store.load::<Scores>())
            .insert_resource(store.load::<SavedCampaign>())
            .insert_resource(store)
            .add_plugins(jobs::plugin);
    }
}

/// The file with the secret by which an online host knows this machine again. No export has it.
const SEAT_KEY: &str = "seat.key";
/// The file with the way back into an online game that may still be going on.
const JOINED: &str = "joined.json";

impl Store {
    /// That secret, which is this `new` one if there is none yet.
    pub fn seat_key(&mut self, new: Vec<u8>) -> Vec<u8> {
        let kept = self.data.read(SEAT_KEY).map(|file| file.bytes);
        kept.ok().filter(|key| key.len() == new.len()).unwrap_or_else(|| {
            if let Err(error) = self.data.write(SEAT_KEY, &new) {
                (self.warnings).push(format!("Cannot save {SEAT_KEY}, so you cannot come back to a game that you leave: {error}"));
            }
            new
        })
    }

    /// What was last given to [`note_joined`](Self::note_joined).
    pub fn joined(&self) -> Option<Vec<u8>> {
        Some(self.data.read(JOINED).ok()?.bytes)
    }

    /// Keeps the way back into an online game, or forgets it. It only saves typing, so a failure is not told.
    pub fn note_joined(&self, way: Option<Vec<u8>>) {
        _ = match way {
            Some(way) => self.data.write(JOINED, &way),
            None => self.data.remove(JOINED),
        };
    }

    /// The folder and the name of each TOML file.
    fn tables(&self) -> [(&Folder, &'static str); 3] {
        [
            (&self.config, Settings::NAME),
            (&self.data, Scores::NAME),
            (&self.data, SavedCampaign::NAME),
        ]
    }

    /// The files that are the game's to write, whether or not those with fixed names exist yet.
    pub fn files(&self) -> Vec<PathBuf> {
        let (replays, journals) = (self.replays(), self.journals());
        let kept = replays.names().filter(|name| Retention::of(name).is_some());
        (self
            .tables()
            .into_iter()
            .map(|(folder, name)| folder.path(name)))
        .chain([self.data.path(SEAT_KEY)])
        .chain(kept.map(|name| replays.path(&name)))
        .chain(journals.names().map(|name| journals.path(&name)))
        .flatten()
        .collect()
    }
}
