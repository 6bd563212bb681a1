//! Dropped files, export and import, and another tab's saves.

use std::fs;

use deflection_game::Mode;
use deflection_platform::Arrival;
use deflection_store::{Board, SavedCampaign};

use super::{player::Player, *};

const REPLAY: &[u8] = include_bytes!("../../../tests/fixtures/v1/games/classic-every-table.replay");

fn scores(entries: &[(&str, u64)]) -> String {
    let entry = |(initials, score): &(&str, u64)| {
        format!(
            "[[entry]]\nboard = 'classic'\ninitials = '{initials}'\nscore = {score}\nwave = 1\ntime = '2026-01-01T00:00:00Z'\nreplay = ''\n"
        )
    };
    let all: String = entries.iter().map(entry).collect();
    format!(
        "version = 1\nentries = {}\nchallenges = []\n{all}",
        entries.len()
    )
}

fn campaign(home: u32, id: &str, sector: u32) -> String {
    format!(
        "version = 1\nbrought_home = {home}\n[current]\nid = '{id}'\nseed = 1\ndifficulty = 'normal'\n[current.run]\nsector = {sector}\n[end]"
    )
}

fn with_files(files: &[(&str, &[u8])]) -> Rig {
    let saves = tempfile::tempdir().unwrap();
    fs::create_dir(saves.path().join("replays")).unwrap();
    (files.iter()).for_each(|(name, bytes)| fs::write(saves.path().join(name), bytes).unwrap());
    Rig::open(Opening::Title, saves)
}

fn table(scores: &Scores) -> Vec<(&str, u64)> {
    (scores
        .board(Board::Classic)
        .map(|entry| (&*entry.initials, entry.score)))
    .collect()
}

fn exported() -> Vec<u8> {
    let mut player = Player::on_keyboard();
    player.rig = with_files(&[
        ("settings.toml", b"speed = 70"),
        (
            "scores.toml",
            scores(&[("ONE", 300), ("TWO", 100)]).as_bytes(),
        ),
        ("campaign.toml", campaign(500, "a", 4).as_bytes()),
        ("replays/mine.replay", REPLAY),
    ]);
    player.settle();
    player.choose("Export", Screen::Records);
    player.rig.finish_jobs();
    player.rig.shows("Saved");
    player.rig.exports().remove(0)
}

#[test]
fn an_export_adds_to_another_copys_records_and_a_second_import_adds_nothing() {
    let archive = exported();
    let mut rig = with_files(&[("scores.toml", scores(&[("OWN", 200)]).as_bytes())]);
    for notice in [
        "Imported: settings, scores, the campaign, 1 replay",
        "Nothing in saves.zip is new",
    ] {
        rig.drop_file("saves.zip", &archive);
        rig.shows(notice);
        assert_eq!(
            table(rig.scores()),
            [("ONE", 300), ("OWN", 200), ("TWO", 100)]
        );
        assert_eq!(rig.settings().speed, 70);
        let saved = rig.app.world().resource::<SavedCampaign>();
        assert_eq!(
            (
                saved.brought_home,
                saved.current.as_ref().unwrap().run.sector
            ),
            (500, 4)
        );
        assert_eq!(
            rig.app.world().resource::<Store>().replay_names(),
            ["mine.replay"]
        );
    }
}

#[test]
fn the_replay_of_a_score_that_an_import_displaces_becomes_a_recent_one() {
    let own = scores(&[("OWN", 10)]).replace("replay = ''", "replay = 'best-a.replay'");
    let mut rig = with_files(&[
        ("scores.toml", own.as_bytes()),
        ("replays/best-a.replay", REPLAY),
    ]);
    let better: Vec<_> = (1..=10).map(|place| ("NEW", 100 * place)).collect();
    rig.drop_file("scores.toml", scores(&better).as_bytes());
    let store = rig.app.world().resource::<Store>();
    assert_eq!(store.replay_names(), ["recent-a.replay"]);
}

#[test]
fn an_import_never_displaces_a_run_or_sets_one_back() {
    for (id, sector, kept) in [("a", 2, 4), ("a", 6, 6), ("b", 2, 2)] {
        let mut rig = with_files(&[("campaign.toml", campaign(900, id, sector).as_bytes())]);
        rig.drop_file("campaign (1).toml", campaign(500, "a", 4));
        let saved = rig.app.world().resource::<SavedCampaign>();
        let run = saved.current.as_ref().unwrap();
        assert_eq!(
            (saved.brought_home, &*run.id, run.run.sector),
            (900, id, kept)
        );
        assert_eq!(rig.text().contains("NOT IMPORTED"), id == "b");
    }
}

#[test]
fn an_import_in_which_the_run_was_given_up_deletes_nothing() {
    let mut rig = with_files(&[("campaign.toml", campaign(640, "a", 14).as_bytes())]);
    rig.drop_file(
        "Campaign.toml",
        format!("ended = ['a']\n{}", campaign(770, "b", 1)),
    );
    let saved = rig.app.world().resource::<SavedCampaign>();
    assert_eq!(
        (
            saved.brought_home,
            saved.current.as_ref().unwrap().run.sector
        ),
        (770, 14)
    );
}

#[test]
fn a_run_that_is_further_on_in_the_same_sector_is_taken() {
    let at = |stage: &str, salvage: u32| {
        campaign(640, "a", 4).replace(
            "[end]",
            &format!("stage = '{stage}'\nship = [{{ salvage = {salvage} }}]\n[end]"),
        )
    };
    let mut rig = with_files(&[("campaign.toml", at("route", 200).as_bytes())]);
    for (stage, salvage, is_new) in [
        ("refit", 200, true),
        ("refit", 90, true),
        ("refit", 150, false),
        ("sector", 5, true),
    ] {
        rig.drop_file("campaign - Copy.toml", at(stage, salvage));
        rig.shows(if is_new {
            "Imported: the campaign"
        } else {
            "Nothing in"
        });
        assert_eq!(rig.saved_ship().salvage == salvage, is_new);
    }
}

#[test]
fn a_dropped_file_is_told_by_its_content() {
    let mut rig = Rig::title();
    rig.drop_file("scores.TOML", scores(&[("ONE", 300)]));
    rig.drop_file("mine.txt", "speed = 70");
    assert_eq!(
        (table(rig.scores()), rig.settings().speed),
        (vec![("ONE", 300)], 70)
    );
    rig.drop_file("campaign2.toml", "score = 777\ndifficulty = 'hard'");
    assert_eq!((rig.screen(), rig.frame().score()), (Screen::Playing, 777));
    rig.drop_file("download", REPLAY);
    assert_eq!(rig.screen(), Screen::Viewer);
}

#[test]
fn an_export_has_todays_date_and_opens_with_names_that_are_not_utf_8() {
    let mut archive = exported();
    // An entry's date is 12 bytes into it, and counts years from 1980.
    assert!(archive[13] >> 1 >= 46 && archive[12] & 31 > 0);
    for start in 0..archive.len() {
        if archive[start..].starts_with(b"mine.replay") {
            archive[start] = 0xE9;
        }
    }
    let mut rig = Rig::title();
    rig.drop_file("saves.zip", archive);
    rig.shows("the campaign, 1 replay");
}

#[test]
fn a_replay_whose_name_is_taken_is_added_once() {
    let (archive, mut rig) = (
        exported(),
        with_files(&[("replays/mine.replay", b"another")]),
    );
    (0..3).for_each(|_| rig.drop_file("saves.zip", &archive));
    assert_eq!(
        rig.app.world().resource::<Store>().replay_names(),
        ["mine.2.replay", "mine.replay"]
    );
}

#[test]
fn a_long_job_shows_its_progress_and_the_menus_work_meanwhile() {
    let (mut rig, (release, held)) = (Rig::title(), std::sync::mpsc::channel::<()>());
    let store = rig.app.world().resource::<Store>().clone();
    store.start_job(async move |store| {
        store.report_progress("Importing", 1, 4).await;
        held.recv().unwrap();
    });
    while store.progress().is_none() {
        rig.frames(1, 0.0);
    }
    rig.keys(&[KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter]);
    rig.shows("Importing: 25%");
    assert_eq!(rig.screen(), Screen::Together);
    release.send(()).unwrap();
    rig.finish_jobs();
    assert!(!rig.text().contains("IMPORTING"));
}

#[test]
fn leaving_a_browsers_full_screen_pauses() {
    let mut rig = Rig::scenario("ship.position = [300, 300]");
    rig.keys(&[KeyCode::F11]);
    rig.app.world_mut().write_message(Arrival::LeftFullScreen);
    rig.frames(4, 0.0);
    assert_eq!(
        (rig.screen(), rig.settings().full_screen),
        (Screen::Pause, false)
    );
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let (archive, own) = (exported(), scores(&[("OWN", 200)]));
    let mut garbled = archive.clone();
    garbled[archive.len() / 2] ^= 1;
    for (name, bytes) in [
        ("cut.zip", &archive[..archive.len() - 30]),
        ("garbled.zip", &garbled),
        ("scores.toml", b"version = 99"),
        ("scores.toml", b"entries = "),
        ("cut.replay", &REPLAY[..100]),
        ("photo.jpg", b"\xff\xd8\xff"),
        ("duel.toml", b"secs = 3"),
        ("empty", b""),
    ] {
        let mut rig = with_files(&[("scores.toml", own.as_bytes())]);
        rig.drop_file(name, bytes);
        rig.shows(name);
        assert_eq!(rig.screen(), Screen::Title);
        assert_eq!(
            fs::read_to_string(rig.saves.path().join("scores.toml")).unwrap(),
            own
        );
    }
}

#[test]
fn a_dropped_replay_plays_and_leads_back_to_a_paused_game_which_no_scenario_ends() {
    let mut rig = Rig::open(
        Opening::Game(GameKind::Solo(Mode::Classic)),
        tempfile::tempdir().unwrap(),
    );
    rig.wait(1.0);
    rig.drop_file("duel.toml", "seconds = 9");
    rig.shows("Leave this game");
    let tick = rig.frame().tick;
    for _ in 0..2 {
        rig.drop_file("sent.replay", REPLAY);
        rig.wait(2.0);
        rig.shows("Replay   0:0");
    }
    rig.keys(&[KeyCode::Escape]);
    assert_eq!((rig.screen(), rig.frame().tick), (Screen::Pause, tick));
    rig.keys(&[KeyCode::Escape]);
    assert_eq!(rig.screen(), Screen::Playing);

    let mut rig = Rig::title();
    rig.drop_file("duel.toml", "score = 777");
    assert_eq!((rig.screen(), rig.frame().score()), (Screen::Playing, 777));
}

#[test]
fn a_score_that_another_tab_has_written_over_is_put_back() {
    let mut rig = with_files(&[(
        "scores.toml",
        scores(&[("OLD", 300), ("OWN", 200)]).as_bytes(),
    )]);
    fs::write(
        rig.saves.path().join("scores.toml"),
        scores(&[("NEW", 300), ("TAB", 250)]),
    )
    .unwrap();
    rig.app
        .world_mut()
        .write_message_batch([Arrival::SavesChanged, Arrival::LeftFullScreen]);
    rig.frames(2, 0.0);
    let saved: Scores = Store::new(Some(rig.saves.path().into())).load();
    assert_eq!(table(&saved), [("NEW", 300), ("TAB", 250), ("OWN", 200)]);
    assert_eq!(*rig.scores(), saved);
}

#[test]
fn a_warning_that_has_been_seen_gives_way_to_the_next_and_stays_behind_on_its_screen() {
    let mut rig = Rig::title();
    rig.drop_file("unseen.png", "?");
    rig.drop_file("seen.png", "?");
    rig.wait(3.0);
    rig.drop_file("last.png", "?");
    rig.shows("last.png is not a replay, a scenario or an export (1 more message)");
    rig.wait(3.0);
    rig.keys(&[KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter]);
    assert_eq!(rig.screen(), Screen::Together);
    rig.shows("unseen.png");
    assert!(!rig.text().contains("MORE MESSAGE"));
}
