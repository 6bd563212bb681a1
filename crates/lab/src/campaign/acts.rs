//! Single acts on paired seeds: what each family of mods is worth, and whether the dearest component in each
//! slot is better than the cheapest.

use deflection_game::{
    modes::mods_on_offer,
    rules::Slot,
    run::{ACT_LENGTH, Run, Stage},
};
use rand::seq::IndexedRandom;

use super::{
    Campaign, Options,
    play::{Ending, Record, STALL, play_piloted},
    verdicts::SECONDS_A_POINT,
};
use crate::{
    prelude::*,
    statistics::{Mean, share_interval},
};

/// What a ship has by the last act, whatever its mods.
const MIDDLING: [&str; 4] = ["gyro", "repeater", "iterative-turret", "lead-marker"];
/// The times that a pilot who builds on a family pays for other mods, to find one of it or of a family that it holds.
const REROLLS: u32 = 2;

impl Campaign {
    /// Gives each ship so many mods from those that a run would offer: of this family where it can, then of
    /// whichever it has most of; or at random.
    pub(super) fn draft(
        &self,
        run: &mut Run,
        count: u32,
        family: Option<&str>,
        rng: &mut TrialRng,
    ) {
        let rules = self.sheet.rules();
        for (player, _) in
            (0..self.players).flat_map(|player| (0..count).map(move |pick| (player, pick)))
        {
            let (seed, held) = (rng.random(), run.ships[player].mods.clone());
            let worth = |key: &&String| {
                let own = &rules.mods[*key].family;
                let kin = held
                    .iter()
                    .filter(|held| rules.mods[*held].family == *own)
                    .count();
                kin + 100 * usize::from(family == Some(own))
            };
            let mut chosen = None;
            for rerolls in 0..=REROLLS {
                run.ships[player].rerolls = rerolls;
                let offered = mods_on_offer(run, player, seed, rules);
                chosen = family
                    .map_or_else(|| offered.choose(rng), |_| offered.iter().max_by_key(worth))
                    .cloned();
                if family.is_none() || chosen.as_ref().is_none_or(|key| worth(&key) > 0) {
                    break;
                }
            }
            run.ships[player].rerolls = 0;
            run.ships[player].mods.extend(chosen);
        }
    }

    /// Plays one act from its choice of a first route, as `change` leaves the run.
    fn play_act(
        &self,
        act: u32,
        rng: &mut TrialRng,
        change: impl FnOnce(&mut Run, &mut TrialRng),
    ) -> Record {
        let mut own = trials::rng(rng.random(), 0);
        let setup = self.setup(rng, |run| {
            (run.sector, run.stage) = (((act - 1) * ACT_LENGTH + 1).max(2), Stage::Route);
            change(run, &mut own);
        });
        play_piloted(setup, Some(act * ACT_LENGTH), STALL)
    }
}

/// A line of `families.csv`.
#[derive(Serialize)]
struct FamilyRow<'a> {
    family: &'a str,
    seed: u64,
    cleared: bool,
    sectors_done: usize,
    hull_lost: f64,
    seconds: f32,
}

pub(super) fn families(
    campaign: &Campaign,
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let count = options.runs.div_ceil(3) as usize;
    let names = campaign.sheet.rules().families();
    let mut all = Vec::new();
    for family in [None].into_iter().chain(names.iter().copied().map(Some)) {
        let name = family.unwrap_or("random");
        let own = campaign.with_keys(&format!("autopilot.family = {name:?}"))?;
        let records = trials::seeded(name, options.seed, count, |rng| {
            own.play_act(3, rng, |run, rng| {
                own.fit(run, &MIDDLING);
                own.draft(run, 2 * ACT_LENGTH, family, rng);
            })
        });
        let rows = records.iter().map(|record| FamilyRow {
            family: name,
            seed: record.seed,
            cleared: record.ending == Ending::Passed,
            sectors_done: record
                .visits
                .iter()
                .filter(|visit| visit.success.is_some())
                .count(),
            hull_lost: record.hull_lost(),
            seconds: record.seconds,
        });
        all.push(rows.collect::<Vec<_>>());
    }
    // Every family is set against the same runs at random, so it is the seeds that are counted.
    let gain = |rows: &[&FamilyRow]| {
        let gains = all[0].iter().map(|random| {
            let own = rows.iter().filter(|row| row.seed == random.seed);
            let cleared = Mean::of(own.map(|row| f64::from(row.cleared))).value;
            100.0 * (cleared - f64::from(random.cleared))
        });
        Mean::of(gains).change(0)
    };
    let line = |name: &str, rows: Vec<&FamilyRow>| {
        let cleared = rows.iter().filter(|row| row.cleared).count();
        let [low, high] = share_interval(cleared, rows.len());
        let hull = Mean::of(
            rows.iter()
                .map(|row| row.hull_lost / row.sectors_done.max(1) as f64),
        );
        row(
            name,
            [
                format!("{:.0}", per_cent(cleared, rows.len())),
                format!("{low:.0} to {high:.0}"),
                gain(&rows),
                hull.with_interval(1),
            ],
        )
    };
    let mut lines = vec![head(",cleared %,95%,against random,hull lost a sector")];
    lines.extend(
        all.iter()
            .map(|rows| line(rows[0].family, rows.iter().collect())),
    );
    lines.push(line("any family", all[1..].iter().flatten().collect()));
    folder.csv("families.csv", all.iter().flatten())?;
    Ok(format!(
        "The last act on {}, {count} times for each family on the same seeds, from ten mods and {}.\n{}",
        campaign.difficulty(),
        MIDDLING.join(", "),
        table(&lines)
    ))
}

/// A line of `prices.csv`.
#[derive(Serialize)]
struct PriceRow<'a> {
    slot: Slot,
    cheapest: &'a str,
    dearest: &'a str,
    hull: String,
    seconds: String,
    cost: String,
}

pub(super) fn prices(
    campaign: &Campaign,
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let count = options.runs.div_ceil(3) as usize;
    let own = campaign.with_keys("ship.hull = 1000\nautopilot.shops = false")?;
    let rules = own.sheet.rules();
    let compare = |slot: Slot| {
        let fitting = || {
            rules
                .components
                .iter()
                .filter(|(_, part)| part.slot() == slot)
        };
        let ends = [
            fitting().min_by_key(|(_, part)| part.price)?,
            fitting().max_by_key(|(_, part)| part.price)?,
        ];
        let [cheap, dear] = ends.map(|(key, _)| {
            trials::seeded(key, options.seed, count, |rng| {
                own.play_act(1, rng, |run, _| own.fit(run, &[key]))
            })
        });
        let change = |measure: &dyn Fn(&Record) -> f64| {
            Mean::of(
                dear.iter()
                    .zip(&cheap)
                    .map(|(dear, cheap)| measure(dear) - measure(cheap)),
            )
        };
        Some(PriceRow {
            slot,
            cheapest: ends[0].0,
            dearest: ends[1].0,
            hull: change(&Record::hull_lost).change(1),
            seconds: change(&|record| record.seconds.into()).change(0),
            cost: change(&|record| {
                record.hull_lost() + f64::from(record.seconds) / SECONDS_A_POINT
            })
            .change(1),
        })
    };
    let rows: Vec<_> = crate::chosen(Slot::ALL, &options.slots)
        .filter_map(compare)
        .collect();
    let mut lines = vec![head(",cheapest,dearest,hull lost,seconds,cost")];
    lines.extend(rows.iter().map(|own| {
        row(
            own.slot,
            [
                own.cheapest,
                own.dearest,
                &own.hull,
                &own.seconds,
                &own.cost,
            ],
        )
    }));
    folder.csv("prices.csv", rows)?;
    Ok(format!(
        "Sectors 2 to 5 on {}, {count} times on the same seeds: what changes with the dearest component in place of the cheapest.\n\
         The cost is the hull lost, and 1 for each {SECONDS_A_POINT} s. Intervals are of 95%.\n{}",
        own.difficulty(),
        table(&lines)
    ))
}
