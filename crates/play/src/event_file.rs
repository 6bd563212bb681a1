//! The event stream, as lines of JSON.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use deflection_platform::{OutputFile, Shared, create_output};

use crate::prelude::*;

/// Writes one event as a line.
pub fn write_event(to: &mut impl Write, event: &Stamped) -> io::Result<()> {
    serde_json::to_writer(&mut *to, event)?;
    to.write_all(b"\n")
}

/// Where `--events` go, if anywhere. Its clones write to the same file.
#[derive(Resource, Default, Clone)]
pub struct EventFile(Shared<Stream>);

#[derive(Default)]
struct Stream {
    open: Option<(PathBuf, OutputFile)>,
    /// The line that would end the current game's events, were it to stop now.
    end: Option<Stamped>,
    /// Why a write failed, until that has been reported.
    failure: Option<String>,
}

impl EventFile {
    /// Creates or empties the file.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = create_output(path)?;
        let events = Self::default();
        events.0.lock().open = Some((path.to_owned(), file));
        Ok(events)
    }

    /// Adds a tick's events, after which the game would stop with `end`.
    pub(super) fn write(&self, events: &[Stamped], end: Stamped) {
        let mut stream = self.0.lock();
        stream.attempt(|file| events.iter().try_for_each(|event| write_event(file, event)));
        stream.end = Some(end);
    }

    /// Adds the current game's `end`, unless that has been done.
    pub(super) fn end_game(&self) {
        let mut stream = self.0.lock();
        if let Some(end) = stream.end.take() {
            stream.attempt(|file| write_event(file, &end));
        }
    }

    /// Flushes the file. A failure is shown once, and makes the exit status 1.
    pub(super) fn flush(&self, store: &mut Store) {
        let mut stream = self.0.lock();
        stream.attempt(Write::flush);
        if let Some(failure) = stream.failure.take() {
            store.report_failure(failure);
        }
    }
}

impl Stream {
    /// After a failure the game goes on, and the file is written no more.
    fn attempt(&mut self, write: impl FnOnce(&mut OutputFile) -> io::Result<()>) {
        if let Some((path, file)) = &mut self.open
            && let Err(error) = write(file)
        {
            self.failure = Some(format!("cannot write {}: {error}", path.display()));
            self.open = None;
        }
    }
}

pub(super) fn flush(events: Res<EventFile>, mut store: ResMut<Store>) {
    events.flush(&mut store);
}
