//! Salvage, and what it buys.

use deflection_game::{
    Event,
    run::{Pick, SectorKind},
};

use super::play::{Play, STURDY};

fn refit(ship: &str, keys: &str) -> Play {
    Play::run(&format!(
        "run.sector = 3\nrun.stage = 'refit'\nrun.ship = [{{ {ship} }}]\n{keys}"
    ))
}

fn is_repair(pick: &Pick) -> bool {
    matches!(pick, Pick::Repair { .. })
}

fn on_sale(play: &Play) -> Vec<String> {
    play.offer(0)
        .stock
        .into_iter()
        .map(|(key, _)| key)
        .collect()
}

#[test]
fn a_repair_mends_one_point_at_its_price_while_there_is_damage_and_salvage() {
    let price = Play::run("").keys().repair;
    for (damage, salvage, repairs) in [(2, 10 * price, 2), (5, 4 * price - 1, 3)] {
        let mut play = refit(&format!("damage = {damage}, salvage = {salvage}"), "");
        for mended in 1..=repairs {
            assert_eq!(play.pick(0, is_repair), Pick::Repair { price });
            assert_eq!(
                (play.hull_lost(), play.gear(0).salvage),
                (damage - mended, salvage - mended * price)
            );
        }
        assert!(!play.offer(0).options.iter().any(is_repair));
        play.move_on();
        assert_eq!(play.hull_lost(), damage - repairs);
    }
}

#[test]
fn only_what_can_be_paid_for_is_an_option_and_buying_it_costs_its_price() {
    let everything = "rules.campaign.stock = 16";
    let mut play = refit("salvage = 40", everything);
    let (offer, rules) = (play.offer(0), play.rules().clone());
    let mut can_pay = Vec::new();
    for (component, price) in offer.stock {
        assert_eq!(price, rules.components[&component].price);
        let is_cheap = price <= 40;
        assert_eq!(
            offer.options.contains(&Pick::Fit { component, price }),
            is_cheap
        );
        can_pay.push(is_cheap);
    }
    assert!(can_pay.contains(&true) && can_pay.contains(&false));

    let mut stock = on_sale(&play);
    let Pick::Fit { component, price } = play.pick(0, |it| matches!(it, Pick::Fit { .. })) else {
        unreachable!()
    };
    stock.retain(|it| *it != component);
    assert_eq!((play.gear(0).salvage, on_sale(&play)), (40 - price, stock));
    play.move_on();
    assert!(play.gear(0).components.contains(&component));
}

#[test]
fn a_component_takes_the_place_of_what_was_in_its_slot_and_only_an_engine_or_gun_cannot_be_removed()
{
    let mut play = refit("components = ['radar', 'decoys']", "run.prize = 'beam'");
    play.pick(0, |it| matches!(it, Pick::Fit { price: 0, .. }));
    assert_eq!(
        play.gear(0).components,
        ["thruster", "beam", "radar", "decoys"]
    );
    let is_removal = |it: &Pick| matches!(it, Pick::Remove { .. });
    for _ in 0..2 {
        play.pick(0, is_removal);
    }
    assert!(!play.offer(0).options.iter().any(is_removal));
    assert_eq!(play.gear(0).components, ["thruster", "beam"]);
}

#[test]
fn taking_off_the_armour_that_was_left_does_not_destroy_the_ship() {
    let hull = Play::run("").gear(0).full_hull;
    let mut play = refit(
        &format!("components = ['armour'], damage = {}", hull + 1),
        "",
    );
    play.pick(0, |it| matches!(it, Pick::Remove { .. }));
    play.move_on();
    assert_eq!((play.gear(0).hull, play.gear(0).full_hull), (1, hull));
}

#[test]
fn a_routes_salvage_is_paid_and_its_prize_is_free_in_the_next_refit_only() {
    let mut play = Play::run("run = { sector = 2, route = { salvage = 33, component = 'gyro' } }");
    play.finish_sector();
    assert_eq!((play.gear(0).salvage, play.saved().collected), (33, 33));
    let plain =
        |it: &Pick| matches!(it, Pick::Route(route) if route.component.as_deref() != Some("gyro"));
    play.pick(0, plain);
    let gyro = ("gyro".to_owned(), 0);
    assert!(play.offer(0).stock.contains(&gyro));
    play.move_on();
    play.finish_sector();
    play.choose(0, 0);
    assert!(!play.offer(0).stock.contains(&gyro));
}

#[test]
fn no_turret_or_torpedo_is_sold_or_given_until_it_has_been_captured() {
    for seed in 0..20 {
        let mut play = Play::run(&format!(
            "seed = {seed}\nrun = {{ sector = 8, stage = 'route' }}\nrules.campaign.stock = 16"
        ));
        let mut offered: Vec<_> = (play.offer(0).options.into_iter())
            .filter_map(|it| {
                if let Pick::Route(route) = it {
                    route.component
                } else {
                    None
                }
            })
            .collect();
        play.choose(0, 0);
        offered.extend(on_sale(&play));
        assert!(offered.len() >= 16);
        for key in offered {
            assert!(!play.rules().components[&key].must_be_captured(), "{key}");
        }
    }
}

#[test]
fn a_wrecks_salvage_and_its_aimer_or_law_count_only_once_they_have_been_flown_to() {
    for (kind, rules, component) in [
        (
            SectorKind::Belt,
            "rules.campaign.aimers = ['sweep']",
            "sweep-turret",
        ),
        (
            SectorKind::Picket,
            "rules.campaign.laws = ['pn3d']\nrun.doctrine = 'swarm'\nrules.doctrine.swarm.enemy.carriers = 1",
            "pn3d-torpedoes",
        ),
    ] {
        for collects in [false, true] {
            let mut play = Play::sector(kind, &format!("{STURDY}\n{rules}"));
            play.until(20.0, |it| {
                it.strike_foes();
                !it.all("salvage").is_empty()
            });
            play.wait(1.0);
            assert_eq!((play.gear(0).salvage, play.count("captured")), (0, 0));
            if collects {
                play.until(5.0, |it| {
                    it.all("salvage")
                        .pop()
                        .inspect(|piece| it.fly_to(piece))
                        .is_none()
                });
            } else {
                for piece in play.all("salvage") {
                    play.entity(piece.id).despawn();
                }
            }
            let amounts = play.story.each(|event| match event {
                Event::Salvaged { amount, .. } => Some(*amount),
                _ => None,
            });
            let amount: u32 = amounts.iter().map(|it| it.1).sum();
            assert_eq!((amount > 0, play.gear(0).salvage), (collects, amount));

            play.finish_sector();
            play.choose(0, 0);
            assert_eq!(play.count("captured"), usize::from(collects));
            // What the next job pays is not sold as well.
            let prize = play.saved().route.unwrap().component;
            assert_eq!(
                on_sale(&play)
                    .iter()
                    .chain(&prize)
                    .any(|it| it == component),
                collects
            );
            assert_eq!(play.gear(0).salvage, amount + 50);
        }
    }
}

#[test]
fn what_is_on_sale_is_for_different_slots_and_no_route_offers_the_prize_that_was_just_won() {
    for seed in 0..40 {
        let mut play = Play::run(&format!(
            "seed = {seed}\nrun = {{ sector = 3, stage = 'route', prize = 'gyro' }}"
        ));
        let is_again =
            |it: &Pick| matches!(it, Pick::Route(it) if it.component.as_deref() == Some("gyro"));
        assert!(!play.offer(0).options.iter().any(is_again));
        play.choose(0, 0);
        let stock = play.offer(0).stock;
        let paid = stock.iter().filter(|(_, price)| *price > 0);
        let mut slots: Vec<_> = paid
            .map(|(key, _)| play.rules().slot_of(key).unwrap().name())
            .collect();
        slots.sort_unstable();
        slots.dedup();
        assert!(slots.len() >= play.keys().stock as usize, "{stock:?}");
    }
}
