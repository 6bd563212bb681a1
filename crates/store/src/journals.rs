//! `unfinished/`: a journal for each game that has not been saved. A running game keeps its own
//! locked, so one that can be claimed was left by a crash.

use deflection_platform::{ClaimedFile, Folder, Journal};

use crate::Store;

const EXTENSION: &str = ".journal";

impl Store {
    pub(super) fn journals(&self) -> Folder {
        self.data.subfolder("unfinished")
    }

    /// Starts the journal of the game with this id, which gets whatever `more` gives.
    pub fn start_journal(
        &self,
        id: &str,
        more: impl FnMut() -> Vec<u8> + Send + 'static,
    ) -> Journal {
        Journal::start(self.journals(), format!("{id}{EXTENSION}"), more)
    }

    /// Every journal, the oldest first.
    pub fn journal_names(&self) -> Vec<String> {
        let names = self.journals().names();
        let mut names: Vec<_> = names.filter(|name| name.ends_with(EXTENSION)).collect();
        names.sort_unstable();
        names
    }

    /// A journal and its contents, unless a running game has it. If it cannot be read, a notice
    /// says why.
    pub fn claim_journal(&mut self, name: &str) -> Option<(ClaimedFile, Vec<u8>)> {
        let claimed = ClaimedFile::claim(&self.journals(), name).transpose()?;
        claimed
            .and_then(|file| file.read().map(|bytes| (file, bytes)))
            .map_err(|error| self.warnings.push(format!("Cannot read {name}: {error}")))
            .ok()
    }

    /// Renames a journal to `NAME.LABEL-N`, which no later start reads. Gives the new name.
    pub fn retire_journal(&self, name: &str, label: &str) -> Option<String> {
        let folder = self.journals();
        let kept = folder.unused_name(|number| format!("{name}.{label}-{number}"));
        folder.rename(name, &kept).ok().map(|()| kept)
    }

    /// Renames a journal that cannot be read, and says so.
    pub fn set_journal_aside(&mut self, name: &str, why: &str) {
        self.warnings
            .push(match self.retire_journal(name, "damaged") {
                Some(kept) => {
                    format!("An unfinished game is damaged, and has been kept as {kept} ({why})")
                }
                None => format!("The unfinished game {name} is damaged ({why})"),
            });
    }
}
