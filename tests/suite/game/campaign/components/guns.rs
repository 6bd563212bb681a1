//! Guns, against the cannon.

use deflection_game::{Button, Inputs, Kind, rules::GunKeys};
use deflection_physics::{DT, Velocity, ticks};

use super::{Play, TARGET, assert_about, fitted, keys, pressing, rules, still_target, target};

fn gun(component: &str) -> GunKeys {
    keys(component).gun.unwrap()
}

fn range(component: &str) -> f32 {
    gun(component).speed * gun(component).life
}

/// One press of the trigger, and all that comes of it.
fn one_shot(component: &str, keys: &str) -> Play {
    let mut play = fitted(component, keys);
    (play.hold(pressing(Button::Fire), 0.0)).wait(gun(component).life + 0.1);
    play
}

/// The damage that one press does to a target which is dead ahead, and still.
fn damage_at(component: &str, distance: f32) -> u32 {
    one_shot(component, &still_target(distance)).damage_done()
}

fn shots_in(component: &str, seconds: f32) -> usize {
    (fitted(component, "").hold(pressing(Button::Fire), seconds)).shots()
}

/// Checks that a held trigger overheats a gun, which then fires nothing until it has cooled.
#[track_caller]
fn assert_overheats(component: &str) {
    let (mut play, firing) = (fitted(component, ""), pressing(Button::Fire));
    while !play.gear(0).heat.unwrap_or_default().1 {
        assert!(play.frame.tick < ticks(20.0).into(), "it never overheats");
        play.step(&Inputs::solo(firing));
    }
    let (shots, cooling) = (
        |it: &Play| it.shots() + it.count("beam"),
        gun(component).cooling,
    );
    let before = shots(&play);
    assert_eq!(shots(play.hold(firing, 0.9 * cooling)), before);
    assert!(shots(play.hold(firing, 0.2 * cooling)) > before);
}

#[test]
fn cannon_fires_steadily_for_as_long_as_the_trigger_is_held_and_reaches_its_range() {
    let (mut play, keys) = (fitted("cannon", ""), gun("cannon"));
    let shots = (play.hold(pressing(Button::Fire), 20.0).story).spawned(Kind::MISSILE);
    assert_about(shots.len() as f32, 20.0 / (ticks(keys.reload) as f32 * DT));
    assert!((shots.iter()).all(|it| it.velocity.x == keys.speed && it.velocity.y == 0.0));
    assert_eq!(play.ship().velocity.length(), 0.0);
    let damage = [0.95, 1.15].map(|share| damage_at("cannon", share * range("cannon")));
    assert_eq!(damage, [keys.damage, 0]);
}

#[test]
fn scatter_lands_every_pellet_up_close_few_further_off_and_none_at_the_cannons_range() {
    let keys = gun("scatter");
    let pellets = one_shot("scatter", "").story.spawned(Kind::MISSILE);
    let angles = pellets.iter().map(|it| it.velocity.to_angle().to_degrees());
    assert_eq!(pellets.len(), keys.pellets as usize);
    assert_about(angles.fold(0.0, f32::max), keys.spread / 2.0);

    let close = damage_at("scatter", 55.0);
    assert_eq!(close, keys.pellets * keys.damage);
    assert!(close as f32 / keys.reload > damage_at("cannon", 55.0) as f32 / gun("cannon").reload);
    assert!(2 * damage_at("scatter", 0.9 * range("scatter")) < close);
    assert_eq!(damage_at("scatter", 0.95 * range("cannon")), 0);
}

#[test]
fn railgun_fires_one_fast_heavy_slug_reloads_slowly_and_kicks_the_ship_back() {
    let [rail, cannon] = ["railgun", "cannon"].map(|it| one_shot(it, &still_target(400.0)));
    let speed = |it: &Play| it.story.spawned(Kind::MISSILE)[0].velocity.x;
    assert!(rail.shots() == 1 && speed(&rail) > 2.0 * speed(&cannon));
    assert_eq!(rail.damage_done(), gun("railgun").damage);
    assert!(rail.damage_done() > 2 * cannon.damage_done());
    assert!(2 * shots_in("railgun", 5.0) < shots_in("cannon", 5.0));

    let mass = rules().performance(&rail.saved().ships[0]).mass;
    let recoil = gun("railgun").recoil * rail.keys().usual_mass / mass;
    assert!(recoil > 0.0);
    assert_about(rail.ship().velocity.x, -recoil);
}

#[test]
fn beam_hits_a_crossing_target_with_no_lead_but_is_short_and_overheats() {
    let crossing = target([0.8 * range("beam"), 0.0], [0.0, 200.0]);
    let mut play = fitted("beam", &crossing);
    play.hold(pressing(Button::Fire), 0.0);
    assert_eq!((play.damage_done(), play.shots()), (gun("beam").damage, 0));
    assert_eq!(one_shot("cannon", &crossing).damage_done(), 0);

    let far = 0.95 * range("cannon");
    assert!(damage_at("beam", far) == 0 && damage_at("cannon", far) > 0);
    assert_overheats("beam");
}

#[test]
fn repeater_fires_much_faster_than_a_cannon_but_sprays_and_overheats() {
    assert!(2 * shots_in("repeater", 1.0) > 3 * shots_in("cannon", 1.0));
    let mut play = fitted("repeater", "");
    let shots = (play.hold(pressing(Button::Fire), 10.0).story).spawned(Kind::MISSILE);
    let strays = shots
        .iter()
        .map(|it| it.velocity.to_angle().to_degrees().abs());
    let (widest, half) = (strays.fold(0.0, f32::max), gun("repeater").spread / 2.0);
    assert!(widest > half / 2.0 && widest <= half + 0.01, "{widest}");
    assert_overheats("repeater");
}

#[test]
fn siege_gun_does_many_times_the_damage_with_shells_that_an_enemy_has_time_to_leave() {
    let damage = damage_at("siege-gun", 300.0);
    assert!(damage == gun("siege-gun").damage && damage >= 4 * damage_at("cannon", 300.0));

    // This target moves off just after a cannon's shot would have arrived.
    let against_one_that_moves = |component| {
        let mut play = fitted(component, &still_target(500.0));
        (play.hold(pressing(Button::Fire), 0.0)).wait(500.0 / gun("cannon").speed);
        let away = Velocity::linear([0.0, play.keys().saucer.speed].into());
        play.entity(TARGET).insert(away);
        play.wait(gun(component).life).damage_done()
    };
    assert!(against_one_that_moves("siege-gun") == 0 && against_one_that_moves("cannon") > 0);
}
