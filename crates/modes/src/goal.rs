//! Judges a scenario's `[goal]`, which makes it a challenge.

use deflection_rules::frame::Outcome;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().goal.is_some() {
        app.init_resource::<Attempt>()
            .register_resource_state::<Attempt>()
            .add_to_phase(Phase::Judge, judge)
            .add_to_phase(Phase::Describe, describe);
    }
}

#[derive(Resource, Debug, Default, Clone, Save)]
struct Attempt {
    outcome: Option<Outcome>,
    /// Ticks for which a ship has kept station, without a break.
    on_station: u32,
}

fn judge(
    mut spawner: Spawner,
    scenario: Res<Scenario>,
    mut attempt: ResMut<Attempt>,
    mut wrecks: MessageReader<Wreck>,
    roster: Roster,
    ships: Query<Flying, With<Ship>>,
    bodies: Query<(&Kind, Flying), Without<Ship>>,
) {
    let ships_lost = wrecks
        .read()
        .filter(|wreck| wreck.kind == Kind::SHIP)
        .count();
    let (Some(goal), None) = (&scenario.goal, attempt.outcome) else {
        return;
    };
    let elapsed = |seconds: f64| spawner.now() >= ticks(seconds).into();
    let of_kind = |kind| bodies.iter().filter(move |(of, _)| **of == kind);

    let is_on_station = goal.station.as_ref().is_some_and(|station| {
        let is_near = |ship: Vec2| {
            of_kind(station.by)
                .any(|(_, body)| spawner.torus.distance(ship, body.position()) <= station.within)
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
        && goal.score.is_none_or(|score| roster.score() >= score)
        && goal
            .station
            .as_ref()
            .is_none_or(|station| attempt.on_station >= ticks(station.seconds).max(1));
    let (outcome, event) = if ships_lost > 0 && !roster.has_ship() {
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
    frame.outcome = attempt.outcome;
    frame.on_station = attempt.on_station as f32 * DT;
}
