//! The event stream, as lines of JSON.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use deflection_game::Stamped;

use crate::{failure::Failure, store::Store};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, flush.after(super::ending::put_away_at_exit));
}

pub fn write_event(to: &mut impl Write, event: &Stamped) -> io::Result<()> {
    serde_json::to_writer(&mut *to, event)?;
    to.write_all(b"\n")
}

/// Where `--events` go, if anywhere.
#[derive(Resource, Default)]
pub struct EventFile {
    open: Option<(PathBuf, BufWriter<File>)>,
    failure: Option<Failure>,
    is_reported: bool,
}

impl EventFile {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let file = File::create(path).map_err(|error| Failure::writing(path, error))?;
        Ok(Self {
            open: Some((path.to_owned(), BufWriter::new(file))),
            ..default()
        })
    }

    pub fn write(&mut self, events: &[Stamped]) {
        self.attempt(|file| events.iter().try_for_each(|event| write_event(file, event)));
    }

    /// After a failure the game goes on, and the file is written no more.
    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if let Some((path, file)) = &mut self.open
            && let Err(error) = write(file)
        {
            self.failure = Some(Failure::writing(path, error));
            self.open = None;
        }
    }
}

fn flush(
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
