//! Engines, against the thruster.

use deflection_game::{Button, Controls};

use super::{assert_about, fitted, is_seen, keys, pressing, rules, thrust, turn_rate};

#[test]
fn thruster_gives_its_thrust_and_its_turn_evenly_and_shows_the_ship_while_it_burns() {
    let (rules, engine) = (rules(), keys("thruster").engine.unwrap());
    let mut play = fitted("thruster", "");
    let mass = rules.performance(&play.saved().ships[0]).mass;
    let share = play.keys().usual_mass / mass;
    let speed = play.hold(pressing(Button::Thrust), 0.5).ship().velocity.x;
    assert_about(speed, 0.5 * engine.thrust * share);
    assert_about(turn_rate("thruster"), engine.turn_rate * share.sqrt());

    let distance = 0.9 * rules.sensors.range;
    assert!(is_seen("thruster", distance, pressing(Button::Thrust)));
    assert!(!is_seen("thruster", distance, Controls::default()));
}

#[test]
fn chemical_has_far_more_thrust_turns_slowly_and_is_seen_from_much_further_off() {
    assert!(turn_rate("chemical") < 0.8 * turn_rate("thruster"));
    assert!(thrust("chemical") > 1.3 * thrust("thruster"));
    let (distance, burning) = (1.2 * rules().sensors.range, pressing(Button::Thrust));
    assert!(is_seen("chemical", distance, burning) && !is_seen("thruster", distance, burning));
}

#[test]
fn ion_is_weak_and_stays_hidden_while_it_thrusts_but_not_while_the_gun_fires() {
    assert!(thrust("ion") < 0.9 * thrust("thruster"));
    let (distance, burning) = (1.1 * rules().sensors.cold_range, pressing(Button::Thrust));
    assert!(!is_seen("ion", distance, burning) && is_seen("thruster", distance, burning));
    assert!(is_seen("ion", distance, pressing(Button::Fire)));
}

#[test]
fn pulse_kicks_at_each_fresh_press_for_which_it_has_recharged() {
    let engine = keys("pulse").engine.unwrap();
    // What three taps add: the second comes too soon.
    let gains = |component| {
        let mut play = fitted(component, "");
        [0.1, engine.recharge, 0.1].map(|pause| {
            let before = play.ship().velocity.x;
            play.hold(pressing(Button::Thrust), 0.0).wait(pause);
            play.ship().velocity.x - before
        })
    };
    let ([first, early, third], [usual, ..]) = (gains("pulse"), gains("thruster"));
    assert!(first > 0.8 * engine.kick && first > 10.0 * usual, "{first}");
    assert!(early < usual, "{early}");
    assert_about(third, first);
    assert!(thrust("pulse") < thrust("thruster"));
}

#[test]
fn gyro_turns_much_faster_with_more_thrust() {
    assert!(turn_rate("gyro") > 1.3 * turn_rate("thruster"));
    assert!(thrust("gyro") > thrust("thruster"));
}
