//! The countdown before practice or a run that goes on in mid-sector, and the end of practice if no ship is lost.

use deflection_draw::{ArenaCanvas, DrawGame};
use deflection_game::frame::Outcome;
use deflection_input::Interrupted;
use deflection_ui::KeyMode;

use crate::{fixed_keys::TRY, playing::offer_thumbs, prelude::*};

/// The countdown's first number, and the seconds for which each is shown.
const COUNT: f32 = 3.0;
const BEAT: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let reset = |mut left: ResMut<BeatsLeft>| left.0 = COUNT;
    let mark_ship = mark_ship
        .after(DrawGame)
        .run_if(in_state(Screen::Countdown));
    app.insert_resource(BeatsLeft(COUNT))
        .add_systems(OnEnter(Screen::Countdown), reset)
        .add_screen(
            Screen::Countdown,
            Backdrop::READY,
            (countdown, offer_thumbs),
        )
        .add_screen(Screen::PracticeOver, Backdrop::DIALOG, over)
        .add_systems(Update, mark_ship.in_set(Phase::Show));
}

#[derive(Resource)]
struct BeatsLeft(f32);

fn countdown(
    mut ui: Ui,
    mut navigator: Navigator,
    time: Res<Time>,
    mut left: ResMut<BeatsLeft>,
    mut interruptions: MessageReader<Interrupted>,
) {
    left.0 -= time.delta_secs() / BEAT;
    ui.set_key_mode(KeyMode::Game);
    let is_interrupted = interruptions.read().count() > 0;
    if ui.shortcut(Shortcut::PAUSE, "Pause") || is_interrupted {
        navigator.open(Screen::Pause);
    } else if left.0 <= 0.0 {
        navigator.go_to(Screen::Playing);
    }
}

/// Draws the eye to the ship with a ring that closes on it, and counts down away from it.
fn mark_ship(mut arena: ArenaCanvas, left: Res<BeatsLeft>) {
    let (mut painter, shown) = arena.painter();
    let (pen, beats) = (palette::HIGHLIGHT, left.0.max(0.01));
    let mut side = 1.0;
    for ship in shown.frame.ships() {
        let radius = 2.0 * ship.radius + painter.fixed(16.0 * beats);
        painter.dashed_circle(ship.position, radius, pen.thin());
        if let Some(along) = ship.velocity.try_normalize() {
            let start = ship.position + along * 1.6 * ship.radius;
            painter.arrow(start, start + ship.velocity / 2.0, palette::PATH);
        }
        side = (shown.frame.arena.y / 2.0 - ship.position.y + 1.0).signum();
    }
    let y = side * 0.5 * painter.canvas.half.y;
    let text = format!("Get ready  {}", beats.ceil());
    painter.canvas.paragraph_near(y, 26.0, pen, &text);
}

fn over(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    let heading = match game.frame().and_then(|frame| frame.outcome) {
        Some(Outcome::Won) => "Well flown",
        Some(Outcome::OutOfTime) => "Out of time",
        _ => "Practice over",
    };
    ui.title(TextStyle::new(44.0, palette::TEXT.wide(3.0)), heading);
    ui.title(TextStyle::RESULT, "That was practice, so nothing is saved.");
    if ui.button_with(TRY, "Try that again", "") {
        navigator.retry(&game);
    }
    if ui.button_with(Shortcut::BACK, "Stop practising", "") {
        navigator.stop_practice();
    }
}
