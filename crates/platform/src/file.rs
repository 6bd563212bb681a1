//! A file that has been read.

use deflection_rules::Source;

/// A file's name and contents.
#[derive(Debug, Default, Clone)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// The file as the game's loaders take it.
    pub fn source(&self) -> Source<'_> {
        Source::new(&self.name, &self.bytes)
    }
}
