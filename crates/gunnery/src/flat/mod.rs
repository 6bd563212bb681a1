//! Updates every 2D gun's firing solution in each step.

mod paths;
mod shooter;

use bevy::prelude::*;
use deflection_host::internal::Space;

use self::{paths::Paths, shooter::Shooter};
use crate::{
    AimedFrom, Aimer, Mount,
    aiming::{Firing, Seed},
    mount::Axes,
    view::{LearningGun, Targets},
};

/// Writes each 2D gun's solution, from its view of its target.
pub(crate) fn aim(
    space: Space,
    seed: Res<Seed>,
    mut shooters: Query<Shooter>,
    mut targets: Targets,
    mut paths: Local<Paths>,
) {
    // On our physics each target's path is predicted, and guns can share one only if it lasts long enough for them all.
    let mut longest = 0.0_f32;
    if space.has_our_physics() {
        for shooter in &shooters {
            if shooter.gun.needs_path() || shooter.custom.is_some() {
                longest = longest.max(
                    shooter.gun.weapon.life
                        + shooter.fittings.mount.map_or(0.0, Mount::longest_wait),
                );
            }
        }
    }
    paths.begin(longest);

    for mut shooter in &mut shooters {
        let (mount, plane) = (shooter.fittings.mount.as_deref_mut(), space.plane());
        let Some(firing) = Firing::new(
            &shooter.body,
            shooter.gun.weapon,
            mount,
            Axes::FLAT,
            plane,
            &space,
        ) else {
            continue;
        };
        *shooter.aimed_from = AimedFrom {
            position: firing.position.xy(),
            target: None,
        };
        let has_fired = std::mem::take(&mut shooter.gun.has_fired);
        let learns =
            (shooter.gun.aimer == Aimer::Learner && shooter.gun.is_live()).then(|| LearningGun {
                up: Vec3::Z,
                is_flat: true,
                has_fired,
                wait: shooter.solution.wait,
            });
        let skill = shooter.fittings.skill.as_deref_mut();
        *shooter.solution = match targets.view(&shooter.sensor, &firing, skill, learns, &space) {
            Some(view) => shooter.aim(view, &firing, &mut paths, &seed, &space),
            None => shooter.idle(&firing, &seed, &space),
        };
    }
}
