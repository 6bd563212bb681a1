//! Judges a scenario's `[goal]`, which makes it a challenge.

use bevy::prelude::*;
use deflection_physics::{DT, Flying, ticks};

use super::{Describe, Detail, Player, Ship, Spawner, Stage, Wreck};
use crate::{
    Event, Thing,
    frame::{Frame, Outcome},
    scenario::Scenario,
};

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().goal.is_some() {
        app.init_resource::<Attempt>()
            .add_systems(FixedUpdate, judge.in_set(Stage::Goal))
            .add_systems(Describe, describe.in_set(Detail::Goal));
    }
}

#[derive(Resource, Debug, Default)]
struct Attempt {
    outcome: Option<Outcome>,
    /// Ticks for which the ship has kept station, without a break.
    on_station: u32,
}

fn judge(
    mut spawner: Spawner,
    (scenario, mut attempt): (Res<Scenario>, ResMut<Attempt>),
    mut wrecks: MessageReader<Wreck>,
    player: Single<&Player>,
    ships: Query<Flying, With<Ship>>,
    bodies: Query<(&Thing, Flying), Without<Ship>>,
) {
    let (Some(goal), None) = (&scenario.goal, attempt.outcome) else {
        return;
    };
    let elapsed = |seconds: f64| spawner.now() >= ticks(seconds).into();
    let of_kind = |kind| bodies.iter().filter(move |(thing, _)| thing.kind() == kind);

    let is_on_station = goal.station.as_ref().is_some_and(|station| {
        let is_near = |ship: Vec2| {
            of_kind(station.by)
                .any(|(_, it)| spawner.torus.distance(ship, it.position()) <= station.within)
        };
        ships.iter().any(|ship| is_near(ship.position()))
    });
    attempt.on_station = if is_on_station {
        attempt.on_station + 1
    } else {
        0
    };

    let is_met = goal.survive.is_none_or(elapsed)
        && goal.clear.is_none_or(|kind| of_kind(kind).next().is_none())
        && goal.score.is_none_or(|score| player.score >= score)
        && goal
            .station
            .as_ref()
            .is_none_or(|station| attempt.on_station >= ticks(station.seconds).max(1));
    let (outcome, event) = if wrecks.read().any(|wreck| wreck.thing == Thing::Ship) {
        (Outcome::Lost, Event::Lost)
    } else if is_met {
        (Outcome::Won, Event::Won)
    } else if goal.deadline.is_some_and(elapsed) {
        (Outcome::OutOfTime, Event::Lost)
    } else {
        return;
    };
    attempt.outcome = Some(outcome);
    spawner.log(event);
}

fn describe(attempt: Res<Attempt>, mut frame: ResMut<Frame>) {
    frame.status.outcome = attempt.outcome;
    frame.on_station = attempt.on_station as f32 * DT;
}
