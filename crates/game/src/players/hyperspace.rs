//! The jump, and the return that may be fatal.

use bevy::prelude::*;
use deflection_physics::{Gravity, Heading, Intent};
use deflection_snapshot::{RegisterState, Save};

use super::{Loadout, Player, Ship, spawn_ship};
use crate::{
    Button,
    play::Asteroid,
    rules::Rules,
    world::{AddToPhase, Chance, Dice, Hull, Owner, Phase, Spawner},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Drive>()
        .add_to_phase(Phase::Fire, jump)
        .add_to_phase(Phase::Hit, come_back);
}

/// A player's hyperspace drive.
#[derive(Component, Debug, Default, Clone, Save)]
pub(crate) struct Drive {
    /// The tick from which it can jump again.
    pub charged: u64,
    away: Option<Away>,
}

#[derive(Debug, Clone, Copy, Save)]
struct Away {
    until: u64,
    fatal: bool,
    heading: f32,
    hull: Hull,
}

fn jump(
    mut spawner: Spawner,
    mut dice: ResMut<Dice>,
    mut players: Query<(&Player, &mut Drive)>,
    ships: Query<(Entity, &Owner, &Intent, &Heading, &Hull), With<Ship>>,
    asteroids: Query<(), With<Asteroid>>,
) {
    let mut jumping: Vec<_> = (ships.iter())
        .filter(|(_, _, intent, ..)| Button::Hyperspace.is_in(intent.buttons))
        .collect();
    jumping.sort_unstable_by_key(|(_, owner, ..)| owner.0);
    for (entity, owner, _, heading, hull) in jumping {
        let own = players.iter_mut().find(|(it, _)| it.number == owner.0);
        let Some((_, mut drive)) = own.filter(|(_, drive)| drive.charged <= spawner.now()) else {
            continue;
        };
        let rules = &spawner.rules.hyperspace;
        let roll = dice.hyperspace.up_to(rules.roll) as usize;
        drive.charged = spawner.after(rules.recharge);
        drive.away = Some(Away {
            until: spawner.after(rules.seconds),
            fatal: rules.fatal && roll >= rules.safe as usize + asteroids.count(),
            heading: heading.0,
            hull: *hull,
        });
        spawner.remove([entity]);
    }
}

fn come_back(
    mut spawner: Spawner,
    (mut dice, gravity): (ResMut<Dice>, Res<Gravity>),
    mut players: Query<(&Player, &Loadout, &mut Drive)>,
) {
    let now = spawner.now();
    let mut returning: Vec<_> = (players.iter_mut())
        .filter_map(|(player, loadout, mut drive)| {
            let away = drive.away.take_if(|away| away.until <= now)?;
            Some((player.number, loadout, away))
        })
        .collect();
    returning.sort_unstable_by_key(|(number, ..)| *number);
    for (number, loadout, away) in returning {
        let position = landing(&spawner.rules, &gravity, &mut dice.hyperspace);
        let course = (position, gravity.circular_velocity(position));
        let ship = spawn_ship(&mut spawner, Owner(number), loadout, course, away.heading)
            .insert(away.hull)
            .id();
        if away.fatal {
            spawner.destroy(ship, None);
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
