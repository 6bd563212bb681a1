//! What makes one run differ from the last: its mods and ranks, its map, its doctrine and its level.

use std::collections::BTreeSet;

use deflection_game::{
    Event, Mode, RuleSheet,
    modes::{map_of_act, mods_on_offer},
    rules::Rules,
    run::{Pick, Run, SectorKind, Stop},
    weapons::Signal,
};

use super::play::{Play, STURDY};

fn rules() -> Rules {
    RuleSheet::of(Mode::Campaign).rules().clone()
}

fn refit(ship: &str, keys: &str) -> Play {
    Play::run(&format!(
        "run.sector = 3\nrun.stage = 'refit'\nrun.ship = [{{ {ship} }}]\n{keys}"
    ))
}

fn offered(play: &Play) -> Vec<String> {
    let options = play.offer(0).options.into_iter();
    options
        .filter_map(|pick| {
            if let Pick::Mod { key } = pick {
                Some(key)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn a_run_starts_with_a_doctrine_a_choice_of_three_mods_and_a_first_sector_that_varies() {
    let mut seen = BTreeSet::new();
    for seed in 0..30 {
        let mut play = Play::run(&format!("seed = {seed}\nrun.stage = 'start'"));
        let mods = offered(&play);
        assert_eq!(
            (
                mods.len(),
                play.offer(0).options.len(),
                play.count("sector")
            ),
            (3, 3, 0)
        );
        play.choose(0, 1);
        assert!(play.story.0.iter().any(|it| it.event
            == Event::Upgraded {
                key: mods[1].clone(),
                player: 0
            }));
        assert_eq!(
            (play.job().number, &play.saved().ships[0].mods[..]),
            (1, &mods[1..2])
        );
        seen.extend([play.job().kind.to_string(), play.saved().doctrine.unwrap()]);
    }
    assert_eq!(seen.len(), 3 + rules().doctrines.len());
    let plain = Play::run("");
    assert!(plain.frame.offers.is_empty() && plain.saved().doctrine.is_none());
}

#[test]
fn each_refit_has_one_mod_which_a_launch_takes_if_the_player_has_not() {
    let mut play = refit("", "");
    let first = offered(&play)[0].clone();
    play.move_on();
    assert_eq!(play.saved().ships[0].mods, [first]);
    play.finish_sector();
    play.choose(0, 0);
    play.pick(0, |it| matches!(it, Pick::Mod { .. }));
    assert_eq!(offered(&play), [""; 0]);
    play.move_on();
    assert_eq!(play.saved().ships[0].mods.len(), 2);
}

#[test]
fn a_reroll_costs_more_each_time_and_gives_three_others() {
    let mut play = refit("salvage = 35", "");
    for price in [10, 20] {
        let before = offered(&play);
        assert_eq!(
            play.pick(0, |it| matches!(it, Pick::Reroll { .. })),
            Pick::Reroll { price }
        );
        assert!(
            offered(&play).len() == 3 && offered(&play).iter().all(|key| !before.contains(key))
        );
    }
    assert!(
        !play
            .offer(0)
            .options
            .iter()
            .any(|it| matches!(it, Pick::Reroll { .. }))
    );
}

#[test]
fn offers_lean_toward_what_is_held_and_leave_out_what_is_held_closed_or_not_led_to() {
    let rules = rules();
    let mut run = Run::beginning(&rules, 1);
    let share = |run: &Run| {
        let offers = (0..400).flat_map(|seed| mods_on_offer(run, 0, seed, &rules));
        let offers: Vec<_> = offers.map(|key| (rules.mods[&key].clone(), key)).collect();
        for (own, key) in &offers {
            let held = &run.ships[0].mods;
            assert!(
                !held.contains(key)
                    && !run.closed.contains(&own.opened_by)
                    && own.needs.iter().all(|it| held.contains(it))
            );
        }
        offers
            .iter()
            .filter(|(own, _)| own.family == "graze")
            .count()
    };
    let at_first = share(&run);
    (run.ships[0].mods, run.closed) = (
        vec!["static".into(), "quick-hands".into()],
        vec!["first-ring".into()],
    );
    assert!(2 * share(&run) > 3 * at_first);
}

#[test]
fn a_rank_makes_the_gun_faster_and_half_of_all_that_it_cost_comes_back_when_it_is_replaced() {
    let shots = |ranks: &str| {
        let mut play = Play::sector(
            SectorKind::Belt,
            &format!("run.ship = [{{ ranks = {{ {ranks} }} }}]"),
        );
        let fire = deflection_game::Controls::default().with(deflection_game::Button::Fire, true);
        let is_shot = |it: &Event| {
            matches!(
                it,
                Event::Spawned {
                    owner: Some(deflection_game::Kind::SHIP),
                    ..
                }
            )
        };
        play.hold(fire, 3.0).story.ticks_of(is_shot).len()
    };
    assert_eq!([shots(""), shots("cannon = 3")], [13, 20]);

    let mut play = refit("salvage = 200", "run.prize = 'beam'");
    let is_rank = |it: &Pick| matches!(it, Pick::Rank { component, .. } if component == "cannon");
    (0..2).for_each(|_| _ = play.pick(0, is_rank));
    assert!(!play.offer(0).options.iter().any(is_rank));
    let spent = 3 * play.keys().rank_price;
    play.pick(0, |it| matches!(it, Pick::Fit { price: 0, .. }));
    assert_eq!(play.gear(0).salvage, 200 - spent + (spent + 15) / 2);
    assert!(play.saved().ships[0].ranks.is_empty());
}

#[test]
fn the_routes_are_those_of_the_map_and_no_prize_is_something_that_the_ship_has() {
    let mut stops = BTreeSet::new();
    for seed in 0..6 {
        let mut play = Play::run(&format!(
            "seed = {seed}\nrun = {{ stage = 'start', ship = [{{ salvage = 5000 }}] }}"
        ));
        play.choose(0, 0);
        for sector in 2..=15_u32 {
            let (last, map) = (
                play.saved().route.unwrap(),
                map_of_act(sector.div_ceil(5), seed, play.rules()),
            );
            play.finish_sector();
            assert!(
                play.saved()
                    .prize
                    .is_none_or(|prize| !play.gear(0).components.contains(&prize))
            );
            let count = play.offer(0).options.len();
            assert!(count >= 2);
            play.choose(0, (seed as usize + sector as usize) % count);
            let route = play.saved().route.unwrap();
            let place = |sector, lane| {
                map.iter()
                    .find(|it| (it.sector, it.route.lane) == (sector, lane))
            };
            let on_map = &place(sector, route.lane).unwrap().route;
            assert_eq!(
                (on_map.kind, on_map.stop, on_map.elite),
                (route.kind, route.stop, route.elite)
            );
            assert!(place(sector - 1, last.lane).is_none_or(|it| it.exits.contains(&route.lane)));
            stops.extend(route.stop.map(Stop::name));
            while play
                .offer(0)
                .options
                .iter()
                .any(|it| matches!(it, Pick::Fit { .. }))
            {
                play.pick(0, |it| matches!(it, Pick::Fit { .. }));
            }
            play.move_on();
        }
    }
    assert_eq!(stops.len(), Stop::ALL.len());
}

#[test]
fn a_trader_sells_more_for_less_a_derelict_repairs_and_elites_pay_a_mod() {
    let (plain, trader) = (refit("", ""), refit("", "run.route.stop = 'trader'"));
    assert_eq!(trader.offer(0).stock.len(), plain.offer(0).stock.len() + 3);
    assert!(
        (trader.offer(0).stock.iter())
            .all(|(key, price)| *price < trader.rules().components[key].price)
    );
    assert_eq!(
        refit("damage = 6", "run.route.stop = 'derelict'").hull_lost(),
        2
    );

    let mut play = Play::run("run = { sector = 3, route.elite = true }");
    play.finish_sector();
    play.move_on();
    assert_eq!(play.saved().ships[0].mods.len(), 2);
}

#[test]
fn a_bargain_pays_once_and_the_enemy_is_cleverer_for_it() {
    let mut play = refit("stock = [], bargain = 'flight-log'", "");
    play.pick(0, |it| matches!(it, Pick::Bargain { .. }));
    assert_eq!(
        (
            play.gear(0).salvage,
            play.rules().cunning(&play.saved()).learners
        ),
        (80, 0.25)
    );
    assert!(
        !play
            .offer(0)
            .options
            .iter()
            .any(|it| matches!(it, Pick::Bargain { .. }))
    );
    let dying = refit("stock = [], bargain = 'surgeon', damage = 7", "");
    assert!(
        !dying
            .offer(0)
            .options
            .iter()
            .any(|it| matches!(it, Pick::Bargain { .. }))
    );
}

#[test]
fn each_level_adds_a_rule_and_none_a_thicker_hull() {
    let rules = rules();
    let cunning = |level| {
        rules.cunning(&Run {
            level,
            ..Run::default()
        })
    };
    assert_eq!(rules.levels.len(), 10);
    assert!((1..=10).all(|level| cunning(level) != cunning(level - 1)));

    let saucer = |keys: &str| {
        let mut play = Play::run(&format!("{STURDY}\nrules.sensors.range = 0\n{keys}"));
        play.until(60.0, |it| {
            it.all("saucer").iter().any(|own| own.hull > 0) || (it.strike_foes(), false).1
        });
        let own = play.wait(0.1).all("saucer").remove(0);
        let signal = play.entity(own.id).get::<Signal>().unwrap().ticks;
        let aimers = play.next("fired").story.each(|it| {
            if let Event::Fired { shooter, aimer, .. } = it {
                (*shooter == own.id).then(|| aimer.0.name())
            } else {
                None
            }
        });
        (
            own.hull,
            signal,
            aimers.first().is_some_and(|(_, aimer)| *aimer == "learner"),
        )
    };
    let (hull, signal, _) = saucer("");
    assert_eq!(saucer("run.level = 10"), (hull, signal * 67 / 100, true));
    assert_eq!(
        saucer("run.doctrine = 'snap-shots'"),
        (hull, (signal * 7).div_ceil(10), false)
    );
}

#[test]
fn past_the_warlord_a_run_goes_on_with_tougher_bosses_and_is_never_won() {
    let mut play = Play::run("run = { sector = 20, route.threat = 1, route.kind = 'fortress' }");
    assert!(play.job().needed > play.keys().boss.fortress.hull);
    play.finish_sector();
    play.move_on();
    assert_eq!((play.job().number, play.count("won")), (21, 0));
}

#[test]
fn the_log_says_what_did_the_damage_and_how_the_pilot_dodged() {
    let mut play = Play::sector(
        SectorKind::Belt,
        &format!("{STURDY}\npilot = 'auto'\nrun.ship = [{{ mods = ['pothole'] }}]"),
    );
    play.until(150.0, |it| it.job_result().is_some());
    let log = &play.frame.run_to_save().unwrap().ships[0].log;
    assert!(
        ["pothole", "the gun", "Deflect"]
            .iter()
            .all(|source| log.dealt[*source] > 0),
        "{log:?}"
    );
    assert_eq!(log.returns as usize, play.count("returned"));
    assert!(log.answers[0] > 0 && log.answers[1] > 0);
}
