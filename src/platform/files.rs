//! Reading a file within the size limit, and writing one all at once.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use deflection_game::{MAX_FILE_BYTES, Source};
use tempfile::NamedTempFile;

/// A file's name and contents.
#[derive(Debug, Clone)]
pub struct File {
    name: String,
    bytes: Vec<u8>,
}

impl File {
    /// Reads no more than it takes to know that a file is too large, since it may be endless.
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        fs::File::open(path)?
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(Self {
            name: path.display().to_string(),
            bytes,
        })
    }

    /// The file as the game's loaders take it.
    pub fn source(&self) -> Source<'_> {
        Source::new(&self.name, &self.bytes)
    }
}

/// A file that takes its name only when it is complete. Dropped before that, it is deleted.
pub struct Draft(Option<NamedTempFile>);

impl Draft {
    /// A draft in the folder of `path`, since only there is renaming atomic.
    pub fn beside(path: &Path) -> io::Result<Self> {
        // A device or a pipe must be written to, not replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Ok(Self(None));
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let create = |path: &Path| fs::File::create_new(path);
        // The builder's own files are private to their owner, which a replay to share must not be.
        let file = tempfile::Builder::new().make_in(folder.unwrap_or(Path::new(".")), create)?;
        Ok(Self(Some(file)))
    }

    /// Puts these bytes at `path`, in place of whatever is there.
    pub fn replace(self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let Some(mut file) = self.0 else {
            return fs::write(path, bytes);
        };
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    }
}

/// A file that is written a piece at a time.
pub type OutputFile = io::BufWriter<fs::File>;

/// Creates or empties a file.
pub fn create_output(path: &Path) -> io::Result<OutputFile> {
    fs::File::create(path).map(io::BufWriter::new)
}
