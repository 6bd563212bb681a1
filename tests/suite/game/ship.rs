//! The ship: its controls, its gun and hyperspace.

use deflection_game::{Button, Cause, Controls, Event, Game, Inputs, Kind};

use crate::support::{assert_near, play, setup};

const SHIP: &str = "ship = { position = [100, 100], velocity = [10, 20], heading = 0 }\n";

fn presses(key: &str, times: &[f64]) -> String {
    times
        .iter()
        .map(|from| {
            format!(
                "[[input]]\nfrom = {from}\nto = {}\nhold = ['{key}']\n",
                from + 0.05
            )
        })
        .collect()
}

#[test]
fn left_raises_the_heading_for_just_the_ticks_that_it_is_held() {
    let mut game = Game::new(&setup(&format!(
        "{SHIP}[[input]]\nfrom = 0.5\nto = 1\nhold = ['left']"
    )));
    let mut heading_after = |ticks| {
        (0..ticks).for_each(|_| game.step(&Inputs::default()));
        game.frame().ship(0).unwrap().heading.unwrap().to_degrees()
    };
    assert_eq!(heading_after(30), 0.0);
    assert!((heading_after(1) - 230.0 / 60.0).abs() < 1e-3);
    assert!((heading_after(100) - 115.0).abs() < 1e-2);
}

#[test]
fn a_shot_leaves_the_nose_with_the_ships_velocity_added_and_lasts_its_life() {
    let story = play(&format!("seconds = 3\n{SHIP}[[input]]\nhold = ['fire']"));
    let [shot] = story.spawned(Kind::MISSILE)[..] else {
        panic!("one press is one shot")
    };
    assert_near(shot.position, (112., 100.), 0.0);
    assert_near(shot.velocity, (480., 20.), 0.0);
    assert_eq!((shot.tick, story.removed(Kind::MISSILE)), (0, vec![72]));
}

#[test]
fn no_more_than_the_limit_of_shots_fly_at_once() {
    let story = play(&format!(
        "seconds = 2\n{SHIP}{}",
        presses("fire", &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 1.2])
    ));
    assert_eq!(
        story
            .spawned(Kind::MISSILE)
            .iter()
            .map(|shot| shot.tick)
            .collect::<Vec<_>>(),
        [0, 6, 12, 18, 72]
    );
}

#[test]
fn in_orbit_a_thrust_key_starts_at_a_quarter_and_rises_but_a_script_is_full() {
    let scenario = "mode = 'orbit'\nship.position = [100, 100]\n";
    let (mut game, key) = (
        Game::new(&setup(scenario)),
        Inputs::solo(Controls::default().with(Button::Thrust, true)),
    );
    let thrusts: Vec<_> = (0..60)
        .map(|_| (game.step(&key), game.frame().ship(0).unwrap().thrust).1)
        .collect();
    assert!(thrusts.is_sorted() && thrusts[0] == 0.25 && thrusts[59] == 1.0);

    let mut game = Game::new(&setup(&format!("{scenario}[[input]]\nhold = ['thrust']")));
    game.step(&Inputs::default());
    assert_eq!(game.frame().ship(0).unwrap().thrust, 1.0);
}

#[test]
fn a_jump_returns_in_half_a_second_at_rest_in_the_inner_arena_and_then_recharges() {
    for seed in 0..20 {
        let jumps = presses("hyperspace", &[1.0, 3.0, 6.0]);
        let story = play(&format!(
            "seed = {seed}\nseconds = 7\nrules.hyperspace.fatal = false\n{SHIP}{jumps}"
        ));
        assert_eq!(story.removed(Kind::SHIP), [60, 360]);
        let back = story.spawned(Kind::SHIP)[1];
        assert_eq!((back.tick, back.id, back.velocity.length()), (90, 2, 0.0));
        assert!(
            (136.6..=1229.4).contains(&back.position.x)
                && (76.8..=691.2).contains(&back.position.y)
        );
    }
}

#[test]
fn a_jump_is_fatal_19_times_in_63_with_no_asteroids_and_never_with_19() {
    let deaths = |mode: &str, asteroids: usize| {
        let jumps = presses(
            "hyperspace",
            &(0..400)
                .map(|jump| f64::from(jump) / 10.0)
                .collect::<Vec<_>>(),
        );
        let rocks = "[[asteroid]]\nposition = [0, 0]\n".repeat(asteroids);
        let rules = "rules = { hyperspace = { seconds = 0, recharge = 0 }, spawn.delay = 0 }";
        let story = play(&format!(
            "mode = '{mode}'\nseconds = 41\nreserve = 400\n{rules}\n{SHIP}{jumps}{rocks}"
        ));
        assert_eq!(story.removed(Kind::SHIP).len(), 400);
        story
            .ticks_of(|event| {
                matches!(
                    event,
                    Event::Destroyed {
                        by: Cause::Hyperspace,
                        by_id: None,
                        ..
                    }
                )
            })
            .len()
    };
    // 121 are expected, give or take 9.
    assert!((89..=153).contains(&deaths("classic", 0)));
    assert_eq!((deaths("classic", 19), deaths("hunter", 0)), (0, 0));
}
