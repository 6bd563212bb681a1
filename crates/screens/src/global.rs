//! What is the same on every screen: a few keys, the gizmos that a game opens with, and the sound of a menu.

use deflection_draw::Overlays;
use deflection_platform::can_fill_screen;
use deflection_play::{Facts, GameReport};
use deflection_sound::{SharedMixer, Sound};
use deflection_ui::{MenuUsed, UiInput};

use crate::{
    fixed_keys::{FULL_SCREEN, TIMINGS},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (global_keys, click.run_if(on_message::<MenuUsed>));
    app.add_systems(Update, systems.in_set(Phase::Screen))
        .add_systems(Update, open_with_gizmos.in_set(Phase::Layout));
}

fn global_keys(input: Res<UiInput>, mut overlays: ResMut<Overlays>, mut settings: SettingsEditor) {
    for press in input.presses.iter().filter(|_| !input.is_typing) {
        let bindings = &settings.get().bindings;
        overlays.gizmos ^= press.is(Action::Gizmos, bindings);
        match press.unbound_key(bindings) {
            Some(TIMINGS) => overlays.timings ^= true,
            Some(FULL_SCREEN) if can_fill_screen() => {
                settings.edit(|settings| settings.full_screen ^= true)
            }
            _ => {}
        }
    }
}

/// A game that opens with the gizmos on.
#[derive(PartialEq)]
enum Study {
    Range,
    Challenge(usize),
}

/// Switches the gizmos on for the range and for each challenge, and afterwards back to what the
/// player had. Another go at the same one leaves them as they are.
fn open_with_gizmos(
    mut reports: MessageReader<GameReport>,
    game: NonSend<CurrentGame>,
    mut overlays: ResMut<Overlays>,
    mut current: Local<Option<Study>>,
    mut own_choice: Local<bool>,
) {
    let has_started = |report: &&GameReport| **report == GameReport::Started;
    if reports.read().filter(has_started).count() == 0 {
        return;
    }
    let study = match game.kind {
        GameKind::Practice(_) => return,
        GameKind::Solo(mode) if Facts::of(mode).is_study => Some(Study::Range),
        _ if game.opens_on_workbench() => Some(Study::Range),
        GameKind::Challenge(index) => Some(Study::Challenge(index)),
        _ => None,
    };
    if current.is_none() {
        *own_choice = overlays.gizmos;
    }
    if study != *current {
        overlays.gizmos = study.is_some() || *own_choice;
        *current = study;
    }
}

fn click(mixer: Res<SharedMixer>) {
    mixer.play(Sound::MENU);
}
