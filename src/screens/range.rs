//! The range's controls: keys during play, and the same as a menu for a gamepad.

use bevy::prelude::*;
use deflection_game::{Command, frame::RangeBoard, scenario::Named};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;

use super::{
    Screen, add,
    menu::{Ui, cycle},
};
use crate::{
    draw::{Overlays, RANGE_KEYS},
    input::Presses,
    play::Play,
    store::Settings,
};

pub fn plugin(app: &mut App) {
    add(app, Screen::Playing, keys);
    add(app, Screen::Range, menu);
}

fn board(play: &Play) -> Option<RangeBoard> {
    play.seat()?.frame().range.clone()
}

/// A command is an input, so it takes a tick. One is played for it if time is standing still.
fn send(play: &mut Play, command: Command, is_paused: bool) {
    play.commands.push(command);
    if is_paused || play.pace.is_frozen {
        play.pace.steps = play.pace.steps.max(1);
    }
}

fn keys(
    presses: Res<Presses>,
    settings: Res<Settings>,
    mut play: NonSendMut<Play>,
    mut overlays: ResMut<Overlays>,
) {
    for key in presses
        .now
        .iter()
        .filter_map(|press| press.spare_key(&settings.bindings))
    {
        let Some(board) = board(&play) else { return };
        let keys = RANGE_KEYS;
        let step = |pair: [KeyCode; 2]| {
            pair.iter()
                .position(|it| *it == key)
                .map(|index| [-1, 1][index])
        };
        let aimer = keys
            .aimers
            .iter()
            .zip(Aimer::ALL)
            .find(|(it, _)| **it == key);
        let command = (aimer.map(|(_, aimer)| Command::Aimer(Named(*aimer))))
            .or(step(keys.speed).map(Command::MissileSpeed))
            .or(step(keys.passes).map(Command::Passes))
            .or(step(keys.turn_limit).map(Command::TurnLimit))
            .or((key == keys.law).then(|| Command::Law(Named(cycle(Law::ALL, board.law, 1)))))
            .or((key == keys.launch).then_some(Command::Launch))
            .or((key == keys.asteroids).then_some(Command::ToggleAsteroids));
        if let Some(command) = command {
            send(&mut play, command, false);
        }
        overlays.all_aimers ^= key == keys.all_aimers;
        play.pace.is_slow ^= key == keys.slow;
        play.pace.is_frozen ^= key == keys.freeze;
        if key == keys.step {
            play.pace.is_frozen = true;
            play.pace.steps += 1;
        }
    }
}

fn menu(mut ui: Ui, mut play: NonSendMut<Play>, mut overlays: ResMut<Overlays>) {
    let Some(board) = board(&play) else {
        return ui.screens.close();
    };
    let mut menu = ui.menu();
    let turned = |by: i8| (by != 0).then_some(by);
    let aimer = turned(menu.dial("Aimer", board.aimer, ""));
    let speed = turned(menu.dial("Missile speed", board.speed.round(), ""));
    let passes = turned(menu.dial(
        "Passes",
        board.passes,
        "How often iterative corrects its aim.",
    ));
    let law = turned(menu.dial(
        "Torpedo's law",
        board.law,
        super::weakness(board.law.name()),
    ));
    let limit = turned(menu.dial("Turn limit", format!("{}° a second", board.turn_limit), ""));
    menu.switch(
        "All aimers",
        &mut overlays.all_aimers,
        "Draws where all eight would shoot.",
    );
    menu.switch("Slow", &mut play.pace.is_slow, "");
    menu.switch("Freeze", &mut play.pace.is_frozen, "");
    play.pace.steps += u32::from(menu.item("Step a tick", ""));
    let commands = [
        aimer.map(|by| Command::Aimer(Named(cycle(Aimer::ALL, board.aimer, by)))),
        speed.map(Command::MissileSpeed),
        passes.map(Command::Passes),
        law.map(|by| Command::Law(Named(cycle(Law::ALL, board.law, by)))),
        limit.map(Command::TurnLimit),
        menu.item("Asteroids on or off", "")
            .then_some(Command::ToggleAsteroids),
        menu.item("Launch a torpedo", "").then_some(Command::Launch),
    ];
    for command in commands.into_iter().flatten() {
        send(&mut play, command, true);
        if command == Command::Launch {
            ui.screens.reset(Screen::Playing);
        }
    }
    ui.page("Range", menu);
}
