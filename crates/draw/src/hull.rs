//! A player's ship: a filled hull that is brightest at its nose.

use deflection_canvas::{Line, hatching};

use crate::prelude::*;

/// The pixels from one line of the fill to the next.
const STEP: f32 = 1.5;
/// In a small window a ship is drawn with at least this radius, in pixels, but no more than twice its size.
const SMALLEST: f32 = 7.4;
/// How far a line reaches ahead of the ship's middle, and the dots beyond that, in the ship's radii.
const NEEDLE: f32 = 2.1;
const SIGHT: [f32; 3] = [2.9, 3.9, 4.9];

/// The lines that fill an outline whose nose is at `nose`, on a canvas with this many pixels to its unit.
pub fn fill(
    outline: &[[Vec2; 2]],
    nose: Vec2,
    pixels: f32,
    pen: Pen,
) -> impl Iterator<Item = Line> {
    // What follows the first closed stroke is detail.
    let end = outline.iter().position(|[_, to]| *to == outline[0][0]);
    let edge = &outline[..end.map_or(0, |end| end + 1)];
    let step = (STEP / pixels).max(nose.length() / 60.0);
    let shade = move |ends: [Vec2; 2]| {
        let forward = (ends[0].dot(nose) / nose.length_squared() + 0.9) / 2.1;
        let pen = pen.dim(0.36.lerp(1.0, (1.4 * forward).clamp(0.0, 1.0)));
        Line {
            ends,
            pen: pen.wide(step * pixels + 1.0),
        }
    };
    hatching(edge, nose.normalize_or(Vec2::X), step)
        .into_iter()
        .map(shade)
}

/// A ship as it is drawn, which may be larger than it is.
pub(super) fn enlarged(ship: &BodyView, painter: &Painter, is_in_a_sector: bool) -> BodyView {
    // A sector has far more in it to be told from.
    let pixels = SMALLEST * if is_in_a_sector { 1.5 } else { 1.0 };
    let least = painter.fixed(pixels / painter.canvas.scale);
    BodyView {
        radius: least.clamp(ship.radius, 2.0 * ship.radius),
        ..ship.clone()
    }
}

/// Fills a ship's outline, and shows where it points.
pub(super) fn draw(
    painter: &mut Painter,
    ship: &BodyView,
    outline: &[[Vec2; 2]],
    pen: Pen,
    shown: &ShownFrame,
) {
    let (at, heading) = (shown.position(ship), shown.heading(ship).unwrap_or(0.0));
    let nose = Vec2::from_angle(heading) * ship.radius;
    for Line { ends, pen } in fill(outline, nose, painter.scale * painter.canvas.scale, pen) {
        painter.line(at + ends[0], at + ends[1], pen);
    }
    painter.line(at + nose, at + nose * NEEDLE, pen.wide(2.4));
    for (index, radii) in SIGHT.into_iter().enumerate() {
        painter.dot(
            at + nose * radii,
            pen.dim(0.75 - 0.17 * index as f32).wide(2.2),
        );
    }
}

/// Tells the display where the ships are, and the mouse where its own is.
pub(super) fn note_places(
    mut arena: ArenaCanvas,
    mut mouse: ResMut<deflection_input::MouseAim>,
    view: Res<View>,
) {
    let (painter, shown) = arena.painter();
    let own = shown.frame.ship(shown.own_player());
    mouse.ship = own.map(|ship| painter.on_canvas(shown.position(ship)));
    for ship in shown.frame.ships().filter(|_| !view.is_background()) {
        let half = Vec2::splat(
            1.5 * enlarged(ship, &painter, shown.frame.sector.is_some()).radius * painter.scale,
        );
        let area = Rect::from_center_half_size(painter.on_canvas(shown.position(ship)), half);
        painter.canvas.ships.push(area);
        painter.canvas.occupied.push(area);
    }
    if let Some(cursor) = mouse.cursor.filter(|_| view.hud == Hud::Live) {
        painter.canvas.circle(cursor, 11.0, 16, palette::SHIP);
        painter.canvas.cross(cursor, 4.0, palette::SHIP);
    }
}
