//! When a gun fires, and how well.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;
use deflection_host::internal::{Motion, Sight};
use deflection_motion::Estimate;
use deflection_snapshot::Save;

use crate::FiringSolution3d;

/// A shot that misses on purpose passes the target by at least this many times the two radii.
const CLEAR_MISS: f32 = 1.5;
/// No gun reacts later than this many seconds.
const LONGEST_DELAY: f32 = 10.0;

/// Beside a gun, says when [`should_fire`](crate::FiringSolution::should_fire) is true. A turret must also have
/// turned.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Eq, Save)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub enum FirePolicy {
    /// When it promises a hit, which it seldom does against a player. Use it where shots are dear.
    #[default]
    Sure,
    /// When the shot hits if the target does what the gun takes it to. Use it against a player.
    Likely,
    /// Whenever it has a target, even one that is out of reach. A random gun with no mount then does not aim at all, so
    /// its `miss_distance` is that of its random shot.
    Always,
}

/// Beside a gun, makes it worse in ways that a player can feel. It does not change when the gun fires.
///
/// ```
/// use deflection_gunnery::Skill;
///
/// let recruit = Skill::default().with_spread(0.1).with_delay(0.3);
/// let henchman = Skill::default().hitting(0.2);
/// ```
#[derive(Component, Debug, Default, Clone, PartialEq, Save)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Skill {
    /// Each shot goes astray by up to this many radians.
    pub spread: f32,
    /// It sees its target as it was this many seconds ago, up to 10, and takes it to have carried on. It takes as
    /// long to notice a new target.
    pub delay: f32,
    /// The share of its shots that it means to hit with. The rest just miss.
    pub hit_share: Option<f32>,
    /// What it has seen of which target, each with its age. The oldest is first.
    #[cfg_attr(feature = "serde", serde(skip))]
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    seen: VecDeque<(Entity, f32, Estimate)>,
}

impl Skill {
    /// Sets the [`spread`](Self::spread).
    #[must_use]
    pub fn with_spread(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    /// Sets the [`delay`](Self::delay).
    #[must_use]
    pub fn with_delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Has it hit a steady target with this share of its shots, from 0 to 1.
    #[must_use]
    pub fn hitting(self, share: f32) -> Self {
        let hit_share = Some(share);
        Self { hit_share, ..self }
    }

    /// Its delay in seconds, kept from zero to [`LONGEST_DELAY`].
    pub(crate) fn lateness(&self) -> f32 {
        if self.delay > 0.0 {
            self.delay.min(LONGEST_DELAY)
        } else {
            0.0
        }
    }

    /// Notes this step's sight of its target, and returns the sight of `delay` seconds ago, carried on to now. It is `None`
    /// until the target has been noticed.
    pub(crate) fn perceive(&mut self, sight: Option<Sight>, step: f32) -> Option<Sight> {
        let Some(sight) = sight.filter(|_| self.delay > 0.0) else {
            self.seen.clear();
            return sight;
        };
        self.seen.retain(|(target, ..)| *target == sight.source);
        if step > 0.0 {
            self.seen.iter_mut().for_each(|(_, age, _)| *age += step);
            (self.seen).push_back((sight.source, 0.0, sight.motion.estimate()));
        }
        let is_noticed = |seen: &&(_, f32, _)| seen.1 >= self.lateness();
        let noticed = self.seen.iter().take_while(is_noticed).count();
        self.seen.drain(..noticed.checked_sub(1)?);
        let (_, age, estimate) = self.seen[0];
        let motion = Motion::Estimated(estimate.after(age));
        Some(Sight { motion, ..sight })
    }

    /// The shot as it goes astray. `turned` judges it when it is turned by an angle, and each roll is from 0 to 1.
    pub(crate) fn stray(
        &self,
        shot: FiringSolution3d,
        reach: f32,
        [side, spread, luck]: [f32; 3],
        turned: impl Fn(f32) -> FiringSolution3d,
    ) -> FiringSolution3d {
        let side = if side < 0.5 { -1.0 } else { 1.0 };
        let mut angle = side * spread * self.spread;
        if self.hit_share.is_some_and(|share| luck >= share) {
            let distance = shot.aim_point.distance(shot.muzzle);
            angle += side * ((CLEAR_MISS + spread) * reach / distance).clamp(0.01, 1.0);
            while angle.abs() < TAU / 8.0 && turned(angle).miss_distance < CLEAR_MISS * reach {
                angle += side * angle.abs().max(0.01) / 2.0;
            }
        }
        if angle == 0.0 { shot } else { turned(angle) }
    }
}
