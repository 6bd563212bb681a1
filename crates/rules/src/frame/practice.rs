//! What a frame holds of the range and the lesson.

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_snapshot::Save;

use super::GunView;

/// The range's settings and tally.
#[derive(Debug, Clone, PartialEq)]
pub struct RangeView {
    /// The aimer in use.
    pub aimer: Aimer,
    /// The missile's speed.
    pub speed: f32,
    /// The passes that `iterative` makes.
    pub passes: u8,
    /// The law that a torpedo flies.
    pub law: Law,
    /// Its turn limit, in degrees a second.
    pub turn_limit: f32,
    /// A row for each aimer.
    pub rows: Vec<RangeRow>,
}

/// One aimer on the range.
#[derive(Debug, Clone, PartialEq)]
pub struct RangeRow {
    /// The aimer that the row is about.
    pub aimer: Aimer,
    /// Its shots that hit.
    pub hits: u32,
    /// Its shots that hit or missed.
    pub shots: u32,
    /// How it would shoot now, if there is a ship.
    pub gun: Option<GunView>,
}

/// A part of the lesson.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Save)]
pub enum LessonStep {
    /// Fly to a ring.
    #[default]
    Fly,
    /// Shoot a rock.
    Shoot,
    /// Dodge an ace's shots.
    Dodge,
    /// Dodge those of an ace that has learned from that.
    Outwit,
    /// Send its shot back.
    Deflect,
    /// Shoot it.
    Destroy,
    /// It is over.
    Done,
}

/// How far the lesson has got.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LessonView {
    /// What it asks for now.
    pub step: LessonStep,
    /// The centre and the radius of the ring to fly to.
    pub ring: Option<(Vec2, f32)>,
    /// The dodges made in this step, and those that it asks for.
    pub dodges: (u32, u32),
    /// How many seconds ago the last shot was decided, and whether it hit.
    pub last_shot: Option<(f32, bool)>,
}
