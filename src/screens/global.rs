//! What is the same on every screen: a few keys, and the sound of a menu.

use bevy::prelude::*;

use super::fixed_keys::{FULL_SCREEN, TIMINGS};
use crate::{
    draw::Overlays,
    schedule::Phase,
    sound::{SharedMixer, Sound},
    store::{Action, SettingsEditor},
    ui::{MenuUsed, UiInput},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (global_keys, click.run_if(on_message::<MenuUsed>));
    app.add_systems(Update, systems.in_set(Phase::Screen));
}

fn global_keys(input: Res<UiInput>, mut overlays: ResMut<Overlays>, mut settings: SettingsEditor) {
    for press in input.presses.iter().filter(|_| !input.is_typing) {
        let bindings = &settings.get().bindings;
        overlays.gizmos ^= press.is(Action::Gizmos, bindings);
        match press.unbound_key(bindings) {
            Some(TIMINGS) => overlays.timings ^= true,
            Some(FULL_SCREEN) => settings.edit(|settings| settings.full_screen ^= true),
            _ => {}
        }
    }
}

fn click(mixer: Res<SharedMixer>) {
    mixer.play(Sound::MENU);
}
