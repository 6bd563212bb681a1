//! Notices when the player can no longer steer.

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use crate::schedule::Phase;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Interrupted>()
        .add_systems(Update, detect.in_set(Phase::Input));
}

/// The window lost focus or a gamepad was unplugged. Every key has been released.
#[derive(Message)]
pub struct Interrupted;

fn detect(
    mut focus: MessageReader<WindowFocused>,
    mut gamepads: MessageReader<GamepadConnectionEvent>,
    mut interruptions: MessageWriter<Interrupted>,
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
    if lost_focus + unplugged > 0 {
        keys.release_all();
        interruptions.write(Interrupted);
    }
}
