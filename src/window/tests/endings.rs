//! Endings that no frame sees.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    process::Command,
};

use bevy::prelude::*;
use deflection_game::{Mode, replay::Replay};
use deflection_play::LastSave;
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

#[test]
fn the_window_outlives_its_monitor() {
    let mut rig = Rig::title();
    let world = rig.app.world_mut();
    let window = world
        .query_filtered::<Entity, With<Window>>()
        .single(world)
        .unwrap();
    let monitor = world.spawn_empty().id();
    world
        .entity_mut(window)
        .insert(bevy::window::OnMonitor(monitor));
    world.despawn(monitor);
    rig.frames(3, 0.0);
    assert!(rig.app.world().get::<Window>(window).is_some() && rig.app.should_exit().is_none());
}

/// It runs itself again, as the process that is to end.
#[test]
fn after_cmd_q_a_failed_save_gives_status_1() {
    if let Ok(fails) = std::env::var("DEFLECTION_TEST_CMD_Q") {
        let mut rig = Rig::scenario("ship.position = [300, 300]");
        LastSave::set_status_when_cleared(rig.app.world_mut());
        if fails == "true" {
            std::fs::write(rig.saves.path().join("replays"), "").unwrap();
        }
        rig.wait(0.5);
        rig.app.world_mut().clear_all();
        std::process::exit(0);
    }
    for fails in [false, true] {
        let (folder, mut child) = (
            tempfile::tempdir().unwrap(),
            Command::new(std::env::current_exe().unwrap()),
        );
        child
            .arg("after_cmd_q_a_failed_save")
            .env("TMPDIR", folder.path());
        let output = child
            .env("DEFLECTION_TEST_CMD_Q", fails.to_string())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(fails.into()));
    }
}
