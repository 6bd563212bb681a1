//! The readers of saved data.

use std::{fs, path::Path, pin::pin};

use bevy::tasks::{block_on, poll_once};
use deflection_game::{Source, replay::Replay};
use deflection_platform::File;
use deflection_store::{Saved, SavedCampaign, Scores, Settings, Store};

use crate::{is_printable, pack};

/// Whatever a TOML file held, what is saved over it is read back.
pub fn table<T: Saved>(bytes: &[u8]) -> bool {
    let read = |bytes| T::read(Source::new(T::NAME, bytes)).ok();
    let Some(opened) = read(bytes) else {
        return false;
    };
    let mut mistakes = opened.warnings.iter().chain(&opened.damage);
    assert!(
        mistakes.all(|mistake| is_printable(mistake)),
        "{:?} {:?}",
        opened.warnings,
        opened.damage
    );
    for value in [opened.value, T::default()] {
        let saved = value.write(bytes).unwrap();
        let again = T::read(Source::new(T::NAME, saved.as_bytes())).ok();
        assert!(again.is_some_and(|again| again.value == value), "{saved}");
    }
    opened.warnings.is_empty() && opened.damage.is_none()
}

/// Does something to a new store. Its notices can be shown, and what it leaves opens with none.
fn in_new_store(work: impl FnOnce(&Path, &mut Store)) -> Store {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::new(Some(folder.path().into()));
    work(folder.path(), &mut store);
    let mut notices = store.warnings.iter().chain(&store.confirmations);
    assert!(
        notices.all(|notice| is_printable(notice)),
        "{:?}",
        store.warnings
    );
    let mut next = store.another();
    (_, _, _) = (
        next.load::<Settings>(),
        next.load::<Scores>(),
        next.load::<SavedCampaign>(),
    );
    assert_eq!(next.warnings, [""; 0]);
    store
}

/// A journal or, with a line for each member, the JSON that it unpacks to.
pub fn journal(bytes: &[u8]) -> bool {
    let packed = Vec::from_iter(bytes.split(|byte| *byte == b'\n').flat_map(pack));
    let journal = if bytes.starts_with(b"{") {
        &packed
    } else {
        bytes
    };
    let store = in_new_store(|folder, store| {
        fs::create_dir(folder.join("unfinished")).unwrap();
        fs::write(folder.join("unfinished/game.journal"), journal).unwrap();
        // Each poll plays a second again. A long game is slow, but not wrong.
        let mut recovery = pin!(deflection_play::recover(store, "game.journal"));
        (0..4).find_map(|_| block_on(poll_once(&mut recovery)));
    });
    store
        .warnings
        .iter()
        .any(|notice| notice.starts_with("Recovered"))
}

/// An archive, or one of the files in it.
pub fn import(bytes: &[u8]) -> bool {
    let file = File {
        name: "input".into(),
        bytes: bytes.into(),
    };
    let store = in_new_store(|_, store| block_on(store.import(&file, Replay::read)));
    store.warnings.is_empty()
}
