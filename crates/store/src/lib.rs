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
mod online;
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
