//! Turrets, against an empty slot and against each other.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use deflection_game::{frame::Hiding, rules::TurretKeys, world::Team};
use deflection_physics::{Engine, Heading, Intent};

use super::{BASE, Play, TARGET, fitted, keys, still_target, target};

/// The speed of a target that crosses.
const CROSSING: f32 = 150.0;

fn turret(component: &str) -> TurretKeys {
    keys(component).turret.unwrap()
}

fn range(component: &str) -> f32 {
    turret(component).speed * turret(component).life
}

/// Whether the turret fires within half a second, and that shot hits.
fn first_shot_hits(mut play: Play) -> bool {
    while play.shots() == 0 && play.frame.tick < 30 {
        play.wait(0.0);
    }
    let Some(shot) = play.all("missile").pop() else {
        return false;
    };
    while play.game.position(shot.id).is_some() {
        play.wait(0.0);
    }
    play.damage_done() > 0
}

fn hits(component: &str, distance: f32, speed: f32) -> bool {
    first_shot_hits(fitted(component, &target([distance, 0.0], [0.0, speed])))
}

/// The same, for a target that sets off across the line of fire under thrust.
fn hits_under_thrust(component: &str) -> bool {
    let mut play = fitted(component, &still_target(0.7 * range("iterative-turret")));
    let engine = (Engine::new(300.0, 0.0), Intent::new(0.0, 1.0));
    play.entity(TARGET).insert((engine, Heading(FRAC_PI_2)));
    first_shot_hits(play)
}

fn shots_in_ten_seconds(component: &str) -> usize {
    fitted(component, &still_target(200.0)).wait(10.0).shots()
}

/// Checks that it fires with no button pressed, and that this shows a ship which was hidden.
#[track_caller]
fn assert_gives_the_ship_away(component: &str) {
    let keys = format!("{}rules.sensors.cold_range = 100", still_target(200.0));
    let [armed, bare] = [component, BASE].map(|it| {
        let mut play = fitted(it, &keys);
        (
            play.wait(0.3).shots(),
            play.sensors().hiding == Hiding::Seen,
        )
    });
    assert_eq!([armed, bare], [(1, true), (0, false)]);
}

#[test]
fn direct_turret_hits_only_a_slow_target() {
    let distance = 0.7 * range("direct-turret");
    assert!(hits("direct-turret", distance, 10.0) && !hits("direct-turret", distance, CROSSING));
    assert!(
        2 * shots_in_ten_seconds("direct-turret") <= shots_in_ten_seconds("deadeye-turret") + 2
    );
    assert_gives_the_ship_away("direct-turret");
}

#[test]
fn fixed_lead_turret_hits_a_crossing_target_at_one_range_and_not_at_the_others() {
    let distances = (3..=18).map(|step| step as f32 / 20.0 * range("fixed-lead-turret"));
    let results: Vec<_> = (distances.map(|it| hits("fixed-lead-turret", it, CROSSING))).collect();
    let band = (results.iter().position(|it| *it)).zip(results.iter().rposition(|it| *it));
    assert!(
        band.is_some_and(|(first, last)| 2 * (last - first) < results.len()),
        "{results:?}"
    );
    assert_gives_the_ship_away("fixed-lead-turret");
}

#[test]
fn iterative_turret_leads_a_straight_course_at_any_range_and_misses_one_that_curves() {
    for share in [0.25, 0.5, 0.8] {
        assert!(
            hits(
                "iterative-turret",
                share * range("iterative-turret"),
                CROSSING
            ),
            "{share}"
        );
    }
    assert!(!hits_under_thrust("iterative-turret"));
    assert_gives_the_ship_away("iterative-turret");
}

#[test]
fn sweep_turret_hits_from_further_off() {
    let far = 0.85 * range("sweep-turret");
    assert!(hits("sweep-turret", far, CROSSING) && !hits("iterative-turret", far, CROSSING));
    assert_gives_the_ship_away("sweep-turret");
}

#[test]
fn deadeye_turret_allows_for_thrust_and_gravity_and_holds_a_hopeless_shot() {
    assert!(hits_under_thrust("deadeye-turret"));
    let past_a_planet = format!(
        "{}rules.planet = {{ gm = 8e6, radius = 20 }}",
        still_target(380.0)
    );
    let [deadeye, iterative] = ["deadeye-turret", "iterative-turret"]
        .map(|it| first_shot_hits(fitted(it, &past_a_planet)));
    assert!(deadeye && !iterative);

    let fleeing = target([250.0, 0.0], [turret("deadeye-turret").speed, 0.0]);
    let shots =
        ["deadeye-turret", "iterative-turret"].map(|it| fitted(it, &fleeing).wait(0.3).shots());
    assert_eq!(shots, [0, 1]);
    assert_gives_the_ship_away("deadeye-turret");
}

#[test]
fn deadeye_turret_hits_twice_as_hard_and_shoots_down_one_shot_that_would_hit_until_it_has_recharged()
 {
    let damage = |component| {
        fitted(component, &still_target(100.0))
            .wait(0.35)
            .damage_done()
    };
    assert_eq!(["deadeye-turret", "sweep-turret"].map(damage), [2, 1]);

    let guard = turret("deadeye-turret").guard;
    let lost = |component| {
        let mut play = fitted(component, "");
        // The first shot passes by, and costs no charge.
        [
            (25.0, 0.0),
            (0.0, 0.5 * guard),
            (0.0, 0.6 * guard),
            (0.0, 0.0),
        ]
        .map(|(aside, pause)| {
            let from = play.ship().position + vec2(-45.0, aside);
            play.shoot(Team::Enemies, (from, Vec2::X * 600.0), 1);
            play.wait(0.4).wait(pause).hull_lost()
        })
    };
    assert_eq!(lost("deadeye-turret"), [0, 0, 1, 1]);
    assert_eq!(lost("sweep-turret"), [0, 1, 2, 3]);
}
