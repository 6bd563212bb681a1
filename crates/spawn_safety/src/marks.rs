//! The marks that explain why a ship is waiting. The room that it needs is one [`Mark::Clearance`].

use bevy::prelude::*;
pub use deflection_host::marks::{Mark, Pen, Wait};

use crate::Hold;

/// A body that keeps a ship waiting, to be drawn.
#[derive(Debug, Clone, PartialEq)]
pub struct BlockerMarks {
    /// Why it keeps the ship waiting.
    pub hold: Hold,
    /// Where the body is.
    pub position: Vec2,
    /// The body's radius.
    pub radius: f32,
    /// Where it will go within the site's lookahead. Leave it empty if that is not known.
    pub course: Vec<Vec2>,
    /// Whether there are several players, so that the ship may be another's.
    pub has_company: bool,
}

impl BlockerMarks {
    /// Marks the body and says why it counts. If its course is the reason, that is drawn too.
    pub fn draw(&self, pen: &mut impl Pen) {
        let reason = match self.hold {
            Hold::TooClose => "Too close",
            Hold::OnCourse => "On course",
            _ if self.has_company => "Delays a ship",
            _ => "Delays your ship",
        };
        pen.circle(Mark::Blocker, self.position, Vec3::Z, self.radius);
        let above = Vec2::Y * (self.radius / pen.unit() + 20.0);
        pen.label(
            Mark::Blocker,
            self.position,
            above,
            format_args!("{reason}"),
        );
        if self.hold == Hold::OnCourse {
            pen.line(Mark::BlockerCourse, self.course.iter().copied());
        }
    }
}
