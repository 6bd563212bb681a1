//! Play itself, the pause between two players' turns, and the keys that work everywhere.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};
use deflection_game::{Cheat, Command};

use super::{Screen, Screens, add, menu::Ui, settings::Tuner};
use crate::{
    draw::{Overlays, palette},
    input::{Action, Hands, Nav, Presses},
    play::{Mark, Play},
    store::Settings,
    window::Step,
};

const CHEATS: [(KeyCode, Cheat); 4] = [
    (KeyCode::F5, Cheat::EndlessShips),
    (KeyCode::F6, Cheat::NoAsteroids),
    (KeyCode::F7, Cheat::CallSaucer),
    (KeyCode::F8, Cheat::SkipWave),
];

pub fn plugin(app: &mut App) {
    add(app, Screen::Playing, fly);
    add(app, Screen::Handover, hand_over);
    app.add_systems(
        Update,
        (
            everywhere.in_set(Step::Screen),
            pause_when_away.after(Step::Screen).before(Step::Play),
        ),
    );
}

fn fly(
    presses: Res<Presses>,
    settings: Res<Settings>,
    mut screens: ResMut<Screens>,
    mut play: NonSendMut<Play>,
    mut hands: Hands,
) {
    for press in &presses.now {
        if press.is(Action::Pause, &settings.bindings) {
            screens.open(Screen::Pause);
        }
        hands.note(press, &settings);
        let spare = press
            .spare_key(&settings.bindings)
            .filter(|_| settings.cheats);
        if let Some((_, cheat)) = CHEATS.iter().find(|(key, _)| Some(*key) == spare) {
            play.commands.push(Command::Cheat(*cheat));
            play.mark = Some(Mark::Cheats);
        }
    }
}

fn hand_over(mut ui: Ui, play: NonSend<Play>) {
    ui.canvas.centred(
        120.0,
        40.0,
        palette::CHOSEN.wide(2.8),
        &format!("Player {}", play.turn + 1),
    );
    ui.hints(&[(Nav::Confirm, "when you are ready")], "");
    match ui.nav() {
        Some(Nav::Confirm) => ui.screens.close(),
        Some(Nav::Back) => ui.open(Screen::Pause),
        _ => {}
    }
}

fn everywhere(
    presses: Res<Presses>,
    screens: Res<Screens>,
    mut overlays: ResMut<Overlays>,
    mut tuner: Tuner,
) {
    // On these screens any key may be meant as itself.
    if matches!(screens.front(), Screen::Bindings | Screen::Initials) {
        return;
    }
    for press in &presses.now {
        overlays.gizmos ^= press.is(Action::Gizmos, &tuner.settings.bindings);
        match press.spare_key(&tuner.settings.bindings) {
            Some(KeyCode::F3) => overlays.timings ^= true,
            Some(KeyCode::F11) => tuner.keep(Settings {
                full_screen: !tuner.settings.full_screen,
                ..tuner.settings.clone()
            }),
            _ => {}
        }
    }
}

/// Pauses when the window loses focus or a gamepad is unplugged, and lets go of every key.
fn pause_when_away(
    mut focus: MessageReader<WindowFocused>,
    mut gamepads: MessageReader<GamepadConnectionEvent>,
    mut screens: ResMut<Screens>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut had_focus: Local<bool>,
) {
    // A window that opens without focus has lost nothing.
    let lost_focus = focus
        .read()
        .filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused)
        .count();
    let unplugged = gamepads
        .read()
        .filter(|change| change.disconnected())
        .count();
    if lost_focus + unplugged > 0 && matches!(screens.stack.last(), Some((Screen::Playing, _))) {
        keys.release_all();
        screens.open(Screen::Pause);
    }
}
