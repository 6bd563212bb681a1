//! Notices when the player can no longer steer.

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
};
use deflection_platform::Phase;

use crate::TouchControls;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Interrupted>()
        .add_systems(Update, detect.in_set(Phase::Input));
}

/// The window lost focus or was hidden, or the player's gamepad was unplugged. What was held is let go.
#[derive(Message)]
pub struct Interrupted;

fn detect(
    mut focus: MessageReader<WindowFocused>,
    mut occlusion: MessageReader<WindowOccluded>,
    mut thumbs: ResMut<TouchControls>,
    mut interruptions: MessageWriter<Interrupted>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut had_focus: Local<bool>,
) {
    // A window that opens without focus has lost nothing.
    let lost_focus = focus
        .read()
        .filter(|change| std::mem::replace(&mut *had_focus, change.focused) && !change.focused)
        .count();
    if lost_focus + occlusion.read().filter(|change| change.occluded).count() > 0 {
        thumbs.let_go();
        keys.release_all();
        interruptions.write(Interrupted);
    }
}
