//! Each planner's raiders and rockets, against a coasting and an evading ship.

use deflection_orbit::Planner;

use super::{
    PlanetSystem,
    chase::{self, DEADLINE, Matchup, STAY},
};
use crate::prelude::*;

/// A raider has stayed if it was in range for this share of the time after it arrived.
pub(super) const STAYED: f32 = 0.9;

#[derive(Serialize)]
struct Row {
    craft: &'static str,
    target: &'static str,
    planner: &'static str,
    case: usize,
    behind_planet: bool,
    arrival_seconds: Option<f32>,
    burn_seconds: f32,
    share_in_range: Option<f32>,
    crash: Option<&'static str>,
}

pub(super) fn study(
    system: &PlanetSystem,
    seed: u64,
    cases: usize,
    folder: &Folder,
) -> Result<String, Error> {
    let mut groups = Vec::new();
    for rocket in [false, true] {
        for evading in [false, true] {
            for &planner in Planner::ALL {
                let matchup = Matchup {
                    rocket,
                    evading,
                    planner,
                };
                groups.push(fly(system, matchup, seed, cases));
            }
        }
    }
    let (raiders, rockets) = groups.split_at(groups.len() / 2);
    folder.csv("planners.csv", groups.iter().flatten())?;
    let plots = [
        plot("Raiders that have come within range", raiders, DEADLINE),
        plot("Rockets that have struck", rockets, system.rocket_life),
    ];
    folder.svg("planners.svg", &plots, 2)?;

    let headings = "planner,ship,arrive,after,burn,in range,crash,all three";
    let raiders = summary(headings, raiders, |rows| {
        let in_range = |row: &Row| row.share_in_range.unwrap_or(0.0);
        let mean = rows.iter().map(in_range).sum::<f32>() / rows.len() as f32;
        vec![
            format!("{:.1}%", 100.0 * mean),
            share(rows.iter(), |row| row.crash.is_some()),
            share(rows.iter(), |row| {
                row.crash.is_none() && in_range(row) >= STAYED
            }),
        ]
    });
    let headings = "planner,ship,hit,after,burn,hit from behind the planet,crash";
    let rockets = summary(headings, rockets, |rows| {
        let hidden = rows.iter().filter(|row| row.behind_planet);
        vec![
            share(hidden, |row| row.arrival_seconds.is_some()),
            share(rows.iter(), |row| row.crash.is_some()),
        ]
    });
    let (life, stayed) = (system.rocket_life, 100.0 * STAYED);
    Ok(format!(
        "Raiders, {cases} cases a row: {DEADLINE} s to arrive, then {STAY} s to stay; times are medians\n\
         {raiders}\
         \"all three\": arrived, stayed in range {stayed:.0}% of the time, and did not crash\n\n\
         Rockets, {cases} cases a row: {life} s to strike; times are medians\n\
         {rockets}"
    ))
}

fn fly(system: &PlanetSystem, matchup: Matchup, seed: u64, cases: usize) -> Vec<Row> {
    let craft = if matchup.rocket { "rocket" } else { "raider" };
    let target = if matchup.evading {
        "evading"
    } else {
        "coasting"
    };
    let planner = matchup.planner.name();
    let label = format!("{planner} {craft}, {target} ship");
    trials::run(&label, cases, |case| {
        let chase = chase::fly(system, matchup, seed, case);
        Row {
            craft,
            target,
            planner,
            case,
            behind_planet: chase.hidden,
            arrival_seconds: chase.arrival,
            burn_seconds: chase.burn,
            share_in_range: (!matchup.rocket).then_some(chase.in_range),
            crash: chase.crash,
        }
    })
}

/// A line for each group: the columns that raiders and rockets share, then their `own`.
fn summary(headings: &str, groups: &[Vec<Row>], own: impl Fn(&[Row]) -> Vec<String>) -> String {
    let mut lines = vec![head(headings)];
    for rows in groups {
        let mut line = vec![
            rows[0].planner.to_owned(),
            rows[0].target.to_owned(),
            share(rows.iter(), |row| row.arrival_seconds.is_some()),
            seconds(median(rows.iter().filter_map(|row| row.arrival_seconds))),
            seconds(median(rows.iter().map(|row| row.burn_seconds))),
        ];
        line.extend(own(rows));
        lines.push(line);
    }
    table(&lines)
}

pub(super) fn seconds(time: Option<f32>) -> String {
    time.map_or("-".into(), |time| format!("{time:.1} s"))
}

pub(super) fn share<'a, T: 'a>(
    rows: impl Iterator<Item = &'a T> + Clone,
    holds: impl Fn(&T) -> bool,
) -> String {
    match (rows.clone().filter(|row| holds(row)).count(), rows.count()) {
        (_, 0) => "-".into(),
        (some, all) => format!("{:.1}%", per_cent(some, all)),
    }
}

fn plot(title: &str, groups: &[Vec<Row>], seconds: f32) -> Plot {
    const SAMPLES: u8 = 60;
    let planners = Planner::ALL.len();
    let series = groups.iter().enumerate().map(|(index, rows)| {
        let arrived = |sample: u8| {
            let time = seconds * f32::from(sample) / f32::from(SAMPLES);
            let times = rows.iter().filter_map(|row| row.arrival_seconds);
            let count = times.filter(|arrival| *arrival <= time).count();
            (f64::from(time), per_cent(count, rows.len()))
        };
        let (label, style) = if index < planners {
            (rows[0].planner, SeriesStyle::Line)
        } else {
            ("", SeriesStyle::Dashed)
        };
        let colour = planners - 1 - index % planners;
        Series::new(label, colour, style, (0..=SAMPLES).map(arrived).collect())
    });
    let keys = [
        ("coasting ship", SeriesStyle::Line),
        ("evading ship", SeriesStyle::Dashed),
    ];
    let keys = keys.map(|(label, style)| Series::new(label, 7, style, Vec::new()));
    Plot {
        title: title.to_owned(),
        x: ("seconds", 0.0..f64::from(seconds)),
        y: ("% of cases", 0.0..102.0),
        series: series.chain(keys).collect(),
    }
}
