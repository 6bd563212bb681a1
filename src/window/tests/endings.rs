//! Endings that no frame sees.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::*;
use deflection_game::{Mode, replay::Replay};
use deflection_store::{Board, Scores, Store};

use super::{GameKind, Opening, Rig};

#[test]
fn cmd_q_a_lost_graphics_device_and_a_panic_each_save_the_game() {
    // For the first two, this is all that the event loop does before the process ends.
    let clear: fn(App) = |mut app| {
        app.world_mut().clear_all();
        std::mem::forget(app);
    };
    let panic: fn(App) = |mut app| {
        app.add_systems(Update, || -> () { panic!("on purpose") });
        assert!(catch_unwind(AssertUnwindSafe(move || app.update())).is_err());
    };
    for end in [clear, panic] {
        let game = Opening::Game(GameKind::Solo(Mode::Classic));
        let mut rig = Rig::open(game, tempfile::tempdir().unwrap());
        for _ in 0..600 {
            if rig.frame().score() == 0 {
                rig.tap(KeyCode::Space);
                rig.wait(0.1);
            }
        }
        let score = rig.frame().score();
        end(rig.app);

        let mut store = Store::new(Some(rig.saves.path().into()));
        let scores = store.load::<Scores>();
        let entry = scores.board(Board::Classic).next().unwrap();
        assert_eq!((entry.score, store.journal_names().len()), (score, 0));
        assert!(store.load_replay(&entry.replay, Replay::read).is_some());
    }
}
