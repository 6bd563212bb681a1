//! Taking in what another copy of the game has saved. It is added to what is here.

use deflection_platform::File;

use crate::{
    Saved, SavedCampaign, Scores, Settings, Store, archive::unpack, replays::ReadReplay,
    store::Unusable,
};

/// Whether a file has this one's name, or that with a number that a download has added.
fn is<T: Saved>(name: &str) -> bool {
    let more = (name.strip_suffix(".toml"))
        .and_then(|stem| stem.strip_prefix(T::NAME.strip_suffix(".toml")?));
    more.is_some_and(|more| !more.contains(char::is_alphabetic))
}

fn is_table(name: &str) -> bool {
    is::<Settings>(name) || is::<Scores>(name) || is::<SavedCampaign>(name)
}

impl Store {
    /// Whether a file is an archive of saves, or one of the files in such an archive but a replay.
    pub fn can_import(file: &File) -> bool {
        file.bytes.starts_with(b"PK") || is_table(&file.name)
    }

    /// Adds what a file holds to what is saved, and says what that was. Only settings are replaced.
    pub fn import<R>(&mut self, file: &File, read: ReadReplay<R>) {
        let is_wanted = |name: &str| is_table(name) || name.ends_with(".replay");
        let files = if is_table(&file.name) {
            Ok(vec![file.clone()])
        } else {
            unpack(&file.bytes, is_wanted)
        };
        let name = &file.name;
        let files = match files {
            Ok(files) if !files.is_empty() => files,
            Ok(_) => {
                return (self.warnings).push(format!("{name} holds nothing that the game saves"));
            }
            Err(error) => return self.warnings.push(format!("Cannot read {name}: {error}")),
        };
        let (mut taken, mut replays, mut dropped) = (Vec::new(), 0, Vec::new());
        for file in &files {
            if is::<Settings>(&file.name) {
                let replace = |ours: &mut Settings, theirs| *ours = theirs;
                taken.extend(self.merge(file, replace).map(|_| "settings"));
            } else if is::<Scores>(&file.name) {
                let add = |ours: &mut Scores, theirs| dropped.extend(ours.merge(&theirs));
                taken.extend(self.merge(file, add).map(|_| "scores"));
            } else if is::<SavedCampaign>(&file.name) {
                taken.extend(self.merge_campaign(file).map(|_| "the campaign"));
            } else {
                match self.add_replay(file, read) {
                    Ok(()) => replays += 1,
                    Err(why) => self.warnings.push(why),
                }
            }
        }
        dropped.iter().for_each(|entry| self.demote_replay(entry));
        let count = format!("{replays} replay{}", if replays == 1 { "" } else { "s" });
        taken.extend((replays > 0).then_some(&*count));
        if !taken.is_empty() {
            self.confirmations
                .push(format!("Imported: {}", taken.join(", ")));
        }
    }

    /// Merges a file into ours, and returns what that then holds. If it cannot, a notice says why.
    fn merge<T: Saved>(&mut self, file: &File, merge: impl FnOnce(&mut T, T)) -> Option<T> {
        match T::read(file.source()) {
            Ok(theirs) => {
                self.warnings.extend(theirs.warnings);
                self.update(|ours| merge(ours, theirs.value))
            }
            Err(Unusable::Damaged(why) | Unusable::LeaveAlone(why)) => {
                (self.warnings).push(format!("Cannot import {}: {why}", file.name));
                None
            }
        }
    }

    fn merge_campaign(&mut self, file: &File) -> Option<SavedCampaign> {
        let mut has_left_a_run = false;
        let merged = self.merge(file, |ours: &mut SavedCampaign, theirs| {
            has_left_a_run = !ours.merge(theirs);
        });
        if has_left_a_run {
            let why = "A run is under way here, so the other was not imported. End this one, and import again";
            self.warnings.push(why.to_owned());
        }
        merged
    }

    fn add_replay<R>(&mut self, file: &File, read: ReadReplay<R>) -> Result<(), String> {
        read(file.source()).map_err(|error| error.to_string())?;
        let (folder, stem) = (self.replays(), file.name.trim_end_matches(".replay"));
        let ours = folder.read(&file.name);
        if ours.is_ok_and(|ours| ours.bytes == file.bytes) {
            return Ok(());
        }
        let name = folder.unused_name(|number| match number {
            1 => file.name.clone(),
            _ => format!("{stem}.{number}.replay"),
        });
        (folder.write(&name, &file.bytes)).map_err(|error| format!("Cannot save {name}: {error}"))
    }

    /// The scores as they are saved. Two tabs can save at the same instant, and then the file lacks
    /// what one of them added, so whatever it lacks of those that are `known` is put back.
    pub fn reconcile(&mut self, known: &Scores) -> Scores {
        let saved: Scores = self.load();
        let mut whole = saved.clone();
        whole.merge(known);
        if whole != saved {
            self.update(|scores: &mut Scores| drop(scores.merge(known)));
        }
        whole
    }
}
