//! Each component's effect: the same sectors, played by the first ship with and without it.

use deflection_game::{
    rules::Slot,
    run::{ACT_LENGTH, RunShip, SectorKind},
};

use super::{
    Campaign, Options, Place, chosen,
    play::play_piloted,
    verdicts::{Choice, FAILURE, Rivals, SECONDS_A_POINT, Trial},
};
use crate::{prelude::*, statistics::Mean};

/// A trial's ship has a hull that it cannot lose, since a wreck would cut the trial short.
const STURDY: &str = "ship.hull = 200";
/// A trial is stopped, and its job counts as failed, after this many seconds.
const LONGEST: f32 = 180.0;

/// A line of `components.csv`: changes from the base ship, and half the width of their intervals.
#[derive(Serialize)]
struct Row<'a> {
    component: &'a str,
    slot: Slot,
    kind: SectorKind,
    trials: u32,
    hull: f64,
    hull_error: f64,
    seconds: f64,
    seconds_error: f64,
    failed: f64,
    cost: f64,
    cost_error: f64,
}

pub(super) fn study(
    campaign: &Campaign,
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let rules = campaign.sheet.rules();
    let mut ship = RunShip::default();
    campaign.setup(&mut trials::rng(0, 0), |run| ship = run.ships[0].clone());
    let sturdy = campaign.with_keys(STURDY)?;
    let choice = |name, components: &[&str]| {
        let mut fitted = ship.clone();
        components.iter().for_each(|key| fitted.fit(key, rules));
        let hulls = campaign.players as f64 * f64::from(rules.full_hull(&fitted));
        let point = f64::from(rules.full_hull(&ship)) / hulls;
        let trials = play_trials(&sturdy, name, components, point, options);
        Choice { name, trials }
    };

    let base = choice("the base ship", &[]);
    let slots = chosen(Slot::ALL, &options.slots).map(|slot| {
        let is_for_slot = |key: &&String| rules.slot_of(key) == Some(slot);
        let own = ship.components.iter().find(is_for_slot);
        let others = (rules.components.keys().filter(is_for_slot)).filter(|key| Some(*key) != own);
        Rivals {
            slot,
            own: own.map(String::as_str),
            base: &base,
            others: others.map(|key| choice(key, &[key])).collect(),
        }
    });
    let slots: Vec<_> = slots.collect();
    let rows = slots.iter().flat_map(|rivals| rows(rivals, options.trials));
    folder.csv("components.csv", rows)?;
    Ok(format!(
        "Each component on {}, in {} paired trials in each kind of sector in the first act, against a {} with {}.\n\
         A trial's cost is the hull lost, 1 for each {SECONDS_A_POINT} s, and {FAILURE} if the job is failed or not done in {LONGEST} s.\n\
         Hull is counted as a share of the ship's own, in the base ship's points. Intervals are of 95%.\n{}\n\
         The change in cost, by kind of sector. A * marks one whose interval excludes 0, as chance will for 1 in 20;\n\
         brackets mark the best choice for the slot.\n{}\n{}",
        campaign.difficulty(),
        options.trials,
        ship.model,
        ship.components.join(" and "),
        overall(&slots),
        by_kind(&slots, &base),
        Rivals::verdicts(&slots),
    ))
}

/// Plays the trials of a ship with these components. Each point of hull that it loses counts as `point`.
fn play_trials(
    campaign: &Campaign,
    name: &str,
    components: &[&str],
    point: f64,
    options: &Options,
) -> Vec<Trial> {
    let kinds = SectorKind::ALL;
    trials::run(name, kinds.len() * options.trials as usize, |case| {
        let (kind, mut rng) = (kinds[case % kinds.len()], trials::rng(options.seed, case));
        // Nobody flies a bare ship after the first act, so all is played there, bosses too.
        let (number, threat) = if kind.is_boss() {
            (ACT_LENGTH, 1)
        } else {
            (rng.random_range(2..ACT_LENGTH), rng.random_range(1..=2))
        };
        let place = Place {
            kind,
            number,
            threat,
        };
        let setup = campaign.setup(&mut rng, |run| {
            place.enter(run);
            campaign.fit(run, components);
        });
        let visit = play_piloted(setup, Some(number), LONGEST).last();
        Trial {
            kind,
            hull: f64::from(visit.hull_lost()) * point,
            seconds: visit.success.map_or(LONGEST, |_| visit.seconds).into(),
            has_failed: visit.success != Some(true),
        }
    })
}

fn rows<'a>(rivals: &'a Rivals, trials: u32) -> impl Iterator<Item = Row<'a>> {
    rivals.others.iter().flat_map(move |choice| {
        SectorKind::ALL.iter().map(move |&kind| {
            let change = |measure| choice.change(rivals.base, Some(kind), measure);
            let (hull, seconds) = (change(|trial| trial.hull), change(|trial| trial.seconds));
            let cost = change(Trial::cost);
            Row {
                component: choice.name,
                slot: rivals.slot,
                kind,
                trials,
                hull: hull.value,
                hull_error: hull.error,
                seconds: seconds.value,
                seconds_error: seconds.error,
                failed: change(|trial| trial.has_failed.into()).value,
                cost: cost.value,
                cost_error: cost.error,
            }
        })
    })
}

fn overall(slots: &[Rivals]) -> String {
    let headings = ",slot,hull lost,seconds,cost,kinds better,clearly,clearly worse,best";
    let mut rows = vec![head(headings)];
    for rivals in slots {
        for choice in &rivals.others {
            let change = |measure| choice.change(rivals.base, None, measure);
            let kinds = |is_meant: fn(Mean) -> bool| {
                let costs = choice.extra_costs(rivals.base);
                costs.filter(|cost| is_meant(*cost)).count().to_string()
            };
            let best = (SectorKind::ALL.iter()).filter(|kind| rivals.is_best(choice, **kind));
            rows.push(vec![
                choice.name.to_owned(),
                rivals.slot.to_string(),
                change(|trial| trial.hull).change(1),
                change(|trial| trial.seconds).change(0),
                change(Trial::cost).change(1),
                kinds(|cost| cost.value < 0.0),
                kinds(Mean::is_clearly_negative),
                kinds(Mean::is_clearly_positive),
                best.count().to_string(),
            ]);
        }
    }
    table(&rows)
}

fn by_kind(slots: &[Rivals], base: &Choice) -> String {
    let line = |name: &str, cell: &dyn Fn(SectorKind) -> String| {
        row(name, SectorKind::ALL.iter().map(|kind| cell(*kind)))
    };
    let base_cost = |kind| {
        let trials = base.trials.iter().filter(|trial| trial.kind == kind);
        format!("{:.1}", Mean::of(trials.map(Trial::cost)).value)
    };
    let mut rows = vec![
        line("", &|kind| kind.to_string()),
        line("the base ship's cost", &base_cost),
    ];
    for rivals in slots {
        rows.extend(rivals.others.iter().map(|choice| {
            line(choice.name, &|kind| {
                let cost = choice.extra_cost(base, kind);
                let is_clear = cost.is_clearly_negative() || cost.is_clearly_positive();
                let cell = format!("{}{:+.1}", if is_clear { "*" } else { "" }, cost.value);
                if rivals.is_best(choice, kind) {
                    format!("[{cell}]")
                } else {
                    cell
                }
            })
        }));
    }
    table(&rows)
}
