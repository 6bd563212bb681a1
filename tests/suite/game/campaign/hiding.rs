//! Seen, tracked and lost.

use deflection_game::{Button, Controls, frame::Hiding};

use super::{
    arena::{FIRST, arena, enemy, moored},
    play::Play,
};

/// A ship that has just been seen, and has then gone cold.
fn out_of_sight() -> Play {
    let keys = format!("{}rules.campaign.spotter.hull = [50]", moored(&["spotter"]));
    let mut play = arena(&[enemy("spotter", [500.0, 0.0], "")], &keys);
    play.hold(thrust(), 0.0).wait(0.6).shift([0.0; 2], [0.0; 2]);
    play.hold(thrust(), 0.6).shift([0.0; 2], [0.0; 2]).wait(0.1);
    assert_eq!(play.hiding(), Hiding::Seen);
    play.wait(1.2);
    play
}

fn thrust() -> Controls {
    Controls::default().with(Button::Thrust, true)
}

impl Play {
    fn hiding(&self) -> Hiding {
        self.frame.players[0].sensors.unwrap().hiding
    }
}

#[test]
fn a_ship_that_only_coasts_is_tracked_and_one_quiet_nudge_loses_them() {
    let mut play = out_of_sight();
    assert_eq!(play.wait(2.0).hiding(), Hiding::Tracked);
    let sightings = play.count("sighted");
    assert_eq!(play.hold(thrust(), 0.4).wait(0.4).hiding(), Hiding::Lost);
    assert_eq!(play.count("sighted"), sightings);
    assert_eq!(play.hold(thrust(), 0.3).hiding(), Hiding::Seen);
}

#[test]
fn only_the_first_shot_from_lost_does_triple_damage() {
    for (is_lost, damage) in [(true, [3, 1]), (false, [1, 1])] {
        let mut play = out_of_sight();
        if is_lost {
            play.shift([-80.0, 0.0], [0.0; 2]).wait(0.1);
        }
        let mut shoot = || {
            let before = play.body(FIRST).hull;
            before - play.press(Button::Fire).wait(1.0).body(FIRST).hull
        };
        assert_eq!([shoot(), shoot()], damage);
    }
}

#[test]
fn drones_see_nothing_for_themselves() {
    let mut play = arena(&[enemy("drone", [100.0, 100.0], "")], &moored(&["drone"]));
    assert_eq!(play.hold(thrust(), 1.0).count("sighted"), 0);
}
