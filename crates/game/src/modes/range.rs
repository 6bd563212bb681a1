//! The range: one saucer that stays, and a tally of each aimer's hits.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_guidance::{Guidance, Law};
use deflection_gunnery::{Aimer, Gun};
use deflection_physics::{Body, BodyId, Target, TickSet};
use deflection_spawn_safety::BlocksSpawn;

use crate::{
    Command, Side, Size, Thing,
    frame::{Frame, RangeBoard, RangeRow, Shot},
    play::{
        self, Asteroid, Describe, Detail, Dice, EdgeSpawner, Player, Ship, Spawner, Stage, Steered,
        Thinker, TickInputs, Trigger, Wreck,
    },
    rules::Rules,
    scenario::Scenario,
};

/// More passes than this change nothing that can be seen.
const MOST_PASSES: u8 = 12;
/// The highest turn limit on offer, in degrees a second.
const WIDEST_TURN: f32 = 720.0;
/// No torpedo is launched while this many are in flight.
const MOST_TORPEDOES: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Range {
        wants_asteroids: app.world().resource::<Scenario>().waves,
        law: Law::Naive,
        turn_limit: app.world().resource::<Rules>().torpedo.turn_rate,
        tally: default(),
        in_flight: default(),
    })
    .add_systems(PostStartup, post_marksman)
    .add_systems(
        FixedUpdate,
        (
            obey.in_set(Stage::Commands),
            note_shots.after(TickSet::Act).before(TickSet::Move),
            tally.in_set(Stage::Tally),
            restock.in_set(Stage::Waves),
        ),
    )
    .add_systems(Describe, describe.in_set(Detail::Mode));
}

#[derive(Resource)]
struct Range {
    law: Law,
    /// Degrees a second.
    turn_limit: f32,
    wants_asteroids: bool,
    /// Hits and shots, by the aimer's name.
    tally: BTreeMap<&'static str, (u32, u32)>,
    /// Shots whose ship is still there to be hit.
    in_flight: Vec<(Entity, BodyId, Aimer)>,
}

/// The range's own saucer.
#[derive(Component)]
struct Marksman;

fn post_marksman(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    let (thing, rules) = (Thing::SmallSaucer, spawner.rules.clone());
    let gun = Gun::new(
        rules.weapon(&rules.saucer.gun, thing.radius(&rules)),
        Aimer::Iterative,
    );
    let due = spawner.after(rules.saucer.gun.reload);
    let mut trigger = Trigger::new(Side::Saucer, &rules.saucer.gun, due, dice.enemies.fork());
    trigger.fires_blind = false;
    spawner
        .spawn(thing, rules.arena.size * rules.range.saucer_at, Vec2::ZERO)
        .insert((Marksman, gun, trigger))
        .remove::<BlocksSpawn>()
        .entry::<Body>()
        .and_modify(|mut body| *body = body.on_layer(Thing::GHOST_LAYER, 0));
}

fn obey(
    mut spawner: Spawner,
    (inputs, mut range): (Res<TickInputs>, ResMut<Range>),
    marksman: Single<(&Transform, &mut Gun, &mut Target, &mut Trigger), With<Marksman>>,
    (players, torpedoes): (Query<&Player>, Query<(), With<Guidance>>),
    ships: Query<(Entity, &Transform), With<Ship>>,
    asteroids: Query<(Entity, &Body, &Thing), With<Asteroid>>,
) {
    let (transform, mut gun, mut target, mut trigger) = marksman.into_inner();
    trigger.holds_fire = Player::is_truce(&players, &spawner.rules, spawner.now());
    let ship = ships.iter().next();
    target.0 = ship.map(|(ship, _)| ship);
    let had_asteroids = !asteroids.is_empty();
    let (mut clears, mut torpedoes) = (false, torpedoes.count());
    for command in &inputs.commands {
        let rules = &spawner.rules.range;
        match *command {
            Command::Aimer(aimer) => gun.aimer = aimer.0,
            Command::Passes(by) => {
                gun.passes = gun.passes.saturating_add_signed(by).min(MOST_PASSES)
            }
            Command::MissileSpeed(by) => {
                let speed = gun.weapon.speed * ops::powf(rules.speed_step, by.into());
                gun.weapon.speed = speed.clamp(rules.speeds[0], rules.speeds[1]);
            }
            Command::ToggleAsteroids => (range.wants_asteroids, clears) = (!had_asteroids, true),
            Command::Law(law) => range.law = law.0,
            Command::TurnLimit(by) => {
                range.turn_limit =
                    (range.turn_limit + rules.turn_step * f32::from(by)).clamp(0.0, WIDEST_TURN)
            }
            Command::Launch => {
                let Some((_, ship)) = ship.filter(|_| torpedoes < MOST_TORPEDOES) else {
                    continue;
                };
                torpedoes += 1;
                let from = transform.translation.truncate();
                let heading = spawner
                    .torus
                    .delta(from, ship.translation.truncate())
                    .to_angle();
                let steered = Steered::ByLaw(range.law, range.turn_limit);
                play::spawn_torpedo(&mut spawner, steered, from, Vec2::ZERO, heading);
            }
            Command::Cheat(_) => {}
        }
    }
    if clears {
        spawner.remove(asteroids);
    }
}

fn note_shots(
    mut commands: Commands,
    mut range: ResMut<Range>,
    marksman: Single<&Body, With<Marksman>>,
    shots: Query<(Entity, &Body, &Shot), Added<Shot>>,
) {
    for (entity, body, shot) in &shots {
        if shot.shooter == marksman.id.0 {
            range.in_flight.push((entity, body.id, shot.aimer.0));
            commands.entity(entity).remove::<BlocksSpawn>();
        }
    }
}

/// A shot counts when it hits or dies. One that is stopped, or whose ship is lost to something
/// else, says nothing about its aimer and is left out.
fn tally(
    mut spawner: Spawner,
    mut range: ResMut<Range>,
    mut wrecks: MessageReader<Wreck>,
    shots: Query<(Entity, &Body, &Thing), With<Shot>>,
) {
    let Range {
        tally, in_flight, ..
    } = &mut *range;
    let mut count = |aimer: Aimer, hit: bool| {
        let (hits, shots) = tally.entry(aimer.name()).or_default();
        (*hits, *shots) = (*hits + u32::from(hit), *shots + 1);
    };
    let mut ship_is_lost = false;
    for wreck in wrecks.read() {
        ship_is_lost |= wreck.thing == Thing::Ship;
        for (.., aimer) in in_flight.extract_if(.., |(_, id, _)| *id == wreck.id) {
            if wreck.by.is_some_and(|by| by.thing == Thing::Ship) {
                count(aimer, true);
            }
        }
    }
    for (.., aimer) in in_flight.extract_if(.., |(entity, ..)| !shots.contains(*entity)) {
        count(aimer, false);
    }
    if ship_is_lost {
        // They hold no ship back, so they would hit the next one as it appeared.
        spawner.remove(
            in_flight
                .drain(..)
                .filter_map(|(shot, ..)| shots.get(shot).ok()),
        );
    }
}

fn restock(
    mut spawner: Spawner,
    (range, mut dice): (Res<Range>, ResMut<Dice>),
    edges: EdgeSpawner,
    asteroids: Query<(), With<Asteroid>>,
) {
    if range.wants_asteroids && asteroids.is_empty() {
        let courses = edges.courses(spawner.rules.range.asteroids, &mut dice.waves);
        for (position, velocity) in courses.into_iter().flatten() {
            spawner.spawn(Thing::Asteroid(Size::Large), position, velocity);
        }
    }
}

fn describe(
    (mut frame, range): (ResMut<Frame>, Res<Range>),
    thinker: Thinker,
    marksman: Single<(&Body, &Transform, &Gun, &Target), With<Marksman>>,
) {
    let row = |aimer: &Aimer| {
        let (hits, shots) = range.tally.get(aimer.name()).copied().unwrap_or_default();
        let thought = thinker.think(*marksman, *aimer);
        RangeRow {
            aimer: *aimer,
            hits,
            shots,
            thought,
        }
    };
    let gun = marksman.2;
    frame.range = Some(RangeBoard {
        aimer: gun.aimer,
        speed: gun.weapon.speed,
        passes: gun.passes,
        law: range.law,
        turn_limit: range.turn_limit,
        rows: Aimer::ALL.iter().map(row).collect(),
    });
}
