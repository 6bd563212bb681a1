//! The saucer: its types, how it flies, what it shoots at, and when it leaves.

mod arrivals;

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Learner};
use deflection_physics::{
    Body, DT, Gravity, MAX_SPEED, Target, Tick, Torus, Velocity, Weightless, ticks,
};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use crate::{
    Appearance, Kind, Size,
    play::{Asteroid, Bounty, Wave},
    players::{Quarry, Roster},
    rules::Rules,
    weapons::{
        AimError, AimsEvery, FiresBlind, OneShotAtATime, Patience, Punctual, Reload, Signal, turret,
    },
    world::{AddToPhase, Blueprint, Chance, Class, Phase, Spawner, Team, Wreck, nearest},
};

/// Ticks between a saucer's looks for a nearer asteroid, after game over.
const RETARGET_EVERY: u64 = 30;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Saucer>()
        .register_component_state::<Wander>()
        .add_to_phase(Phase::Steer, (wander, choose_targets))
        .add_to_phase(Phase::Leave, (leave, retreat))
        .add_plugins(arrivals::plugin);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Model {
    /// Aims now and then.
    Large,
    /// Aims every shot, with an error that shrinks from wave to wave.
    Small,
    /// A small one that uses `deadeye`, and waits for its moment.
    Ace,
    /// An ace that goes by the player's habits, and sees what comes of each shot before the next.
    Learner,
    /// A small one in a squad, with an aimer of its own.
    Escort(Aimer),
}

/// A saucer that is passing through.
#[derive(Component, Debug, Default, Clone, Save)]
struct Saucer {
    /// How far it has come: across the arena if it wanders, and otherwise along its course.
    travelled: f64,
    is_retreating: bool,
}

/// A saucer that changes course as it crosses.
#[derive(Component, Debug, Clone, Save)]
struct Wander {
    next_turn: u64,
    chance: Chance,
}

/// Spawns a saucer's body and its gun, whose first shot is no sooner than `due`.
fn spawn_body<'a>(
    spawner: &'a mut Spawner,
    (model, aimer): (Model, Aimer),
    (position, velocity): (Vec2, Vec2),
    due: u64,
    chance: Chance,
) -> EntityCommands<'a> {
    let rules = &spawner.rules.saucer;
    let (size, radius, points) = match model {
        Model::Large => (Size::Large, rules.large.radius, rules.large.points),
        _ => (Size::Small, rules.small.radius, rules.small.points),
    };
    let appearance = match model {
        Model::Ace => const { Appearance::new("ace") },
        Model::Learner => const { Appearance::new("learner") },
        _ => Appearance::sized(size, Kind::SAUCER),
    };
    let quota = Some(rules.scoring);
    let gun = turret(&spawner.rules, &rules.gun, (radius, aimer), due, chance);
    let body = Blueprint::new(Kind::SAUCER, Team::Enemies, Class::Craft, radius);
    let mut saucer = spawner.spawn(body.looking_like(appearance), position, velocity);
    saucer.insert((
        size,
        Weightless,
        Quarry(None),
        Bounty { points, quota },
        gun,
    ));
    saucer
}

/// Spawns a saucer that passes through. With an aimer of its own, every shot uses that, with no
/// error; otherwise it has the habits of its model.
fn spawn<'a>(
    spawner: &'a mut Spawner,
    (model, own_aimer): (Model, Option<Aimer>),
    course: (Vec2, Vec2),
    due: u64,
    chance: Chance,
) -> EntityCommands<'a> {
    let aims_every = AimsEvery(spawner.rules.saucer.large.aim_every);
    let patience = Patience::from(spawner.rules.patience());
    let aimer = own_aimer.unwrap_or(match model {
        Model::Ace => Aimer::Deadeye,
        Model::Learner => Aimer::Learner,
        Model::Escort(aimer) => aimer,
        Model::Large | Model::Small => Aimer::Iterative,
    });
    let mut saucer = spawn_body(spawner, (model, aimer), course, due, chance);
    let passing = (Saucer::default(), FiresBlind, BlocksSpawn::Enemy);
    match model {
        _ if own_aimer.is_some() => saucer.insert((passing, Punctual)),
        Model::Large => saucer.insert((passing, aims_every)),
        Model::Small => saucer.insert((passing, AimError(0.0))),
        Model::Ace => saucer.insert((passing, patience)),
        Model::Learner => saucer.insert((passing, patience, Learner::default(), OneShotAtATime)),
        Model::Escort(_) => saucer.insert(passing),
    };
    saucer
}

/// How far the players' lurking has roused the saucers, from 0 to 1.
fn lurking(wave: &Wave, rules: &Rules, now: u64) -> f32 {
    let idle = (now - wave.progress) as f32 * DT;
    ((idle - rules.saucer.lurk.after) / rules.saucer.lurk.ramp).clamp(0.0, 1.0)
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

/// A saucer shoots at its quarry or, once the game is over, at the nearest asteroid.
fn choose_targets(
    (rules, wave, tick, torus): (Res<Rules>, Res<Wave>, Res<Tick>, Res<Torus>),
    mut saucers: Query<
        (
            &Transform,
            &Quarry,
            &Signal,
            &mut Target,
            Option<&mut AimError>,
        ),
        With<Saucer>,
    >,
    roster: Roster,
    asteroids: Query<(Entity, &Body, &Transform), With<Asteroid>>,
) {
    for (transform, quarry, signal, mut target, error) in &mut saucers {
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

fn leave(mut spawner: Spawner, mut saucers: Query<(Entity, &mut Saucer, &Velocity, Has<Wander>)>) {
    // A crossing that takes a whole number of ticks must not take one more through rounding.
    let width = f64::from(spawner.torus.size().x) * (1.0 - 1e-6);
    let across = saucers
        .iter_mut()
        .filter_map(|(entity, mut saucer, velocity, wanders)| {
            let speed = match wanders {
                true => velocity.linear.x.abs(),
                false => velocity.linear.length(),
            };
            saucer.travelled += f64::from(speed * DT);
            (saucer.travelled >= width).then_some(entity)
        });
    spawner.remove(across);
}

/// Hurries saucers off once the last ship in play is destroyed, so that the next need not wait long.
fn retreat(
    (rules, tick): (Res<Rules>, Res<Tick>),
    mut wrecks: MessageReader<Wreck>,
    roster: Roster,
    mut saucers: Query<(&mut Saucer, &mut Reload, &mut Velocity)>,
) {
    let lost = wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP);
    if lost.count() == 0 || !roster.is_waiting() {
        return;
    }
    for (mut saucer, mut reload, mut velocity) in &mut saucers {
        if !std::mem::replace(&mut saucer.is_retreating, true) {
            reload.ceases = tick.0 + u64::from(ticks(rules.saucer.parting_shots));
            velocity.linear = (velocity.linear * rules.saucer.retreat).clamp_length_max(MAX_SPEED);
        }
    }
}
