//! A nebula's cloud. It lies in the arena, and is clear only as far as a ship can see.

use std::{f32::consts::TAU, sync::LazyLock};

use deflection_game::run::SectorKind;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Sky;
use crate::{prelude::*, sensors};

/// The puffs across the arena and up it.
const PUFFS: [u8; 2] = [11, 6];
/// The seconds in which the cloud drifts once across the arena.
const LAP: f64 = 200.0;
/// A ship with no sensors to go by clears this far, and the cloud thickens over this distance.
const USUAL_SIGHT: f32 = 340.0;
const FRINGE: f32 = 130.0;
/// How far its colours spread to either side of the sector's hue, in degrees.
const SPREAD: f32 = 42.0;

/// Each puff's place in shares of the arena, its tint from −1 to 1, and its brightness.
static CLOUD: LazyLock<Vec<(Vec2, f32, f32)>> = LazyLock::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    // Waves that fit the arena a whole number of times, so that there is no seam at its edges.
    let wave = |at: Vec2, x: f32, y: f32| ops::sin(TAU * at.dot(Vec2::new(x, y)));
    let tint = |at| 0.65 * wave(at, 1.0, 1.0) + 0.35 * wave(at, 2.0, -1.0);
    let mut puffs = Vec::new();
    for (x, y) in (0..PUFFS[0]).flat_map(|x| (0..PUFFS[1]).map(move |y| (x, y))) {
        let cell = Vec2::new(f32::from(x) + 0.5 * f32::from(y % 2), y.into());
        let jitter = Vec2::new(rng.random(), rng.random()) * 0.45;
        let at = (cell + jitter) / Vec2::from(PUFFS.map(f32::from));
        puffs.push((at, tint(at), rng.random_range(0.6..1.0)));
    }
    puffs
});

pub(crate) fn draw(mut arena: ArenaCanvas) {
    let (mut painter, shown) = arena.painter();
    let frame = &*shown.frame;
    if frame.sector.map(|sector| sector.kind) != Some(SectorKind::Nebula) {
        return;
    }
    let (torus, size) = (painter.torus, painter.torus.size());
    let sight = |ship: &BodyView| {
        let range = sensors::of(frame, ship.player).map(|sensors| sensors.range);
        (shown.position(ship), range.unwrap_or(USUAL_SIGHT))
    };
    let sights: Vec<_> = frame.ships().map(sight).collect();
    let thickness = |at: Vec2| {
        let beyond = (sights.iter()).map(|(eye, range)| torus.distance(*eye, at) - range);
        (beyond.fold(f32::MAX, f32::min) / FRINGE + 0.35).clamp(0.0, 1.0)
    };
    let hue = Sky::of(frame).hue;
    let drift = Vec2::X * (shown.seconds() / LAP).rem_euclid(1.0) as f32;

    let radius = 1.15 * size.x / f32::from(PUFFS[0]);
    for (place, tint, brightness) in &*CLOUD {
        let at = (place + drift) * size;
        let pen = Pen::hsl(hue + SPREAD * tint, 0.8, 0.58);
        painter.haze(at, radius, pen.dim(0.3 * brightness * thickness(at)));
    }
}
