//! Reads the keyboard into the queue.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use deflection_store::{Control, Settings};

use crate::{Device, InputEvent, InputQueue, KeyNames, Party, Press, party::Heard};

pub(crate) fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
    mut names: ResMut<KeyNames>,
    held: Res<ButtonInput<KeyCode>>,
    mut party: ResMut<Party>,
    settings: Res<Settings>,
) {
    // With one of these, a key types something other than its name.
    let is_modifier = |key: &KeyCode| {
        use KeyCode::*;
        matches!(key, ShiftLeft | ShiftRight | AltLeft | AltRight)
            || matches!(key, ControlLeft | ControlRight | SuperLeft | SuperRight)
    };
    let is_plain = !(held.get_pressed().chain(held.get_just_released())).any(is_modifier);
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        // Repeats must not pile up behind a slow frame.
        if key.repeat && !queue.is_empty() {
            continue;
        }
        let letter = match &key.logical_key {
            Key::Character(text) => text.chars().next(),
            _ => None,
        };
        if let Some(letter) = letter.filter(|_| is_plain) {
            names.learn(key.key_code, letter);
        }
        let mut press = Press::of(Control::Key(key.key_code), key.repeat, letter);
        let half = press.key().and_then(|key| settings.shared_keys.find(key));
        match half.map(|(half, _)| party.hear_key(half)) {
            Some(Heard::From(player)) => press.player = Some(player),
            Some(Heard::Spent) => continue,
            Some(Heard::Outside) | None => {}
        }
        queue.push_back(InputEvent::Press(press));
        device.set_if_neq(Device::Keyboard);
    }
}
