//! `replays/`. A `best-` file is kept for as long as its score is on a table, and the newest
//! `recent-` files are kept. Files with other names are the player's own, and are left alone.

use std::io;

use deflection_platform::{File, Folder};
use deflection_rules::{LoadError, Source};

use crate::{Entry, Scores, Store};

/// How many replays that are on no table are kept.
const RECENT: usize = 20;
/// The replay of a run that can go on has this in its name. The newest such is kept, however old it is.
const UNFINISHED: &str = "-unfinished-";

/// Reads a replay's file. The caller supplies it, so that this crate does not depend on the game.
pub type ReadReplay<R> = fn(Source) -> Result<R, LoadError>;

/// How long a replay is kept, which its name's prefix records.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retention {
    /// While its score is on a table.
    Best,
    /// While it is among the newest.
    Recent,
}

impl Retention {
    /// Reads the retention from a replay's name. The player's own files have none.
    pub(super) fn of(name: &str) -> Option<Self> {
        ([Self::Best, Self::Recent].into_iter()).find(|kind| name.starts_with(kind.prefix()))
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Best => "best-",
            Self::Recent => "recent-",
        }
    }
}

fn numbered(stem: &str, number: u32) -> String {
    match number {
        1 => format!("{stem}.replay"),
        _ => format!("{stem}.{number}.replay"),
    }
}

impl Store {
    pub(super) fn replays(&self) -> Folder {
        self.data.subfolder("replays")
    }

    /// Saves a replay's bytes, or says why it has none. Returns its name, which is made from an
    /// RFC 3339 `time` and a `label`.
    pub fn save_replay(
        &mut self,
        bytes: Result<Vec<u8>, String>,
        retention: Retention,
        time: &str,
        label: &str,
    ) -> Option<String> {
        let folder = self.replays();
        let stem = format!("{}{}-{label}", retention.prefix(), time.replace(':', ""));
        let save = || {
            let bytes = bytes.map_err(io::Error::other)?;
            let _lock = self.data.lock()?;
            let name = folder.unused_name(|number| numbered(&stem, number));
            folder.write(&name, &bytes).map(|()| name)
        };
        let name = save()
            .map_err(|error| self.report_failure(format!("Cannot save the replay {stem}: {error}")))
            .ok()?;
        let names = self.replay_names().into_iter();
        let recent = names.filter(|name| Retention::of(name) == Some(Retention::Recent));
        let going_on = self
            .replay_names()
            .into_iter()
            .find(|name| name.contains(UNFINISHED));
        for stale in recent
            .skip(RECENT)
            .filter(|stale| *stale != name && Some(stale) != going_on.as_ref())
        {
            // Another copy of the game may have got there first.
            let _ = folder.remove(&stale);
        }
        Some(name)
    }

    /// The suffix for the label of a run's replay while the run can go on. It has the end of the run's id.
    pub fn unfinished_label(run: &str) -> String {
        let letters: Vec<_> = run.chars().filter(char::is_ascii_alphanumeric).collect();
        format!(
            "{UNFINISHED}{}",
            String::from_iter(&letters[letters.len().saturating_sub(12)..])
        )
    }

    /// The name of the newest replay of the run with this id, from before it ended.
    pub fn unfinished_replay(&self, run: &str) -> Option<String> {
        let label = format!("{}.", Self::unfinished_label(run));
        self.replay_names()
            .into_iter()
            .find(|name| name.contains(&label))
    }

    /// Deletes the replay of a run that has gone on, once a longer one has been saved.
    pub fn remove_unfinished_replay(&self, name: &str) {
        if name.contains(UNFINISHED) && Retention::of(name) == Some(Retention::Recent) {
            // Another copy of the game may have got there first.
            let _ = self.replays().remove(name);
        }
    }

    /// The name of a replay just like this one, that was saved with this label and is kept at least
    /// as long.
    pub fn find_replay(&self, bytes: &[u8], retention: Retention, label: &str) -> Option<String> {
        let folder = self.replays();
        folder.names().find(|name| {
            Retention::of(name).is_some_and(|kept| kept == retention || kept == Retention::Best)
                && name.contains(label)
                && (folder.read(name)).is_ok_and(|file| file.bytes == bytes)
        })
    }

    /// The name for another copy's replay, and whether it is here already. It may be here with a number
    /// added, or with the other prefix.
    pub(super) fn name_for_replay(&self, file: &File) -> (String, bool) {
        let folder = self.replays();
        let find = |stem: &str| folder.name_for(&file.bytes, |number| numbered(stem, number));
        let title = Self::replay_title(&file.name);
        let kinds = [Retention::Best, Retention::Recent].into_iter();
        let kin = kinds.filter(|_| Retention::of(&file.name).is_some());
        let mut kin = kin.map(|kind| find(&format!("{}{title}", kind.prefix())));
        (kin.find(|(_, is_there)| *is_there))
            .unwrap_or_else(|| find(file.name.strip_suffix(".replay").unwrap_or(title)))
    }

    /// Puts an entry on its table, and notes that the game with this id has been counted. The replay
    /// of an entry that it displaces becomes merely recent.
    pub fn add_score(&mut self, entry: Entry, game: Option<String>) -> Option<Scores> {
        let mut dropped = None;
        let scores = self.update(|scores: &mut Scores| {
            game.into_iter().for_each(|id| scores.note_counted(id));
            dropped = scores.add(entry);
        })?;
        dropped.iter().for_each(|entry| self.demote_replay(entry));
        Some(scores)
    }

    /// Makes the replay of an entry that has left its table one of the recent ones.
    pub(super) fn demote_replay(&self, entry: &Entry) {
        if let Some(rest) = entry.replay.strip_prefix(Retention::Best.prefix()) {
            let recent = format!("{}{rest}", Retention::Recent.prefix());
            let _ = self.replays().rename(&entry.replay, &recent);
        }
    }

    /// Every replay, the newest first.
    pub fn replay_names(&self) -> Vec<String> {
        let names = self.replays().names();
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".replay")).collect();
        names.sort_unstable_by(|a, b| Self::replay_title(b).cmp(Self::replay_title(a)));
        names
    }

    /// A replay's name without its prefix and its extension.
    pub fn replay_title(name: &str) -> &str {
        let stem = name.strip_suffix(".replay").unwrap_or(name);
        Retention::of(stem).map_or(stem, |kind| &stem[kind.prefix().len()..])
    }

    /// Opens a replay with `read`. If it cannot, a notice says why.
    pub fn load_replay<R>(&mut self, name: &str, read: ReadReplay<R>) -> Option<R> {
        let open = || {
            if name.is_empty() {
                return Err("That game has no replay".to_owned());
            }
            let file = self.replays().read(name);
            let file = file.map_err(|error| match error.kind() {
                std::io::ErrorKind::NotFound => "That replay is no longer saved".to_owned(),
                _ => format!("Cannot read {name}: {error}"),
            })?;
            read(Source::new(name, &file.bytes)).map_err(|error| error.to_string())
        };
        open().map_err(|why| self.warnings.push(why)).ok()
    }
}
