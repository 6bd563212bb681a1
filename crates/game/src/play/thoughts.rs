//! Describes what each gun is thinking.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_gunnery::{Aimer, Gun};
use deflection_physics::{Body, Flight, Flying, Gravity, Path, Target, Torus};

use super::{Describe, Detail, Raider, Trigger, describe::STRIDE};
use crate::{
    files::names::Named,
    frame::{Frame, GunThought},
};

/// More guns' working than this cannot be read on a screen.
const MOST_SHOWN: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Describe, describe.in_set(Detail::Guns));
}

fn describe(
    mut frame: ResMut<Frame>,
    thinker: Thinker,
    guns: Query<((&Body, &Transform, &Gun, &Target), &Trigger, Has<Raider>)>,
) {
    // A raider aims only while it has a shot to prepare.
    let mut guns: Vec<_> = guns
        .iter()
        .filter(|(_, trigger, is_raider)| !is_raider || trigger.is_preparing(frame.tick))
        .map(|(gun, ..)| gun)
        .collect();
    guns.sort_unstable_by_key(|(body, ..)| body.id);
    let thoughts = guns
        .into_iter()
        .filter_map(|gun| thinker.think(gun, gun.2.aimer));
    frame.guns = thoughts
        .filter(|it| it.aimer.0 != Aimer::Random)
        .take(MOST_SHOWN)
        .collect();
}

/// Aims afresh from the state that is drawn. A gun's own solution is from the start of the tick,
/// and would trail the picture.
#[derive(SystemParam)]
pub(crate) struct Thinker<'w, 's> {
    torus: Res<'w, Torus>,
    gravity: Res<'w, Gravity>,
    targets: Query<'w, 's, (&'static Body, Flying)>,
}

impl Thinker<'_, '_> {
    /// How this gun would shoot with this aimer, if it has a target.
    pub fn think(
        &self,
        (body, transform, gun, target): (&Body, &Transform, &Gun, &Target),
        aimer: Aimer,
    ) -> Option<GunThought> {
        let (target, flying) = self.targets.get(target.0?).ok()?;
        let (position, weapon) = (transform.translation.truncate(), gun.weapon);
        let seen = gun.belief().map_or(flying.flight(), |mut belief| {
            belief.step(&self.gravity);
            belief
        });
        let path = Path::predict(seen, target.radius, &self.gravity, weapon.life);
        let request = (gun.request(position, &seen, target.radius, *self.torus))
            .with_path(&path)
            .with_gravity(&self.gravity)
            // `random` has no line of its own, so it is shown sweeping with the target.
            .with_roll(seen.position.element_sum() / weapon.range());
        let solution = aimer.aim(&request);

        let seconds = solution.time.min(weapon.life);
        let trace = |path: &Path| {
            let pieces = (deflection_physics::ticks(seconds) as usize / STRIDE).clamp(1, 64);
            (0..=pieces)
                .map(|i| path.at(seconds * i as f32 / pieces as f32).0)
                .collect()
        };
        let missile = Flight::new(
            position + solution.direction * weapon.muzzle,
            solution.direction * weapon.speed,
        );
        let pictured = match aimer {
            Aimer::Deadeye => trace(&path),
            Aimer::Random | Aimer::Arcade | Aimer::Direct => Vec::new(),
            Aimer::Iterative | Aimer::OneStep => {
                vec![
                    self.torus.nearest_image(position, seen.position),
                    solution.aim_point,
                ]
            }
            _ => {
                let nearest = self.torus.nearest_image(seen.position, solution.aim_point);
                vec![seen.position, nearest]
            }
        };
        Some(GunThought {
            id: body.id.0,
            aimer: Named(aimer),
            position,
            range: weapon.range(),
            line_of_fire: trace(&Path::predict(
                missile,
                weapon.radius,
                &self.gravity,
                seconds,
            )),
            pictured,
            passes: aimer.passes(&request).skip(1).collect(),
            aim_point: solution.aim_point,
            time: solution.time,
            expects_hit: solution.expects_hit,
        })
    }
}
