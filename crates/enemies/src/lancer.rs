//! The lancer: it signals, and then flies itself at where the ship will be. One that is sidestepped is
//! exposed, and wrecks whichever of its friends it meets.

use deflection_gunnery::Aimer;
use deflection_rules::frame::Shot;
use deflection_weapons::{FiresItself, Threat};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy},
    cruising::{Cruise, Cruiser},
    thinker::Thinker,
};

const LANCER: Thinker = Thinker {
    kind: Kind::new("lancer"),
    radius: 16.0,
    points: 600,
};
/// For how many seconds it flies on past the point that it aimed at.
const OVERRUN: f32 = 0.6;
/// No charge lasts longer than this many seconds.
const LONGEST: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Fired, charge)
        .add_to_phase(Phase::Leave, pull_up)
        .add_enemy(Enemy::new(
            LANCER.kind,
            |spawner, orders| LANCER.spawn_ramming(spawner, orders, Aimer::Iterative),
            Some(Cruise::within([260.0, 340.0]).nose_first()),
        ));
}

fn charge(
    mut lancers: Populated<
        (
            Entity,
            &Shot,
            &Velocity,
            &mut Body,
            &mut Heading,
            &mut Cruiser,
        ),
        With<FiresItself>,
    >,
    mut spawner: Spawner,
) {
    for (entity, shot, velocity, mut body, mut heading, mut cruiser) in &mut lancers {
        if !cruiser.is_paused(spawner.now()) {
            cruiser.pause_until(spawner.after((shot.time + OVERRUN).min(LONGEST)));
            (heading.0, body.touches) = (velocity.linear.to_angle(), ENEMIES);
            spawner.commands.entity(entity).insert(Piercing);
        }
    }
}

fn pull_up(
    mut lancers: Populated<
        (Entity, &mut Body, &mut Velocity, &Cruiser),
        (With<FiresItself>, With<Shot>),
    >,
    mut spawner: Spawner,
) {
    for (entity, mut body, mut velocity, cruiser) in &mut lancers {
        if !cruiser.is_paused(spawner.now()) {
            body.touches = 0;
            velocity.linear = velocity.linear.clamp_length_max(cruiser.speed());
            (spawner.commands.entity(entity)).remove::<(Shot, Threat, Turned, Piercing)>();
        }
    }
}
