//! Maps of a few chases, with every planner flying each from the same start.

use std::f32::consts::TAU;

use deflection_orbit::Planner;
use deflection_physics::{DT, ticks};

use super::{
    PlanetSystem,
    chase::{self, Chase, Matchup},
};
use crate::{plot::SeriesStyle::*, prelude::*};

/// The seconds of a chase that are drawn. Longer tracks overlap too much to read.
const SHOWN: f32 = 9.0;

/// A track has a vertex every so many ticks.
const STRIDE: usize = 5;

/// Cases are tried in order, up to this many, for those that start behind the planet and
/// cross no edge.
const SEARCHED: usize = 40;

pub(super) fn draw(system: &PlanetSystem, seed: u64, folder: &Folder) -> Result<(), Error> {
    let fly =
        |rocket, planner, case| chase::fly(system, Matchup::coasting(rocket, planner), seed, case);
    let legible = (0..SEARCHED).filter(|&case| {
        let whole = |chase: Chase| chase.hidden && places(system, &chase, 1).len() == shown(&chase);
        let both = |&planner| whole(fly(true, planner, case)) && whole(fly(false, planner, case));
        Planner::ALL.iter().all(both)
    });
    let cases: Vec<usize> = legible.chain(0..2).take(2).collect();
    let mut plots = Vec::new();
    for (rocket, craft) in [(false, "Raider"), (true, "Rocket")] {
        for &case in &cases {
            let chases =
                (Planner::ALL.iter()).map(|&planner| (planner, fly(rocket, planner, case)));
            let title = format!("{craft}, case {case}");
            plots.push(map(system, title, chases.collect()));
        }
    }
    folder.svg("chases.svg", &plots, 2)
}

fn map(system: &PlanetSystem, title: String, chases: Vec<(Planner, Chase)>) -> Plot {
    let rim = (0..=36).map(|step| Vec2::from_angle(TAU * step as f32 / 36.0));
    let rim = rim.map(|direction| point(direction * system.well().radius));
    let mut series = vec![Series::new("planet", 6, Line, rim.collect())];
    // The ship coasts, so the longest chase holds all of its track.
    if let Some((_, longest)) = chases.iter().max_by_key(|(_, chase)| chase.tracks.len()) {
        series.push(Series::new("ship", 7, Dashed, track(system, longest, 0)));
    }
    for (index, (planner, chase)) in chases.iter().enumerate() {
        let (colour, track) = (chases.len() - 1 - index, track(system, chase, 1));
        series.push(Series::new(planner.name(), colour, Line, track));
    }
    let tracks = series[1..].iter();
    let starts = tracks.filter_map(|track| track.points.first().copied());
    series.push(Series::new("start", 6, Dots, starts.collect()));
    for (index, (_, chase)) in chases.iter().enumerate() {
        let tick = chase.arrival.map(|time| (time / DT).round() as usize - 1);
        if let Some(tick) = tick.filter(|tick| *tick < shown(chase)) {
            let both = chase.tracks[tick].map(point).to_vec();
            series.push(Series::new("", chases.len() - 1 - index, Dots, both));
        }
    }
    series.push(Series::new("both, on arrival", 0, Dots, Vec::new()));

    let points = series.iter().flat_map(|series| &series.points);
    let extent = |(x, y): &(f64, f64)| y.abs().max(x.abs() / Plot::ASPECT);
    let half = 1.08 * points.map(extent).fold(1.0, f64::max);
    let across = half * Plot::ASPECT;
    Plot {
        title,
        x: ("x from the planet", -across..across),
        y: ("y from the planet", -half..half),
        series,
    }
}

/// The ticks of a chase that are drawn.
fn shown(chase: &Chase) -> usize {
    chase.tracks.len().min(ticks(SHOWN) as usize)
}

/// The ship's places (0) or the pursuer's (1), up to where it first crosses an edge.
fn places(system: &PlanetSystem, chase: &Chase, body: usize) -> Vec<Vec2> {
    let tracks = chase.tracks[..shown(chase)].iter();
    let places: Vec<Vec2> = tracks.map(|both| both[body]).collect();
    let joined = |a: &Vec2, b: &Vec2| a.distance(*b) < system.arena.min_element() / 2.0;
    places.chunk_by(joined).next().unwrap_or_default().to_vec()
}

fn track(system: &PlanetSystem, chase: &Chase, body: usize) -> Vec<(f64, f64)> {
    let places = places(system, chase, body);
    let vertices = places.iter().step_by(STRIDE).chain(places.last());
    vertices.copied().map(point).collect()
}

fn point(place: Vec2) -> (f64, f64) {
    place.as_dvec2().into()
}
