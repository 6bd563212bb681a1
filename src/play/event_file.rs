//! The event stream, as lines of JSON.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use deflection_game::Stamped;

use crate::{
    failure::Failure,
    platform::{OutputFile, create_output},
    store::Store,
};

/// Writes one event as a line.
pub fn write_event(to: &mut impl Write, event: &Stamped) -> io::Result<()> {
    serde_json::to_writer(&mut *to, event)?;
    to.write_all(b"\n")
}

/// Where `--events` go, if anywhere.
#[derive(Resource, Default)]
pub struct EventFile {
    open: Option<(PathBuf, OutputFile)>,
    failure: Option<Failure>,
    is_reported: bool,
}

impl EventFile {
    /// Creates or empties the file.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let file = create_output(path).map_err(|error| Failure::writing(path, error))?;
        Ok(Self {
            open: Some((path.to_owned(), file)),
            ..default()
        })
    }

    /// Adds these events to the file.
    pub fn write(&mut self, events: &[Stamped]) {
        self.attempt(|file| events.iter().try_for_each(|event| write_event(file, event)));
    }

    /// After a failure the game goes on, and the file is written no more.
    fn attempt(&mut self, write: impl FnOnce(&mut OutputFile) -> io::Result<()>) {
        if let Some((path, file)) = &mut self.open
            && let Err(error) = write(file)
        {
            self.failure = Some(Failure::writing(path, error));
            self.open = None;
        }
    }
}

/// Flushes the file. A failure is shown once, and makes the exit status 1.
pub(super) fn flush(
    events: ResMut<EventFile>,
    mut store: ResMut<Store>,
    mut exits: ResMut<Messages<AppExit>>,
) {
    let events = events.into_inner();
    events.attempt(Write::flush);
    let Some(failure) = &events.failure else {
        return;
    };
    if !std::mem::replace(&mut events.is_reported, true) {
        store.notices.push(failure.to_string());
    }
    if !exits.is_empty() {
        exits.write(AppExit::error());
    }
}
