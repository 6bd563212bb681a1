//! `replays/`. A `best-` file is kept for as long as its score is on a board, and the newest
//! `recent-` files are kept. Files with other names are the player's own, and are left alone.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use deflection_game::replay::Replay;

use super::{Draft, Entry, File, Scores, Store, files};

/// How many replays that are on no board are kept.
const RECENT: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Best,
    Recent,
}

impl Shelf {
    fn prefix(self) -> &'static str {
        match self {
            Self::Best => "best-",
            Self::Recent => "recent-",
        }
    }
}

impl Store {
    fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Saves a replay under a name made from an RFC 3339 `time` and a `label`, and returns the name.
    pub fn save_replay(
        &mut self,
        replay: &Replay,
        shelf: Shelf,
        time: &str,
        label: &str,
    ) -> Option<String> {
        let folder = self.replays();
        let stem = format!("{}{}-{label}", shelf.prefix(), time.replace(':', ""));
        let save = || {
            let bytes = replay.to_bytes().map_err(io::Error::other)?;
            fs::create_dir_all(&folder)?;
            let lock = fs::File::create(self.data.join(".lock"))?;
            lock.lock()?;
            let name = files::unused_name(&folder, |number| match number {
                1 => format!("{stem}.replay"),
                _ => format!("{stem}.{number}.replay"),
            });
            let path = folder.join(&name);
            Draft::beside(&path)?.replace(&path, &bytes).map(|()| name)
        };
        let name = save()
            .map_err(|error| {
                self.notices
                    .push(format!("Cannot save the replay: {error}"))
            })
            .ok()?;
        let recent = self
            .replay_names()
            .into_iter()
            .filter(|name| name.starts_with(Shelf::Recent.prefix()));
        for stale in recent.skip(RECENT).filter(|stale| *stale != name) {
            // Another copy of the game may have got there first.
            let _ = fs::remove_file(folder.join(stale));
        }
        Some(name)
    }

    /// Puts an entry on its board. The replay of one that it displaces becomes merely recent.
    pub fn add_score(&mut self, entry: Entry) -> Option<Scores> {
        let mut dropped = None;
        let scores = self.update(|scores: &mut Scores| dropped = scores.add(entry))?;
        if let Some(path) = dropped
            .as_ref()
            .and_then(|entry| self.replay_path(&entry.replay))
            && let Some(rest) = dropped
                .as_ref()
                .and_then(|entry| entry.replay.strip_prefix(Shelf::Best.prefix()))
        {
            let _ = fs::rename(
                path,
                self.replays()
                    .join(format!("{}{rest}", Shelf::Recent.prefix())),
            );
        }
        Some(scores)
    }

    /// Every replay, the newest first.
    pub fn replay_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.replays()).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".replay")).collect();
        names.sort_unstable_by(|a, b| Self::replay_title(b).cmp(Self::replay_title(a)));
        names
    }

    /// A replay's name without its shelf and its extension.
    pub fn replay_title(name: &str) -> &str {
        let stem = name.strip_suffix(".replay").unwrap_or(name);
        [Shelf::Best, Shelf::Recent]
            .iter()
            .find_map(|shelf| stem.strip_prefix(shelf.prefix()))
            .unwrap_or(stem)
    }

    /// Opens a replay. If it cannot, a notice says why.
    pub fn load_replay(&mut self, name: &str) -> Option<Replay> {
        let open = || {
            let path = self.replay_path(name).ok_or("That game has no replay")?;
            let file = File::read(&path).map_err(|error| format!("Cannot read {name}: {error}"))?;
            Replay::read(deflection_game::Source::new(name, file.source().bytes))
                .map_err(|error| error.to_string())
        };
        open().map_err(|why| self.notices.push(why)).ok()
    }

    /// Names come from a file that anyone can edit, so one that leads out of the folder is none.
    fn replay_path(&self, name: &str) -> Option<PathBuf> {
        (Path::new(name).file_name() == Some(name.as_ref())).then(|| self.replays().join(name))
    }
}
