//! Notices when the player can no longer steer.

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
};
use deflection_canvas::Canvas;
use deflection_platform::Phase;

use crate::{Device, TouchControls};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Interrupted>()
        .add_systems(Update, detect.in_set(Phase::Input));
}

/// The window lost focus, was hidden or left a browser's full screen, the phone was turned, or the player's
/// gamepad was unplugged.
#[derive(Message)]
pub struct Interrupted;

fn detect(
    mut focus: MessageReader<WindowFocused>,
    mut occlusion: MessageReader<WindowOccluded>,
    mut thumbs: ResMut<TouchControls>,
    mut interruptions: MessageWriter<Interrupted>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    canvas: Res<Canvas>,
    device: Res<Device>,
    mut had_focus: Local<bool>,
    mut was_upright: Local<Option<bool>>,
) {
    // Turning a phone moves its controls from under the thumbs.
    let is_upright = canvas.half.y > canvas.half.x;
    let is_turned =
        was_upright.replace(is_upright) == Some(!is_upright) && *device == Device::Touch;
    // A window that opens without focus has lost nothing.
    let lost_focus = focus
        .read()
        .filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused)
        .count();
    if lost_focus + occlusion.read().filter(|change| change.occluded).count() > 0 || is_turned {
        thumbs.let_go();
        keys.release_all();
        interruptions.write(Interrupted);
    }
}
