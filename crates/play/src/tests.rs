//! Recovering games from their journals.

use std::{fs, path::PathBuf};

use deflection_game::{
    Button, Controls, Difficulty, Inputs, Mode, Setup, Source, assets::CHALLENGES, replay::Replay,
};
use deflection_store::{
    Board, Ending, Entry, SavedCampaign, SavedRun, Scores, Settings, Store, Table, Unranked,
};
use tempfile::TempDir;

use crate::{
    CurrentGame, GameKind, KeptRun, Overrides, PlayerGame, RunStart,
    journal::{Unfinished, member},
    recovery::recover,
    unsaved::UnsavedGame,
};

const FIXTURE: &str = "../../tests/fixtures/journal-v1/classic.journal";

struct Saves {
    folder: TempDir,
    store: Store,
}

impl Saves {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("unfinished")).unwrap();
        let store = Store::new(Some(folder.path().into()));
        Self { folder, store }
    }

    fn with_journal(bytes: &[u8]) -> Self {
        let saves = Self::new();
        fs::write(saves.path("unfinished/a.journal"), bytes).unwrap();
        saves
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Plays each player's ticks, spinning and firing, and gives their scores.
    fn play(&self, mut game: CurrentGame, setup: Setup, ticks: &[u32]) -> (UnsavedGame, Vec<u64>) {
        game.games = (ticks.iter().map(|_| PlayerGame::new(setup.clone()))).collect();
        let unsaved = UnsavedGame::default();
        unsaved.start(&mut game, &self.store, "ZED", None);
        for (turn, ticks) in ticks.iter().enumerate() {
            game.turn = turn;
            for tick in 0..*ticks {
                let controls = match game.kind {
                    GameKind::Challenge(_) | GameKind::Scenario(_) | GameKind::Campaign(_) => {
                        Controls::default()
                    }
                    _ => Controls::new(0.4, 0.0).with(Button::Fire, tick % 9 == 0),
                };
                game.games[turn].step(&Inputs::solo(controls));
                let end = game.games[turn].end();
                unsaved.add(&game, &end);
            }
        }
        let scores = game.games.iter().map(|it| it.frame().score());
        (unsaved, scores.collect())
    }

    fn play_kind(
        &self,
        kind: GameKind,
        unranked: Option<Unranked>,
        ticks: &[u32],
    ) -> (UnsavedGame, Vec<u64>) {
        let overrides = Overrides {
            seed: Some(1),
            ..Default::default()
        };
        let (setup, _) = kind.set_up(&overrides, &Settings::default()).unwrap();
        let game = CurrentGame {
            run: KeptRun::of(&kind, &setup, unranked),
            kind,
            unranked,
            ..Default::default()
        };
        self.play(game, setup, ticks)
    }

    /// Leaves a game unsaved, and gives its journal.
    fn crash(&mut self, game: UnsavedGame) -> Vec<u8> {
        drop(game.stop_journal(&self.store));
        let name = self.store.journal_names().pop().unwrap();
        self.store.claim_journal(&name).unwrap().1
    }

    /// Does what a start does, and gives its notices.
    fn restart(&mut self) -> String {
        for name in self.store.journal_names() {
            bevy::tasks::block_on(recover(&mut self.store, &name));
        }
        std::mem::take(&mut self.store.warnings).join("\n")
    }

    fn entries(&mut self, board: Board) -> Vec<Entry> {
        self.store.load::<Scores>().board(board).cloned().collect()
    }

    /// Every replay, each of which must verify.
    fn replays(&mut self) -> Vec<Replay> {
        let verified = |name: &String| {
            let replay = self
                .store
                .another()
                .load_replay(name, Replay::read)
                .unwrap();
            assert!(
                replay
                    .rerun(&replay.setup(name).unwrap())
                    .difference
                    .is_none()
            );
            replay
        };
        self.store.replay_names().iter().map(verified).collect()
    }
}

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
            entries.iter().map(|it| it.score).collect::<Vec<_>>(),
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
fn a_journal_of_format_1_gives_its_score_and_is_kept_in_place_of_its_replay() {
    let journal = fs::read(FIXTURE).unwrap();
    let mut saves = Saves::with_journal(&journal);
    assert_eq!(
        saves.restart(),
        "Recovered an unfinished game: classic, 290 points. It has no replay, since it was \
        played in another release. Its journal is kept as a.journal.old-1"
    );
    let entries = saves.entries(Board::Classic);
    assert_eq!((&*entries[0].initials, entries[0].score), ("ZED", 290));
    assert_eq!(
        fs::read(saves.path("unfinished/a.journal.old-1")).unwrap(),
        journal
    );
    assert_eq!((saves.replays().len(), saves.restart()), (0, String::new()));
}

#[test]
fn a_torn_write_costs_only_its_own_batch() {
    let whole = fs::read(FIXTURE).unwrap();
    let ticks = |bytes: &[u8]| {
        Some(
            Unfinished::read(bytes)
                .ok()?
                .played
                .players
                .first()?
                .ticks(),
        )
    };
    let mut lengths = Vec::new();
    for cut in (0..whole.len()).step_by(23).chain([whole.len()]) {
        lengths.push(ticks(&whole[..cut]));
        // After a power cut a file may have its full length, with zeros for what was not written.
        let padded = [&whole[..cut], &[0; 64]].concat();
        assert!(ticks(&padded) >= ticks(&whole[..cut]));
    }
    lengths.dedup();
    assert!(lengths.is_sorted() && lengths.len() > 3, "{lengths:?}");

    let mut saves = Saves::with_journal(&whole[..whole.len() - 9]);
    saves.restart();
    assert_eq!(ticks(&whole[..whole.len() - 9]), lengths[lengths.len() - 2]);
    assert_eq!(saves.entries(Board::Classic).len(), 1);
}

#[test]
fn a_newer_journal_is_left_alone_and_a_garbled_one_is_set_aside() {
    let mut saves = Saves::with_journal(&member(&serde_json::json!({ "version": 999, "game": 7 })));
    assert!(saves.restart().contains("newer release"));
    assert_eq!(saves.store.journal_names(), ["a.journal"]);

    let mut saves = Saves::with_journal(b"noise");
    assert!(saves.restart().contains("a.journal.damaged-1"));
    assert_eq!(saves.restart(), "");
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
fn a_journal_of_format_2_opens() {
    let mut saves = Saves::with_journal(
        &fs::read("../../tests/fixtures/journal-v2/classic-easy.journal").unwrap(),
    );
    assert!(
        saves
            .restart()
            .contains("Recovered an unfinished game: classic easy, ")
    );
    let (board, difficulty) = (Board::Classic, Difficulty::Easy);
    let saved = saves.store.load::<Scores>();
    assert_eq!(saved.board(Table::solo(board, difficulty)).count(), 1);
}

/// A saved run with one point of hull, in a sector that an idle ship does not survive.
fn doomed_run(saves: &mut Saves) -> (GameKind, SavedRun) {
    let text = "id = 'a'\nseed = 1\ndifficulty = 'normal'\n[run]\nsector = 5\ncollected = 130\n\
        route = { kind = 'fortress', threat = 3 }\nship = [{ damage = 9, score = 4200 }]";
    let run: SavedRun = toml::from_str(text).unwrap();
    (saves.store).update(|it: &mut SavedCampaign| _ = it.keep(&run, &run));
    (GameKind::Campaign(RunStart::Saved(run.clone().into())), run)
}

#[test]
fn recovery_leaves_a_run_to_be_continued_and_ends_only_one_that_was_lost() {
    let mut saves = Saves::new();
    let (kind, run) = doomed_run(&mut saves);
    let (game, _) = saves.play_kind(kind.clone(), None, &[100]);
    saves.crash(game);
    assert!(saves.restart().contains("a run to continue"));
    assert_eq!(saves.store.load::<SavedCampaign>().current, Some(run));
    assert_eq!(
        (saves.entries(Board::Campaign).len(), saves.replays().len()),
        (0, 1)
    );

    let (game, _) = saves.play_kind(kind, None, &[3600]);
    let journal = saves.crash(game);
    for _ in 0..2 {
        saves.restart();
        let campaign = saves.store.load::<SavedCampaign>();
        assert_eq!((campaign.brought_home, campaign.current), (130, None));
        assert_eq!(saves.entries(Board::Campaign).len(), 1);
        fs::write(saves.path("unfinished/again.journal"), &journal).unwrap();
    }
}

#[test]
fn a_run_that_ended_after_its_journals_last_batch_still_gets_its_score_and_its_victory() {
    for won in [false, true] {
        let mut saves = Saves::new();
        let (kind, _) = doomed_run(&mut saves);
        let (game, _) = saves.play_kind(kind, None, &[100]);
        saves.crash(game);
        let ending = Ending {
            salvage: 138,
            sector: 5,
            score: Some(4300),
            won,
        };
        (saves.store).update(|campaign: &mut SavedCampaign| campaign.end("a", ending));
        assert_eq!(saves.restart().contains("a victory with 4300 points"), won);
        let entry = &saves.entries(Board::Campaign)[0];
        assert_eq!(
            (entry.score, entry.won, saves.replays().len()),
            (4300, won, 1)
        );
        assert_eq!(saves.store.load::<SavedCampaign>().brought_home, 138);
    }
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

#[test]
fn a_journal_of_format_3_opens() {
    let mut saves =
        Saves::with_journal(&fs::read("../../tests/fixtures/journal-v3/campaign.journal").unwrap());
    assert!(
        saves
            .restart()
            .contains("Recovered an unfinished game: campaign, ")
    );
    assert_eq!(saves.entries(Board::OldCampaign)[0].wave, 5);
    assert_eq!(saves.store.load::<SavedCampaign>().brought_home, 130);
}

#[test]
fn a_journal_of_573b48f_leaves_its_run_to_be_continued_and_says_that_it_has_no_replay() {
    let fixture = |name| fs::read(format!("../../tests/fixtures/573b48f/{name}")).unwrap();
    let mut saves = Saves::with_journal(&fixture("run.journal"));
    fs::write(saves.path("campaign.toml"), fixture("campaign.toml")).unwrap();
    let notice = saves.restart();
    assert!(
        notice.contains("campaign easy, a run to continue. It has no replay"),
        "{notice}"
    );
    assert_eq!(
        fs::read(saves.path("campaign.toml")).unwrap(),
        fixture("campaign.toml")
    );
    assert_eq!(
        fs::read(saves.path("unfinished/a.journal.old-1")).unwrap(),
        fixture("run.journal")
    );
    assert_eq!(saves.entries(Board::Campaign), []);
}

#[test]
fn a_journal_of_format_4_opens() {
    let journal = fs::read("../../tests/fixtures/journal-v4/classic.journal").unwrap();
    let mut saves = Saves::with_journal(&journal);
    let notice = saves.restart();
    let score = saves.entries(Board::Classic)[0].score;
    assert!(
        score > 0 && notice.contains(&format!("classic, {score} points")),
        "{notice}"
    );
}
