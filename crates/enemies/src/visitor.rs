//! An enemy that passes through, as Classic's saucers do: how it flies, what it shoots at, and when it leaves.

use deflection_sensors::Quarry;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{AimError, FiresBlind, Reload, Signal};
use deflection_world::prelude::*;

/// Ticks between a visitor's looks for a nearer asteroid, after game over.
const RETARGET_EVERY: u64 = 30;
/// Once a ship has waited for this many seconds, a visitor that would need as long again to cross leaves.
const LONG_WAIT: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Visitor>()
        .register_component_state::<Wander>()
        .add_to_phase_if(Needs::Enemies, Phase::Steer, (wander, choose_targets))
        .add_to_phase_if(Needs::Enemies, Phase::Leave, leave)
        .add_to_phase_if(Needs::Endings, Phase::Leave, retreat);
}

/// An enemy that leaves once it has crossed the arena.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Visitor {
    /// How far it has come: across the arena if it wanders, and otherwise along its course.
    travelled: f64,
    is_retreating: bool,
    /// For how many ticks in a row it has kept a ship waiting.
    awaited: u32,
}

/// What makes any enemy a visitor.
pub fn visiting(rules: &Rules) -> impl Bundle + use<> {
    (
        Visitor::default(),
        FiresBlind,
        BlocksSpawn::Enemy,
        Quota(rules.saucer.scoring),
    )
}

/// A visitor that changes course as it crosses.
#[derive(Component, Debug, Clone, Save)]
pub struct Wander {
    next_turn: u64,
    chance: Chance,
}

impl Wander {
    /// The wandering of a visitor that arrives now.
    pub fn new(spawner: &Spawner, chance: &mut Chance) -> Self {
        Self {
            next_turn: spawner.after(chance.between(spawner.rules.saucer.turn_every)),
            chance: chance.fork(),
        }
    }
}

/// How far the players' lurking has roused the saucers, from 0 to 1.
pub fn lurking(wave: &Wave, rules: &Rules, now: u64) -> f32 {
    let idle = (now - wave.progress) as f32 * DT;
    ((idle - rules.saucer.lurk.after) / rules.saucer.lurk.ramp).clamp(0.0, 1.0)
}

fn wander(
    mut visitors: Populated<(&Body, &Transform, &mut Velocity, &mut Wander)>,
    rules: Res<Rules>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
) {
    let rules = &rules.saucer;
    for (body, transform, mut velocity, mut wander) in &mut visitors {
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

/// A visitor shoots at its quarry or, once the game is over, at the nearest asteroid.
fn choose_targets(
    mut visitors: Populated<
        (
            &Transform,
            &Quarry,
            &Signal,
            &mut Target,
            Option<&mut AimError>,
        ),
        With<Visitor>,
    >,
    rules: Res<Rules>,
    wave: Res<Wave>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    roster: Roster,
    asteroids: Query<(Entity, &Body, &Transform), With<Asteroid>>,
) {
    for (transform, quarry, signal, mut target, error) in &mut visitors {
        let looks_again = signal.leaves.is_none() && tick.0.is_multiple_of(RETARGET_EVERY);
        if !roster.is_over() {
            target.0 = quarry.0;
        } else if looks_again || !target.0.is_some_and(|rock| asteroids.contains(rock)) {
            target.0 = nearest(&torus, transform.translation.truncate(), asteroids);
        }
        if let Some(mut error) = error {
            error.0 = small_saucer_error(&rules, &wave, tick.0);
        }
    }
}

fn small_saucer_error(rules: &Rules, wave: &Wave, now: u64) -> f32 {
    let small = &rules.saucer.small;
    let waves_left = small.exact_wave.saturating_sub(wave.number) as f32;
    let left =
        (waves_left / small.exact_wave.saturating_sub(small.first_wave).max(1) as f32).min(1.0);
    let lurking = match wave.number {
        0 => 0.0,
        _ => lurking(wave, rules, now),
    };
    small.error.to_radians() * left * (1.0 - lurking)
}

fn leave(
    mut visitors: Populated<(Entity, &mut Visitor, &Velocity, Has<Wander>)>,
    mut spawner: Spawner,
    roster: Roster,
) {
    // A crossing that takes a whole number of ticks must not take one more through rounding.
    let width = f64::from(spawner.torus.size().x) * (1.0 - 1e-6);
    let across = visitors
        .iter_mut()
        .filter_map(|(entity, mut visitor, velocity, wanders)| {
            let speed = if wanders {
                velocity.linear.x.abs()
            } else {
                velocity.linear.length()
            };
            visitor.travelled += f64::from(speed * DT);
            visitor.awaited = (visitor.awaited + 1) * u32::from(roster.is_waiting());
            let is_too_slow = visitor.awaited >= ticks(LONG_WAIT)
                && visitor.travelled + f64::from(speed * LONG_WAIT) < width;
            (visitor.travelled >= width || is_too_slow).then_some(entity)
        });
    spawner.remove(across);
}

/// Hurries visitors off once the last ship in play is destroyed, so that the next need not wait long.
fn retreat(
    mut wrecks: PopulatedMessageReader<Wreck>,
    rules: Res<Rules>,
    tick: Res<Tick>,
    roster: Roster,
    mut visitors: Query<(&mut Visitor, Option<&mut Reload>, &mut Velocity)>,
) {
    let lost = wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP);
    if lost.count() == 0 || !roster.is_waiting() {
        return;
    }
    for (mut visitor, reload, mut velocity) in &mut visitors {
        if !std::mem::replace(&mut visitor.is_retreating, true) {
            if let Some(mut reload) = reload {
                reload.ceases = tick.0 + u64::from(ticks(rules.saucer.parting_shots));
            }
            velocity.linear = (velocity.linear * rules.saucer.retreat).clamp_length_max(MAX_SPEED);
        }
    }
}
