//! Play itself, and the wait between two players' turns.

use bevy::prelude::*;
use deflection_game::{Cheat, Command};

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::palette,
    draw::Overlays,
    input::{Interrupted, Nav, PlayerInput},
    play::{CurrentGame, Unranked},
    store::{Action, Settings},
    ui::{KeyMode, Shortcut, TextStyle, Ui, UiInput},
};

pub(super) const CHEATS: [(KeyCode, Cheat); 4] = [
    (KeyCode::F5, Cheat::EndlessShips),
    (KeyCode::F6, Cheat::NoAsteroids),
    (KeyCode::F7, Cheat::CallVisitor),
    (KeyCode::F8, Cheat::SkipWave),
];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Playing, Backdrop::LIVE, (playing, fly))
        .add_screen(Screen::Handover, Backdrop::PAUSED, handover);
}

fn playing(
    mut ui: Ui,
    mut navigator: Navigator,
    mut overlays: ResMut<Overlays>,
    mut interruptions: MessageReader<Interrupted>,
) {
    ui.set_key_mode(KeyMode::Game);
    overlays.gizmos ^= ui.shortcut(Shortcut::Action(Action::Gizmos), "Gizmos");
    let is_interrupted = interruptions.read().count() > 0;
    if ui.shortcut(Shortcut::Action(Action::Pause), "Pause") || is_interrupted {
        navigator.open(Screen::Pause);
    }
}

/// Passes the frame's presses on to the game.
fn fly(
    input: Res<UiInput>,
    settings: Res<Settings>,
    mut game: NonSendMut<CurrentGame>,
    mut player: PlayerInput,
) {
    for press in &input.presses {
        player.add_press(press, &settings);
        let pressed = press
            .unbound_key(&settings.bindings)
            .filter(|_| settings.cheats);
        if let Some((_, cheat)) = CHEATS.iter().find(|(key, _)| Some(*key) == pressed) {
            game.commands.push(Command::Cheat(*cheat));
            game.unranked = Some(Unranked::Cheats);
        }
    }
}

fn handover(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    // The middle is where the ship is.
    ui.align_top();
    ui.title(
        TextStyle::new(40.0, palette::TEXT.wide(2.8)),
        &format!("Player {}", game.turn + 1),
    );
    if ui.button("Ready", "") {
        navigator.go_to(Screen::Playing);
    }
    if ui.shortcut(Shortcut::Nav(Nav::Back), "Pause") {
        navigator.open(Screen::Pause);
    }
}
