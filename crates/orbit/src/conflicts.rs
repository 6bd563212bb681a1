//! The list of collisions that lie ahead.

use bevy::prelude::*;
use deflection_motion::BodyId;
use deflection_snapshot::Save;

/// A collision that will happen unless someone changes course.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Conflict {
    /// The body. Of two, it is the one with the lower id. [`BodyId::entity`] gives the entity of
    /// one that your game moves.
    pub body: BodyId,
    /// What it hits: another body, or `None` for a well's surface.
    pub other: Option<BodyId>,
    /// The seconds from now until they touch.
    pub time: f32,
    /// Where the centre of `body` is then, wrapped into the arena.
    pub position: Vec2,
}

/// The conflicts of every [`Navigator`](crate::Navigator), and of every body that was given a
/// [`Forecast`](crate::Forecast): with a well's surface anywhere on its path, and with an
/// [`Obstacle`](crate::Obstacle) that has a path, in the next three seconds.
///
/// A pair is compared whenever either path is refreshed. One refresh adds at most 32.
#[derive(Resource, Debug, Default, Clone, Save)]
pub struct Conflicts(pub(crate) Vec<Conflict>);

impl Conflicts {
    /// The conflicts, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Conflict> {
        self.0.iter()
    }
}
