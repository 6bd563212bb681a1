//! Each enemy's idea, and its counter.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_game::{
    Button, Controls, Credit, Event, Kind, Team,
    run::{SectorKind, act_of},
};

use super::{
    arena::{ALL_SEEN, FIRST, HOME, arena, enemy, moored},
    play::{DEADLY, Play, STURDY},
};

/// Enemies that stay where they are put, and see everything.
fn against(enemies: &[String], kinds: &[&str], keys: &str) -> Play {
    arena(enemies, &format!("{ALL_SEEN}\n{}{keys}", moored(kinds)))
}

fn alone(kind: &str, keys: &str) -> Play {
    against(&[enemy(kind, [330.0, 0.0], "")], &[kind], keys)
}

fn aim_points(play: &Play) -> Vec<(u64, Vec2)> {
    play.story.each(|event| match *event {
        Event::Fired { aim_point, .. } => aim_point,
        _ => None,
    })
}

#[test]
fn drones_chase_in_single_file_and_ram() {
    let file = [
        (400.0, ""),
        (460.0, "follows = true"),
        (520.0, "follows = true"),
    ];
    let mut play = against(
        &file.map(|(x, keys)| enemy("drone", [x, x - 400.0], keys)),
        &[],
        "",
    );
    let drones = play.wait(4.0).all("drone");
    assert!(
        drones
            .windows(2)
            .all(|pair| pair[0].position.distance(pair[1].position) < 45.0)
    );
    play.wait(4.0);
    assert!(play.hull_lost() > 0 && play.count("signalled") == 0);
}

#[test]
fn drones_screen_their_leader_whose_own_shots_pass_through_them() {
    let squad = [
        enemy("saucer", [330.0, 0.0], ""),
        enemy("drone", [330.0, 90.0], "follows = true"),
    ];
    let mut play = against(&squad, &["saucer"], "");
    play.wait(5.0);
    assert!(play.hull_lost() > 0 && play.credits("drone").is_empty());
    let hull = play.body(FIRST).hull;
    play.press(Button::Fire).wait(0.6);
    assert_eq!(
        (play.credits("drone"), play.body(FIRST).hull),
        (vec![Credit::Weapon], hull)
    );
}

#[test]
fn a_lancer_flies_itself_at_where_the_ship_will_be() {
    let mut play = alone("lancer", "");
    play.shift([0.0; 2], [0.0, 40.0]).next("fired").wait(1.2);
    assert_eq!((play.hull_lost(), play.all("missile").len()), (1, 0));
}

#[test]
fn a_lancer_that_is_sidestepped_is_exposed_and_rams_its_friend() {
    let enemies = [
        enemy("lancer", [330.0, 0.0], ""),
        enemy("spotter", [-140.0, 0.0], ""),
    ];
    let mut play = against(&enemies, &["lancer", "spotter"], "");
    play.sidestep().wait(1.5);
    assert_eq!(
        (play.credits("spotter"), play.hull_lost()),
        (vec![Credit::Bait], 0)
    );
    assert!(play.body(FIRST).condition.is_exposed);
}

/// A bluffer at the start of a false signal, and how many shots it has fired.
fn bluffing() -> (Play, usize) {
    let mut play = alone("bluffer", "");
    play.until(60.0, |it| it.body(FIRST).condition.is_bluffing);
    let fired = play.count("fired");
    (play, fired)
}

#[test]
fn a_bluffer_shoots_at_once_at_a_ship_that_flinches_at_its_false_signal() {
    let (mut play, fired) = bluffing();
    let signal = play.rules().saucer.gun.signal;
    play.hold(Controls::new(0.0, 1.0), 0.4)
        .shift([0.0; 2], [0.0; 2])
        .wait(signal - 0.3);
    assert_eq!(play.count("fired"), fired);
    assert!(!play.body(FIRST).condition.is_exposed);
    assert_eq!(play.wait(1.2).count("fired"), fired + 1);
}

#[test]
fn a_bluffer_is_exposed_by_a_ship_that_does_not_flinch() {
    let (mut play, fired) = bluffing();
    assert!(play.wait(2.2).body(FIRST).condition.is_exposed);
    assert_eq!(play.count("fired"), fired);
}

/// The hull that is lost to a bracket pair's third salvo, after two that were answered by thrusting.
fn bracketed(answer: Controls) -> u32 {
    let pair = [
        enemy("bracket", [0.0, 330.0], ""),
        enemy("bracket", [0.0, -330.0], "follows = true"),
    ];
    let mut play = against(
        &pair,
        &["bracket"],
        "rules.campaign.bracket.hull = [900]\nrules.campaign.bracket.gun.reload = 6",
    );
    let mut salvo = |answer: Controls| {
        play.place(1, HOME, Vec2::ZERO);
        play.entity(1).insert(deflection_physics::Heading(0.0));
        let before = play.hull_lost();
        play.next("signalled").wait(0.2).hold(answer, 0.4).wait(3.6);
        let shots = aim_points(&play);
        assert!(shots[shots.len() - 1].0 - shots[shots.len() - 2].0 <= 2);
        play.hull_lost() - before
    };
    salvo(Controls::new(0.0, 1.0));
    salvo(Controls::new(0.0, 1.0));
    salvo(answer)
}

#[test]
fn a_bracket_pair_covers_both_the_ships_course_and_its_usual_dodge() {
    assert_eq!(
        [Controls::default(), Controls::new(0.0, 1.0)].map(bracketed),
        [1, 1]
    );
}

#[test]
fn a_bracket_pair_is_beaten_by_a_third_way() {
    assert_eq!(bracketed(Controls::new(0.0, 0.5)), 0);
}

fn mined() -> Play {
    let mut play = against(
        &[enemy("minelayer", [300.0, 330.0], "")],
        &["minelayer"],
        "rules.campaign.minelayer.gun.reload = 4",
    );
    play.next("signalled").shift([0.0; 2], [130.0, 0.0]);
    play.until(3.0, |it| !it.all("mine").is_empty());
    play
}

#[test]
fn a_minelayer_seeds_the_ships_path() {
    let mut play = mined();
    let ahead = play.all("mine")[0].position - play.ship().position;
    assert!(ahead.x > 50.0 && ahead.y.abs() < 15.0, "{ahead}");
    assert_eq!(play.wait(1.5).hull_lost(), 1);
}

#[test]
fn a_minelayer_is_beaten_by_a_false_path() {
    let mut play = mined();
    play.shift([0.0; 2], [0.0, -130.0]).wait(1.5);
    assert_eq!((play.hull_lost(), play.all("mine").len()), (0, 1));
}

/// Artillery that is nearer than its spotter, and a ship that is warm or cold.
fn shelled(is_warm: bool, has_spotter: bool) -> usize {
    let enemies = [
        enemy("artillery", [250.0, 0.0], ""),
        enemy("spotter", [0.0, 500.0], ""),
    ];
    let mut play = arena(
        &enemies[..1 + usize::from(has_spotter)],
        &moored(&["artillery", "spotter"]),
    );
    play.entity(1).insert(deflection_physics::Heading(4.0));
    play.hold(Controls::default().with(Button::Fire, is_warm), 8.0)
        .count("fired")
}

#[test]
fn artillery_fires_at_what_its_spotter_sees() {
    assert!(shelled(true, true) > 0);
}

#[test]
fn artillery_is_beaten_by_hiding_from_its_spotter_or_by_having_none() {
    assert_eq!([shelled(false, true), shelled(true, false)], [0, 0]);
}

fn warded() -> Play {
    let enemies = [
        enemy("saucer", [330.0, 0.0], ""),
        enemy("warden", [600.0, 400.0], ""),
    ];
    let mut play = against(&enemies, &["saucer", "warden"], "");
    play.wait(0.1);
    play
}

#[test]
fn a_warden_armours_its_friend_for_as_long_as_it_lasts() {
    let mut play = warded();
    assert_eq!(
        (play.hit(FIRST, 2), play.body(FIRST + 1).condition.link),
        (0, Some(FIRST))
    );
    play.hit(FIRST + 1, DEADLY);
    assert_eq!(play.wait(0.1).hit(FIRST, 2), 2);
}

#[test]
fn a_wardens_armour_does_not_stop_a_returned_shot() {
    assert_eq!(
        warded().parry().wait(1.2).credits("saucer"),
        [Credit::Deflect]
    );
}

/// The hull that a mirror loses to a shot straight at it, and perhaps to one at where it will hop.
fn mirrored(fires_at_mark: bool) -> u32 {
    let mut play = alone("mirror", "rules.saucer.gun.limit = 0");
    let mirror = play.wait(0.1).body(FIRST);
    play.press(Button::Fire).wait(0.23);
    if fires_at_mark {
        let mark =
            mirror.position + Vec2::from_angle(mirror.heading.unwrap()) * 4.0 * mirror.radius;
        play.entity(1)
            .insert(deflection_physics::Heading((mark - HOME).to_angle()));
        play.press(Button::Fire);
    }
    mirror.hull - play.wait(1.0).body(FIRST).hull
}

#[test]
fn a_mirror_hops_out_of_a_well_aimed_shot() {
    assert_eq!(mirrored(false), 0);
}

#[test]
fn a_mirror_is_beaten_by_firing_where_it_will_hop_to() {
    assert_eq!(mirrored(true), 1);
}

/// After the ship has flown in a circle: how far to the left of its straight course a drone that is put
/// behind it steers, in radians.
fn hive_lead(turn: f32, has_hive: bool) -> f32 {
    let mut play = against(&[enemy("hive", [900.0, 0.0], "")], &["hive"], "");
    let mut velocity = Vec2::X * 120.0;
    for _ in 0..360 {
        velocity = Vec2::from_angle(turn / 60.0).rotate(velocity);
        play.shift([0.0; 2], velocity.into()).wait(0.0);
    }
    if !has_hive {
        play.hit(FIRST, DEADLY);
    }
    let (ship, drone) = (play.ship(), play.all("drone")[0].id);
    play.place(drone, ship.position - velocity * 3.0, velocity);
    play.entity(drone)
        .insert(deflection_physics::Heading(velocity.to_angle()));
    velocity.angle_to(play.wait(0.15).body(drone).velocity)
}

#[test]
fn a_hives_drones_cut_the_ship_off_on_the_side_that_it_curves_to() {
    assert!(hive_lead(1.0, true) > 0.1 && hive_lead(-1.0, true) < -0.1);
}

#[test]
fn a_hives_drones_forget_when_it_is_destroyed() {
    assert!(hive_lead(1.0, false).abs() < 0.02);
}

#[test]
fn the_rival_aims_at_a_habit_and_is_beaten_by_something_new() {
    for (last, lost) in [(1.0, 1), (0.4, 0)] {
        let mut play = against(
            &[enemy("rival", [0.0, 330.0], "")],
            &["rival"],
            "rules.campaign.rival.gun.reload = 6",
        );
        let mut answer = |throttle| {
            play.place(1, HOME, Vec2::ZERO);
            let before = play.hull_lost();
            play.next("signalled")
                .wait(0.2)
                .hold(Controls::new(0.0, throttle), 0.4)
                .wait(3.6);
            play.hull_lost() - before
        };
        assert_eq!([1.0, 1.0, last].map(&mut answer), [0, 1, lost]);
    }
}

#[test]
fn the_rival_comes_in_each_act_and_flees_when_it_is_hurt() {
    let sectors = Play::run("").keys().rival_sectors;
    assert!(sectors.iter().map(|number| act_of(*number)).eq(1..=3) && sectors[0] <= 2);
    for number in sectors {
        let mut play = Play::run(&format!(
            "{STURDY}\nrun.sector = {number}\nrules.campaign.sector.belt.enemies = [1]"
        ));
        play.until(10.0, |it| !it.all("rival").is_empty());
        let rival = play.all("rival").remove(0);
        play.strike(Team::Players, &rival, DEADLY);
        play.wait(0.1);
        assert_eq!((play.count("fled"), play.job_result()), (1, Some(true)));
        assert!(play.story.destroyed(Kind::RIVAL).is_empty());
    }
}

#[test]
fn each_act_brings_new_kinds_and_a_sector_ends_with_its_elite() {
    let mut met = BTreeSet::new();
    for number in [4, 9, 14] {
        let before = met.len();
        for seed in 0..4 {
            let mut play = Play::run(&format!("seed = {seed}\n{STURDY}\nrun.sector = {number}"));
            let mut elites = BTreeSet::new();
            play.until(120.0, |it| {
                elites.extend(
                    it.frame
                        .bodies
                        .iter()
                        .filter(|body| body.condition.is_elite)
                        .map(|body| body.id),
                );
                if it.frame.tick % 30 == 0 {
                    it.strike_foes();
                }
                it.job_result().is_some()
            });
            assert_eq!((play.job().kind, elites.len()), (SectorKind::Belt, 1));
            let kinds = play.keys().foes().map(|(kind, _)| kind);
            met.extend(
                kinds
                    .into_iter()
                    .filter(|kind| !play.story.spawned(*kind).is_empty()),
            );
        }
        assert!(met.len() >= before + 2, "{met:?}");
    }
    assert!(met.len() >= 12, "{met:?}");
}

#[test]
fn a_capture_flies_beside_the_ship_and_fights_until_the_sector_ends() {
    let mut play = Play::sector(SectorKind::Belt, &format!("{STURDY}\n{ALL_SEEN}"));
    play.until(30.0, |it| {
        it.strike_foes();
        let mut bodies = it.frame.bodies.iter();
        if let Some(part) = bodies
            .find(|body| body.appearance.name() == "captured-part")
            .map(|body| body.id)
        {
            let part = it.state_of(part);
            it.fly_to(&part);
        }
        it.count("captured") > 0
    });
    play.until(20.0, |it| {
        it.frame
            .bodies
            .iter()
            .any(|body| body.kind == Kind::MISSILE && body.player == Some(0))
    });
    assert!(
        play.all("wingman")[0]
            .position
            .distance(play.ship().position)
            < 400.0
    );
    play.finish_sector();
    assert!(play.all("wingman").is_empty());
}
