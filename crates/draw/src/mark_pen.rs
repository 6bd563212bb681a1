//! How each of the library's marks looks on the canvas.

use std::fmt::Arguments;

use deflection_gunnery::{
    marks::{self, Mark, Verdict},
    motion::Vector,
};
use deflection_spawn_safety::marks::Wait;

use crate::prelude::*;

/// Draws the library's marks with a painter.
pub(super) struct MarkPen<'a, 'b> {
    painter: &'a mut Painter<'b>,
    /// The pen for paths, each of which has its body's colour.
    pub paths: Pen,
}

impl<'a, 'b> MarkPen<'a, 'b> {
    pub fn new(painter: &'a mut Painter<'b>) -> Self {
        let paths = palette::PATH;
        Self { painter, paths }
    }

    fn pen(&self, mark: Mark) -> Pen {
        match mark {
            Mark::LineOfFire(Verdict::Hit) | Mark::AimPoint(Verdict::Hit) | Mark::Collision => {
                palette::DANGER.thin()
            }
            Mark::AssumedPath => palette::GIZMO.dim(0.55),
            Mark::TightestTurn => palette::TORPEDO.thin().dim(0.75),
            Mark::OppositeTurn => palette::TORPEDO.thin().dim(0.4),
            Mark::Steering => palette::TORPEDO.thin(),
            Mark::Path { .. } => self.paths,
            Mark::Clearance(Wait::Idle) => palette::QUIET.dim(0.45),
            Mark::Clearance(_) => palette::PATH,
            _ => palette::GIZMO,
        }
    }
}

fn flat(point: impl Vector) -> Vec2 {
    point.to_3d().truncate()
}

impl marks::Pen for MarkPen<'_, '_> {
    fn unit(&self) -> f32 {
        self.painter.fixed(1.0)
    }

    fn line(&mut self, mark: Mark, points: impl IntoIterator<Item = impl Vector>) {
        let (pen, points) = (self.pen(mark), Vec::from_iter(points.into_iter().map(flat)));
        match (mark, &points[..]) {
            (Mark::LineOfFire(_), _) => self.painter.dashed(&points, pen),
            (Mark::Steering, _) => self.painter.dashed(&points, pen.dim(0.8)),
            (Mark::Miss | Mark::Burn | Mark::BlockerCourse, [from, .., to]) => {
                self.painter.arrow(*from, *to, pen)
            }
            // A path fades with distance, or twenty of them would be a tangle.
            (Mark::Path { crashes, .. }, _) => {
                for (index, [from, to]) in points.array_windows().enumerate() {
                    let left = 1.0 - index as f32 / points.len() as f32;
                    if left > 0.3 || crashes {
                        self.painter.line(*from, *to, pen.dim(left.max(0.3)).thin());
                    }
                }
            }
            _ => self.painter.path(points, pen),
        }
    }

    fn circle(&mut self, mark: Mark, centre: impl Vector, _axis: Vec3, radius: f32) {
        let (pen, centre) = (self.pen(mark), flat(centre));
        match mark {
            Mark::Blocker => self.painter.brackets(centre, radius, pen),
            Mark::Clearance(_) => self.painter.dashed_circle(centre, radius, pen),
            _ => self.painter.dotted_circle(centre, radius, pen),
        }
    }

    fn point(&mut self, mark: Mark, at: impl Vector) {
        let (pen, at, unit) = (self.pen(mark), flat(at), self.unit());
        match mark {
            Mark::Pass => self.painter.circle(at, 4.0 * unit, pen),
            Mark::AimPoint(_) => {
                self.painter.circle(at, 8.0 * unit, pen);
                self.painter
                    .ticks(at, Vec2::X, [4.0 * unit, 13.6 * unit], pen);
            }
            _ => self.painter.cross(at, 5.0, pen),
        }
    }

    fn label(&mut self, mark: Mark, at: impl Vector, away: Vec2, text: Arguments) {
        let pen = self.pen(mark);
        self.painter
            .label_toward(flat(at), away, pen, &text.to_string());
    }
}
