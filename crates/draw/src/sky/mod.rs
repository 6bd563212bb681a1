//! The sky behind the arena. Each wave has its own, and later ones are fuller, warmer and faster.
//! In the campaign each kind of sector has its own, which changes with the act.
//!
//! It is laid out on the screen, not in the arena, so that it looks far away when the camera moves.

mod cloud;
mod landmarks;

use deflection_canvas::{Haze, Line};
use deflection_game::{
    frame::SectorView,
    run::{SectorKind, act_of},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(super) use self::cloud::draw as draw_cloud;
use crate::{prelude::*, sectors::SectorLook};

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
/// The screen's top right corner, in a landmark's units.
const CORNER: Vec2 = Vec2::new(16.0, 9.0);
/// From this wave on there are two landmarks.
const TWO_LANDMARKS: u32 = 8;

/// What each act adds to a sector's hue, in degrees, and the depth of its sky.
const ACTS: [(f32, f32); 3] = [(0.0, 0.15), (28.0, 0.55), (-32.0, 1.0)];
/// The number of stars in a sector. They are all that shows the ship's motion while the camera follows it.
const SECTOR_STARS: f32 = 150.0;

/// One wave's sky, or one sector's.
struct Sky {
    wave: u32,
    sector: Option<SectorKind>,
    /// How far the sky has changed, from 0 in the first wave to 1.
    depth: f32,
    tint: Pen,
    /// In units in which the screen's corners are at ±16 and ±9.
    landmarks: Vec<Line>,
    /// Patches of colour, in the landmarks' units.
    washes: Vec<Haze>,
}

impl Sky {
    fn of(wave: u32) -> Self {
        let number = wave.saturating_sub(1);
        let depth = (number as f32 / (DEEPEST - 1.0)).min(1.0);
        // From blue through violet to ember, with a swing from each wave to the next.
        let hue = 205.0 + 160.0 * depth + [0.0, -30.0, 25.0][number as usize % 3];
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
            sector: None,
            depth,
            tint: pen(hue, 0.35 + 0.45 * depth, 0.72),
            landmarks,
            washes: Vec::new(),
        }
    }

    fn of_sector(sector: &SectorView) -> Self {
        let look = SectorLook::of(sector.kind);
        let act = act_of(sector.number).clamp(1, 3);
        let (shift, depth) = ACTS[act as usize - 1];
        let (hue, other_hue) = (look.hue + shift, look.hue + shift - 20.0 * act as f32);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(sector.number.into());
        let side = [-1.0, 1.0][sector.number as usize % 2];
        let mut landmarks = landmarks::lines(look.landmark, side, pen(hue, 0.75, 0.58), &mut rng);
        let ends = landmarks
            .iter()
            .map(|line| line.ends[0].clamp(-CORNER, CORNER));
        let middle = ends.sum::<Vec2>() / landmarks.len().max(1) as f32;
        if act > 1 {
            let (kind, pen) = (look.landmark + act, pen(other_hue, 0.7, 0.5));
            landmarks.extend(landmarks::lines(kind, -side, pen, &mut rng));
        }
        let wash = |centre, radius, hue| Haze {
            centre,
            radius,
            colour: pen(hue, 0.85, 0.55).dim(0.15 + 0.04 * depth).colour,
        };
        let mut washes = vec![wash(middle, 12.5, hue), wash(middle * -1.2, 9.0, other_hue)];
        // The cloud is all the sky that can be seen in it.
        if sector.kind == SectorKind::Nebula {
            (landmarks, washes) = default();
        }
        Self {
            wave: sector.number,
            sector: Some(sector.kind),
            depth,
            tint: pen(hue, 0.45, 0.8),
            landmarks,
            washes,
        }
    }

    fn stars(&self) -> f32 {
        (self.sector).map_or(STARS[0].lerp(STARS[1], self.depth), |_| SECTOR_STARS)
    }
}

fn pen(hue: f32, saturation: f32, lightness: f32) -> Pen {
    Pen::hsl(hue, saturation, lightness).wide(1.5)
}

#[derive(Default)]
pub(super) struct SkyState {
    sky: Option<Sky>,
    /// The sky before, and when it began to give way.
    last: Option<(Sky, f64)>,
    /// How far the nearest stars have moved, in shares of the screen.
    travelled: Vec2,
    /// The game's time and the middle of the arena on the canvas, in the last picture.
    before: (f64, Vec2),
}

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene, mut journey: Local<SkyState>) {
    let settings = &*scene.settings;
    let (mut painter, shown) = arena.painter();
    let journey = &mut *journey;
    let (now, sector) = (shown.seconds(), shown.frame.sector);
    let wave = sector.map_or(shown.frame.wave, |sector| sector.number);
    let middle = painter.on_canvas(painter.torus.centre()) / painter.scale;
    if shown.is_cut || settings.high_contrast {
        *journey = SkyState {
            before: (now, middle),
            ..default()
        };
    }
    if settings.high_contrast {
        return;
    }
    // Between two sectors, the last one's sky stays.
    let is_between = scene.mode.facts().has_sectors && sector.is_none();
    let is_old = |sky: &mut Sky| {
        !is_between && (sky.wave, sky.sector) != (wave, sector.map(|sector| sector.kind))
    };
    if let Some(last) = journey.sky.take_if(is_old) {
        journey.last = Some((last, now));
    }
    let new = || sector.map_or_else(|| Sky::of(wave), |sector| Sky::of_sector(&sector));
    let sky = &*journey.sky.get_or_insert_with(new);
    let since = |then: f64| (now - then).max(0.0) as f32 / CHANGE;
    journey.last.take_if(|(_, then)| since(*then) >= 1.0);
    let (last, change) =
        (journey.last.as_ref()).map_or((sky, 1.0), |(last, at)| (last, since(*at)));

    let depth = last.depth.lerp(sky.depth, change);
    let rush = if settings.flashes && last.wave > 0 {
        RUSH * (4.0 * change * (1.0 - change)).powi(2)
    } else {
        0.0
    };
    let velocity = Vec2::new(-1.0, -0.2) * (DRIFT[0].lerp(DRIFT[1], depth) + rush);
    let (then, was) = std::mem::replace(&mut journey.before, (now, middle));
    let panned = painter.torus.delta(was, middle) * PARALLAX;
    let size = painter.bounds().size().max(Vec2::ONE);
    journey.travelled += (velocity * (now - then).max(0.0) as f32 + panned) / size;

    let globes: Vec<_> = (shown.frame.bodies.iter())
        .filter(|body| [Kind::PLANET, Kind::MOON, Kind::STAR].contains(&body.kind))
        .map(|body| (painter.on_canvas(body.position), body.radius))
        .collect();
    let scale = painter.scale;
    let is_hidden =
        |end: Vec2| (globes.iter()).any(|(at, radius)| end.distance(*at) < radius * scale);
    let line = |painter: &mut Painter, [from, to]: [Vec2; 2], pen: Pen| {
        if !is_hidden(from) && !is_hidden(to) {
            painter.canvas_line(from, to, pen);
        }
    };

    let tint = last.tint.toward(sky.tint, change).wide(1.55);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..last.stars().lerp(sky.stars(), change) as u32 {
        let (home, near) = (Vec2::new(rng.random(), rng.random()), rng.random::<f32>());
        let pace = 0.25 + 0.75 * near * near;
        let at = ((home + journey.travelled * pace).fract_gl() - 0.5) * size;
        let ends = [at, at - velocity * pace * 0.12];
        line(&mut painter, ends, tint.dim(0.24 + 0.26 * near));
    }

    // The old landmarks are gone before the new appear.
    let (sky, brightness) = if change < 0.5 {
        (last, 1.0 - 2.0 * change)
    } else {
        (sky, 2.0 * change - 1.0)
    };
    let unit = (size / (2.0 * CORNER)).max_element();
    for wash in &sky.washes {
        let (centre, colour) = (wash.centre * unit, wash.colour * brightness);
        painter.canvas_haze(centre, wash.radius * unit, Pen { colour, ..tint });
    }
    for Line { ends, pen } in &sky.landmarks {
        let ends = ends.map(|end| end * unit);
        line(&mut painter, ends, pen.dim(brightness));
    }
}
