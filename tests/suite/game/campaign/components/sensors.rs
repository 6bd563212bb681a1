//! Sensors, against an empty slot.

use deflection_game::{Button, Controls, Event};
use deflection_physics::{DT, Heading, Velocity};

use super::{
    BASE, HOME, TARGET, assert_about, assert_never_cold, body, fitted, is_seen, keys, pressing,
    rules, still_target, target,
};

/// Whether the screen shows an enemy that is this far off.
fn sees(component: &str, distance: f32) -> bool {
    let mut play = fitted(component, &still_target(distance));
    play.wait(0.1).frame.body(TARGET).is_some()
}

#[test]
fn lead_marker_marks_where_to_point_to_hit_an_enemy_in_range_and_widens_the_ring() {
    let crossing = target([400.0, -100.0], [-30.0, 160.0]);
    let damage = |follows_it: bool| {
        let mut play = fitted("lead-marker", &crossing);
        play.entity(1)
            .insert(Velocity::linear([20.0, -70.0].into()));
        let [(TARGET, marker)] = play.wait(0.1).gear(0).leads[..] else {
            panic!("no marker");
        };
        let point = if follows_it {
            marker
        } else {
            play.frame.body(TARGET).unwrap().position
        };
        let heading = (point - play.ship().position).to_angle();
        play.entity(1).insert(Heading(heading));
        (play.hold(pressing(Button::Fire), 0.0).wait(2.0)).damage_done()
    };
    assert!(damage(true) > 0 && damage(false) == 0);

    let gun = keys(BASE).gun.unwrap();
    let too_far = still_target(1.2 * gun.speed * gun.life);
    for (component, target) in [("lead-marker", too_far), (BASE, crossing)] {
        assert_eq!(fitted(component, &target).wait(0.1).gear(0).leads, []);
    }
    let ring = |component| {
        let deflect = fitted(component, "").wait(0.1).frame.players[0].deflect;
        deflect.unwrap().radius
    };
    assert_eq!(ring("lead-marker"), 1.2 * ring(BASE));
}

#[test]
fn plotter_draws_the_path_far_ahead_and_flags_only_what_will_hit() {
    let ahead = keys("plotter").sensor.unwrap().path;
    let coasting = |component, wide_by: f32| {
        let (meeting, speed) = (0.7 * ahead, 50.0);
        let offset = [speed * meeting + wide_by, 80.0 * meeting];
        let mut play = fitted(
            component,
            &body("asteroid", offset, [0.0, -80.0], "size = 'small'"),
        );
        play.place(1, HOME, [speed, 0.0].into());
        play.wait(0.0);
        play
    };
    let mut play = coasting("plotter", 0.0);
    assert_about(
        play.gear(0).long_path.last().unwrap().x - HOME.x,
        50.0 * ahead,
    );
    let [(TARGET, warning)] = play.gear(0).warnings[..] else {
        panic!("no warning");
    };
    let hits = (play.wait(ahead).story).ticks_of(|it| matches!(it, Event::Damaged { .. }));
    assert!((hits[0] as f32 * DT - warning).abs() < 0.4);

    assert_eq!(coasting("plotter", 120.0).gear(0).warnings, []);
    let bare = coasting(BASE, 0.0);
    assert!(bare.gear(0).warnings.is_empty() && bare.gear(0).long_path.is_empty());
}

#[test]
fn radar_sees_much_further_and_never_lets_the_ship_go_cold() {
    let (range, sight) = (rules().sensors.range, keys("radar").sensor.unwrap().sight);
    assert!(sees("radar", 0.95 * sight * range) && !sees("radar", 1.05 * sight * range));
    assert!(!sees(BASE, 0.95 * sight * range));
    assert_never_cold("radar");
}

#[test]
fn baffles_let_enemies_come_much_nearer_unaware_and_shorten_the_ships_own_sight() {
    let sensors = rules().sensors;
    for (range, controls) in [
        (sensors.range, pressing(Button::Thrust)),
        (sensors.cold_range, Controls::default()),
    ] {
        assert!(!is_seen("baffles", 0.8 * range, controls) && is_seen(BASE, 0.8 * range, controls));
        assert!(is_seen(
            "baffles",
            0.9 * keys("baffles").signature * range,
            controls
        ));
    }
    assert!(!sees("baffles", 0.97 * sensors.range) && sees(BASE, 0.97 * sensors.range));
}
