//! The range's controls: keys during play, and the same as a menu.

use deflection_catalogue::HELP;
use deflection_draw::{Overlays, RANGE_KEYS, has_asteroids, weakness};
use deflection_game::{Command, Named, frame::RangeView};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_ui::{UiInput, cycle};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let keys = keys.run_if(in_state(Screen::Playing));
    app.add_systems(Update, keys.in_set(Phase::Screen))
        .add_screen(Screen::Range, Backdrop::PAGE, menu);
}

fn board(game: &CurrentGame) -> Option<RangeView> {
    game.active()?.frame().range.clone()
}

/// A command is an input, so it takes a tick. One is played for it if time is standing still.
fn send(game: &mut CurrentGame, command: Command, is_paused: bool) {
    game.commands.push(command);
    if is_paused || game.time.is_frozen {
        game.time.steps = game.time.steps.max(1);
    }
}

fn keys(
    input: Res<UiInput>,
    settings: Res<Settings>,
    mut game: NonSendMut<CurrentGame>,
    mut overlays: ResMut<Overlays>,
) {
    let presses = input.presses.iter();
    for key in presses.filter_map(|press| {
        press
            .key()
            .filter(|key| settings.bindings.is_free_on_range(*key))
    }) {
        let Some(board) = board(&game) else { return };
        let keys = RANGE_KEYS;
        let step =
            |[less, more]: [KeyCode; 2]| (key == less).then_some(-1).or((key == more).then_some(1));
        let aimers = keys.aimers.iter();
        let aimer = aimers.zip(Aimer::ALL).find(|(offered, _)| **offered == key);
        let command = (aimer.map(|(_, aimer)| Command::Aimer(Named(*aimer))))
            .or(step(keys.speed).map(Command::MissileSpeed))
            .or(step(keys.passes).map(Command::Passes))
            .or(step(keys.turn_limit).map(Command::TurnLimit))
            .or((key == keys.law).then(|| Command::Law(Named(cycle(Law::ALL, board.law, 1)))))
            .or((key == keys.launch).then_some(Command::Launch))
            .or((key == keys.asteroids).then_some(Command::ToggleAsteroids));
        if let Some(command) = command {
            send(&mut game, command, false);
        }
        overlays.all_aimers ^= key == keys.all_aimers;
        overlays.hides_legend ^= key == keys.legend;
        game.time.is_slow ^= key == keys.slow;
        game.time.is_frozen ^= key == keys.freeze;
        if key == keys.step {
            game.time.is_frozen = true;
            game.time.steps += 1;
        }
    }
}

fn menu(
    mut ui: Ui,
    mut navigator: Navigator,
    mut game: NonSendMut<CurrentGame>,
    mut overlays: ResMut<Overlays>,
) {
    let Some(board) = board(&game) else {
        return navigator.back();
    };
    ui.heading("Range");
    let turn_limit = format!("{}° a second", board.turn_limit);
    let passes = "How many times the \"iterative\" aimer corrects its aim.";
    let mut commands = vec![
        ui.stepper("Aimer", board.aimer, &HELP.aimer(board.aimer).advice)
            .map(|by| Command::Aimer(Named(cycle(Aimer::ALL, board.aimer, by)))),
        ui.stepper("Missile speed", board.speed.round(), "")
            .map(Command::MissileSpeed),
        ui.stepper("Passes", board.passes, passes)
            .map(Command::Passes),
        ui.stepper(
            "Torpedo's law",
            board.law,
            weakness(board.law.name(), false),
        )
        .map(|by| Command::Law(Named(cycle(Law::ALL, board.law, by)))),
        ui.stepper("Turn limit", turn_limit, "How fast a torpedo can turn.")
            .map(Command::TurnLimit),
    ];
    let note = "Draws where all eight would shoot.";
    ui.toggle("All aimers", &mut overlays.all_aimers, note);
    let mut has_legend = !overlays.hides_legend;
    let note = "Says what each of the gizmos' marks means.";
    ui.toggle("Key to marks", &mut has_legend, note);
    overlays.hides_legend = !has_legend;
    ui.toggle("Slow", &mut game.time.is_slow, "");
    ui.toggle("Freeze", &mut game.time.is_frozen, "");
    game.time.steps += u32::from(ui.button("Step a tick", ""));
    let is_on = game.frame().is_some_and(has_asteroids);
    let toggled = ui.stepper("Asteroids", if is_on { "On" } else { "Off" }, "");
    commands.push(toggled.map(|_| Command::ToggleAsteroids));
    if ui.button("Launch a torpedo", "") {
        commands.push(Some(Command::Launch));
        navigator.go_to(Screen::Playing);
    }
    for command in commands.into_iter().flatten() {
        send(&mut game, command, true);
    }
    navigator.offer_back(&mut ui);
}
