//! Recovering the score and the replay of each kind of game.

use super::*;

#[test]
fn every_kind_of_ranked_game_is_recovered_to_its_table_with_its_replays() {
    for (kind, board, ticks) in [
        (GameKind::Solo(Mode::Hunter), Board::Hunter, &[900][..]),
        (GameKind::Daily(20_270_102), Board::Daily, &[1800]),
        (
            GameKind::TakingTurns(Mode::Classic, Difficulty::Normal),
            Board::Classic,
            &[900, 500],
        ),
    ] {
        let mut saves = Saves::new();
        let (game, scores) = saves.play_kind(kind, None, ticks);
        saves.crash(game);
        let notices = saves.restart();
        assert!(
            notices.contains(&format!("{} points", scores[0])),
            "{notices}"
        );
        let entries = saves.entries(board);
        assert_eq!(
            entries.iter().map(|entry| entry.score).collect::<Vec<_>>(),
            scores
        );
        for (entry, ticks) in entries.iter().zip(ticks) {
            let replay = saves
                .store
                .load_replay(&entry.replay, Replay::read)
                .unwrap();
            assert_eq!(
                (&*entry.initials, replay.end.tick),
                ("ZED", u64::from(*ticks))
            );
        }
        assert_eq!(
            (saves.replays().len(), saves.restart()),
            (ticks.len(), String::new())
        );
    }
}

#[test]
fn an_unranked_game_and_a_scenario_with_an_autopilot_are_recovered_as_replays_alone() {
    let mut saves = Saves::new();
    let (game, _) = saves.play_kind(
        GameKind::Solo(Mode::Classic),
        Some(Unranked::Cheats),
        &[600],
    );
    saves.crash(game);
    saves.restart();
    assert!(saves.store.replay_names()[0].ends_with("-marked.replay"));

    let text = b"mode = 'orbit'\nwaves = true\npilot = 'auto'\n[ship]\nposition = [200, 200]";
    let setup = Setup::load(Source::new("", text), None).unwrap();
    let (game, _) = saves.play_kind(GameKind::Scenario(setup.into()), None, &[300]);
    saves.crash(game);
    saves.restart();
    assert_eq!(
        (saves.replays().len(), saves.store.load()),
        (2, Scores::default())
    );
}

#[test]
fn a_challenge_that_was_won_is_recovered_as_won_unless_by_cheating() {
    let text = b"goal = { title = 'Wait', brief = [], clear = 'asteroid', deadline = 9 }\n\
        ship.position = [100, 100]\ninput = [{ from = 0, to = 0.1, hold = ['fire'] }]\n\
        asteroid = [{ position = [100, 200], size = 'small' }]";
    let setup = Setup::load(Source::new("", text), None).unwrap();
    for (unranked, is_won) in [(None, true), (Some(Unranked::Cheats), false)] {
        let mut saves = Saves::new();
        let game = CurrentGame {
            kind: GameKind::Challenge(0),
            unranked,
            ..Default::default()
        };
        let (game, _) = saves.play(game, setup.clone(), &[60]);
        saves.crash(game);
        saves.restart();
        let scores = saves.store.load::<Scores>();
        let (won, records) = (scores.challenges, scores.records);
        assert_eq!(records.contains_key(CHALLENGES[0].name), is_won);
        assert_eq!(
            (won.contains(CHALLENGES[0].name), saves.replays().len()),
            (is_won, 1)
        );
    }
}

#[test]
fn a_running_game_keeps_its_journal_and_a_saved_one_is_never_scored_twice() {
    let mut saves = Saves::new();
    let (game, _) = saves.play_kind(GameKind::Solo(Mode::Classic), None, &[600]);
    let journal = game.stop_journal(&saves.store).unwrap();
    assert_eq!((saves.restart(), saves.replays().len()), (String::new(), 0));

    // The journal is left, as by a crash between saving the game and deleting it.
    game.save(&mut saves.store);
    let entries = saves.entries(Board::Classic);
    drop(journal);
    assert!(saves.restart().contains("Recovered"));
    assert_eq!((entries.len(), saves.replays().len()), (1, 1));
    assert_eq!(saves.entries(Board::Classic), entries);

    let (game, _) = saves.play_kind(GameKind::Solo(Mode::Classic), None, &[60]);
    game.save(&mut saves.store);
    assert_eq!(saves.store.journal_names(), [""; 0]);
}

#[test]
fn a_score_that_could_not_be_saved_is_saved_at_the_next_start() {
    let mut saves = Saves::new();
    fs::create_dir(saves.path("scores.toml")).unwrap();
    let (game, scores) = saves.play_kind(GameKind::Solo(Mode::Classic), None, &[600]);
    game.save(&mut saves.store);
    assert!(saves.store.failures.lock()[0].contains("scores.toml"));
    fs::remove_dir(saves.path("scores.toml")).unwrap();
    assert!(saves.restart().contains("Recovered"));
    assert_eq!(
        (
            saves.entries(Board::Classic)[0].score,
            saves.replays().len()
        ),
        (scores[0], 1)
    );
}

#[test]
fn a_game_that_now_plays_differently_keeps_its_score() {
    let mut saves = Saves::new();
    let (game, _) = saves.play_kind(GameKind::Solo(Mode::Classic), None, &[300]);
    let whole = saves.crash(game);
    let mut last = Unfinished::read(&whole).ok().unwrap().played;
    last.players[0].inputs.clear();
    last.players[0].standing.score = 777;
    let mut saves = Saves::with_journal(&[whole, member(&last)].concat());
    assert!(saves.restart().contains("777 points. It has no replay"));
    assert_eq!(
        (
            saves.entries(Board::Classic)[0].score,
            saves.replays().len()
        ),
        (777, 0)
    );
}

#[test]
fn a_hard_game_is_recovered_to_hards_table_and_its_replay_says_so() {
    let mut saves = Saves::new();
    let (board, difficulty) = (Board::Classic, Difficulty::Hard);
    let (game, scores) = saves.play_kind(GameKind::Chosen(Mode::Classic, difficulty), None, &[600]);
    saves.crash(game);
    assert!(saves.restart().contains("classic hard, "));
    let saved = saves.store.load::<Scores>();
    let entry = saved.board(Table::solo(board, difficulty)).next().unwrap();
    assert!(entry.score == scores[0] && entry.replay.contains("-classic-hard-"));
    assert_eq!(
        (saves.replays()[0].difficulty, saved.board(board).count()),
        (difficulty, 0)
    );
}

#[test]
fn a_daily_game_that_ends_on_a_later_day_is_filed_under_its_seeds_date() {
    let mut saves = Saves::new();
    let (game, _) = saves.play_kind(GameKind::Daily(20_200_229), None, &[1800]);
    saves.crash(game);
    saves.restart();
    let entry = &saves.entries(Board::Daily)[0];
    assert!(entry.time.as_str() > "2020-03", "{}", entry.time);
    assert_eq!(entry.day, Some(20_200_229));
}
