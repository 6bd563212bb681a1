//! A faint grid over the arena, which sags into wells and ripples from blasts.

use crate::{particles::Particles, prelude::*};

/// About how wide a cell is on the canvas, when the whole arena is in view.
const CELL: f32 = 80.0;
/// The pieces into which a cell's side is bent.
const PIECES: i32 = 3;
/// A well pulls on the grid out to this many of its radii.
const SAG: f32 = 7.0;
/// Half the width of a ripple, in the arena's units, and the most that are shown.
const CREST: f32 = 70.0;
const MOST_RIPPLES: usize = 10;
/// The shares of its pen that a line has at rest, and an edge of the arena.
const REST: f32 = 0.4;
const EDGE: f32 = 0.75;

/// What bends the grid.
struct Bends {
    torus: Torus,
    /// Each well's centre and radius.
    wells: Vec<(Vec2, f32)>,
    /// Each ripple's centre, radius and height.
    ripples: Vec<(Vec2, f32, f32)>,
}

impl Bends {
    /// How far a point is moved, and how much it is lit, unless it is inside a planet.
    fn at(&self, point: Vec2) -> Option<(Vec2, f32)> {
        let (mut shift, mut light) = (Vec2::ZERO, 0.0);
        for (centre, radius, height) in &self.ripples {
            let offset = self.torus.delta(*centre, point);
            if offset.length_squared() > (radius + CREST).powi(2) {
                continue;
            }
            let (way, distance) = offset.normalize_and_length();
            let crest = (1.0 - ((distance - radius) / CREST).powi(2))
                .max(0.0)
                .powi(2);
            shift += way * height * crest;
            light += crest * height / 16.0;
        }
        for (centre, radius) in &self.wells {
            let (way, distance) = self.torus.delta(point, *centre).normalize_and_length();
            let depth = (1.0 - distance / (SAG * radius)).max(0.0).powi(2);
            if distance - 1.9 * radius * depth < 0.9 * radius {
                return None;
            }
            shift += way * 1.9 * radius * depth;
            light += 1.4 * depth;
        }
        Some((shift, light.min(1.0)))
    }
}

pub(super) fn draw(painter: &mut Painter, shown: &ShownFrame, particles: &Particles, pen: Pen) {
    let (torus, view) = (painter.torus, painter.view());
    let wells = shown
        .frame
        .bodies
        .iter()
        .filter(|body| Look::of(body).is_terrain());
    let mut ripples = Vec::from_iter(particles.ripples());
    ripples.sort_by(|a, b| b.2.total_cmp(&a.2));
    ripples.truncate(MOST_RIPPLES);
    let wells = wells
        .map(|body| (shown.position(body), body.radius))
        .collect();
    let bends = Bends {
        torus,
        wells,
        ripples,
    };

    let side = CELL / (2.0 * painter.canvas.half / torus.size()).min_element();
    let cells = (torus.size() / side).round().max(Vec2::ONE);
    let cell = torus.size() / cells;
    let (first, last) = (
        (view.min / cell).floor().as_ivec2(),
        (view.max / cell).ceil().as_ivec2(),
    );
    for (along, across) in [(0, 1), (1, 0)] {
        for line in first[across]..=last[across] {
            let is_edge = line % cells[across] as i32 == 0;
            let bent = (first[along] * PIECES..=last[along] * PIECES).map(|piece| {
                let mut point = cell * line as f32;
                point[along] = cell[along] * piece as f32 / PIECES as f32;
                bends.at(point).map(|(shift, light)| (point + shift, light))
            });
            let mut points = Vec::from_iter(bent);
            // A stretch that nothing bends is one line.
            let is_flat =
                |point: Option<&Option<(Vec2, f32)>>| matches!(point, Some(Some((_, 0.0))));
            let (all, mut index) = (points.clone(), 0_usize);
            points.retain(|_| {
                index += 1;
                ![index.wrapping_sub(2), index - 1, index]
                    .into_iter()
                    .all(|near| is_flat(all.get(near)))
            });
            for [from, to] in points.array_windows() {
                if let (Some(from), Some(to)) = (from, to) {
                    let rest = if is_edge { EDGE } else { REST };
                    painter.flat_line(
                        from.0,
                        to.0,
                        pen.dim(rest.lerp(1.0, from.1.midpoint(to.1))).wide(1.2),
                    );
                }
            }
        }
    }
}
