//! Marks in a sector's arena: the way to what the job wants, and the warning of a failing hull.

use deflection_game::frame::{GearView, SectorPhase, SectorView};

use super::throb;
use crate::{arena::CORNERS, gear, prelude::*, sectors::SectorLook};

/// The pointer begins to show when what it points to is this far off, and is bright by the second.
const FAR: [f32; 2] = [260.0, 420.0];
/// How far from its ship it is, in the ship's radii.
const POINTER: f32 = 4.2;
/// The arms of the warning in each corner of the screen, in the canvas's units.
const ARM: f32 = 90.0;

/// Whether a body is what a sector's players should make for now.
pub(crate) fn is_wanted(sector: &SectorView, body: &BodyView) -> bool {
    match sector.phase {
        SectorPhase::Working => SectorLook::of(sector.kind).wants.contains(&body.kind),
        _ => Look::of(body).pickup,
    }
}

pub(crate) fn draw(mut arena: ArenaCanvas, scene: Scene) {
    let (mut painter, shown) = arena.painter();
    let frame = &*shown.frame;
    let Some(sector) = frame.sector.as_ref().filter(|_| scene.is_live()) else {
        return;
    };
    let pen = palette::DANGER.dim(throb(&scene));
    for ship in frame.ships() {
        pointer(&mut painter, shown, sector, ship);
        if gear::of(frame, ship).is_some_and(GearView::is_critical) {
            painter.haze(shown.position(ship), 5.0 * ship.radius, pen.dim(0.45));
            if !shown.has_several_players() {
                alarm(&mut painter, pen);
            }
        }
    }
}

/// A chevron beside a ship, towards the nearest thing that the job wants or a guess at one.
fn pointer(painter: &mut Painter, shown: &ShownFrame, sector: &SectorView, ship: &BodyView) {
    let (at, frame) = (shown.position(ship), &shown.frame);
    let wanted = (frame.bodies.iter().chain(&frame.guesses)).filter(|body| is_wanted(sector, body));
    let offsets = wanted.map(|body| (painter.torus.delta(at, shown.position(body)), body));
    let Some((offset, body)) = offsets.min_by(|a, b| a.0.length().total_cmp(&b.0.length())) else {
        return;
    };
    let (way, distance) = offset.normalize_and_length();
    let share = f32::inverse_lerp(FAR[0], FAR[1], distance - body.radius).min(1.0);
    let pen = match body.team {
        Team::Enemies => palette::GOAL.dim(0.6),
        _ => Look::of(body).pen(body.team),
    };
    if share > 0.0 {
        let place = at + way * POINTER * ship.radius;
        painter.shape("pointer", place, way * painter.fixed(7.0), pen.dim(share));
    }
}

/// Red corners to the screen.
fn alarm(painter: &mut Painter, pen: Pen) {
    let half = painter.bounds().max - 6.0;
    for side in CORNERS {
        let corner = half * side;
        for arm in [Vec2::X, Vec2::Y] {
            painter.canvas_line(corner, corner - side * arm * ARM, pen.wide(3.0));
        }
        painter.canvas_haze(corner + side * 30.0, 3.0 * ARM, pen.dim(0.34));
    }
}
