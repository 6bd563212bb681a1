//! The range: one gun that stays, and a tally of each aimer's hits.

use deflection_enemies::{Saucer, spawn_saucer};
use deflection_guidance::{Guidance, Law};
use deflection_gunnery::{AimedFrom, Aimer, FiringSolution, Gun};
use deflection_rules::frame::{RangeRow, RangeView, Shot};
use deflection_sensors::Quarry;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Aiming, Reload, spawn_torpedo};
use deflection_world::prelude::*;

use crate::edges::EdgeCourses;

/// More passes than this change nothing that can be seen.
pub const MOST_PASSES: u8 = 12;
/// The highest turn limit on offer, in degrees a second.
const WIDEST_TURN: f32 = 720.0;
/// No torpedo is launched while this many are in flight.
const MOST_TORPEDOES: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Policies {
        lives: Lives::Endless,
        ..default()
    });
    let first = app.world().resource::<Scenario>().torpedoes.first();
    let law = match first.map(|torpedo| torpedo.steered) {
        Some(Steered::Law(law)) => law,
        _ => Law::Naive,
    };
    app.insert_resource(Range {
        wants_asteroids: app.world().resource::<Scenario>().waves,
        law,
        turn_limit: app.world().resource::<Rules>().torpedo.turn_rate,
        tally: Aimer::ALL.iter().map(|aimer| (*aimer, 0, 0)).collect(),
    })
    .register_resource_state::<Range>()
    .register_component_state::<Marksman>()
    .register_component_state::<PracticeShot>()
    .add_to_phase(Phase::Start, post_marksman)
    .add_to_phase(Phase::Command, obey)
    .add_to_phase(Phase::Target, choose_target)
    .add_to_phase(Phase::Fired, mark_shots)
    .add_to_phase(Phase::React, tally)
    .add_to_phase(Phase::Arrive, restock)
    .add_to_phase(Phase::Describe, describe);
}

#[derive(Resource, Clone, Save)]
struct Range {
    law: Law,
    /// Degrees a second.
    turn_limit: f32,
    wants_asteroids: bool,
    /// Each aimer, its hits and its shots.
    tally: Vec<(Aimer, u32, u32)>,
}

/// Marks the body whose gun the range's commands control.
#[derive(Component, Clone, Save)]
struct Marksman;

/// Marks its missiles, which keep no ship waiting.
#[derive(Component, Clone, Save)]
struct PracticeShot;

/// The range's saucer stays where it is, and cannot be hit.
fn post_marksman(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    let rules = &spawner.rules;
    let course = (rules.arena.size * rules.range.saucer_at, Vec2::ZERO);
    let (model, due) = (
        Saucer::Plain(Size::Small, rules.range.aimer.0),
        // A scene from the workbench begins with the shot that was worked out there.
        spawner.after(if rules.range.workbench {
            0.0
        } else {
            rules.saucer.gun.reload
        }),
    );
    let passes = rules.range.passes.min(MOST_PASSES.into()) as u8;
    spawn_saucer(&mut spawner, model, course, due, dice.enemies.fork())
        .insert((Marksman, Intangible))
        .entry::<Gun>()
        .and_modify(move |mut gun| gun.passes = passes);
}

fn obey(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    mut range: ResMut<Range>,
    marksman: Single<(&Transform, &mut Gun), With<Marksman>>,
    torpedoes: Query<(), With<Guidance>>,
    ships: Query<(Entity, &Body, &Transform), With<Ship>>,
    asteroids: Query<Entity, With<Asteroid>>,
) {
    let (transform, mut gun) = marksman.into_inner();
    let (mut clears, mut torpedoes) = (false, torpedoes.count());
    for command in &inputs.commands {
        let rules = &spawner.rules.range;
        match *command {
            Command::Aimer(aimer) => gun.aimer = aimer.0,
            Command::Passes(by) => {
                gun.passes = gun.passes.saturating_add_signed(by).min(MOST_PASSES)
            }
            Command::MissileSpeed(by) => gun.weapon.speed = rules.stepped(gun.weapon.speed, by),
            Command::ToggleAsteroids => {
                (range.wants_asteroids, clears) = (asteroids.is_empty(), true)
            }
            Command::Law(law) => range.law = law.0,
            Command::TurnLimit(by) => {
                range.turn_limit =
                    (range.turn_limit + rules.turn_step * f32::from(by)).clamp(0.0, WIDEST_TURN)
            }
            Command::Launch if torpedoes < MOST_TORPEDOES => {
                let from = transform.translation.truncate();
                let ship = nearest(&spawner.torus, from, ships).map(|ship| ships.get(ship));
                if let Some(Ok((.., ship))) = ship {
                    torpedoes += 1;
                    let toward = spawner.torus.delta(from, ship.translation.truncate());
                    let steering = (Steered::Law(range.law), range.turn_limit);
                    spawn_torpedo(
                        &mut spawner,
                        steering.0.owner(),
                        steering,
                        (from, Vec2::ZERO),
                        toward.to_angle(),
                    );
                }
            }
            Command::Launch
            | Command::Cheat(_)
            | Command::Choose { .. }
            | Command::Leave { .. }
            | Command::Rejoin { .. } => {}
        }
    }
    if clears {
        spawner.remove(asteroids);
    }
}

fn choose_target(
    marksman: Single<(&Quarry, &mut Target, &mut Reload), With<Marksman>>,
    roster: Roster,
    owners: Query<&Owner>,
) {
    let (quarry, mut target, mut reload) = marksman.into_inner();
    target.0 = quarry.0;
    reload.holds_fire = roster.is_truce(quarry.0.and_then(|ship| owners.get(ship).ok()));
}

fn mark_shots(
    mut commands: Commands,
    marksman: Single<&Body, With<Marksman>>,
    shots: Query<(Entity, &Shot), Without<PracticeShot>>,
) {
    for (entity, _) in shots
        .iter()
        .filter(|(_, shot)| shot.shooter == marksman.id.0)
    {
        commands
            .entity(entity)
            .insert(PracticeShot)
            .remove::<BlocksSpawn>();
    }
}

/// A shot counts when it hits or expires. One that is stopped, or whose ship is lost to something
/// else, says nothing about its aimer and is left out.
fn tally(
    mut spawner: Spawner,
    mut range: ResMut<Range>,
    mut wrecks: MessageReader<Wreck>,
    shots: Query<(Entity, &Shot, &Expires, &Hull), With<PracticeShot>>,
) {
    let mut count = |shot: &Shot, hit: bool| {
        for (_, hits, shots) in range.tally.iter_mut().filter(|row| row.0 == shot.aimer) {
            (*hits, *shots) = (*hits + u32::from(hit), *shots + 1);
        }
    };
    let mut ship_is_lost = false;
    for wreck in wrecks.read() {
        ship_is_lost |= wreck.kind == Kind::SHIP;
        if let Ok((_, shot, ..)) = shots.get(wreck.entity)
            && wreck.by.is_some_and(|by| by.kind == Kind::SHIP)
        {
            count(shot, true);
        }
    }
    if ship_is_lost {
        // They hold no ship back, so they would hit the next one as it appeared.
        return spawner.remove(shots.iter().map(|(entity, ..)| entity));
    }
    for (_, shot, expires, hull) in &shots {
        if expires.0 <= spawner.now() && hull.0 > 0 {
            count(shot, false);
        }
    }
}

fn restock(
    mut spawner: Spawner,
    range: Res<Range>,
    mut dice: ResMut<Dice>,
    edges: EdgeCourses,
    asteroids: Query<(), With<Asteroid>>,
) {
    if range.wants_asteroids && asteroids.is_empty() {
        let courses = edges.find(spawner.rules.range.asteroids, &mut dice.waves);
        for course in courses.into_iter().flatten() {
            spawn_asteroid(&mut spawner, Size::Large, course);
        }
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    range: Res<Range>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    marksman: Single<(&Body, &Gun, &AimedFrom, &FiringSolution), With<Marksman>>,
) {
    let (body, gun, aimed_from, solution) = *marksman;
    let aiming = Aiming::new(body, gun, aimed_from, *torus, &gravity);
    let row = |&(aimer, hits, shots): &(Aimer, u32, u32)| RangeRow {
        aimer,
        hits,
        shots,
        gun: aiming.as_ref().map(|aiming| match aimer {
            // The gun's own random solution is another in every tick, and cannot be drawn.
            _ if aimer == solution.aimer && aimer != Aimer::Random => aiming.view(solution),
            _ => aiming.view(&aiming.what_if(aimer)),
        }),
    };
    frame.range = Some(RangeView {
        aimer: gun.aimer,
        speed: gun.weapon.speed,
        passes: gun.passes,
        law: range.law,
        turn_limit: range.turn_limit,
        rows: range.tally.iter().map(row).collect(),
    });
}
