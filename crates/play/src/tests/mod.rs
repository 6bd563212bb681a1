//! A folder of saves in which games are played, cut short and recovered.

mod copies;
mod formats;
mod games;
mod runs;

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
        let scores = game.games.iter().map(|player| player.frame().score());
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
