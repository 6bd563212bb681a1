//! The range's key to every mark that the gizmos make.

use deflection_canvas::{ring, ring_lines};

use crate::prelude::*;

const LINE: f32 = 19.0;
/// The width of a line, with its mark.
const WIDTH: f32 = 214.0;

const GHOST: Pen = palette::DANGER.thin();
const STEERING: Pen = palette::TORPEDO.thin();

#[derive(Clone, Copy)]
enum Mark {
    Shape(&'static str, f32),
    Dots,
    Line,
    Dashes,
    Ring(f32),
    DottedRing,
    Crosshair,
    Cross,
    Arrow,
}

const AIMING: [(Mark, Pen, &str); 9] = [
    (Mark::Shape("signal", 6.0), palette::DANGER, "About to fire"),
    (Mark::Shape("ship", 6.0), GHOST, "Where it expects you"),
    (Mark::Dots, palette::PATH.wide(2.2), "Where you are going"),
    (Mark::Line, palette::GIZMO, "The course it assumes"),
    (Mark::Ring(4.0), palette::GIZMO, "Each of its passes"),
    (Mark::Crosshair, palette::GIZMO, "The point it aims at"),
    (Mark::Dashes, palette::GIZMO, "Its line of fire"),
    (Mark::DottedRing, palette::GIZMO, "How far it can shoot"),
    (Mark::Shape("dart", 1.6), palette::DANGER, "Expects to hit"),
];
const HOMING: [(Mark, Pen, &str); 3] = [
    (Mark::Cross, STEERING, "A torpedo's aim"),
    (Mark::DottedRing, STEERING, "Its tightest turn"),
    (Mark::Arrow, palette::GIZMO, "Its miss, unsteered"),
];
const SPAWNING: [(Mark, Pen, &str); 1] = [(Mark::Ring(7.0), palette::QUIET, "Room for a new ship")];

pub(super) fn draw(mut canvas: ResMut<Canvas>, scene: Scene) {
    let (frame, overlays) = (&scene.shown.frame, &scene.overlays);
    if frame.range.is_none() || !scene.is_live() || !overlays.gizmos || overlays.hides_legend {
        return;
    }
    // Where it would be in the way it is left to the range's menu, which always has it.
    let corner = canvas.half - vec2(10.0, 16.0 + canvas.top_inset);
    let area = Rect::from_corners(corner, corner - LEGEND);
    if canvas.is_clear(area) && canvas.half.min_element() > 1.2 * LEGEND.y {
        draw_legend(&mut canvas, area);
    }
}

/// The size of the key.
pub const LEGEND: Vec2 = vec2(
    WIDTH,
    LINE * (AIMING.len() + HOMING.len() + SPAWNING.len()) as f32,
);

/// Draws the key in an area of that size.
pub fn draw_legend(canvas: &mut Canvas, area: Rect) {
    let mut at = vec2(area.min.x + 40.0, area.max.y - LINE / 2.0);
    for (mark, pen, meaning) in AIMING.iter().chain(&HOMING).chain(&SPAWNING) {
        draw_mark(canvas, *mark, at - Vec2::X * 26.0, *pen);
        canvas.text(at, Align::Left, 9.0, palette::QUIET, meaning);
        at.y -= LINE;
    }
}

fn draw_mark(canvas: &mut Canvas, mark: Mark, at: Vec2, pen: Pen) {
    let circle = |radius| Vec::from_iter(ring_lines(Vec2::ZERO, radius, 12));
    let level = |from: f32, to: f32| [Vec2::X * from, Vec2::X * to];
    let lines = match mark {
        Mark::Shape(name, radius) => return canvas.icon(name, at, Vec2::X * radius, pen),
        Mark::Dots => [-9.0, -3.0, 3.0, 9.0].map(|x| level(x, x)).to_vec(),
        Mark::Line => vec![level(-10.0, 10.0)],
        Mark::Dashes => vec![level(-10.0, -3.0), level(3.0, 10.0)],
        Mark::Ring(radius) => circle(radius),
        Mark::DottedRing => ring(Vec2::ZERO, 7.0, 9).map(|dot| [dot; 2]).collect(),
        Mark::Crosshair => [
            circle(4.5),
            vec![level(-8.0, 8.0), [Vec2::Y * -8.0, Vec2::Y * 8.0]],
        ]
        .concat(),
        Mark::Cross => return canvas.cross(at, 5.0, pen),
        Mark::Arrow => {
            let head = |y| [Vec2::X * 10.0, Vec2::new(4.0, y)];
            vec![level(-10.0, 10.0), head(3.0), head(-3.0)]
        }
    };
    for [from, to] in lines {
        canvas.line(at + from, at + to, pen);
    }
}
