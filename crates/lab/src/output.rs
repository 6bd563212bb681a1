//! The folder that a study writes to, and what can go wrong.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::plot::Plot;

/// Why a study did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The flags ask for something impossible. Nothing was written.
    #[error("{0}")]
    Usage(String),
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
}

impl From<deflection_game::LoadError> for Error {
    fn from(error: deflection_game::LoadError) -> Self {
        Self::Usage(error.to_string())
    }
}

/// A folder for results.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// Call this before the trials, so that a bad path costs no waiting.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let path = path.to_owned();
        match fs::create_dir_all(&path) {
            Ok(()) => Ok(Self(path)),
            Err(source) => Err(Error::Write { path, source }),
        }
    }

    /// Writes a row for each item, under a header of its field names.
    pub fn csv(&self, name: &str, rows: impl IntoIterator<Item: Serialize>) -> Result<(), Error> {
        self.write(name, || {
            let mut writer = csv::Writer::from_writer(Vec::new());
            rows.into_iter().try_for_each(|row| writer.serialize(row))?;
            writer.into_inner().map_err(csv::IntoInnerError::into_error)
        })
    }

    /// Writes the plots as one SVG, in rows of `columns`.
    pub fn svg(&self, name: &str, plots: &[Plot], columns: usize) -> Result<(), Error> {
        self.write(name, || {
            let svg = Plot::svg(plots, columns);
            svg.map(String::into_bytes).map_err(io::Error::other)
        })
    }

    fn write(&self, name: &str, make: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<(), Error> {
        let path = self.0.join(name);
        make()
            .and_then(|bytes| write_whole(&path, &bytes))
            .map_err(|source| Error::Write { path, source })
    }
}

/// Replaces a file, or what it links to, only once the new one is complete.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A device or a pipe must be written to, not replaced.
    if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let draft = path.with_added_extension("part");
    let result = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path));
    if result.is_err() {
        let _ = fs::remove_file(draft);
    }
    result
}
