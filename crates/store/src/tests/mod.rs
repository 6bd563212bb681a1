//! Saved data, and what can happen to it.

mod formats;
mod speed;

use std::{fs, path::Path};

use bevy::tasks::block_on;
use deflection_game::{Difficulty, Game, Setup, Source, replay::Replay};
use deflection_platform::File;
use tempfile::TempDir;

use crate::*;

fn store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()));
    (folder, store)
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new("../../tests/fixtures/v1").join(name)).unwrap()
}

fn entry(board: Board, score: u64) -> Entry {
    Entry {
        players: 1,
        won: false,
        level: None,
        board,
        difficulty: Difficulty::Normal,
        initials: "AAA".into(),
        score,
        wave: 1,
        time: String::new(),
        replay: String::new(),
        day: None,
        run: None,
    }
}

fn scores(scores: &Scores, board: Board) -> Vec<u64> {
    scores.board(board).map(|entry| entry.score).collect()
}

#[test]
fn scores_that_are_cut_short_or_garbled_keep_their_whole_entries_and_a_copy() {
    let whole = fixture("scores.toml");
    let cuts = (0..whole.len() - 1)
        .step_by(3)
        .map(|length| whole[..length].to_vec());
    for damaged in cuts.chain([vec![0xFF; 50], vec![0; 50]]) {
        let (folder, mut store) = store();
        fs::write(folder.path().join("scores.toml"), &damaged).unwrap();
        fs::write(folder.path().join("scores.toml.damaged-1"), "an older one").unwrap();
        let loaded = store.load::<Scores>();
        let begun = String::from_utf8_lossy(&damaged)
            .matches("[[entry]]")
            .count();
        let boards = Board::GAMES.into_iter().chain([Board::Daily]);
        let kept: usize = boards.map(|board| loaded.board(board).count()).sum();
        assert!(kept + 1 >= begun, "{kept} of {begun}");
        // One that is cut before its count is a sound, empty file.
        if store.warnings.is_empty() && !String::from_utf8_lossy(&damaged).contains("entries =") {
            continue;
        }
        assert!(
            store.warnings[0].contains("scores.toml.damaged-2"),
            "{:?}",
            store.warnings
        );
        assert_eq!(
            fs::read(folder.path().join("scores.toml.damaged-2")).unwrap(),
            damaged
        );
    }
}

#[test]
fn a_file_from_a_newer_release_is_not_overwritten_and_a_notice_says_why() {
    let (folder, mut store) = store();
    let (path, newer) = (
        folder.path().join("scores.toml"),
        "version = 5\nentry = 'reshaped'",
    );
    fs::write(&path, newer).unwrap();
    assert_eq!(
        (
            store.load::<Scores>(),
            store.add_score(entry(Board::Classic, 5), None)
        ),
        (Scores::default(), None)
    );
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert!(
        store.warnings.len() == 2
            && store
                .warnings
                .iter()
                .all(|notice| notice.contains("newer release"))
    );
}

/// Saves scores for ever, or until one fails, in the folder that its parent names.
#[cfg(unix)]
fn is_child_that_saves() -> bool {
    let Some(folder) = std::env::var_os("DEFLECTION_TEST_SAVES") else {
        return false;
    };
    let mut store = Store::new(Some(folder.into()));
    let failed = (1000..).find(|score| {
        store
            .add_score(entry(Board::Hunter, *score), None)
            .is_none()
    });
    println!("{failed:?} {:?}", store.warnings);
    true
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_in_mid_save_leaves_the_last_file_whole() {
    if is_child_that_saves() {
        return;
    }
    let (folder, mut store) = store();
    let path = folder.path().join("scores.toml");
    let child = |limits: &str| {
        let mut shell = std::process::Command::new("bash");
        shell
            .args([
                "-c",
                &format!("{limits} \"$0\" --nocapture a_full_disk_or_a_kill"),
            ])
            .arg(std::env::current_exe().unwrap());
        String::from_utf8(
            shell
                .env("DEFLECTION_TEST_SAVES", folder.path())
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    fs::write(&path, fixture("scores.toml")).unwrap();
    // With no room for a byte, a write either fails or, with the signal not ignored, kills.
    assert!(child("trap '' XFSZ; ulimit -f 0;").contains("Cannot save scores.toml"));
    assert!(!child("ulimit -c 0 -f 0;").contains("Cannot save"));
    assert_eq!(fs::read(&path).unwrap(), fixture("scores.toml"));
    for seconds in [0.21, 0.33, 0.47] {
        child(&format!("timeout -s KILL {seconds}"));
        assert_eq!(
            (scores(&store.load(), Board::Daily), store.warnings.len()),
            (vec![12340], 0)
        );
    }
}

#[test]
fn two_copies_saving_at_once_lose_no_score() {
    let (folder, mut store) = store();
    std::thread::scope(|threads| {
        for copy in 0..2 {
            let mut own = Store::new(Some(folder.path().into()));
            let entries = Board::GAMES
                .into_iter()
                .flat_map(move |board| (1..=5).map(move |score| entry(board, 5 * copy + score)));
            threads
                .spawn(move || entries.for_each(|entry| drop(own.add_score(entry, None).unwrap())));
        }
    });
    for board in Board::GAMES {
        assert_eq!(
            scores(&store.load(), board),
            [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
        );
    }
}

#[test]
fn the_top_ten_keep_their_replays_and_of_the_rest_the_newest_twenty_are_kept() {
    let (folder, mut store) = store();
    let replay = Replay::read(Source::new("", &fixture("game.replay"))).unwrap();
    for score in 10..45 {
        let name = store
            .save_replay(
                replay.to_bytes(),
                Retention::Best,
                &format!("2026-01-01T00:00:{score}Z"),
                "classic",
            )
            .unwrap();
        store.add_score(
            Entry {
                replay: name,
                ..entry(Board::Classic, score)
            },
            None,
        );
    }
    fs::write(folder.path().join("replays/mine.replay"), "").unwrap();
    store.save_replay(
        replay.to_bytes(),
        Retention::Recent,
        "2026-01-02T00:00:00Z",
        "classic",
    );

    let best = store.load::<Scores>();
    assert_eq!(
        (
            scores(&best, Board::Classic)[9],
            best.place(Board::Classic, 35),
            best.place(Board::Classic, 36)
        ),
        (35, None, Some(9))
    );
    assert!(
        best.board(Board::Classic)
            .all(|entry| store.load_replay(&entry.replay, Replay::read).as_ref() == Some(&replay))
    );
    assert_eq!(store.replay_names().len(), 10 + 20 + 1);
    assert_eq!(store.load_replay("../scores.toml", Replay::read), None);
}

#[test]
fn what_settings_leave_out_is_as_usual_and_a_change_spares_another_copys() {
    let (folder, mut store) = store();
    fs::write(
        folder.path().join("settings.toml"),
        "speed = 999\nbindings.fire.keys = ['KeyX']",
    )
    .unwrap();
    let theirs = store.load::<Settings>();
    let fire = theirs.bindings.of(Action::Fire);
    assert_eq!(
        (theirs.speed, &fire.keys[..], fire.button),
        (150, &[KeyCode::KeyX][..], GamepadButton::South)
    );

    let ours = Settings {
        sun: true,
        ..default()
    };
    let saved = store.update(|saved: &mut Settings| saved.apply_change(&default(), &ours));
    assert_eq!(
        (saved, store.warnings.len()),
        (
            Some(Settings {
                sun: true,
                ..theirs
            }),
            1
        )
    );
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_and_its_target_is_updated_even_if_missing_or_damaged() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for old in [Some(&b"speed = 70\n"[..]), Some(&[0; 9]), None] {
        let (folder, mut store) = store();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("dotfiles")).unwrap();
        symlink("dotfiles/link", path("settings.toml")).unwrap();
        symlink("mine.toml", path("dotfiles/link")).unwrap();
        let target = path("dotfiles/mine.toml");
        if let Some(old) = old {
            fs::write(&target, old).unwrap();
            fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
        }
        store
            .update(|saved: &mut Settings| saved.sun = true)
            .unwrap();
        assert!(path("settings.toml").is_symlink() && path("dotfiles/link").is_symlink());
        assert!(fs::read_to_string(&target).unwrap().contains("sun = true"));
        let mode = target.metadata().unwrap().permissions().mode();
        assert!(old.is_none() || mode & 0o777 == 0o600);
    }
}

#[test]
fn a_change_that_could_not_be_saved_is_kept_exported_and_saved_when_it_can_be() {
    let (folder, mut store) = store();
    let (path, mut other) = (
        folder.path().join("settings.toml"),
        Store::new(Some(folder.path().into())),
    );
    fs::write(&path, "speed = 70").unwrap();
    let writable = path.metadata().unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&path, locked).unwrap();
    assert_eq!(
        store.update(|settings: &mut Settings| settings.sun = true),
        None
    );
    store.save_again();
    assert!(store.load::<Settings>().sun && store.failures.lock().len() == 1);
    assert!(String::from_utf8_lossy(&block_on(store.pack()).unwrap()).contains("sun = true"));

    fs::set_permissions(&path, writable).unwrap();
    other
        .update(|settings: &mut Settings| settings.speed = 80)
        .unwrap();
    store.save_again();
    let saved: Settings = other.load();
    assert_eq!(
        (saved.sun, saved.speed, store.failures.lock().len()),
        (true, 80, 0)
    );
}
