//! The range's controls: keys during play, and the same as a menu.

use deflection_catalogue::HELP;
use deflection_draw::{LEGEND, Overlays, RANGE_KEYS, draw_legend, has_asteroids, weakness};
use deflection_game::{Command, Named, frame::RangeView};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_input::Device;
use deflection_ui::{Card, Drawing, UiInput, cycle};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let keys = keys.run_if(in_state(Screen::Playing));
    app.add_systems(Update, keys.in_set(Phase::Screen))
        .add_screen(Screen::Range, Backdrop::PAGE, menu);
}

/// The buttons that lead to the workbench and to the menu.
pub(super) fn offer_buttons(
    ui: &mut Ui,
    navigator: &mut Navigator,
    game: &CurrentGame,
    settings: &Settings,
) {
    let has_key = !ui.prompts.on_gamepad() && settings.bindings.is_free_on_range(RANGE_KEYS.freeze);
    let other = Shortcut::Either(KeyCode::Tab, GamepadButton::LeftTrigger);
    let freeze = if has_key {
        Shortcut::Key(RANGE_KEYS.freeze)
    } else {
        other
    };
    // Once time has been stopped by stepping, the same key starts it again.
    if !game.time.is_frozen {
        if !game.opens_on_workbench() {
            if ui.shortcut(freeze, "Freeze and drag") {
                navigator.open(Screen::Workbench);
            }
        } else if ui.shortcut(freeze, "Back to your scene") {
            navigator.start(game.kind.again());
        }
    }
    if ui.shortcut(
        Shortcut::Either(KeyCode::Enter, GamepadButton::LeftThumb),
        "Controls",
    ) {
        navigator.open(Screen::Range);
    }
}

/// The command that a key gives, while torpedoes fly this law.
pub(super) fn command_of(key: KeyCode, law: Law) -> Option<Command> {
    let keys = RANGE_KEYS;
    let step =
        |[less, more]: [KeyCode; 2]| (key == less).then_some(-1).or((key == more).then_some(1));
    let aimer = keys
        .aimers
        .iter()
        .zip(Aimer::ALL)
        .find(|(offered, _)| **offered == key);
    (aimer.map(|(_, aimer)| Command::Aimer(Named(*aimer))))
        .or(step(keys.speed).map(Command::MissileSpeed))
        .or(step(keys.passes).map(Command::Passes))
        .or(step(keys.turn_limit).map(Command::TurnLimit))
        .or((key == keys.law).then(|| Command::Law(Named(cycle(Law::ALL, law, 1)))))
        .or((key == keys.launch).then_some(Command::Launch))
        .or((key == keys.asteroids).then_some(Command::ToggleAsteroids))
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
        if let Some(command) = command_of(key, board.law) {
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
    settings: Res<Settings>,
) {
    let Some(board) = board(&game) else {
        return navigator.back();
    };
    ui.heading("Range");
    let turn_limit = format!("{}° a second", board.turn_limit);
    let (keys, has_keys) = (
        RANGE_KEYS,
        matches!(*ui.prompts.device, Device::Keyboard | Device::Mouse),
    );
    let names = &ui.prompts.names;
    let note = |words: &str, keys: &[KeyCode]| {
        let free = keys
            .iter()
            .filter(|key| has_keys && settings.bindings.is_free_on_range(**key));
        match Vec::from_iter(free.map(|key| names.name(*key))).join(" ") {
            keys if keys.is_empty() => words.to_owned(),
            keys => format!("{words} Keys in flight: {keys}"),
        }
    };
    let [
        aimer,
        speed,
        passes,
        law,
        turning,
        all,
        legend,
        slow,
        step,
        asteroids,
        launch,
    ] = [
        note(&HELP.aimer(board.aimer).advice, &keys.aimers),
        note("", &keys.speed),
        note(
            "How many times the \"iterative\" aimer corrects its aim.",
            &keys.passes,
        ),
        note(weakness(board.law.name(), false), &[keys.law]),
        note("How fast a torpedo can turn.", &keys.turn_limit),
        note("Draws where all eight would shoot.", &[keys.all_aimers]),
        note(
            "Shows the key below in flight, where there is room.",
            &[keys.legend],
        ),
        note("", &[keys.slow]),
        note("", &[keys.step]),
        note("", &[keys.asteroids]),
        note("", &[keys.launch]),
    ];
    let mut commands = vec![
        ui.stepper("Aimer", board.aimer, &aimer)
            .map(|by| Command::Aimer(Named(cycle(Aimer::ALL, board.aimer, by)))),
        ui.stepper("Missile speed", board.speed.round(), &speed)
            .map(Command::MissileSpeed),
        ui.stepper("Passes", board.passes, &passes)
            .map(Command::Passes),
        ui.stepper("Torpedo's law", board.law, &law)
            .map(|by| Command::Law(Named(cycle(Law::ALL, board.law, by)))),
        ui.stepper("Turn limit", turn_limit, &turning)
            .map(Command::TurnLimit),
    ];
    ui.toggle("All aimers", &mut overlays.all_aimers, &all);
    let mut has_legend = !overlays.hides_legend;
    ui.toggle("Key to marks", &mut has_legend, &legend);
    overlays.hides_legend = !has_legend;
    ui.toggle("Slow", &mut game.time.is_slow, &slow);
    ui.toggle("Freeze", &mut game.time.is_frozen, "");
    game.time.steps += u32::from(ui.button("Step a tick", &step));
    let is_on = game.frame().is_some_and(has_asteroids);
    let toggled = ui.stepper("Asteroids", if is_on { "On" } else { "Off" }, &asteroids);
    commands.push(toggled.map(|_| Command::ToggleAsteroids));
    if ui.button("Launch a torpedo", &launch) {
        commands.push(Some(Command::Launch));
        navigator.go_to(Screen::Playing);
    }
    let area = Rect::from_center_size(Vec2::ZERO, LEGEND);
    ui.card(Card::new("Key").picture(Drawing::new(LEGEND, |canvas| draw_legend(canvas, area))));
    for command in commands.into_iter().flatten() {
        send(&mut game, command, true);
    }
    navigator.offer_back(&mut ui);
}
