//! What the store needs of each TOML file that it keeps.

use deflection_platform::Folder;
use deflection_rules::{LoadError, Source};
use serde::{Deserialize, de::DeserializeOwned};

use crate::Store;

/// A TOML file that the game keeps.
pub trait Saved: Default + Clone + PartialEq + Send + 'static {
    /// The file's name.
    const NAME: &'static str;

    /// Where the file is kept.
    fn folder(store: &Store) -> &Folder;

    /// Whether a file that has this key at its top is of this kind, whatever its name.
    fn owns_key(key: &str) -> bool;

    /// What a file holds.
    fn read(source: Source) -> Result<Opened<Self>, Unusable>;

    /// The text that is to replace a file which held `old`.
    fn write(&self, old: &[u8]) -> Result<String, String>;

    /// Makes the change from `old` to `new` here too. Whatever another copy of the game has saved since
    /// `old` stays.
    fn redo(&mut self, old: &Self, new: &Self);
}

/// What a file holds, and what was wrong in it.
#[derive(Default)]
pub struct Opened<T> {
    pub value: T,
    /// A notice for each mistake that a save leaves in the file.
    pub warnings: Vec<String>,
    /// Describes the mistakes that a save would write over, for which a copy must be kept first.
    pub damage: Option<String>,
}

impl<T> Opened<T> {
    pub(crate) fn with_mistakes(value: T, mistakes: Vec<String>) -> Self {
        let damage = match &mistakes[..] {
            [] => None,
            [first] => Some(first.clone()),
            [first, rest @ ..] => Some(format!("{first}; and {} more", rest.len())),
        };
        Self {
            value,
            warnings: Vec::new(),
            damage,
        }
    }
}

/// Why nothing can be taken from a file.
pub enum Unusable {
    Damaged(String),
    /// It may be sound, so it is left exactly as it is.
    LeaveAlone(String),
}

impl Unusable {
    pub(crate) fn newer(name: &str, version: u64) -> Self {
        Self::LeaveAlone(format!(
            "{name} is from a newer release (format {version}), so this one neither reads nor changes it"
        ))
    }
}

/// Reads what it can of a file that only the game writes, and names each mistake, unless its `version`
/// is above `newest`.
pub(crate) fn parse_versioned<T: DeserializeOwned>(
    source: Source,
    newest: u64,
) -> Result<(T, Vec<String>), Unusable> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u64>,
    }

    let damaged = |error: LoadError| Unusable::Damaged(error.to_string());
    let (Header { version }, _) = source.rescue().map_err(damaged)?;
    match version.filter(|version| *version > newest) {
        Some(version) => Err(Unusable::newer(source.name, version)),
        None => source.rescue().map_err(damaged),
    }
}
