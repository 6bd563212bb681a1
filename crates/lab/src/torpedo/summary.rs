//! The text that the study prints.

use deflection_guidance::Law;

use super::{
    Options,
    submarine::{DRAG, DT},
    sweep::{Run, Sweep, WINDOW},
};
use crate::prelude::*;

/// The limits up to this one are where laws differ most.
const LOW_LIMIT: f32 = 0.2;

/// A few lines about one run.
pub(super) fn report(run: &Run) -> String {
    let Run { chase, outcome } = run;
    let seconds = chase.steps as f32 * DT;
    format!(
        "law: {}\nduration: {seconds:.2} s\nhits: {}\nhits a second: {:.4}\n\
         speed: {:.2} units a second\nturn rate: {}\n\n",
        chase.law,
        outcome.hits,
        outcome.hits as f32 / seconds,
        chase.thrust / DRAG,
        chase.turn_rate,
    )
}

/// A row for each law, and how `predictive` compares with the best of the rest.
pub(super) fn summary(sweeps: &[Sweep], options: &Options) -> String {
    // Two to five fifths of the sweep: by default, the limits that the published plots are read at.
    let mut marks: Vec<usize> = (2..=5)
        .map(|fifth| (options.runs - 1) * fifth / 5)
        .collect();
    marks.dedup();
    let limit = |mark: usize| options.max_turn * mark as f64 / (options.runs - 1) as f64;

    let mut headings = head(&format!("law,mean,up to {LOW_LIMIT}"));
    let at = |&mark: &usize| format!("at {}", short(limit(mark)));
    headings.extend(marks.iter().map(at).chain(head("critical,typical miss")));
    let mut rows = vec![headings];
    for sweep in sweeps {
        let average = sweep.moving_average();
        let mut row = vec![sweep.law.to_string()];
        row.extend([f32::INFINITY, LOW_LIMIT].map(|top| format!("{:.2}", sweep.mean_up_to(top))));
        row.extend(marks.iter().map(|&mark| format!("{:.1}", average[mark].1)));
        row.push(sweep.critical_turn_rate().map_or("none".into(), short));
        let miss = sweep.typical_miss().map(|run| run.outcome.closest);
        row.push(miss.map_or("none".into(), |miss| format!("{miss:.1}")));
        rows.push(row);
    }
    format!(
        "Hits in a run of {} s, by limit on turning\n\n{}\n\
         at: the mean of the {WINDOW} limits up to that one. critical: where that first reaches 1.\n\
         typical miss: the median just below the critical limit, in units of 10 ft from the axis.\n{}",
        options.seconds,
        table(&rows),
        comparison(sweeps).unwrap_or_default(),
    )
}

/// A line that compares `predictive` with the best other law, if it ran and another law scored.
fn comparison(sweeps: &[Sweep]) -> Option<String> {
    let ours = sweeps.iter().find(|sweep| sweep.law == Law::Predictive)?;
    let ratio = |top: f32| {
        let others = sweeps.iter().filter(|sweep| sweep.law != ours.law);
        let best = others
            .map(|sweep| sweep.mean_up_to(top))
            .fold(0.0, f64::max);
        (best > 0.0).then(|| ours.mean_up_to(top) / best)
    };
    let whole = ratio(f32::INFINITY)?;
    let low = ratio(LOW_LIMIT).map(|low| format!(", and {low:.2} times up to {LOW_LIMIT}"));
    Some(format!(
        "\npredictive scores {whole:.2} times the best other law over the sweep{}.\n",
        low.unwrap_or_default()
    ))
}

/// Writes a limit without trailing zeros.
fn short(limit: f64) -> String {
    ((limit * 1e5).round() / 1e5).to_string()
}
