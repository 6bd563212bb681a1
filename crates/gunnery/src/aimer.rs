//! The aimers by name, and the seven that assume a target at rest or on a straight line.

use std::{f32::consts::TAU, fmt, str::FromStr};

use bevy::prelude::*;
use deflection_physics::Path;
use deflection_snapshot::Save;

use crate::{AimRequest, FiringSolution, deadeye};

/// The arcade machine had 17 angles across a quadrant, both ends counted.
const ARCADE_STEP: f32 = TAU / 64.0;
/// How far ahead `fixed-lead` aims, in seconds.
const FIXED_LEAD: f32 = 1.5;
/// The seconds between the times that `sweep` tries.
const SWEEP_STEP: f32 = 0.01;

/// A way of choosing where to shoot.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Save)]
#[non_exhaustive]
pub enum Aimer {
    /// Any direction.
    Random,
    /// Where the target is, to the nearest 5.625°.
    Arcade,
    /// Where the target is.
    Direct,
    /// Where the target will be in 1.5 s.
    FixedLead,
    /// Where the target will be when a shot could reach the place where it is now.
    OneStep,
    /// `OneStep`'s correction, repeated: three times unless the request says otherwise.
    #[default]
    Iterative,
    /// The best of the target's positions at every hundredth of a second of the missile's life.
    Sweep,
    /// The earliest true intercept, over the target's real path and every image of it.
    Deadeye,
}

impl Aimer {
    /// Every aimer, from the simplest to the best.
    pub const ALL: &'static [Self] = &[
        Self::Random,
        Self::Arcade,
        Self::Direct,
        Self::FixedLead,
        Self::OneStep,
        Self::Iterative,
        Self::Sweep,
        Self::Deadeye,
    ];

    /// Its name in files and events.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Arcade => "arcade",
            Self::Direct => "direct",
            Self::FixedLead => "fixed-lead",
            Self::OneStep => "one-step",
            Self::Iterative => "iterative",
            Self::Sweep => "sweep",
            Self::Deadeye => "deadeye",
        }
    }

    /// Aims. If there is no intercept, the solution is the aimer's best attempt.
    #[inline]
    pub fn aim(self, request: &AimRequest) -> FiringSolution {
        let (near, moving) = (request.near(request.target), request.velocity);
        match self {
            Self::Random => {
                let direction = Vec2::from_angle(request.roll * TAU);
                let end = request.gun + direction * request.weapon.range();
                FiringSolution {
                    expects_hit: false,
                    ..request.judge(self, end, direction, moving)
                }
            }
            Self::Arcade => {
                let steps = request.direction_to(near).to_angle() / ARCADE_STEP;
                let direction = Vec2::from_angle(steps.round() * ARCADE_STEP);
                request.judge(self, near, direction, Vec2::ZERO)
            }
            Self::Direct => request.judge(self, near, request.direction_to(near), Vec2::ZERO),
            _ if request.is_beam() => request.shot_at(self, near),
            Self::FixedLead => {
                request.shot_at(self, request.near(request.target + FIXED_LEAD * moving))
            }
            Self::OneStep => request.shot_at(self, iterate(request, 1)),
            Self::Iterative => request.shot_at(self, iterate(request, request.passes)),
            Self::Sweep => request.shot_at(self, sweep(request)),
            Self::Deadeye => deadeye::aim(request),
        }
    }

    /// Where it aims before its first pass and after each one, for drawing. An aimer that
    /// makes no passes gives nothing.
    pub fn passes(self, request: &AimRequest) -> impl Iterator<Item = Vec2> {
        let points = match self {
            Self::OneStep => 2,
            Self::Iterative => usize::from(request.passes) + 1,
            _ => 0,
        };
        (0..points).map(move |passes| iterate(request, passes as u8))
    }
}

#[inline]
fn iterate(request: &AimRequest, passes: u8) -> Vec2 {
    let start = request.near(request.target);
    (0..passes).fold(start, |aim, _| {
        start + request.velocity * request.time_to(aim)
    })
}

fn sweep(request: &AimRequest) -> Vec2 {
    let life = request.weapon.life.min(Path::HORIZON);
    let mut best = (f32::INFINITY, request.target);
    // The small addition keeps the last step when the life is a whole number of them.
    for step in 0..=(life / SWEEP_STEP + 1e-3) as u32 {
        let time = step as f32 * SWEEP_STEP;
        let point = request.near(request.target + request.velocity * time);
        let mismatch = (time - request.time_to(point)).abs();
        if mismatch < best.0 {
            best = (mismatch, point);
        }
    }
    best.1
}

impl fmt::Display for Aimer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Aimer {
    type Err = UnknownAimer;

    /// Reads a name in any case.
    fn from_str(name: &str) -> Result<Self, UnknownAimer> {
        let mut all = Self::ALL.iter().copied();
        all.find(|aimer| aimer.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownAimer(name.to_owned()))
    }
}

/// A name that no aimer has. Its message lists those that exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownAimer(String);

impl fmt::Display for UnknownAimer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known: Vec<_> = Aimer::ALL.iter().map(|aimer| aimer.name()).collect();
        write!(
            f,
            "unknown aimer `{}`, expected one of {}",
            self.0,
            known.join(", ")
        )
    }
}

impl std::error::Error for UnknownAimer {}
