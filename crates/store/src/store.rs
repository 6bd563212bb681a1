//! The store itself: its folders, its notices, and how it loads and changes a file.

use std::{any::Any, collections::BTreeMap, io, path::PathBuf};

use bevy::prelude::*;
use deflection_platform::{Folder, Shared};
use deflection_rules::{MAX_FILE_BYTES, Source};

use crate::{
    Retention, SavedCampaign, Scores, Settings,
    jobs::Jobs,
    online::SEAT_KEY,
    saved::{Opened, Saved, Unusable},
};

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
    /// For each file that could not be written, by its name: what it held then, and what it should hold.
    unsaved: Shared<BTreeMap<&'static str, Box<dyn Any + Send>>>,
    pub(crate) jobs: Shared<Jobs>,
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
            unsaved: default(),
            jobs: default(),
        }
    }

    /// A store of the same folders, with notices of its own.
    pub fn another(&self) -> Self {
        Self {
            warnings: Vec::new(),
            confirmations: Vec::new(),
            ..self.clone()
        }
    }

    /// The files that are the game's to write, whether or not those with fixed names exist yet.
    pub fn files(&self) -> Vec<PathBuf> {
        let fixed = [
            self.config.path(Settings::NAME),
            self.data.path(Scores::NAME),
            self.data.path(SavedCampaign::NAME),
            self.data.path(SEAT_KEY),
        ];
        let (replays, journals) = (self.replays(), self.journals());
        let kept = replays.names().filter(|name| Retention::of(name).is_some());
        fixed
            .into_iter()
            .chain(kept.map(|name| replays.path(&name)))
            .chain(journals.names().map(|name| journals.path(&name)))
            .flatten()
            .collect()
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

    /// What the file holds, with any change that is still to be saved. If it is missing or cannot be
    /// used, that is the defaults.
    pub fn load<T: Saved>(&mut self) -> T {
        let opened = read::<T>(T::folder(self)).map(|(opened, _)| opened);
        let opened = opened.unwrap_or_else(|why| Opened {
            warnings: vec![why],
            ..default()
        });
        // Mending it is a change, and another copy of the game may be making one.
        if opened.damage.is_some()
            && let Some(mended) = self.update(|_| {})
        {
            return mended;
        }
        let damage = (opened.damage).map(|why| format!("{} is damaged ({why})", T::NAME));
        self.warnings
            .extend(damage.into_iter().chain(opened.warnings));
        self.with_unsaved(opened.value)
    }

    /// Changes the file, and returns what it then holds. If it cannot, a notice says why, and the change
    /// is saved with the next one or by [`save_again`](Self::save_again).
    pub fn update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Option<T> {
        let result = self.try_update(change);
        result.map_err(|why| self.report_failure(why)).ok()
    }

    /// Whether any change is still to be saved.
    pub(crate) fn has_unsaved(&self) -> bool {
        !self.unsaved.lock().is_empty()
    }

    /// Tries this file's unsaved changes again, if it has any. A second failure is not reported.
    pub(crate) fn save_file_again<T: Saved>(&mut self) {
        if self.unsaved.lock().contains_key(T::NAME) {
            let _ = self.try_update(|_: &mut T| {});
        }
    }

    /// The bytes that an export has for this file, if there is one.
    pub(crate) fn bytes_of<T: Saved>(&self) -> io::Result<Vec<u8>> {
        match read::<T>(T::folder(self)) {
            Ok((opened, old)) if self.unsaved.lock().contains_key(T::NAME) => {
                let text = self.with_unsaved(opened.value).write(&old);
                text.map(String::into_bytes).map_err(io::Error::other)
            }
            _ => T::folder(self).read(T::NAME).map(|file| file.bytes),
        }
    }

    fn with_unsaved<T: Saved>(&self, mut value: T) -> T {
        let unsaved = self.unsaved.lock();
        if let Some([old, new]) =
            (unsaved.get(T::NAME)).and_then(|pair| pair.downcast_ref::<[T; 2]>())
        {
            value.redo(old, new);
        }
        value
    }

    fn try_update<T: Saved>(&mut self, change: impl FnOnce(&mut T)) -> Result<T, String> {
        let (folder, name) = (T::folder(self).to_owned(), T::NAME);
        let lock = folder.lock();
        let (opened, old) = read::<T>(&folder)?;
        let mut saved = self.with_unsaved(opened.value.clone());
        change(&mut saved);

        let write = || {
            let kept = opened
                .damage
                .is_some()
                .then(|| keep_copy(&folder, name, &old));
            let kept = kept.transpose()?;
            let text = saved.write(&old).map_err(io::Error::other)?;
            folder.write(name, text.as_bytes()).map(|()| kept)
        };
        let written = lock.as_ref().map_err(ToString::to_string);
        let written = written.and_then(|_| write().map_err(|error| error.to_string()));
        let failure = format!("Cannot save {name}");
        let kept = written.map_err(|error| {
            let pair = [opened.value, saved.clone()];
            self.unsaved.lock().insert(name, Box::new(pair));
            format!("{failure}: {error}")
        })?;
        if let Some((kept, why)) = kept.zip(opened.damage) {
            self.warnings.push(format!(
                "{name} is damaged, and has been kept as {kept}. All that could be read is in use ({why})"
            ));
        }
        if self.unsaved.lock().remove(name).is_some() {
            self.failures
                .lock()
                .retain(|why| !why.starts_with(&failure));
            self.confirmations.push(format!("{name} is saved now"));
        }
        Ok(saved)
    }
}

/// Keeps a damaged file's bytes under another name, once, and gives that name.
fn keep_copy(folder: &Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
    let (kept, is_there) = folder.name_for(bytes, |number| format!("{name}.damaged-{number}"));
    // Only the start of a file that is too large has been read.
    if bytes.len() > MAX_FILE_BYTES {
        folder.set_aside(name, &kept)?;
    } else if !is_there {
        folder.write(&kept, bytes)?;
    }
    Ok(kept)
}

/// What a file holds, and its bytes; or why it must be left alone.
fn read<T: Saved>(folder: &Folder) -> Result<(Opened<T>, Vec<u8>), String> {
    let name = T::NAME;
    let bytes = match folder.read(name) {
        Ok(file) => file.bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(default()),
        Err(error) => return Err(format!("Cannot read {name}: {error}")),
    };
    let opened = match T::read(Source::new(name, &bytes)) {
        Ok(opened) => opened,
        Err(Unusable::Damaged(why)) => Opened::with_mistakes(T::default(), vec![why]),
        Err(Unusable::LeaveAlone(why)) => return Err(why),
    };
    Ok((opened, bytes))
}
