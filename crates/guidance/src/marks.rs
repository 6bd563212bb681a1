//! The marks that explain how a torpedo is steering.

use bevy::prelude::*;
use deflection_host::marks::APART;
pub use deflection_host::marks::{Mark, Pen};

/// A torpedo's state and aim, to be drawn. A torpedo in 2D lies in the XY plane.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SteeringMarks {
    /// Where the torpedo is.
    pub position: Vec3,
    /// The direction that it flies in, of length 1.
    pub heading: Vec3,
    /// The axis that it is turning anticlockwise about, of length 1. With none, no turn is drawn.
    pub axis: Option<Vec3>,
    /// The radius of its tightest turn.
    pub turn_radius: f32,
    /// The point that it steers for, if it has a target.
    pub aim_point: Option<Vec3>,
    /// Its target, and the offset to that at which it would pass if it stopped turning. Leave it out
    /// for a torpedo that is flying away, whose miss says nothing.
    pub miss: Option<(Vec3, Vec3)>,
}

impl SteeringMarks {
    /// Draws its tightest turns, the point that it steers for, and by how much it would miss.
    pub fn draw(&self, pen: &mut impl Pen) {
        if let Some(axis) = self.axis.filter(|_| self.turn_radius.is_normal()) {
            let inward = axis.cross(self.heading) * self.turn_radius;
            pen.circle(
                Mark::TightestTurn,
                self.position + inward,
                axis,
                self.turn_radius,
            );
            pen.circle(
                Mark::OppositeTurn,
                self.position - inward,
                axis,
                self.turn_radius,
            );
        }
        if let Some(aim_point) = self.aim_point {
            pen.line(Mark::Steering, [self.position, aim_point]);
            pen.point(Mark::Steering, aim_point);
        }
        if let Some((target, miss)) = self.miss
            && miss.length() >= APART * pen.unit()
        {
            pen.line(Mark::Miss, [target - miss, target]);
            let text = format_args!("Would miss by {:.0}", miss.length());
            pen.label(Mark::Miss, target - miss, Vec2::Y * -14.0, text);
        }
    }
}
