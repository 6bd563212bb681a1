//! The study's plots.

use std::ops::Range;

use bevy::math::Vec3;
use deflection_guidance::Law;

use super::{
    submarine::HALF_LENGTH,
    sweep::{Run, Sweep, WINDOW},
};
use crate::plot::{Plot, Series, SeriesStyle::*};

/// Indices into the palette.
const BLUE: usize = 0;
const RED: usize = 5;
const BLACK: usize = 6;
const GREY: usize = 7;

/// A track is drawn through about this many points.
const TRACK_POINTS: usize = 120;

/// One law's runs, under their moving average.
pub(super) fn law(sweep: &Sweep, all: &[Sweep]) -> Plot {
    let label = format!("mean of the last {WINDOW} limits");
    let lines = vec![
        Series::new("hits at one limit", GREY, Dots, sweep.means()),
        Series::new(&label, colour(sweep.law), Line, sweep.moving_average()),
    ];
    hits(sweep.law.name(), lines, all.iter().flat_map(Sweep::means))
}

/// Every law's moving average.
pub(super) fn averages(all: &[Sweep]) -> Plot {
    let line = |sweep: &Sweep| {
        // Dashes tell apart the curves that run together.
        let style = match sweep.law {
            Law::Leading | Law::Pn2d => Dashed,
            _ => Line,
        };
        let points = sweep.moving_average();
        Series::new(sweep.law.name(), colour(sweep.law), style, points)
    };
    let title = format!("Hits, averaged over the last {WINDOW} limits");
    let extent = all.iter().flat_map(Sweep::moving_average);
    hits(&title, all.iter().map(line).collect(), extent)
}

/// A run that missed, from above and from the side, until a little after its closest pass.
pub(super) fn miss(run: &Run) -> [Plot; 2] {
    const AFTER: usize = 750;
    let mut steps = Vec::new();
    run.chase.run(|torpedo, submarine| {
        steps.push((torpedo, submarine.position, submarine.heading * HALF_LENGTH));
    });
    let closest = run.outcome.closest_step as usize;
    steps.truncate(closest + AFTER);
    let (torpedo, centre, bow) = steps[closest];
    let stride = steps.len().div_ceil(TRACK_POINTS);
    let drawn = || steps.iter().step_by(stride).chain(steps.last());
    let (chaser, chased) = drawn().map(|step| (step.0, step.1)).unzip();
    let starts = vec![steps[0].0, steps[0].1];
    let hull = vec![centre - bow, centre + bow];
    let lines: [(_, _, _, Vec<Vec3>); 5] = [
        ("start", GREY, Dots, starts),
        ("submarine", BLUE, Dashed, chased),
        ("torpedo", RED, Line, chaser),
        ("hull when closest", BLACK, Line, hull),
        ("torpedo when closest", BLACK, Dots, vec![torpedo]),
    ];
    // North runs along the page in both views, since the chase starts that way.
    let view = |title: String, label: &'static str, up: fn(Vec3) -> f32| {
        let place = |point: &Vec3| (f64::from(point.y), f64::from(up(*point)));
        let project = |(name, colour, style, points): &(&str, _, _, Vec<Vec3>)| {
            Series::new(name, *colour, *style, points.iter().map(place).collect())
        };
        map(title, label, lines.iter().map(project).collect())
    };
    let (law, limit) = (run.chase.law, run.chase.turn_rate);
    let above = format!("{law} at {limit:.3}, from above");
    let side = format!("From the side: a miss by {:.1}", run.outcome.closest);
    [
        view(above, "west (10 ft)", |point| -point.x),
        view(side, "height (10 ft)", |point| point.z),
    ]
}

/// Axes of hits against the limit that hold all of `extent`.
fn hits(title: &str, series: Vec<Series>, extent: impl Iterator<Item = (f64, f64)>) -> Plot {
    let (limit, hits) = extent.fold((0.0, 0.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
    Plot {
        title: title.to_owned(),
        x: ("turn rate (limit on torque)", 0.0..limit * 1.001),
        y: ("hits in a run", 0.0..hits.floor() + 1.0),
        series,
    }
}

/// Axes with the same scale both ways that hold every point.
fn map(title: String, up: &'static str, series: Vec<Series>) -> Plot {
    let extent = |part: fn(&(f64, f64)) -> f64| {
        let values = || series.iter().flat_map(|series| &series.points).map(part);
        values().fold(f64::MAX, f64::min)..values().fold(f64::MIN, f64::max)
    };
    let (x, y) = (extent(|point| point.0), extent(|point| point.1));
    let height = 1.1 * (y.end - y.start).max((x.end - x.start) / Plot::ASPECT);
    let about = |range: Range<f64>, length: f64| {
        let middle = range.start.midpoint(range.end);
        middle - length / 2.0..middle + length / 2.0
    };
    Plot {
        title,
        x: ("north (10 ft)", about(x, height * Plot::ASPECT)),
        y: (up, about(y, height)),
        series,
    }
}

/// A law keeps its colour whichever others are drawn.
fn colour(law: Law) -> usize {
    let index = Law::ALL.iter().position(|known| *known == law);
    index.unwrap_or(GREY)
}
