//! Defences, against an empty slot.

use bevy::prelude::*;
use deflection_game::{Button, Kind, rules::DefenceKeys, world::Team};

use super::{
    BASE, HOME, Play, TARGET, assert_heaviest, assert_never_cold, body, fitted, keys, pressing,
    thrust, turn_rate,
};

fn defence(component: &str) -> DefenceKeys {
    keys(component).defence.unwrap()
}

/// Each of these comes at the ship from astern.
fn shot() -> String {
    body("missile", [-200.0, 0.0], [300.0, 0.0], "owner = 'saucer'")
}

fn rock() -> String {
    body("asteroid", [-200.0, 0.0], [150.0, 0.0], "size = 'small'")
}

fn torpedo() -> String {
    body("torpedo", [-300.0, 0.0], [0.0; 2], "law = 'naive'") + "rules.sensors.range = 0"
}

/// The hull lost to a hazard, with the decoy's button pressed at the start.
fn harm(component: &str, hazard: &str) -> u32 {
    let mut play = fitted(component, hazard);
    (play.wait(0.1).hold(pressing(Button::Decoy), 0.0).wait(2.5)).hull_lost()
}

#[test]
fn shield_turns_back_one_rock_or_shot_until_it_has_recharged_and_never_a_torpedo() {
    for hazard in [shot(), rock()] {
        let mut play = fitted("shield", &hazard);
        let before = play.frame.body(TARGET).unwrap().velocity;
        play.until(2.0, |it| it.count("deflected") == 1);
        let after = play.wait(0.1).frame.body(TARGET).unwrap().velocity;
        // A rock is heavier than the ship, and may meet it with a corner.
        let change = before.distance(after) / before.length();
        assert!(after.x < before.x && change > 0.25, "{hazard}: {after}");
        assert_eq!((play.wait(1.0).hull_lost(), harm(BASE, &hazard)), (0, 1));
    }
    assert_eq!(harm("shield", &torpedo()), 1);

    let (mut play, recharge) = (fitted("shield", ""), defence("shield").recharge);
    let lost = [0.5 * recharge, 0.6 * recharge, 0.0].map(|pause| {
        let ship = play.ship();
        play.shoot(
            Team::Enemies,
            (ship.position - Vec2::X * 40.0, Vec2::X * 600.0),
            1,
        );
        play.wait(0.1).wait(pause).hull_lost()
    });
    assert_eq!(lost, [0, 1, 1]);
}

#[test]
fn decoys_draw_a_torpedo_off_and_are_rebuilt_but_do_nothing_against_a_shot() {
    assert_eq!([harm("decoys", &torpedo()), harm(BASE, &torpedo())], [0, 1]);
    assert_eq!(harm("decoys", &shot()), 1);

    let (keys, held) = (defence("decoys"), pressing(Button::Decoy));
    let (mut play, dropped) = (fitted("decoys", ""), |it: &Play| {
        it.story.spawned(Kind::DECOY).len() as u32
    });
    assert_eq!(
        dropped(play.wait(0.1).hold(held, 0.8 * keys.recharge)),
        keys.decoys
    );
    assert_eq!(
        dropped(play.hold(held, 0.4 * keys.recharge)),
        keys.decoys + 1
    );
}

#[test]
fn jammer_spoils_the_aim_of_a_gun_in_its_range_and_never_lets_the_ship_go_cold() {
    const SHOTS: u32 = 40;
    let hits = |component, share: f32| {
        let offset = [share * defence("jammer").range, 0.0];
        let gunner = body(
            "saucer",
            offset,
            [0.0; 2],
            &format!("aimer = 'direct', shots = {SHOTS}"),
        );
        let rules = "rules.sensors.range = 0\nrules.ship.hull = 1000\nrules.ship.recovery = 0
            rules.saucer.gun = { speed = 1000, life = 2, limit = 9, reload = 0.5, signal = 0.2 }";
        fitted(component, &(gunner + rules)).wait(40.0).hull_lost()
    };
    assert_eq!([hits(BASE, 0.8), hits("jammer", 1.1)], [SHOTS; 2]);
    let jammed = hits("jammer", 0.8);
    assert!(2 * jammed < SHOTS, "{jammed}");
    assert_never_cold("jammer");
}

#[test]
fn point_defence_shoots_down_one_close_torpedo_until_it_has_recharged_and_never_a_shot() {
    let (mut play, keys) = (
        fitted("point-defence", &torpedo()),
        defence("point-defence"),
    );
    let mut last = 0.0;
    play.until(3.0, |it| {
        let torpedo = it.game.position(TARGET);
        torpedo.inspect(|at| last = at.distance(HOME)).is_none()
    });
    assert!((last - keys.range).abs() < 15.0, "{last}");
    assert_eq!((play.count("beam"), play.wait(1.0).hull_lost()), (1, 0));
    assert!(play.gear(0).point_defence.unwrap().0 < 1.0);
    assert_eq!(
        play.wait(keys.recharge).gear(0).point_defence,
        Some((1.0, keys.range))
    );

    let [first, second] = [250.0, 300.0].map(|distance| HOME - Vec2::X * distance);
    let pair = format!(
        "torpedo = [{{ position = {first} }}, {{ position = {second} }}]\nrules.sensors.range = 0\nrules.ship.recovery = 0"
    );
    assert_eq!([harm("point-defence", &pair), harm(BASE, &pair)], [1, 2]);
    assert_eq!(harm("point-defence", &shot()), 1);
}

#[test]
fn armour_takes_more_hits_and_makes_the_ship_slower_to_turn_and_to_dodge() {
    let hits_to_destroy = |component| {
        let mut play = fitted(component, "rules.ship.recovery = 0");
        (1..100).find(|_| {
            play.hurt(0, 1);
            play.frame.ship(0).is_none()
        })
    };
    let more = hits_to_destroy("armour").unwrap() - hits_to_destroy(BASE).unwrap();
    assert!(more > 0 && more == defence("armour").hull);
    assert!(thrust("armour") < 0.85 * thrust(BASE) && turn_rate("armour") < 0.93 * turn_rate(BASE));
    assert_heaviest("armour");
}
