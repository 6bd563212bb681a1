//! What each release saved opens whole in this one.

use super::*;

/// Whether a saved value has all of an old one. A table may have gained keys.
fn holds(saved: Option<&toml::Value>, old: &toml::Value) -> bool {
    use toml::Value::{Array, Table};
    match (saved, old) {
        (Some(saved), Table(old)) => old.iter().all(|(key, old)| holds(saved.get(key), old)),
        (Some(Array(saved)), Array(old)) if saved.len() == old.len() => {
            (saved.iter().zip(old)).all(|(saved, old)| holds(Some(saved), old))
        }
        _ => saved == Some(old),
    }
}

#[test]
fn settings_and_scores_of_format_1_open_whole() {
    fn round_trip<T: Saved>() {
        let (folder, mut store) = store();
        let (path, table) = (folder.path().join(T::NAME), |bytes: &[u8]| {
            toml::from_slice::<toml::Table>(bytes).unwrap()
        });
        fs::write(&path, fixture(T::NAME)).unwrap();
        store.update(|_: &mut T| {}).unwrap();
        let saved = table(&fs::read(&path).unwrap());
        for (key, value) in table(&fixture(T::NAME))
            .iter()
            .filter(|(key, _)| *key != "version")
        {
            assert!(holds(saved.get(key), value), "{key} in {saved}");
        }
        assert_eq!(store.warnings, [""; 0]);
    }
    round_trip::<Settings>();
    round_trip::<Scores>();
}

#[test]
fn the_tables_of_format_1_are_normals_and_each_difficulty_has_its_own_ten() {
    let (folder, mut store) = store();
    fs::write(folder.path().join("scores.toml"), fixture("scores.toml")).unwrap();
    for score in 1000..1012 {
        let hard = Entry {
            difficulty: Difficulty::Hard,
            ..entry(Board::Orbit, score)
        };
        store.add_score(hard, None).unwrap();
    }
    let saved = store.load::<Scores>();
    let counts = Difficulty::ALL.iter().map(|&difficulty| {
        let board = Board::Orbit;
        saved.board(Table::solo(board, difficulty)).count()
    });
    assert_eq!(counts.collect::<Vec<_>>(), [0, 1, 10]);
    assert_eq!(scores(&saved, Board::Orbit), [500]);
}

#[test]
fn scores_of_format_2_open_whole_and_a_record_only_gets_better() {
    let (folder, mut store) = store();
    let (path, text) = (
        folder.path().join("scores.toml"),
        include_str!("../../../../tests/fixtures/scores-v2/scores.toml"),
    );
    fs::write(&path, text).unwrap();
    store.update(|_: &mut Scores| {}).unwrap();
    let migrated = text.replace("version = 2", "version = 4");
    assert_eq!(fs::read_to_string(path).unwrap(), migrated);

    let record = |ticks, engine| Record { ticks, engine };
    let saved = store.update(|scores: &mut Scores| scores.note_win("lure", Some(record(500, 200))));
    assert_eq!(saved.unwrap().records["lure"], record(500, 90));
}

#[test]
fn scores_of_format_3_open_whole_with_the_campaigns_tables() {
    let (folder, mut store) = store();
    let path = folder.path().join("scores.toml");
    let text = include_str!("../../../../tests/fixtures/scores-v3/scores.toml");
    fs::write(&path, text).unwrap();
    let saved = store.update(|_: &mut Scores| {}).unwrap();
    let migrated = (text.replace("version = 3", "version = 4"))
        .replace("\"campaign\"", "\"old-campaign\"")
        .replace("\"daily-run\"", "\"old-daily-run\"");
    assert_eq!(fs::read_to_string(path).unwrap(), migrated);
    let reached = |board| Vec::from_iter(saved.board(board).map(|entry| (entry.wave, entry.won)));
    assert_eq!(reached(Board::OldCampaign), [(15, true), (7, false)]);
    assert_eq!(reached(Board::OldDailyRun), [(3, false)]);
}

#[test]
fn scores_of_format_4_open_whole_and_one_typo_loses_no_entry() {
    let text = include_str!("../../../../tests/fixtures/scores-v4/scores.toml");
    for typed in [text.to_owned(), text.replace("score = 900", "scor = 900")] {
        let (folder, mut store) = store();
        let path = folder.path().join("scores.toml");
        fs::write(&path, &typed).unwrap();
        store.update(|_: &mut Scores| {}).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        assert_eq!(store.warnings.concat().contains("`scor`"), typed != text);
    }
}

/// A file that the release 573b48f wrote.
fn from_573b48f(name: &str) -> Vec<u8> {
    fs::read(Path::new("../../tests/fixtures/573b48f").join(name)).unwrap()
}

/// Checks that a store has the settings, the scores, the sphere and the run that 573b48f saved.
fn assert_has_what_573b48f_saved(store: &mut Store) {
    let settings: Settings = store.load();
    assert!(settings.auto_fire && settings.dead_zone == 15);
    let saved: Scores = store.load();
    let hard = Table::solo(Board::Classic, Difficulty::Hard);
    assert_eq!(scores(&saved, Board::OldCampaign), [4200]);
    assert_eq!(
        Vec::from_iter(saved.board(hard).map(|entry| entry.score)),
        [20]
    );

    let campaign: SavedCampaign = store.load();
    assert_eq!(campaign.brought_home, 640);
    let saved = campaign.current.unwrap();
    let (run, ship) = (&saved.run, &saved.run.ships[0]);
    assert_eq!(
        (run.sector, run.collected, ship.salvage, ship.score),
        (4, 90, 35, 900)
    );
    let setup = Setup::campaign(run, saved.seed, saved.difficulty, None).unwrap();
    let gear = Game::new(&setup).frame().players.remove(0).gear.unwrap();
    assert_eq!(
        gear.components,
        ["thruster", "railgun", "direct-turret", "shield"]
    );
    assert_eq!(gear.full_hull - gear.hull, 2);
    assert_eq!(store.warnings, [""; 0]);
}

#[test]
fn the_saves_of_573b48f_open_whole_and_lose_nothing_when_saved_again() {
    let (folder, mut store) = store();
    let names = [Settings::NAME, Scores::NAME, SavedCampaign::NAME];
    for name in names {
        fs::write(folder.path().join(name), from_573b48f(name)).unwrap();
    }
    store.update(|_: &mut Settings| {}).unwrap();
    store.update(|_: &mut Scores| {}).unwrap();
    store.update(|_: &mut SavedCampaign| {}).unwrap();
    assert_has_what_573b48f_saved(&mut store);
    for name in names {
        let saved = toml::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        let text = String::from_utf8(from_573b48f(name))
            .unwrap()
            .replace("board = \"campaign", "board = \"old-campaign");
        let mut old: toml::Table = toml::from_str(&text).unwrap();
        old.retain(|key, _| !matches!(key, "version" | "ended"));
        assert!(holds(Some(&saved), &old.into()), "{saved}");
    }
}

#[test]
fn an_export_of_573b48f_is_imported_whole() {
    let (_folder, mut store) = store();
    let (name, bytes) = ("export.zip".to_owned(), from_573b48f("export.zip"));
    block_on(store.import(&File { name, bytes }, Replay::read));
    assert_eq!(
        store.confirmations,
        ["Imported: settings, scores, the campaign, 2 replays"]
    );
    assert_has_what_573b48f_saved(&mut store);

    let saved: Scores = store.load();
    let entry = saved.board(Board::OldCampaign).next().unwrap();
    let track = store
        .load_replay(&entry.replay, Replay::read)
        .unwrap()
        .track;
    assert_eq!(track.frame(track.ticks()).score(), entry.score);
}
