//! Paths, raiders and new ships among three moons, and round twin stars.

use deflection_orbit::Planner;
use deflection_physics::Gravity;

use super::{
    PlanetSystem,
    chase::{self, DEADLINE, Matchup, STAY},
    new_ship,
    planners::{STAYED, seconds, share},
    prediction::{self, POINTS},
};
use crate::{prelude::*, sky::Sky, stages};

/// One case, in which a path, a raider and a new ship are each measured.
#[derive(Serialize)]
struct Row {
    sky: &'static str,
    case: usize,
    /// The greatest distance of a path from the one flown, and of one that takes the moons to stand still.
    path_error: f32,
    path_error_if_still: f32,
    /// A `predictive` raider's chase.
    arrival_seconds: Option<f32>,
    share_in_range: f32,
    crash: Option<&'static str>,
    /// Whether a new ship came, with no shield, and lasted; and whether it had to wait for that.
    ship_is_safe: bool,
    ship_was_held: bool,
}

pub(super) fn study(
    planet: &PlanetSystem,
    skies: &[Sky],
    seed: u64,
    cases: usize,
    folder: &Folder,
) -> Result<String, Error> {
    let setup = stages::new_ship()?;
    let run = |sky: &Sky| {
        trials::run(sky.name(), cases, |case| {
            // The chase draws from `trials::rng(seed, case)` itself.
            let rng = &mut trials::rng(!seed, case);
            let spheres = sky.draw(rng);
            let system = planet.under(&spheres);
            let flight = system.orbit_among_moons(0.0, rng);
            let still = Gravity::new(system.torus(), system.gravity.wells().iter().copied());
            let [path_error, path_error_if_still] = [&system.gravity, &still]
                .map(|gravity| prediction::greatest_error(&system, flight, gravity));
            let matchup = Matchup::coasting(false, Planner::Predictive);
            let chase = chase::fly(&system, matchup, seed, case);
            let ship = new_ship::launch(&setup, &spheres, &system, rng);
            Row {
                sky: sky.name(),
                case,
                path_error,
                path_error_if_still,
                arrival_seconds: chase.arrival,
                share_in_range: chase.in_range,
                crash: chase.crash,
                ship_is_safe: ship.is_safe,
                ship_was_held: ship.was_held,
            }
        })
    };
    let groups: Vec<_> = skies.iter().map(run).collect();
    folder.csv("moons.csv", groups.iter().flatten())?;

    let line = |name: &str, figure: &dyn Fn(&[Row]) -> String| {
        row(name, groups.iter().map(|rows| figure(rows)))
    };
    let shares = |name, holds: fn(&Row) -> bool| line(name, &|rows| share(rows.iter(), holds));
    let worst = |name, error: fn(&Row) -> f32| {
        line(name, &|rows| {
            format!("{:.2}", rows.iter().map(error).fold(0.0, f32::max))
        })
    };
    let table = table(&[
        line("", &|rows| rows[0].sky.to_owned()),
        worst("path: worst error", |row| row.path_error),
        worst("  if they stood still", |row| row.path_error_if_still),
        shares("raider: arrive", |row| row.arrival_seconds.is_some()),
        line("  after", &|rows| {
            seconds(median(rows.iter().filter_map(|row| row.arrival_seconds)))
        }),
        shares("  crash", |row| row.crash.is_some()),
        shares("  all three", |row| {
            row.crash.is_none() && row.share_in_range >= STAYED
        }),
        shares("new ship: safe", |row| row.ship_is_safe),
        shares("  had to wait", |row| row.ship_was_held),
    ]);
    Ok(format!(
        "Where gravity moves, {cases} cases a column: a {POINTS}-point path; a predictive raider, with \
         {DEADLINE} s to arrive and {STAY} s to stay; and a new ship's first {} s\n{table}",
        new_ship::SAFE_FOR
    ))
}
