//! What fights are like, and what outwitting is worth: the same runs are played with and without baits,
//! Deflects and thrown rocks, by a ship whose hull cannot be lost.

use deflection_game::{
    Credit,
    run::{SectorKind, act_of},
};

use super::{
    Campaign, Options,
    play::{Record, STALL, Visit, play_piloted},
};
use crate::{prelude::*, statistics::Mean};

/// There is one pair of runs for each this many of `--runs`.
const RUNS_A_PAIR: u32 = 5;
/// An enemy is near within this distance.
const NEAR: f32 = 500.0;
const CREDITS: [Credit; 6] = [
    Credit::Bait,
    Credit::Deflect,
    Credit::Rock,
    Credit::Weapon,
    Credit::Ram,
    Credit::None,
];

/// A line of `fights.csv`.
#[derive(Serialize)]
struct Row {
    outwits: bool,
    seed: u64,
    sector: u32,
    kind: SectorKind,
    seconds: f32,
    hull_lost: u32,
    median_alive: Option<f32>,
    near_per_cent: f64,
    kills: usize,
    kills_by_wits: usize,
}

pub(super) fn study(
    campaign: &Campaign,
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let campaign = &campaign.with_keys("ship.hull = 1000")?;
    let play = |outwits: bool| {
        let campaign = campaign.with_keys(&format!("autopilot.outwits = {outwits}"))?;
        let count = options.runs.div_ceil(RUNS_A_PAIR) as usize;
        Ok::<_, Error>(trials::seeded("fights", options.seed, count, |rng| {
            play_piloted(campaign.setup(rng, |_| {}), None, STALL)
        }))
    };
    let (with, without) = (play(true)?, play(false)?);
    folder.csv("fights.csv", rows(true, &with).chain(rows(false, &without)))?;

    let mut credits = vec![head(
        ",hull lost a run,95%,kills a run,by wits %,bait,deflect,rock,weapon,ram,accident",
    )];
    credits.extend([
        credit_row("outwits", &with),
        credit_row("does not", &without),
    ]);
    Ok(format!(
        "{} runs on {}, with a hull that cannot be lost. Ordinary sectors, by act: the median seconds of a job, the\n\
         median number of enemy craft, and how much of the time one is within {NEAR}.\n{}\n\
         The same runs with and without baits, Deflects and thrown rocks, and per cent of enemy craft destroyed.\n{}\n\
         Each boss: enemy shots and torpedoes a minute, in each third of the fight's time.\n{}\n{}\n",
        with.len(),
        campaign.difficulty(),
        acts(&with),
        table(&credits),
        bosses(&with, &without),
        super::growth::study(campaign, &with, options.seed),
    ))
}

fn visits(runs: &[Record]) -> impl Iterator<Item = &Visit> + Clone {
    runs.iter().flat_map(|run| &run.visits)
}

fn median_alive<'a>(visits: impl Iterator<Item = &'a Visit>) -> Option<f32> {
    median(
        visits
            .flat_map(|visit| &visit.crowds)
            .map(|(alive, _)| *alive as f32),
    )
}

fn near_per_cent<'a>(visits: impl Iterator<Item = &'a Visit> + Clone) -> f64 {
    let counts = visits.flat_map(|visit| &visit.crowds);
    per_cent(
        counts
            .clone()
            .filter(|(_, nearest)| *nearest <= NEAR)
            .count(),
        counts.count(),
    )
}

fn rows(outwits: bool, runs: &[Record]) -> impl Iterator<Item = Row> {
    runs.iter().flat_map(move |run| {
        run.visits.iter().map(move |visit| Row {
            outwits,
            seed: run.seed,
            sector: visit.number,
            kind: visit.kind,
            seconds: visit.seconds,
            hull_lost: visit.hull_lost(),
            median_alive: median_alive([visit].into_iter()),
            near_per_cent: near_per_cent([visit].into_iter()),
            kills: visit.kills.len(),
            kills_by_wits: visit
                .kills
                .iter()
                .filter(|credit| credit.is_by_wits())
                .count(),
        })
    })
}

fn whole(number: Option<f32>) -> String {
    number.map_or("-".to_owned(), |number| format!("{number:.0}"))
}

fn acts(runs: &[Record]) -> String {
    let mut lines = vec![head("act,seconds,alive,near %")];
    lines.extend((1..=3).map(|act| {
        let own =
            visits(runs).filter(move |visit| !visit.kind.is_boss() && act_of(visit.number) == act);
        vec![
            act.to_string(),
            whole(median(own.clone().map(|visit| visit.seconds))),
            whole(median_alive(own.clone())),
            format!("{:.1}", near_per_cent(own)),
        ]
    }));
    table(&lines)
}

fn credit_row(name: &str, runs: &[Record]) -> Vec<String> {
    let lost = Mean::of(runs.iter().map(Record::hull_lost));
    let kills = || visits(runs).flat_map(|visit| &visit.kills);
    let share = |is_meant: &dyn Fn(Credit) -> bool| {
        format!(
            "{:.1}",
            per_cent(
                kills().filter(|credit| is_meant(**credit)).count(),
                kills().count()
            )
        )
    };
    let mut cells = vec![
        name.to_owned(),
        format!("{:.1}", lost.value),
        format!("±{:.1}", lost.error),
        (kills().count() / runs.len()).to_string(),
        share(&Credit::is_by_wits),
    ];
    cells.extend(CREDITS.map(|own| share(&|credit| credit == own)));
    cells
}

fn bosses(with: &[Record], without: &[Record]) -> String {
    let mut lines = vec![head(
        ",fights,seconds,first,second,last,seconds without wits",
    )];
    lines.extend(SectorKind::bosses().map(|(boss, _)| {
        let [own, plain] =
            [with, without].map(|runs| visits(runs).filter(move |visit| visit.kind == boss));
        let minutes: f32 = own.clone().map(|visit| visit.seconds / 180.0).sum();
        let rate = |third: u8| {
            let threats = own
                .clone()
                .flat_map(|visit| visit.threats.iter().map(|at| 3.0 * at / visit.seconds));
            let count = threats.filter(|at| (*at as u8).min(2) == third).count();
            whole((minutes > 0.0).then(|| count as f32 / minutes))
        };
        let seconds = [own.clone(), plain].map(|own| whole(median(own.map(|visit| visit.seconds))));
        let [seconds, plain] = seconds;
        vec![
            boss.to_string(),
            own.clone().count().to_string(),
            seconds,
            rate(0),
            rate(1),
            rate(2),
            plain,
        ]
    }));
    table(&lines)
}
