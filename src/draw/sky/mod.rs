//! The sky behind the arena. Each wave has its own, and later ones are fuller, warmer and faster.
//!
//! It is laid out on the screen, not in the arena, so that it looks far away when the camera moves.

mod landmarks;

use bevy::prelude::*;
use deflection_game::Kind;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{ArenaCanvas, arena::Painter};
use crate::{
    canvas::{Line, Pen},
    store::Settings,
};

/// The seconds in which one sky gives way to the next.
const CHANGE: f32 = 2.0;
/// The wave by which the sky has changed all that it will, but for its landmarks.
const DEEPEST: f32 = 24.0;
/// The number of stars, and the speed of the nearest in the canvas's units, in the first wave and
/// in the deepest.
const STARS: [f32; 2] = [60.0, 90.0];
const DRIFT: [f32; 2] = [1.5, 16.0];
/// What is added to that speed at the height of the change.
const RUSH: f32 = 420.0;
/// The share of the camera's motion that the nearest stars show.
const PARALLAX: f32 = 0.2;
/// From this wave on there are two landmarks.
const TWO_LANDMARKS: u32 = 8;

/// One wave's sky.
struct Sky {
    wave: u32,
    /// From 0 in the first wave to 1.
    depth: f32,
    tint: Pen,
    /// In units in which the screen's corners are at ±16 and ±9.
    landmarks: Vec<Line>,
}

impl Sky {
    fn of(wave: u32) -> Self {
        let number = wave.saturating_sub(1);
        let depth = (number as f32 / (DEEPEST - 1.0)).min(1.0);
        // From blue through violet to ember, with a swing from each wave to the next.
        let hue = 205.0 + 160.0 * depth + [0.0, -30.0, 25.0][number as usize % 3];
        let pen = |hue: f32, saturation: f32, lightness: f32| Pen {
            colour: (Color::hsl(hue % 360.0, saturation, lightness).to_srgba()).to_vec3(),
            width: 1.5,
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(wave.into());
        let side = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
        let mut landmarks = Vec::new();
        if wave > 0 {
            landmarks = landmarks::lines(number, side, pen(hue, 0.75, 0.62), &mut rng);
        }
        if wave >= TWO_LANDMARKS {
            let other = number % landmarks::KINDS + 1 + number / landmarks::KINDS % 5;
            let pen = pen(hue - 45.0, 0.7, 0.55);
            landmarks.extend(landmarks::lines(other, -side, pen, &mut rng));
        }
        Self {
            wave,
            depth,
            tint: pen(hue, 0.35 + 0.45 * depth, 0.72),
            landmarks,
        }
    }
}

#[derive(Default)]
pub(super) struct Journey {
    sky: Option<Sky>,
    /// The sky before, and when it began to give way.
    last: Option<(Sky, f64)>,
    /// How far the nearest stars have moved, in shares of the screen.
    travelled: Vec2,
    /// The game's time and the middle of the arena on the canvas, in the last picture.
    before: (f64, Vec2),
}

pub(super) fn draw(mut arena: ArenaCanvas, settings: Res<Settings>, mut journey: Local<Journey>) {
    let (mut painter, shown) = arena.painter();
    let journey = &mut *journey;
    let (now, wave) = (shown.seconds(), shown.frame.wave);
    let middle = painter.on_canvas(painter.torus.centre()) / painter.scale;
    if shown.is_cut || settings.high_contrast {
        *journey = Journey {
            before: (now, middle),
            ..default()
        };
    }
    if settings.high_contrast {
        return;
    }
    if let Some(last) = journey.sky.take_if(|sky| sky.wave != wave) {
        journey.last = Some((last, now));
    }
    let sky = &*journey.sky.get_or_insert_with(|| Sky::of(wave));
    let since = |then: f64| (now - then).max(0.0) as f32 / CHANGE;
    journey.last.take_if(|(_, then)| since(*then) >= 1.0);
    let (last, change) = (journey.last.as_ref()).map_or((sky, 1.0), |(it, at)| (it, since(*at)));

    let depth = last.depth.lerp(sky.depth, change);
    let rush = match settings.flashes && last.wave > 0 {
        true => RUSH * (4.0 * change * (1.0 - change)).powi(2),
        false => 0.0,
    };
    let velocity = Vec2::new(-1.0, -0.2) * (DRIFT[0].lerp(DRIFT[1], depth) + rush);
    let (then, was) = std::mem::replace(&mut journey.before, (now, middle));
    let panned = painter.torus.delta(was, middle) * PARALLAX;
    let size = painter.bounds().size().max(Vec2::ONE);
    journey.travelled += (velocity * (now - then).max(0.0) as f32 + panned) / size;

    let globe = shown.frame.bodies.iter().find(|it| it.kind == Kind::PLANET);
    let globe = globe.map(|it| (painter.on_canvas(it.position), it.radius * painter.scale));
    let line = |painter: &mut Painter, [from, to]: [Vec2; 2], pen: Pen| {
        let is_hidden = |end: Vec2| globe.is_some_and(|(at, radius)| end.distance(at) < radius);
        if !is_hidden(from) && !is_hidden(to) {
            painter.canvas_line(from, to, pen);
        }
    };

    let tint = Pen {
        colour: last.tint.colour.lerp(sky.tint.colour, change),
        width: 1.55,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..STARS[0].lerp(STARS[1], depth) as u32 {
        let (home, near) = (Vec2::new(rng.random(), rng.random()), rng.random::<f32>());
        let pace = 0.25 + 0.75 * near * near;
        let at = ((home + journey.travelled * pace).fract_gl() - 0.5) * size;
        let ends = [at, at - velocity * pace * 0.12];
        line(&mut painter, ends, tint.dim(0.24 + 0.26 * near));
    }

    // The old landmarks are gone before the new appear.
    let (sky, brightness) = match change < 0.5 {
        true => (last, 1.0 - 2.0 * change),
        false => (sky, 2.0 * change - 1.0),
    };
    let unit = (size / Vec2::new(32.0, 18.0)).max_element();
    for Line { ends, pen } in &sky.landmarks {
        line(
            &mut painter,
            ends.map(|end| end * unit),
            pen.dim(brightness),
        );
    }
}
