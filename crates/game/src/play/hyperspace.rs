//! The jump, and the return that may be fatal.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId, Gravity, Heading, Intent};

use super::{Asteroid, Chance, Dice, Owner, Ship, Spawner, Stage, Wreck, ship};
use crate::{Button, Thing, rules::Rules};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (jump.in_set(Stage::Jump), come_back.in_set(Stage::Return)),
    );
}

/// A player's hyperspace drive.
#[derive(Component, Debug, Default)]
pub(super) struct Drive {
    /// The tick from which it can jump again.
    pub charged: u64,
    pub away: Option<Away>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Away {
    pub until: u64,
    pub fatal: bool,
    heading: f32,
}

fn jump(
    mut spawner: Spawner,
    mut dice: ResMut<Dice>,
    mut drives: Query<&mut Drive>,
    ships: Query<(Entity, &Body, &Owner, &Intent, &Heading), With<Ship>>,
    asteroids: Query<(), With<Asteroid>>,
) {
    for (entity, body, owner, intent, heading) in &ships {
        let Ok(mut drive) = drives.get_mut(owner.0) else {
            continue;
        };
        if !Button::Hyperspace.is_in(intent.buttons) || spawner.now() < drive.charged {
            continue;
        }
        let rules = &spawner.rules.hyperspace;
        let roll = dice.hyperspace.up_to(rules.roll) as usize;
        drive.charged = spawner.after(rules.recharge);
        drive.away = Some(Away {
            until: spawner.after(rules.seconds),
            fatal: rules.fatal && roll >= rules.safe as usize + asteroids.count(),
            heading: heading.0,
        });
        spawner.remove([(entity, body, &Thing::Ship)]);
    }
}

fn come_back(
    mut spawner: Spawner,
    (mut dice, gravity): (ResMut<Dice>, Res<Gravity>),
    mut drives: Query<(Entity, &mut Drive)>,
    mut wrecks: MessageWriter<Wreck>,
) {
    for (player, mut drive) in &mut drives {
        let Some(away) = drive.away.take_if(|away| away.until <= spawner.now()) else {
            continue;
        };
        let position = landing(&spawner.rules, &gravity, &mut dice.hyperspace);
        let velocity = gravity.circular_velocity(position);
        let owner = Owner(player);
        let entity = ship::spawn(&mut spawner, owner, position, velocity, away.heading).id();
        if away.fatal {
            let wreck = Wreck {
                id: BodyId(spawner.last_id()),
                thing: Thing::Ship,
                position,
                velocity,
                owner: Some(owner),
                quarry: None,
                by: None,
            };
            wrecks.write(wreck.enact(entity, &mut spawner));
        }
    }
}

fn landing(rules: &Rules, gravity: &Gravity, chance: &mut Chance) -> Vec2 {
    let torus = rules.torus();
    let offset = match gravity.wells().first() {
        Some(well) => {
            let (low, high) = well.lasting_orbits(rules.ship.radius).into_inner();
            chance.direction() * chance.between([low, high])
        }
        None => {
            let half = rules.hyperspace.area / 2.0;
            torus.size() * Vec2::from([(); 2].map(|()| chance.between([-half, half])))
        }
    };
    torus.wrap(torus.centre() + offset)
}
