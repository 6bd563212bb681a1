//! How far each way of predicting a path strays from the simulation, and from Kepler's solution.

use deflection_orbit::{Forecast, PathRequest};
use deflection_physics::{Body, BodyId, DT, Flight, Gravity, ticks};

use super::{PlanetSystem, kepler::Kepler};
use crate::prelude::*;

pub(super) const POINTS: usize = 100;

/// The longest step between points, in seconds.
const LONGEST_STEP: f32 = 0.25;

const ORBITS: [&str; 2] = ["lasting", "thin"];

/// A path as times and positions.
type Points = Vec<(f32, Vec2)>;

/// The ways to predict a path. The game uses the last.
const METHODS: [(&str, fn(&PlanetSystem, Flight) -> Points); 3] = [
    ("euler", euler),
    ("leapfrog", leapfrog),
    ("ticks", by_ticks),
];

/// Each point's distance from the simulation and from Kepler's solution, for each method.
type Errors = [Vec<[f32; 2]>; METHODS.len()];

#[derive(Serialize)]
struct Row {
    orbit: &'static str,
    method: &'static str,
    case: usize,
    /// Each error is the worst over the path's points.
    error_from_simulation: f32,
    error_from_kepler: f32,
}

pub(super) fn study(
    system: &PlanetSystem,
    seed: u64,
    cases: usize,
    folder: &Folder,
) -> Result<String, Error> {
    let headings = "orbit,method,simulation: median,worst,Kepler: median,worst";
    let mut lines = vec![head(headings)];
    let (mut rows, mut plots) = (Vec::new(), Vec::new());
    for orbit in ORBITS {
        let results = trials::seeded(&format!("{orbit} orbits"), seed, cases, |rng| {
            let flight = match orbit {
                "thin" => thin_orbit(system, rng),
                _ => system.lasting_orbit(rng),
            };
            measure(system, flight)
        });
        for (index, (method, _)) in METHODS.into_iter().enumerate() {
            let worst = |errors: &Errors, truth: usize| {
                let points = errors[index].iter();
                points.fold(0.0_f32, |worst, error| worst.max(error[truth]))
            };
            rows.extend(results.iter().enumerate().map(|(case, errors)| Row {
                orbit,
                method,
                case,
                error_from_simulation: worst(errors, 0),
                error_from_kepler: worst(errors, 1),
            }));
            let mut line = vec![orbit.to_owned(), method.to_owned()];
            for truth in 0..2 {
                let paths = || results.iter().map(|errors| worst(errors, truth));
                let figures = [median(paths()).unwrap_or(0.0), paths().fold(0.0, f32::max)];
                line.extend(figures.map(|figure| format!("{figure:.2}")));
            }
            lines.push(line);
        }
        plots.push(plot(orbit, &results));
    }
    folder.csv("prediction.csv", rows)?;
    folder.svg("prediction.svg", &plots, 2)?;
    let table = table(&lines);
    Ok(format!(
        "Greatest error along a {POINTS}-point path, in units, over {cases} orbits of each kind\n{table}"
    ))
}

/// An orbit that runs from just above the surface to just below where the pull begins to fade.
fn thin_orbit(system: &PlanetSystem, rng: &mut TrialRng) -> Flight {
    let low = (system.well().radius + system.ship.radius) * rng.random_range(1.05..1.3);
    let high = system.well().reach * rng.random_range(0.65..0.79);
    system.orbit(low, high.max(low), rng)
}

/// Flies a body in the simulation until the last of these points, and gives its position at any time.
fn fly<'a>(
    system: &'a PlanetSystem,
    flight: Flight,
    points: &[(f32, Vec2)],
) -> impl Fn(f32) -> Vec2 + use<'a> {
    let times = points.iter().map(|(time, _)| *time);
    let mut app = system.app();
    let body = Body::new(BodyId(1), system.ship.radius).at(flight.position, flight.velocity);
    let body = app.world_mut().spawn(body).id();
    let mut flown = vec![flight.position];
    for _ in 0..ticks(times.fold(0.0, f32::max)) + 2 {
        app.update();
        let transform = app.world().get::<Transform>(body);
        flown.extend(transform.map(|at| at.translation.xy()));
    }
    move |time| {
        let (tick, share) = ((time / DT) as usize, (time / DT).fract());
        let next = system.torus().nearest_image(flown[tick], flown[tick + 1]);
        flown[tick].lerp(next, share)
    }
}

/// How far the game's own kind of path, made under this gravity, strays from the one flown.
pub(super) fn greatest_error(system: &PlanetSystem, flight: Flight, gravity: &Gravity) -> f32 {
    let path = forecast(system, flight, gravity);
    let flown = fly(system, flight, &path);
    let errors = (path.iter()).map(|(time, at)| system.torus().distance(flown(*time), *at));
    errors.fold(0.0, f32::max)
}

fn measure(system: &PlanetSystem, flight: Flight) -> Errors {
    let paths = METHODS.map(|(_, method)| method(system, flight));
    let flown = fly(system, flight, &paths.concat());
    let kepler = Kepler::new(&system.well(), &flight);
    let error = |(time, position): (f32, Vec2)| {
        let truths = [flown(time), kepler.position(time)];
        truths.map(|truth| system.torus().distance(truth, position))
    };
    paths.map(|path| path.into_iter().map(error).collect())
}

/// Semi-implicit Euler: change the velocity, then move by it.
fn euler(system: &PlanetSystem, flight: Flight) -> Points {
    one_step_a_point(system, flight, |flight, gravity, step| {
        flight.velocity += gravity.pull(flight.position) * step;
        flight.position += flight.velocity * step;
    })
}

/// Half the change of velocity, the move, and the other half, after correcting for the
/// simulation's velocity being half a tick behind its position.
fn leapfrog(system: &PlanetSystem, mut flight: Flight) -> Points {
    flight.velocity += system.gravity.pull(flight.position) * (DT / 2.0);
    one_step_a_point(system, flight, |flight, gravity, step| {
        flight.velocity += gravity.pull(flight.position) * (step / 2.0);
        flight.position += flight.velocity * step;
        flight.velocity += gravity.pull(flight.position) * (step / 2.0);
    })
}

fn one_step_a_point(
    system: &PlanetSystem,
    mut flight: Flight,
    advance: fn(&mut Flight, &Gravity, f32),
) -> Points {
    let (gravity, mut time) = (&system.gravity, 0.0);
    let point = |_| {
        let point = (time, flight.position);
        let step = (system.spacing / flight.velocity.length()).min(LONGEST_STEP);
        advance(&mut flight, gravity, step);
        time += step;
        point
    };
    (0..POINTS).map(point).collect()
}

fn by_ticks(system: &PlanetSystem, flight: Flight) -> Points {
    forecast(system, flight, &system.gravity)
}

fn forecast(system: &PlanetSystem, flight: Flight, gravity: &Gravity) -> Points {
    let request = PathRequest::new(flight, system.ship.radius, system.torus(), gravity);
    let forecast = Forecast::predict(&request.with_spacing(system.spacing).with_points(POINTS));
    let points = forecast.points();
    points.map(|point| (point.time, point.position)).collect()
}

fn plot(orbit: &str, results: &[Errors]) -> Plot {
    let series = METHODS.iter().enumerate().map(|(index, (method, _))| {
        let typical = |point: usize| {
            let errors = results.iter().filter_map(|errors| errors[index].get(point));
            let error = median(errors.map(|error| error[0]))?;
            Some(((point + 1) as f64, f64::from(error)))
        };
        Series {
            label: (*method).to_owned(),
            colour: [1, 2, 0][index],
            style: [SeriesStyle::Line, SeriesStyle::Dashed, SeriesStyle::Line][index],
            points: (0..POINTS).filter_map(typical).collect(),
        }
    });
    let series: Vec<Series> = series.collect();
    let errors = series.iter().flat_map(|series| &series.points);
    let top = errors.fold(1.0_f64, |top, (_, error)| top.max(*error));
    Plot {
        title: format!("Error on {orbit} orbits"),
        x: ("point of the path", 0.0..POINTS as f64),
        y: ("median units from the simulation", -0.03 * top..1.05 * top),
        series,
    }
}
