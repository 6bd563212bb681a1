//! What each side sees, in any mode with sensors: guesses, shadows, and whether a ship is hidden.

use std::f32::consts::PI;

use deflection_game::{
    Appearance,
    frame::{Hiding, SensorView},
};
use deflection_play::FIRST_PLAYER;

use crate::prelude::*;

/// The enemy's guess at a ship, and a ship that is cold.
const GUESS: Pen = palette::ENEMY.thin();
const COLD: Pen = Pen::rgb(0x7FB4FF).thin();
/// The radius of the sweep that marks a search, in the arena's units.
const SEARCH: f32 = 60.0;
/// How far a shadow is drawn behind what casts it, and in how many pieces it fades.
const SHADOW: f32 = 260.0;
const SHADES: u8 = 8;

pub(super) fn are_on(shown: Res<ShownFrame>) -> bool {
    let frame = &shown.frame;
    !frame.guesses.is_empty() || frame.players.iter().any(|player| player.sensors.is_some())
}

/// The sensors of a player, if there is one and they have any.
pub(super) fn of(frame: &Frame, player: Option<usize>) -> Option<SensorView> {
    frame.players.get(player?)?.sensors
}

/// Whether there is anyone to hide from.
fn has_enemies(frame: &Frame) -> bool {
    let mut all = frame.bodies.iter().chain(&frame.guesses);
    all.any(|body| body.team == Team::Enemies)
}

/// Whether the enemy's guess at a ship is far enough out to be of use to its player.
pub(super) fn is_fooled(frame: &Frame, guess: &BodyView) -> bool {
    has_enemies(frame) && of(frame, guess.player).is_none_or(|own| own.hiding == Hiding::Lost)
}

/// A word for how well a player is hidden, and its pen.
pub(super) fn state(sensors: &SensorView) -> (&'static str, Pen) {
    match sensors.hiding {
        Hiding::Seen if sensors.is_cold => ("Too close to hide", palette::EXHAUST.thin()),
        Hiding::Seen => ("Seen", palette::EXHAUST.thin()),
        Hiding::Tracked if sensors.has_nudge => {
            ("Tracked: change course", palette::HIGHLIGHT.thin())
        }
        Hiding::Tracked => ("Tracked", palette::HIGHLIGHT.thin()),
        Hiding::Lost if sensors.has_ambush => ("Hidden: next shot ×3", COLD),
        Hiding::Lost => ("Hidden", COLD),
    }
}

fn eye(sensors: &SensorView) -> &'static str {
    if sensors.hiding == Hiding::Seen {
        "open-eye"
    } else {
        "shut-eye"
    }
}

/// Says at the foot of the screen whether a lone player is seen.
pub(super) fn draw_status(mut canvas: ResMut<Canvas>, shown: Res<ShownFrame>, view: Res<View>) {
    let frame = &*shown.frame;
    let own = of(frame, Some(FIRST_PLAYER));
    let is_wanted = view.hud == Hud::Live && frame.ship(FIRST_PLAYER).is_some() && !frame.is_won();
    let Some(sensors) = own.filter(|_| is_wanted && !shown.has_several_players()) else {
        return;
    };
    let (words, pen) = state(&sensors);
    // Where the foot has keys or buttons along it, this goes under the player's panel.
    let (foot, half) = (vec2(-34.0, 26.0 - canvas.half.y), canvas.half);
    let under_panel = vec2(59.0 - half.x, half.y - canvas.top_inset - 136.0);
    let mut places = [foot, under_panel]
        .into_iter()
        .skip((half.x < 420.0).into());
    let area = |at: &Vec2| Rect::from_corners(at - vec2(32.0, 8.0), at + vec2(190.0, 8.0));
    if let Some(at) = places.find(|at| canvas.is_clear(area(at))) {
        canvas.icon(eye(&sensors), at - Vec2::X * 22.0, Vec2::X * 11.0, pen);
        canvas.text(at, Align::Left, 10.0, pen, words);
    }
}

pub(super) fn draw(mut arena: ArenaCanvas, view: Res<View>) {
    if view.is_background() {
        return;
    }
    let (mut painter, shown) = arena.painter();
    let frame = &*shown.frame;
    for guess in &frame.guesses {
        if guess.kind == Kind::DRONE {
            continue;
        } else if guess.kind != Kind::SHIP {
            let (at, pen) = (shown.position(guess), shapes::pen(guess).dim(0.55));
            outline(&mut painter, guess, at, shown, pen.thin());
            let above = Vec2::Y * (guess.radius * painter.scale + 10.0);
            painter.tag(at, above, pen, "?");
        } else if has_enemies(frame) {
            enemy_guess(&mut painter, shown, guess);
        }
    }
    for ship in frame.ships() {
        let Some(sensors) = of(frame, ship.player) else {
            continue;
        };
        let at = shown.position(ship);
        // A wider circle would wrap round the arena, and mean nothing.
        let fits = |radius: f32| 2.0 * radius < frame.arena.min_element();
        if fits(sensors.range) {
            painter.dotted_circle(at, sensors.range, palette::QUIET.dim(0.45));
        }
        if sensors.is_cold && fits(sensors.seen_within) && has_enemies(frame) {
            painter.dotted_circle(at, sensors.seen_within, COLD.dim(0.6));
        }
        // Several ships each wear their own state, and one's shadow is no shadow to the others.
        if shown.has_several_players() {
            let under = at - Vec2::Y * (2.2 * ship.radius + painter.fixed(9.0));
            let pen = state(&sensors).1.dim(0.8);
            painter.shape(eye(&sensors), under, Vec2::X * painter.fixed(7.0), pen);
        } else {
            let bodies = frame.bodies.iter();
            for body in bodies.filter(|body| Look::of(body).is_terrain()) {
                shadow(&mut painter, at, shown.position(body), body.radius);
            }
        }
    }
}

/// A guess's outline, in short dashes.
fn outline(painter: &mut Painter, guess: &BodyView, at: Vec2, shown: &ShownFrame, pen: Pen) {
    for [from, to] in shapes::outline(guess, guess.heading, shown) {
        let dashes = (from.distance(to) / painter.fixed(8.0))
            .round()
            .clamp(1.0, 40.0);
        for dash in 0..dashes as u8 {
            let [start, end] =
                [0.25, 0.75].map(|part| from.lerp(to, (f32::from(dash) + part) / dashes));
            painter.line(at + start, at + end, pen);
        }
    }
}

/// Where enemies think that a ship is, or where they are looking for it.
fn enemy_guess(painter: &mut Painter, shown: &ShownFrame, guess: &BodyView) {
    let at = shown.position(guess);
    let whom = match guess.player.filter(|_| shown.has_several_players()) {
        Some(player) => format!("{} is", player + 1),
        None => "you are".to_owned(),
    };
    if guess.appearance == Appearance::SEARCH {
        painter.dotted_circle(at, SEARCH, GUESS.dim(0.7));
        let sweep = shapes::spun(2.4, shown.seconds());
        for behind in 0..4_u8 {
            let way = Vec2::from_angle(sweep - 0.13 * f32::from(behind));
            let fading = GUESS.dim(0.65 - 0.15 * f32::from(behind));
            painter.line(at, at + way * SEARCH, fading);
        }
        let lift = SEARCH * painter.scale + 14.0;
        painter.label(at, lift, GUESS.dim(0.75), "They are searching here");
    } else if is_fooled(&shown.frame, guess) {
        let larger = BodyView {
            radius: 1.3 * guess.radius,
            ..guess.clone()
        };
        outline(painter, &larger, at, shown, GUESS);
        painter.haze(at, 3.4 * guess.radius, GUESS.dim(0.25));
        painter.keep_clear(at, larger.radius);
        let lift = 1.6 * larger.radius * painter.scale + 14.0;
        let words = format!("They think {whom} here");
        painter.label(at, lift, GUESS.dim(0.85), &words);
    } else {
        let reach = [2.3, 2.9].map(|radii| radii * guess.radius);
        painter.ticks(at, Vec2::X, reach, GUESS.dim(0.6));
    }
}

/// The wedge behind a globe into which an eye cannot see, and from which it cannot be seen.
fn shadow(painter: &mut Painter, eye: Vec2, centre: Vec2, radius: f32) {
    let (way, distance) = painter.torus.delta(eye, centre).normalize_and_length();
    if distance <= radius {
        return;
    }
    let half_angle = ops::asin(radius / distance).min(PI / 3.0);
    let (eye, grazing) = (centre - way * distance, distance * ops::cos(half_angle));
    let reach = SHADOW.min(5.0 * radius);
    for shade in 0..SHADES {
        let [near, far] = [shade, shade + 1].map(|step| f32::from(step) / f32::from(SHADES));
        let pen = palette::QUIET.dim(0.36 * (1.0 - near)).wide(1.2);
        for side in [-half_angle, half_angle] {
            let edge = Vec2::from_angle(side).rotate(way);
            let [from, to] =
                [near, far].map(|share| eye + edge * (grazing + (radius + reach) * share));
            painter.line(from, to, pen);
        }
        let across = distance + radius + (grazing + reach - distance) * far;
        painter.arc(eye, way * across, half_angle, pen.dim(0.55));
    }
}
