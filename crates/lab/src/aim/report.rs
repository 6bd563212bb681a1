//! The aim study's tables, CSV and plots.

use deflection_gunnery::Aimer;

use super::{BANDS, Cell, duel::Motion};
use crate::prelude::*;

/// Each aimer's colour, so that `deadeye` is black and `random` grey.
const COLOURS: [usize; 8] = [7, 4, 3, 1, 2, 0, 5, 6];

#[derive(Serialize)]
struct Row {
    aimer: &'static str,
    motion: String,
    speed_from: u32,
    speed_to: u32,
    cases: usize,
    hittable: usize,
    hits: usize,
}

/// A share in per cent. It is NaN if `whole` is zero, and is then left out of the plots.
fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn of(cells: &[Cell], motion: Motion) -> impl Iterator<Item = &Cell> {
    cells.iter().filter(move |cell| cell.motion == motion)
}

fn motions(cells: &[Cell]) -> impl Iterator<Item = Motion> {
    cells.iter().step_by(BANDS.len()).map(|cell| cell.motion)
}

pub(super) fn write(folder: &Folder, cells: &[Cell]) -> Result<(), Error> {
    let rows = Aimer::ALL.iter().enumerate().flat_map(|(index, aimer)| {
        cells.iter().map(move |cell| Row {
            aimer: aimer.name(),
            motion: cell.motion.name(),
            speed_from: cell.band[0],
            speed_to: cell.band[1],
            cases: cell.cases,
            hittable: cell.hittable,
            hits: cell.hits[index],
        })
    });
    folder.csv("aim.csv", rows)?;

    let plots = motions(cells).map(|motion| {
        let point = |cell: &Cell, aimer: usize| {
            let speed = f64::from(cell.band[0] + cell.band[1]) / 2.0;
            (speed, percent(cell.hits[aimer], cell.hittable))
        };
        let series = Aimer::ALL.iter().enumerate().map(|(index, aimer)| Series {
            label: aimer.to_string(),
            colour: COLOURS[index % COLOURS.len()],
            style: SeriesStyle::LineWithDots,
            points: of(cells, motion).map(|cell| point(cell, index)).collect(),
        });
        Plot {
            title: motion.name(),
            x: ("ship's speed", 0.0..450.0),
            y: ("per cent of hittable shots that hit", 0.0..103.0),
            series: series.collect(),
        }
    });
    let plots: Vec<_> = plots.collect();
    for plot in &plots {
        let name = format!("aim-{}.svg", plot.title);
        folder.svg(&name, std::slice::from_ref(plot), 1)?;
    }
    folder.svg("aim.svg", &plots, 2)
}

pub(super) fn tables(cells: &[Cell]) -> String {
    let shown = |value: f64| {
        if value.is_nan() {
            "-".to_owned()
        } else {
            format!("{value:.1}")
        }
    };
    let tables = motions(cells).map(|motion| {
        let own = || of(cells, motion);
        let bands = BANDS.iter().map(|[from, to]| format!("{from}-{to}"));
        let mut rows = vec![row(motion.name(), bands.chain(["foreseen".to_owned()]))];
        let cases = own().map(|cell| cell.cases).sum();
        for (index, aimer) in Aimer::ALL.iter().enumerate() {
            let hits = own().map(|cell| percent(cell.hits[index], cell.hittable));
            let foreseen = percent(own().map(|cell| cell.foreseen[index]).sum(), cases);
            rows.push(row(aimer, hits.chain([foreseen]).map(shown)));
        }
        let hittable = own().map(|cell| format!("{}/{}", cell.hittable, cell.cases));
        rows.push(row("hittable", hittable));
        table(&rows)
    });
    let key = "Per cent of hittable shots that hit, by the ship's motion and speed.\n\
               Foreseen: per cent of all shots for which expects_hit was right.\n";
    format!("{key}\n{}", tables.collect::<Vec<_>>().join("\n"))
}
