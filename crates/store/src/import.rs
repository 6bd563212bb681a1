//! Taking in what another copy of the game has saved. It is added to what is here, and the notice names
//! only what that changed.

use std::{collections::BTreeMap, io};

use deflection_platform::{File, all_is_stored};

use crate::{
    Refusal, Saved, SavedCampaign, Scores, Settings, Store, archive::Archive, replays::ReadReplay,
    saved::Unusable,
};

/// The settings that an import replaces are kept under this name.
const EARLIER_SETTINGS: &str = "settings-before-import.toml";

/// The TOML files that the game saves.
#[derive(Clone, Copy)]
enum Kind {
    Campaign,
    Scores,
    Settings,
}

impl Kind {
    /// Tells a file by its keys, since a copy or a download may have any name.
    fn of(file: &File) -> Option<Self> {
        let keys = file.source().top_keys();
        let kinds: [(_, fn(&str) -> bool); 3] = [
            (Self::Campaign, SavedCampaign::owns_key),
            (Self::Scores, Scores::owns_key),
            (Self::Settings, Settings::owns_key),
        ];
        let mut kinds = kinds.into_iter();
        let found = kinds.find(|(_, owns)| keys.iter().any(|key| owns(key)));
        found.map(|(kind, _)| kind)
    }
}

/// An import that is under way.
struct Import<'a> {
    store: &'a mut Store,
    /// What has changed, in words.
    taken: Vec<String>,
    new_replays: usize,
    /// The name that each replay has here, by the name that it came with.
    replay_names: BTreeMap<String, String>,
}

impl Store {
    /// Whether a file is an archive of saves, or one of the files in such an archive but a replay.
    pub fn can_import(file: &File) -> bool {
        is_archive(file) || Kind::of(file).is_some()
    }

    /// Adds what a file holds to what is saved, and says what changed. Only settings are replaced.
    pub async fn import<R>(&mut self, file: &File, read: ReadReplay<R>) {
        let warnings = self.warnings.len();
        let mut import = Import {
            store: self,
            taken: Vec::new(),
            new_replays: 0,
            replay_names: BTreeMap::new(),
        };
        let name = &file.name;
        if !is_archive(file) {
            import.add_table(file);
        } else if let Err(error) = import.add_archive(file, read).await {
            (import.store.warnings).push(format!("Cannot import {name}: {error}"));
        }
        let (mut taken, replays) = (import.taken, import.new_replays);
        if replays > 0 {
            taken.push(format!(
                "{replays} replay{}",
                if replays == 1 { "" } else { "s" }
            ));
        }
        while !all_is_stored() {
            self.report_progress("Importing", 99, 100).await;
        }
        if !taken.is_empty() {
            (self.confirmations).push(format!("Imported: {}", taken.join(", ")));
        } else if self.warnings.len() == warnings {
            (self.confirmations).push(format!("Nothing in {name} is new"));
        }
    }
}

fn is_archive(file: &File) -> bool {
    file.bytes.starts_with(b"PK")
}

impl Import<'_> {
    /// Replays come first, since the scores name them.
    async fn add_archive<R>(&mut self, file: &File, read: ReadReplay<R>) -> io::Result<()> {
        let archive = Archive::open(&file.bytes)?;
        for (done, entry) in archive.replays.iter().enumerate() {
            (self
                .store
                .report_progress("Importing", done, archive.replays.len()))
            .await;
            if let Err(why) = self.add_replay(archive.unpack(entry)?, read) {
                self.store.warnings.push(why);
            }
        }
        let mut has_saves = !archive.replays.is_empty();
        for entry in &archive.tables {
            has_saves |= self.add_table(&archive.unpack(entry)?);
        }
        let nothing = || io::Error::other("it holds nothing that the game saves");
        has_saves.then_some(()).ok_or_else(nothing)
    }

    fn add_replay<R>(&mut self, file: File, read: ReadReplay<R>) -> Result<(), String> {
        let (name, is_there) = self.store.name_for_replay(&file);
        if !is_there {
            read(file.source()).map_err(|error| error.to_string())?;
            let written = self.store.replays().write(&name, &file.bytes);
            written.map_err(|error| format!("Cannot save {name}: {error}"))?;
            self.new_replays += 1;
        }
        self.replay_names.insert(file.name, name);
        Ok(())
    }

    /// Says whether the file is one that the game saves.
    fn add_table(&mut self, file: &File) -> bool {
        let kind = Kind::of(file);
        match kind {
            Some(Kind::Campaign) => self.add_campaign(file),
            Some(Kind::Scores) => self.add_scores(file),
            Some(Kind::Settings) => self.take_settings(file),
            None => None,
        };
        kind.is_some()
    }

    fn add_campaign(&mut self, file: &File) -> Option<()> {
        let (theirs, mut refusal) = (self.read::<SavedCampaign>(file)?, None);
        let ours = self.change("the campaign", |ours: &mut SavedCampaign| {
            let progress =
                |all: &SavedCampaign| (all.brought_home, all.current.clone(), all.online.clone());
            let before = progress(ours);
            refusal = ours.merge(&theirs);
            before != progress(ours)
        })?;
        let left_out = refusal.map(|refusal| match refusal {
            Refusal::Ended => "The run in that file has ended here, so it was not imported",
            _ => "A run is under way here, so the other was not imported. End this one, and import again",
        });
        let has_ended = ours.current.is_some_and(|run| theirs.has_ended(&run));
        let kept = has_ended
            .then_some("Your run has ended in the other copy, but you can go on with it here");
        (self.store.warnings).extend(left_out.into_iter().chain(kept).map(str::to_owned));
        Some(())
    }

    fn add_scores(&mut self, file: &File) -> Option<()> {
        let (mut theirs, mut dropped) = (self.read::<Scores>(file)?, Vec::new());
        theirs.rename_replays(&self.replay_names);
        self.change("scores", |ours: &mut Scores| {
            let before = ours.clone();
            dropped = ours.merge(&theirs);
            *ours != before
        })?;
        (dropped.iter()).for_each(|entry| self.store.demote_replay(entry));
        Some(())
    }

    fn take_settings(&mut self, file: &File) -> Option<()> {
        let (mut theirs, ours) = (
            self.read::<Settings>(file)?,
            self.store.another().load::<Settings>(),
        );
        theirs.lesson_done |= ours.lesson_done;
        theirs.full_screen = ours.full_screen;
        if theirs != ours {
            let bytes = self.store.bytes_of::<Settings>();
            if let Ok(Err(error)) =
                bytes.map(|bytes| self.store.config.write(EARLIER_SETTINGS, &bytes))
            {
                (self.store.warnings).push(format!("Cannot save {EARLIER_SETTINGS}: {error}"));
                return None;
            }
            self.change("settings", |ours: &mut Settings| {
                ours.clone_from(&theirs);
                true
            });
            self.store.jobs.lock().has_new_settings = true;
        }
        Some(())
    }

    /// What can be read of a file. A notice names whatever cannot.
    fn read<T: Saved>(&mut self, file: &File) -> Option<T> {
        let (name, warnings) = (&file.name, &mut self.store.warnings);
        match T::read(file.source()) {
            Ok(theirs) => {
                warnings.extend(theirs.warnings);
                warnings.extend(
                    theirs
                        .damage
                        .map(|why| format!("{name} is damaged ({why})")),
                );
                Some(theirs.value)
            }
            Err(Unusable::Damaged(why) | Unusable::LeaveAlone(why)) => {
                warnings.push(format!("Cannot import {name}: {why}"));
                None
            }
        }
    }

    /// Changes one of our files, and notes it as `what` if `change` says that there was something new.
    fn change<T: Saved>(
        &mut self,
        what: &str,
        mut change: impl FnMut(&mut T) -> bool,
    ) -> Option<T> {
        let ours = self.store.load::<T>();
        let mut changed = ours.clone();
        let mut is_new = change(&mut changed);
        if changed == ours {
            return Some(ours);
        }
        let saved = self.store.update(|ours| is_new = change(ours))?;
        if is_new && !self.taken.iter().any(|taken| taken == what) {
            self.taken.push(what.to_owned());
        }
        Some(saved)
    }
}
