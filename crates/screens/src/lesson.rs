//! The lesson's buttons: the choice of steering, and the way out, which leads on to the games that were asked for.

use deflection_input::Device;

use crate::prelude::*;

/// The shortcut that skips the lesson. Space and south would be taken for shots.
const SKIP: Shortcut = Shortcut::Either(KeyCode::Enter, GamepadButton::LeftTrigger);
const STEER: Shortcut = Shortcut::Either(KeyCode::KeyM, GamepadButton::LeftThumb);

pub(super) fn plugin(app: &mut App) {
    let finish = finish.run_if(in_state(Screen::Playing));
    app.add_systems(Update, finish.in_set(Phase::Screen));
}

pub(super) fn offer_buttons(ui: &mut Ui, navigator: &mut Navigator, settings: &mut SettingsEditor) {
    let (device, steering) = (*ui.prompts.device, settings.get().steering);
    let label = match (steering.points(false), device) {
        (true, Device::Gamepad) => "Turn left and right",
        (true, _) => "Steer with keys",
        (false, Device::Gamepad) => "Point to steer",
        (false, _) => "Steer with the mouse",
    };
    if device != Device::Touch && ui.shortcut(STEER, label) {
        settings.edit(|settings| settings.steering = steering.other(false));
    }
    if ui.shortcut(SKIP, "Skip the lesson") {
        leave(navigator, settings);
    }
}

fn finish(game: NonSend<CurrentGame>, mut navigator: Navigator, mut settings: SettingsEditor) {
    if matches!(game.kind, GameKind::Lesson) && game.has_ended {
        leave(&mut navigator, &mut settings);
    }
}

/// Goes on from the lesson, which will not start by itself again.
pub(super) fn leave(navigator: &mut Navigator, settings: &mut SettingsEditor) {
    settings.edit(|settings| settings.lesson_done = true);
    navigator.leave_lesson();
}
