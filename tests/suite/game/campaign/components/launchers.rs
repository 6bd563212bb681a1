//! Torpedoes and mines, against an empty slot and against each other.

use bevy::prelude::*;
use deflection_game::{Button, Kind, Steered, rules::LauncherKeys};
use deflection_guidance::Law;
use deflection_physics::turn_between;

use super::{BASE, HOME, Play, TARGET, assert_about, fitted, keys, pressing, still_target, target};

/// The speed of a quick enemy.
const QUICK: f32 = 190.0;

fn launcher(component: &str) -> LauncherKeys {
    keys(component).launcher.unwrap()
}

fn one_launch(component: &str, keys: &str) -> Play {
    let mut play = fitted(component, keys);
    play.hold(pressing(Button::Torpedo), 0.0);
    play
}

fn damage_to(component: &str, target: &str) -> u32 {
    let seconds = launcher(component).life;
    one_launch(component, target).wait(seconds).damage_done()
}

/// Of 12 quick targets ahead, each on its own course, how many one torpedo hits.
fn quick_targets_hit(component: &str) -> usize {
    let courses = (0..12).map(|step| Vec2::from_angle((30.0 * step as f32).to_radians()) * QUICK);
    let targets = courses.map(|it| target([400.0, 0.0], it.into()) + "rules.sensors.range = 0");
    targets.filter(|it| damage_to(component, it) > 0).count()
}

/// The degrees that a torpedo turns in its first half second, towards a target astern.
fn turn(component: &str) -> f32 {
    let mut play = one_launch(component, &target([-300.0, 60.0], [0.0; 2]));
    let torpedo = play.wait(0.5).all("torpedo").remove(0);
    turn_between(0.0, torpedo.velocity.to_angle())
        .to_degrees()
        .abs()
}

/// Checks that a held button launches the whole stock, and then one more each time that one is built.
#[track_caller]
fn assert_runs_out_and_rebuilds(component: &str) {
    let (keys, held) = (launcher(component), pressing(Button::Torpedo));
    let launched = |it: &Play| it.story.spawned(Kind::TORPEDO).len() as u32;
    let mut play = fitted(component, "");
    assert_eq!(play.wait(0.0).frame.players[0].status.torpedoes, keys.stock);
    assert_eq!(launched(play.hold(held, 0.9 * keys.reload)), keys.stock);
    assert_eq!(play.frame.players[0].status.torpedoes, 0);
    assert_eq!(launched(play.hold(held, 0.2 * keys.reload)), keys.stock + 1);
    assert_eq!(launched(fitted(BASE, "").hold(held, 1.0)), 0);
}

/// Checks that its torpedoes fly this law at their speed, and do their damage.
#[track_caller]
fn assert_launches(component: &str, law: Law) {
    let (keys, mut play) = (
        launcher(component),
        one_launch(component, &still_target(400.0)),
    );
    let torpedo = play.wait(0.2).frame.bodies.last().unwrap().clone();
    assert_eq!(torpedo.steered, Some(Steered::Law(law)));
    assert_about(torpedo.velocity.length(), keys.speed);
    assert_eq!(play.wait(keys.life).damage_done(), keys.damage);
    assert_runs_out_and_rebuilds(component);
}

#[test]
fn naive_torpedoes_are_light_and_soon_rebuilt_and_miss_most_quick_targets() {
    assert_launches("naive-torpedoes", Law::Naive);
    let hit = quick_targets_hit("naive-torpedoes");
    assert!(hit <= 6, "{hit}");
    let [own, other] = ["naive-torpedoes", "intercept-torpedoes"];
    assert!(
        launcher(own).reload < launcher(other).reload && super::thrust(own) > super::thrust(other)
    );
}

#[test]
fn intercept_torpedoes_head_a_target_off_and_hit_hard_but_turn_wide() {
    assert_launches("intercept-torpedoes", Law::Intercept);
    assert!(quick_targets_hit("intercept-torpedoes") > quick_targets_hit("naive-torpedoes"));
    let damage = |component| damage_to(component, &still_target(400.0));
    for other in ["naive-torpedoes", "pn3d-torpedoes", "predictive-torpedoes"] {
        assert!(damage("intercept-torpedoes") > damage(other), "{other}");
        assert!(
            launcher("intercept-torpedoes").reload > launcher(other).reload,
            "{other}"
        );
    }
    assert!(1.5 * turn("intercept-torpedoes") < turn("predictive-torpedoes"));
}

#[test]
fn pn3d_torpedoes_are_many_and_fast_and_hit_quick_targets_for_little_damage() {
    assert_launches("pn3d-torpedoes", Law::Pn3d);
    let hit = quick_targets_hit("pn3d-torpedoes");
    assert!(hit >= 9, "{hit}");
    let own = launcher("pn3d-torpedoes");
    for other in [
        "naive-torpedoes",
        "intercept-torpedoes",
        "predictive-torpedoes",
    ]
    .map(launcher)
    {
        assert!(own.stock > other.stock && own.speed > other.speed && own.damage < other.damage);
    }
}

#[test]
fn predictive_torpedoes_seldom_miss_and_hit_hard() {
    assert_launches("predictive-torpedoes", Law::Predictive);
    let hit = quick_targets_hit("predictive-torpedoes");
    assert!(hit >= 11, "{hit}");
    assert!(launcher("predictive-torpedoes").damage >= 3 * launcher("naive-torpedoes").damage);
}

#[test]
fn mines_stay_where_they_are_left_until_an_enemy_comes_near() {
    let keys = launcher("mines");
    let mut play = one_launch("mines", &still_target(1.3 * keys.trigger));
    let laid = play.all("torpedo").remove(0).position;
    assert!(laid.x < HOME.x);
    assert_eq!(play.wait(5.0).all("torpedo")[0].position, laid);
    assert_eq!(play.damage_done(), 0);

    play.place(TARGET, laid + Vec2::Y * 0.9 * keys.trigger, Vec2::X * 60.0);
    assert_eq!(play.wait(3.0).damage_done(), keys.damage);
    assert_runs_out_and_rebuilds("mines");
}

#[test]
fn a_mine_that_is_left_in_orbit_stays_in_it() {
    let mut play = fitted("mines", "rules.planet = { gm = 3e6, radius = 60 }");
    let (gravity, centre) = (play.rules().gravity(), play.rules().torus().centre());
    play.place(play.ship().id, HOME, gravity.circular_velocity(HOME));
    play.hold(pressing(Button::Torpedo), 0.0);
    let mine = play.wait(7.0).all("torpedo").remove(0).position;
    let height = mine.distance(centre) / HOME.distance(centre);
    assert!(
        (0.6..1.7).contains(&height) && mine.distance(HOME) > 200.0,
        "{mine}"
    );
}

#[test]
fn a_mine_springs_on_an_enemy_that_no_ship_can_see() {
    let keys = launcher("mines");
    let mut play = one_launch("mines", &still_target(1.3 * keys.trigger));
    let laid = play.all("torpedo").remove(0).position;
    play.place(play.ship().id, HOME + Vec2::splat(3000.0), Vec2::ZERO);
    assert!(play.wait(0.5).frame.body(TARGET).is_none());
    play.place(TARGET, laid + Vec2::Y * 0.9 * keys.trigger, Vec2::X * 60.0);
    assert_eq!(play.wait(3.0).damage_done(), keys.damage);
}

#[test]
fn a_press_that_launches_nothing_leaves_the_ship_cold() {
    for (component, is_cold) in [(BASE, true), ("mines", false)] {
        let mut play = fitted(component, "");
        play.wait(1.5).hold(pressing(Button::Torpedo), 0.1);
        assert_eq!(play.sensors().is_cold, is_cold, "{component}");
    }
}

/// A ship with a harpoon, just after it has roped a rock of this size.
fn roped(size: &str, more: &str) -> Play {
    let rock = super::body(
        "asteroid",
        [200.0, 30.0],
        [0.0; 2],
        &format!("size = '{size}'"),
    );
    let mut play = fitted("harpoon", &format!("{rock}{more}"));
    play.hold(pressing(Button::Torpedo), 0.0);
    assert_eq!(play.frame.body(2).unwrap().condition.link, Some(1));
    play
}

#[test]
fn harpoon_winds_a_rock_in_and_throws_it_at_an_enemy_without_harming_the_ship() {
    let mut play = roped("small", &target([380.0, 0.0], [0.0; 2]));
    play.wait(3.0);
    let rope = keys("harpoon").harpoon.unwrap().rope;
    let (ship, rock) = (play.ship(), play.frame.body(2).unwrap());
    assert!(ship.position.distance(rock.position) < rope + rock.radius + 2.0);
    play.place(
        3,
        ship.position + Vec2::from_angle(ship.heading.unwrap()) * 380.0,
        Vec2::ZERO,
    );
    play.entity(3).insert(deflection_game::world::Hull(3));
    play.hold(pressing(Button::Torpedo), 0.0).wait(1.2);
    assert_eq!(
        (play.credits("saucer"), play.hull_lost()),
        (vec![deflection_game::Credit::Rock], 0)
    );
}

#[test]
fn harpoon_swings_the_ship_round_a_heavy_rock() {
    let mut play = roped("large", "");
    play.shift([0.0; 2], [0.0, -150.0]).wait(1.0);
    assert!(play.ship().velocity.angle_to(Vec2::NEG_Y).abs() > 0.8);
}

#[test]
fn harpoon_makes_an_enemy_leave_a_wreck_to_rope() {
    for (component, wrecks) in [("harpoon", 1), (BASE, 0)] {
        let mut play = fitted(component, &still_target(150.0));
        play.hit(TARGET, 5000);
        play.hold(pressing(Button::Torpedo), 0.0);
        let held = play
            .frame
            .bodies
            .iter()
            .filter(|body| body.condition.link == Some(1));
        assert_eq!(held.count(), wrecks);
    }
}
