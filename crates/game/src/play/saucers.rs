//! How a saucer flies, what it shoots at, and when it leaves.

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Gun};
use deflection_physics::{Body, DT, Gravity, MAX_SPEED, Target, Tick, Torus, Velocity, ticks};

use super::{Asteroid, Chance, Player, Ship, Spawner, Stage, Trigger, Wave, Wreck};
use crate::{
    Side, Thing,
    rules::Rules,
    scenario::{self, SaucerSize},
};

/// Ticks between a saucer's looks for a nearer asteroid, after game over.
const RETARGET_EVERY: u64 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            (wander, choose_targets).chain().in_set(Stage::Saucers),
            (leave, retreat.run_if(on_message::<Wreck>))
                .chain()
                .in_set(Stage::Departures),
        ),
    );
}

#[derive(Component, Debug)]
pub(super) struct Saucer {
    /// How far it has come: across the arena if it wanders, and otherwise along its course.
    pub travelled: f64,
    is_retreating: bool,
    /// Whether its error follows the wave, as a small saucer's does.
    errs: bool,
}

/// A saucer that changes course as it crosses.
#[derive(Component, Debug)]
pub(super) struct Wander {
    pub next_turn: u64,
    pub chance: Chance,
}

/// A saucer with the habits of its kind.
fn outfit(thing: Thing, rules: &Rules, due: u64, chance: Chance) -> (Saucer, Gun, Trigger) {
    let saucer = Saucer {
        travelled: 0.0,
        is_retreating: false,
        errs: thing == Thing::SmallSaucer,
    };
    let aimer = if thing == Thing::Ace {
        Aimer::Deadeye
    } else {
        Aimer::Iterative
    };
    let gun = Gun::new(rules.weapon(&rules.saucer.gun, thing.radius(rules)), aimer);
    let mut trigger = Trigger::new(Side::Saucer, &rules.saucer.gun, due, chance);
    trigger.is_ace = thing == Thing::Ace;
    if thing == Thing::LargeSaucer {
        trigger.aim_every = rules.saucer.large.aim_every;
    }
    (saucer, gun, trigger)
}

/// Spawns a saucer that crosses the arena from one edge, its first shot no sooner than `due`.
pub(super) fn send_in(
    spawner: &mut Spawner,
    thing: Thing,
    (position, velocity): (Vec2, Vec2),
    due: u64,
    mut chance: Chance,
) {
    let wander = Wander {
        next_turn: spawner.after(chance.between(spawner.rules.saucer.turn_every)),
        chance: chance.fork(),
    };
    let outfit = outfit(thing, &spawner.rules, due, chance);
    spawner
        .spawn(thing, position, velocity)
        .insert((outfit, wander));
}

/// Spawns a scenario's saucer, which holds its course.
pub(super) fn place(
    spawner: &mut Spawner,
    given: &scenario::Saucer,
    position: Vec2,
    chance: Chance,
) {
    let thing = match (given.size, given.ace) {
        (Some(SaucerSize::Large), _) => Thing::LargeSaucer,
        (_, Some(true)) => Thing::Ace,
        _ => Thing::SmallSaucer,
    };
    let due = ticks(
        given
            .first_shot
            .unwrap_or(spawner.rules.saucer.gun.reload.into()),
    );
    let (mut saucer, mut gun, mut trigger) = outfit(thing, &spawner.rules, due.into(), chance);
    trigger.shots_left = given.shots;
    if let Some(aimer) = given.aimer {
        (gun.aimer, trigger.aim_every, saucer.errs) = (aimer.0, 1, false);
        trigger.is_punctual = true;
    }
    spawner
        .spawn(thing, position, given.velocity)
        .insert((saucer, gun, trigger));
}

fn wander(
    (rules, tick, torus, gravity): (Res<Rules>, Res<Tick>, Res<Torus>, Res<Gravity>),
    mut saucers: Query<(&Body, &Transform, &mut Velocity, &mut Wander)>,
) {
    let rules = &rules.saucer;
    for (body, transform, mut velocity, mut wander) in &mut saucers {
        if tick.0 < wander.next_turn {
            continue;
        }
        let leg = wander.chance.between(rules.turn_every);
        wander.next_turn = tick.0 + u64::from(ticks(leg));
        let veer = rules.veer.to_radians()
            * if wander.chance.happens(0.5) {
                1.0
            } else {
                -1.0
            };
        let wish = if wander.chance.happens(rules.straight) {
            0.0
        } else {
            veer
        };

        let across = Vec2::X * velocity.linear.length().copysign(velocity.linear.x);
        let courses = [wish, veer, -veer].map(|angle| Vec2::from_angle(angle).rotate(across));
        // It looks two legs ahead, so that it can still go round a sun.
        let misses_the_sun = |course: &Vec2| {
            gravity.wells().iter().all(|well| {
                let offset = well.centre - transform.translation.truncate();
                torus.closest_approach(offset, -*course, 2.0 * leg).1
                    > well.radius + 2.0 * body.radius
            })
        };
        velocity.linear = courses
            .into_iter()
            .find(misses_the_sun)
            .unwrap_or(courses[0]);
    }
}

fn choose_targets(
    (rules, wave, tick, torus): (Res<Rules>, Res<Wave>, Res<Tick>, Res<Torus>),
    mut saucers: Query<(&Saucer, &Transform, &mut Target, &mut Trigger)>,
    players: Query<&Player>,
    ships: Query<(Entity, &Body, &Transform), With<Ship>>,
    asteroids: Query<(Entity, &Body, &Transform), With<Asteroid>>,
) {
    for (saucer, transform, mut target, mut trigger) in &mut saucers {
        let from = transform.translation.truncate();
        if !players.iter().all(Player::is_out) {
            target.0 = nearest(&torus, from, ships);
        } else if !target.0.is_some_and(|rock| {
            asteroids.contains(rock)
                && (trigger.leaves.is_some() || !tick.0.is_multiple_of(RETARGET_EVERY))
        }) {
            target.0 = nearest(&torus, from, asteroids);
        }
        if saucer.errs {
            trigger.error = small_saucer_error(&rules, &wave, tick.0);
        }
    }
}

/// The nearest of the bodies, and of equals the one with the lowest id.
pub(crate) fn nearest<'a>(
    torus: &Torus,
    from: Vec2,
    bodies: impl IntoIterator<Item = (Entity, &'a Body, &'a Transform)>,
) -> Option<Entity> {
    let ranked = bodies.into_iter().map(|(entity, body, transform)| {
        (
            torus
                .delta(from, transform.translation.truncate())
                .length_squared(),
            body.id,
            entity,
        )
    });
    let nearest = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    nearest.map(|(.., entity)| entity)
}

fn small_saucer_error(rules: &Rules, wave: &Wave, now: u64) -> f32 {
    let small = &rules.saucer.small;
    let waves_left = small.exact_wave.saturating_sub(wave.number) as f32;
    let left =
        (waves_left / small.exact_wave.saturating_sub(small.first_wave).max(1) as f32).min(1.0);
    let lurking = if wave.number > 0 {
        wave.lurking(rules, now)
    } else {
        0.0
    };
    small.error.to_radians() * left * (1.0 - lurking)
}

/// Hurries saucers off once the ship is destroyed, so that the next need not wait long.
fn retreat(
    (rules, tick): (Res<Rules>, Res<Tick>),
    mut wrecks: MessageReader<Wreck>,
    players: Query<&Player>,
    mut saucers: Query<(&mut Saucer, &mut Trigger, &mut Velocity)>,
) {
    let ships_lost = wrecks
        .read()
        .filter(|wreck| wreck.thing == Thing::Ship)
        .count();
    if ships_lost == 0 || !players.iter().any(Player::is_waiting) {
        return;
    }
    for (mut saucer, mut trigger, mut velocity) in &mut saucers {
        if !std::mem::replace(&mut saucer.is_retreating, true) {
            trigger.cease = tick.0 + u64::from(ticks(rules.saucer.parting_shots));
            velocity.linear = (velocity.linear * rules.saucer.retreat).clamp_length_max(MAX_SPEED);
        }
    }
}

fn leave(
    mut spawner: Spawner,
    mut saucers: Query<((Entity, &Body, &Thing), &mut Saucer, &Velocity, Has<Wander>)>,
) {
    // A crossing that takes a whole number of ticks must not take one more through rounding.
    let width = f64::from(spawner.torus.size().x) * (1.0 - 1e-6);
    spawner.remove(
        saucers
            .iter_mut()
            .filter_map(|(body, mut saucer, velocity, wanders)| {
                let speed = if wanders {
                    velocity.linear.x.abs()
                } else {
                    velocity.linear.length()
                };
                saucer.travelled += f64::from(speed * DT);
                (saucer.travelled >= width).then_some(body)
            }),
    );
}
