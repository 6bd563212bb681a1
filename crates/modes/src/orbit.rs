//! Orbit: a series of one-planet systems, each with its rings.

use std::f32::consts::TAU;

use deflection_rules::run::ShipNumbers;
use deflection_ships::spawn_ship;
use deflection_spawn_safety::{ShipMaker, Survey};
use deflection_world::prelude::*;

use crate::raids;

/// There are no more rings than this, and none holds more asteroids, however wide it is.
const MOST_RINGS: u32 = 15;
const FULLEST_RING: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().waves {
        app.add_to_phase(Phase::Advance, next_system)
            .add_plugins(raids::plugin);
    }
}

fn next_system(
    mut spawner: Spawner,
    mut wave: ResMut<Wave>,
    mut dice: ResMut<Dice>,
    mut gravity: ResMut<Gravity>,
    scenario: Res<Scenario>,
    mut bodies: Query<(Entity, &mut Body, &Kind)>,
    mut players: Query<(&Player, &ShipNumbers, &mut ShipMaker)>,
    ships: Query<(&Owner, &Transform, &Hull), With<Ship>>,
    enemies: Query<(), With<WaveMember>>,
    asteroids: Query<(), With<Asteroid>>,
) {
    // A ring need not be cleared, but a scenario's own asteroids come before the first system.
    let is_clear = enemies.is_empty() && (wave.number > 0 || asteroids.is_empty());
    if !wave.is_due(is_clear, &spawner) {
        return;
    }
    wave.begin(&mut spawner);
    let (rules, chance) = (Rules::clone(&spawner.rules), &mut dice.waves);
    let is_first = wave.number == 1;
    if !is_first {
        let well = rules.well().map(|well| vary(well, &rules, chance));
        let moons = scenario
            .moons
            .iter()
            .map(|moon| moon.around(well, rules.torus()));
        *gravity = Gravity::new(rules.torus(), well).with_moons(moons);
        let left_behind = bodies.iter_mut().filter_map(|(entity, mut body, kind)| {
            if let (Kind::PLANET, Some(well)) = (*kind, well) {
                body.radius = well.radius;
                return None;
            }
            Some(entity)
        });
        spawner.remove(left_behind);
        spawn_moons(&mut spawner, &gravity, Kind::MOON);
    }

    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_unstable_by_key(|(player, ..)| player.number);
    let (count, mut kept_clear) = (players.len(), Vec::new());
    for (player, numbers, mut maker) in players {
        let (home, heading) = rules.home(gravity.fixed_wells().first(), player.number, count);
        maker.site.home = home;
        let mut position = home;
        match ships.iter().find(|(owner, ..)| owner.0 == player.number) {
            Some((_, ship, _)) if is_first => position = ship.translation.truncate(),
            Some((owner, _, hull)) => {
                let survey = Survey::new(maker.site, rules.torus()).with_gravity(&gravity);
                position = survey.nearest_safe_spot(&[]).position;
                let course = (position, gravity.circular_velocity(position));
                spawn_ship(&mut spawner, *owner, numbers, course, heading).insert(*hull);
            }
            None => {}
        }
        kept_clear.push(position);
    }
    lay_rings(&mut spawner, &gravity, wave.number, &kept_clear, chance);
}

fn vary(well: Well, rules: &Rules, chance: &mut Chance) -> Well {
    let mut factor = || 1.0 + rules.orbit.variety * chance.between([-1.0, 1.0]);
    // A planet that already crowds its arena is not made larger.
    let (gm, largest) = (well.gm * factor(), well.radius.max(well.reach / 3.0));
    Well::central(rules.torus(), gm, largest.min(well.radius * factor()))
}

/// Lays asteroids in circular orbits, clear of the ships. `ships` must not be empty.
fn lay_rings(
    spawner: &mut Spawner,
    gravity: &Gravity,
    system: u32,
    ships: &[Vec2],
    chance: &mut Chance,
) {
    let rules = Rules::clone(&spawner.rules);
    let (centre, well) = (rules.torus().centre(), gravity.fixed_wells().first());
    let mut radius = well.map_or(rules.spawn.orbit, |well| {
        rules.home(Some(well), 0, 1).0.distance(centre)
    });
    let highest = well.map_or(centre.min_element(), |well| {
        *well.lasting_orbits(rules.asteroid.medium.radius).end()
    });
    for _ in 0..MOST_RINGS.min(*for_wave(&rules.orbit.rings, system)) {
        let count = (TAU * radius / rules.orbit.ring_spacing).min(FULLEST_RING) as u32;
        for slot in 0..count {
            let angle = (ships[0] - centre).to_angle()
                + TAU * (slot as f32 + chance.between([-0.2, 0.2])) / count as f32;
            let position = centre + Vec2::from_angle(angle) * radius * chance.between([0.97, 1.03]);
            let size = if chance.happens(0.6) {
                Size::Medium
            } else {
                Size::Small
            };
            let is_clear = |ship: &Vec2| position.distance(*ship) > 2.0 * rules.spawn.clearance;
            if ships.iter().all(is_clear) {
                spawn_asteroid(
                    spawner,
                    size,
                    (position, gravity.circular_velocity(position)),
                );
            }
        }
        radius *= rules.orbit.ring_step;
        if radius > highest {
            break;
        }
    }
}
