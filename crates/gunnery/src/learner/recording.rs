//! Keeps each target's [`Movements`], and lets the guns aim by them.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_host::internal::{AnyBody, Motion, Sight, Space};
use deflection_motion::{Estimate, Tracker};

use super::{Gunner, Movements};
use crate::{
    AimRequest3d,
    aiming::{Aiming, Firing},
};

pub(crate) fn add_recording(app: &mut App) {
    let schedule = deflection_host::internal::schedule(app);
    app.add_systems(
        schedule,
        record.in_set(crate::GunnerySystems).before(Aiming),
    );
}

fn record(space: Space, mut targets: Populated<(AnyBody, Option<&Tracker>, &mut Movements)>) {
    for (body, tracker, mut movements) in &mut targets {
        let own = || body.motion().map(|motion| motion.estimate());
        // A gun that goes by reports keeps the movements of what it tracks, and any other body its own.
        let tracker = tracker.filter(|_| !movements.is_of_its_body);
        if let Some(motion) = tracker.map_or_else(own, Tracker::estimate) {
            movements.watch(&motion, space.step().seconds, space.torus());
        }
    }
}

impl Gunner {
    /// Describes a gun that has no delay and no wait, on the axes of the plane. The weapon's gravity and wind count only
    /// through the shot's mean speed. A flat gun ignores how far its target is off the plane.
    pub fn new(firing: &Firing, sight: &Sight, is_flat: bool, space: &Space) -> Self {
        let (weapon, target) = (firing.weapon, sight.motion.estimate().position());
        let offset = (space.torus().delta(firing.position.xy(), target.xy())).extend(if is_flat {
            0.0
        } else {
            target.z - firing.position.z
        });
        let mut speed = weapon.speed;
        if !weapon.is_steady() {
            let shot = AimRequest3d::new(
                weapon,
                Vec3::ZERO,
                space.plane().to_world(offset),
                Vec3::ZERO,
            )
            .aim();
            speed = Some((offset.length() - weapon.muzzle) / shot.time)
                .filter(|mean| *mean > 0.0)
                .unwrap_or(speed);
        }
        Self {
            offset,
            drift: weapon.inherited(firing.velocity),
            speed,
            muzzle: weapon.muzzle,
            reach: weapon.radius + sight.radius,
            delay: 0.0,
            wait: 0.0,
        }
    }

    /// The same gun, which sees its target after a delay and whose shot leaves after a wait.
    pub fn late(self, delay: f32, wait: f32) -> Self {
        Self {
            delay,
            wait,
            ..self
        }
    }
}

/// Reads and writes the [`Movements`] of the guns' targets.
#[derive(SystemParam)]
pub(crate) struct Learning<'w, 's> {
    commands: Commands<'w, 's>,
    movements: Query<'w, 's, &'static mut Movements>,
}

impl Learning<'_, '_> {
    /// Changes `sight` so that the target flies straight from its `present` place to where the gun expects it, and
    /// returns whether a hit on that is sure. If the target is best taken to carry on, it returns `None`, and only drops
    /// an acceleration that will not last. `fired` is the age of a shot that has just left.
    pub fn guess(
        &mut self,
        present: &Sight,
        sight: &mut Sight,
        gunner: &Gunner,
        up: Vec3,
        is_a_body: bool,
        fired: Option<f32>,
    ) -> Option<bool> {
        let Ok(mut movements) = self.movements.get_mut(sight.source) else {
            // On our physics, a learner goes by the target's controls unless the game asks for this.
            if let Motion::Estimated(_) = present.motion {
                self.commands
                    .entity(sight.source)
                    .try_insert(Movements::default());
            }
            return None;
        };
        movements.up.get_or_insert(up);
        movements.is_of_its_body |= is_a_body;
        movements.note_shot(gunner, fired);
        let (now, guess) = (sight.motion.estimate(), movements.guess(gunner));
        match guess.filter(|(meeting, _)| meeting.seconds > 0.0) {
            Some((meeting, is_sure)) => {
                sight.motion = Motion::Estimated(Estimate::new(
                    present.motion.estimate().position(),
                    meeting.moved / (gunner.wait + meeting.seconds),
                ));
                Some(is_sure)
            }
            None => {
                // A player's acceleration is over long before the shot arrives.
                if !now.is_trusted_for(gunner.offset.length() / gunner.speed) {
                    sight.motion = Motion::Estimated(now.with_acceleration(Vec3::ZERO));
                }
                None
            }
        }
    }
}
