//! How much stronger a ship grows in the course of a run.

use deflection_game::run::{SectorKind, act_of};

use super::{
    Campaign, Place,
    play::{Record, STALL, play_piloted},
};
use crate::{prelude::*, statistics::Mean};

/// How fast the ships of these runs killed in each act, and how long their last ones take over a belt with and
/// without their mods and ranks.
pub(super) fn study(campaign: &Campaign, runs: &[Record], seed: u64) -> String {
    let rate = |record: &Record, act| {
        let own = || {
            record
                .visits
                .iter()
                .filter(move |visit| act_of(visit.number) == act)
        };
        let (kills, seconds) = (
            own().map(|visit| visit.kills.len()).sum::<usize>(),
            own().map(|visit| visit.seconds).sum::<f32>(),
        );
        60.0 * kills as f64 / f64::from(seconds.max(1.0))
    };
    let rates =
        [1, 2, 3].map(|act| Mean::of(runs.iter().map(|record| rate(record, act))).with_interval(0));
    let times = Mean::of(
        runs.iter()
            .map(|record| rate(record, 3) / rate(record, 1).max(1.0)),
    );
    let belt = Place {
        kind: SectorKind::Belt,
        number: 13,
        threat: 2,
    };
    let pairs = trials::run("a belt of the last act", runs.len(), |case| {
        let ships = runs[case]
            .visits
            .iter()
            .find(|visit| visit.number == belt.number)
            .map(|visit| visit.ships.clone());
        [true, false].map(|is_grown| {
            let setup = campaign.setup(&mut trials::rng(seed, case), |run| {
                belt.enter(run);
                run.ships = ships.clone().unwrap_or(run.ships.clone());
                for ship in run.ships.iter_mut().filter(|_| !is_grown) {
                    (ship.mods, ship.ranks) = Default::default();
                }
            });
            f64::from(play_piloted(setup, Some(belt.number), STALL).last().seconds)
        })
    });
    let [grown, bare] = [0, 1].map(|index| Mean::of(pairs.iter().map(|pair| pair[index])));
    format!(
        "Kills a minute in each act: {}. The third has {} times the first's.\n\
         Each run's ship of sector {} takes {} s over a belt, and {} s without its mods and ranks: {} of the time.",
        rates.join(", "),
        times.with_interval(1),
        belt.number,
        grown.with_interval(0),
        bare.with_interval(0),
        Mean::of(pairs.iter().map(|[grown, bare]| grown / bare.max(1.0))).with_interval(2),
    )
}
