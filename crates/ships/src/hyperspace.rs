//! The jump, and the return that may be fatal.

use deflection_rules::run::ShipNumbers;
use deflection_world::prelude::*;

use crate::ship::spawn_ship;

/// A jump ends where the ship is clear of moons and heavy bodies for this many seconds, if one of so
/// many places is.
const CLEAR_FOR: f32 = 3.0;
const TRIES: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Drive>()
        .add_to_phase(Phase::Fired, jump)
        .add_to_phase(Phase::Guard, come_back);
}

/// A player's hyperspace drive.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Drive {
    /// The tick from which it can jump again.
    pub charged: u64,
    away: Option<Away>,
}

#[derive(Debug, Clone, Copy, Save)]
struct Away {
    until: u64,
    fatal: bool,
    from: Vec2,
    heading: f32,
    hull: Hull,
}

impl Drive {
    /// Takes a ship away until the tick `until`, whatever the charge and with no risk.
    pub fn escape(&mut self, until: u64, ship: &Flight, hull: Hull) {
        self.away = Some(Away {
            until,
            fatal: false,
            from: ship.position,
            heading: ship.heading,
            hull,
        });
    }
}

fn jump(
    mut spawner: Spawner,
    mut dice: ResMut<Dice>,
    mut players: Query<(&Player, &ShipNumbers, &mut Drive)>,
    ships: Query<(Entity, &Owner, &Intent, Flying, &Hull), With<Ship>>,
    asteroids: Query<(), With<Asteroid>>,
) {
    let mut jumping: Vec<_> = (ships.iter())
        .filter(|(_, _, intent, ..)| Button::Hyperspace.is_in(intent.buttons))
        .collect();
    jumping.sort_unstable_by_key(|(_, owner, ..)| owner.0);
    for (entity, owner, _, ship, hull) in jumping {
        let own = players
            .iter_mut()
            .find(|(player, ..)| player.number == owner.0);
        let Some((_, numbers, mut drive)) =
            own.filter(|(.., drive)| drive.charged <= spawner.now())
        else {
            continue;
        };
        let rules = &spawner.rules.hyperspace;
        let roll = dice.hyperspace.up_to(rules.roll) as usize;
        drive.charged = spawner.after(rules.recharge / numbers.boosts.jump);
        drive.away = Some(Away {
            until: spawner.after(rules.seconds),
            fatal: rules.fatal && roll >= rules.safe as usize + asteroids.count(),
            from: ship.position(),
            heading: ship.flight().heading,
            hull: *hull,
        });
        spawner.remove([entity]);
    }
}

fn come_back(
    mut spawner: Spawner,
    mut dice: ResMut<Dice>,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &ShipNumbers, &mut Drive)>,
    bodies: Query<(&Body, &Transform, &Class, &RigidBody)>,
    mut jumps: MessageWriter<Jumped>,
) {
    let now = spawner.now();
    let mut returning: Vec<_> = (players.iter_mut())
        .filter_map(|(player, numbers, mut drive)| {
            let away = drive.away.take_if(|away| away.until <= now)?;
            Some((player.number, numbers, away))
        })
        .collect();
    returning.sort_unstable_by_key(|(number, ..)| *number);
    for (number, numbers, away) in returning {
        let is_clear = |position: &Vec2| {
            let room = 3.0 * numbers.radius;
            let flight = Flight::new(*position, gravity.circular_velocity(*position));
            let mut heavy = (bodies.iter()).filter(|(.., class, kind)| {
                **class == Class::Craft && **kind != RigidBody::Dynamic
            });
            heavy.all(|(body, at, ..)| {
                spawner.torus.distance(*position, at.translation.xy()) > body.radius + room
            }) && (gravity.moons().is_empty()
                || !Path::predict(flight, room, &gravity, CLEAR_FOR).crashes())
        };
        let mut draw = || landing(&spawner.rules, &gravity, &mut dice.hyperspace);
        let position = (0..TRIES)
            .map(|_| draw())
            .find(is_clear)
            .unwrap_or_else(draw);
        let course = (position, gravity.circular_velocity(position));
        let ship = spawn_ship(&mut spawner, Owner(number), numbers, course, away.heading)
            .insert(away.hull)
            .id();
        if away.fatal {
            spawner.destroy(ship, None);
        }
        jumps.write(Jumped {
            by: Owner(number),
            from: away.from,
            to: position,
        });
    }
}

fn landing(rules: &Rules, gravity: &Gravity, chance: &mut Chance) -> Vec2 {
    let torus = rules.torus();
    let offset = match central_well(gravity, &torus) {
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
