//! The marks that explain what the plugins decide, and the pen that draws them.
//!
//! Each plugin's own `marks` module says which marks its solutions have, and where they go. A [`Pen`]
//! says only how each looks. The `gizmos` feature has one that draws through Bevy's `Gizmos`.

use std::fmt::Arguments;

use bevy::prelude::*;
use deflection_motion::Vector;

/// Two things are too close to tell apart within this many of a pen's units.
pub const APART: f32 = 15.0;

/// What a line, a circle or a point means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The line along which an aimer takes its target to go.
    AssumedPath,
    /// The point that an aimer reached in one of its passes.
    Pass,
    /// The line that a shot flies.
    LineOfFire(Verdict),
    /// The point that a gun aims at.
    AimPoint(Verdict),
    /// A bar of a learner's histogram, as long as the target is likely to be on that line of fire.
    Likelihood,
    /// The line round the arc that a turret can turn through.
    MountArc,
    /// The circle of a torpedo's tightest turn, on the side that it is turning to.
    TightestTurn,
    /// The circle of its tightest turn on the other side.
    OppositeTurn,
    /// The point that a torpedo steers for, and the line to it.
    Steering,
    /// An arrow from where a torpedo would pass if it stopped turning, to its target.
    Miss,
    /// The line that a body will follow.
    Path {
        /// Whether a navigator is flying it.
        is_planned: bool,
        /// Whether it ends on a well's surface.
        crashes: bool,
    },
    /// An arrow along a burn that a navigator has planned.
    Burn,
    /// The point where two bodies will collide.
    Collision,
    /// The circle that hazards must keep out of, round the spot where a ship appears.
    Clearance(Wait),
    /// The circle of a body that keeps a ship waiting.
    Blocker,
    /// An arrow along that body's course.
    BlockerCourse,
}

/// What a gun expects of its shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// A shot that leaves now hits.
    Hit,
    /// The shot hits, once the turret has turned.
    HitAfterTurning,
    /// The shot misses.
    Miss,
    /// The aim point is further off than a shot can fly.
    OutOfReach,
}

/// Whether a ship is waiting to appear.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// No ship is due.
    Idle,
    /// A ship is due, and no body is in its way.
    Clear,
    /// A ship is due, and some body keeps it waiting.
    Held,
}

/// Draws marks. Positions are in the world, and are not wrapped.
pub trait Pen {
    /// The length in the world of about one pixel. Marks that have no size of their own are measured
    /// in these.
    fn unit(&self) -> f32;

    /// Draws a line through the points, or an arrow along them.
    fn line(&mut self, mark: Mark, points: impl IntoIterator<Item = impl Vector>);

    /// Draws a circle about an axis, which is z in 2D.
    fn circle(&mut self, mark: Mark, centre: impl Vector, axis: Vec3, radius: f32);

    /// Draws the symbol for a point.
    fn point(&mut self, mark: Mark, at: impl Vector);

    /// Writes beside a mark, `away` from it in units. A pen that cannot write leaves this out.
    fn label(&mut self, _mark: Mark, _at: impl Vector, _away: Vec2, _text: Arguments) {}
}
