//! The ways out of the lesson. Each is remembered, and leads on to the games that were asked for.

use crate::prelude::*;

/// What skips it. Space and south would be taken for shots.
pub(super) const SKIP: Shortcut = Shortcut::Either(KeyCode::Enter, GamepadButton::LeftTrigger);

pub(super) fn plugin(app: &mut App) {
    let finish = finish.run_if(in_state(Screen::Playing));
    app.add_systems(Update, finish.in_set(Phase::Screen));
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
