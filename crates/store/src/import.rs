//! Taking in what another copy of the game has saved. It is added to what is here.

use deflection_platform::File;

use crate::{
    archive::unpack,
    campaign::SavedCampaign,
    replays::ReadReplay,
    scores::Scores,
    settings::Settings,
    store::{Saved, Store, Unusable},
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
        let files = if is_table(&file.name) {
            Ok(vec![file.clone()])
        } else {
            unpack(&file.bytes, |name| {
                is_table(name) || name.ends_with(".replay")
            })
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
            let what = match &file.name {
                name if is::<Settings>(name) => {
                    self.merge(file, "settings", |ours: &mut Settings, theirs| {
                        *ours = theirs
                    })
                }
                name if is::<Scores>(name) => {
                    self.merge(file, "scores", |ours: &mut Scores, theirs| {
                        dropped.extend(ours.merge(&theirs))
                    })
                }
                name if is::<SavedCampaign>(name) => self.merge_campaign(file),
                _ => self.add_replay(file, read).map(|()| {
                    replays += 1;
                    None
                }),
            };
            taken.extend(what.unwrap_or_else(|why| {
                self.warnings.push(why);
                None
            }));
        }
        dropped.iter().for_each(|entry| self.demote_replay(entry));
        let count = format!("{replays} replay{}", if replays == 1 { "" } else { "s" });
        taken.extend((replays > 0).then_some(&*count));
        if !taken.is_empty() {
            self.confirmations
                .push(format!("Imported: {}", taken.join(", ")));
        }
    }

    fn merge<T: Saved>(
        &mut self,
        file: &File,
        what: &'static str,
        merge: impl FnOnce(&mut T, T),
    ) -> Result<Option<&'static str>, String> {
        let theirs = T::read(file.source()).map_err(
            |(Unusable::Damaged(why) | Unusable::LeaveAlone(why))| {
                format!("Cannot import {}: {why}", file.name)
            },
        )?;
        self.warnings.extend(theirs.warnings);
        Ok(self.update(|ours| merge(ours, theirs.value)).map(|_| what))
    }

    fn merge_campaign(&mut self, file: &File) -> Result<Option<&'static str>, String> {
        let mut has_left_a_run = false;
        let what = self.merge(file, "the campaign", |ours: &mut SavedCampaign, theirs| {
            has_left_a_run = !ours.merge(theirs);
        });
        if has_left_a_run {
            let why = "A run is under way here, so the other was not imported. End this one, and import again";
            self.warnings.push(why.to_owned());
        }
        what
    }

    fn add_replay<R>(&mut self, file: &File, read: ReadReplay<R>) -> Result<(), String> {
        read(file.source()).map_err(|error| error.to_string())?;
        let (folder, stem) = (self.replays(), file.name.trim_end_matches(".replay"));
        if folder
            .read(&file.name)
            .is_ok_and(|ours| ours.bytes == file.bytes)
        {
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
