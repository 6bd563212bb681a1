//! The two files that let a guest come back to an online game. No export has them.

use crate::Store;

/// The file with the secret by which an online host knows this machine again.
pub(crate) const SEAT_KEY: &str = "seat.key";
/// The file with the way back into an online game that may still be going on.
const JOINED: &str = "joined.json";

impl Store {
    /// The secret by which a host knows this machine again. If none is saved yet, `new` is saved and returned.
    pub fn seat_key(&mut self, new: Vec<u8>) -> Vec<u8> {
        if let Ok(file) = self.data.read(SEAT_KEY)
            && file.bytes.len() == new.len()
        {
            return file.bytes;
        }
        if let Err(error) = self.data.write(SEAT_KEY, &new) {
            self.warnings.push(format!(
                "Cannot save {SEAT_KEY}, so you cannot come back to a game that you leave: {error}"
            ));
        }
        new
    }

    /// What was last given to [`note_joined`](Self::note_joined).
    pub fn joined(&self) -> Option<Vec<u8>> {
        Some(self.data.read(JOINED).ok()?.bytes)
    }

    /// Keeps the way back into an online game, or forgets it. It only saves typing, so a failure is not reported.
    pub fn note_joined(&self, way: Option<Vec<u8>>) {
        _ = match way {
            Some(way) => self.data.write(JOINED, &way),
            None => self.data.remove(JOINED),
        };
    }
}
