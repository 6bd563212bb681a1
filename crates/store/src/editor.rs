//! Loading, changing and saving the settings.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_platform::Folder;
use deflection_rules::Source;

use crate::{
    Saved, Settings, Store,
    saved::{Opened, Unusable},
    settings_file::{self, SettingsFile, Unreadable},
    settings_words::bare,
};

impl Saved for Settings {
    const NAME: &'static str = settings_file::NAME;

    fn folder(store: &Store) -> &Folder {
        &store.config
    }

    /// Any setting's key but `difficulty`, which a scenario has too.
    fn owns_key(key: &str) -> bool {
        let own = toml::Table::try_from(Self::default()).unwrap_or_default();
        (own.keys()).any(|known| known != "difficulty" && bare(known) == bare(key))
    }

    fn read(source: Source) -> Result<Opened<Self>, Unusable> {
        match SettingsFile::read(source.bytes) {
            Ok(file) => Ok(Opened {
                value: file.settings,
                warnings: file.warnings,
                damage: None,
            }),
            Err(Unreadable::Newer(version)) => Err(Unusable::newer(Self::NAME, version)),
            Err(Unreadable::Damaged(why)) => Err(Unusable::Damaged(why)),
        }
    }

    fn write(&self, old: &[u8]) -> Result<String, String> {
        Ok(SettingsFile::read(old).unwrap_or_default().text_with(self))
    }

    fn redo(&mut self, old: &Self, new: &Self) {
        self.apply_change(old, new);
    }
}

/// The settings, and the means to change and save them.
#[derive(SystemParam)]
pub struct SettingsEditor<'w> {
    settings: ResMut<'w, Settings>,
    /// For a system that saves other things too, and so cannot ask for the store again.
    pub store: ResMut<'w, Store>,
}

impl SettingsEditor<'_> {
    /// The settings in force.
    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, and saves them if they then differ. They hold even if saving fails.
    pub fn edit(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut new = self.settings.clone();
        change(&mut new);
        if let Some(old) = self.settings.replace_if_neq(new) {
            self.store
                .update(|saved: &mut Settings| saved.apply_change(&old, &self.settings));
        }
    }
}
