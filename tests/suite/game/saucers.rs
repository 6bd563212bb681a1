//! How saucers come, shoot and go.

use deflection_game::{Event, Game, Inputs, Kind};
use deflection_gunnery::Aimer;

use crate::support::{Story, assert_near, play, setup};

/// A ship that nothing can hit, because neither it nor a missile has any size.
const UNTOUCHABLE: &str = "rules = { ship = { radius = 0, drag = 0 }, missile.radius = 0, saucer.gun.limit = 99 }\nship = { position = [300, 300], velocity = [0, 400] }\n";

fn aimers(story: &Story) -> Vec<(u64, Aimer)> {
    story.each(|event| {
        if let Event::Fired { aimer, .. } = event {
            Some(aimer.0)
        } else {
            None
        }
    })
}

#[test]
fn a_saucer_leads_a_coasting_ship_across_the_edge_and_hits_it() {
    let saucer =
        "saucer = [{ position = [100, 300], aimer = 'iterative', first_shot = 0.5, shots = 1 }]";
    let story = play(&format!(
        "seconds = 4\nrules.ship.drag = 0\nship = {{ position = [1200, 300], velocity = [0, 40] }}\n{saucer}"
    ));
    let fired = story.each(|event| {
        if let Event::Fired {
            aim_point,
            expects_hit,
            ..
        } = event
        {
            Some((aim_point.unwrap(), *expects_hit))
        } else {
            None
        }
    });
    let [(30, (aim_point, true))] = fired[..] else {
        panic!("{fired:?}")
    };
    let shot = story.spawned(Kind::MISSILE)[0];
    let line = (aim_point - bevy::math::Vec2::new(100.0, 300.0)).normalize();
    assert!(aim_point.x == -166.0 && aim_point.y > 370.0);
    assert_near(shot.position - line * 22.0, (100., 300.), 1e-3);
    assert_near(shot.velocity, line * 166.67, 1e-3);
    assert_eq!(story.destroyed(Kind::SHIP).len(), 1);
}

#[test]
fn the_large_saucer_aims_its_first_shot_and_then_one_in_four_each_after_a_signal() {
    let story = play(&format!(
        "seconds = 4.6\n{UNTOUCHABLE}saucer = [{{ position = [700, 300], size = 'large' }}]"
    ));
    let expected = (0..9).map(|shot| {
        (
            30 + 30 * shot,
            if shot % 4 == 0 {
                Aimer::Iterative
            } else {
                Aimer::Random
            },
        )
    });
    assert_eq!(aimers(&story), expected.collect::<Vec<_>>());
    assert_eq!(
        story.ticks_of(|event| matches!(event, Event::Signalled { .. })),
        [6, 126, 246]
    );
}

#[test]
fn a_saucer_has_at_most_two_shots_in_flight() {
    let story = play("seconds = 4.1\nreserve = 1\nsaucer = [{ position = [700, 300] }]");
    assert_eq!(
        aimers(&story),
        [30, 60, 210, 240].map(|tick| (tick, Aimer::Random))
    );
}

#[test]
fn the_small_saucers_error_shrinks_to_nothing_by_wave_five_when_aces_appear() {
    let mut widest = [0.0_f32; 8];
    let mut first_ace = u32::MAX;
    for (seed, wave) in (0..6).flat_map(|seed| [1, 2, 3, 5].map(|wave| (seed, wave))) {
        let rules = "rules = { saucer = { interval = 0, small.chance = 1, lurk.after = 999 }, spawn.delay = 0, asteroid.large.radius = 0 }";
        let mut game = Game::new(&setup(&format!(
            "waves = true\nseed = {seed}\nreserve = 99\n{rules}\nship.position = [683, 384]"
        )));
        let skip = Inputs {
            commands: vec![deflection_game::Command::Cheat(
                deflection_game::Cheat::SkipWave,
            )],
            ..Inputs::default()
        };
        (0..wave).for_each(|_| game.step(&skip));
        for _ in 0..900 {
            let before = game.frame();
            game.step(&Inputs::default());
            let story = Story(game.take_events());
            for (_, (shooter, aim_point)) in story.each(|event| {
                if let Event::Fired {
                    shooter, aim_point, ..
                } = event
                {
                    Some((*shooter, (*aim_point)?))
                } else {
                    None
                }
            }) {
                let shooter = before.body(shooter).unwrap();
                assert_eq!(shooter.appearance.name() == "large-saucer", wave == 1);
                let error = (aim_point - shooter.position)
                    .angle_to(story.spawned(Kind::MISSILE)[0].velocity);
                widest[wave] = widest[wave].max(error.abs().to_degrees());
                if shooter.appearance.name() == "ace" {
                    first_ace = first_ace.min(wave as u32);
                }
            }
        }
    }
    assert!(
        widest[1] < 0.1
            && (13.4..20.1).contains(&widest[2])
            && (6.7..13.4).contains(&widest[3])
            && widest[5] < 0.1,
        "{widest:?}"
    );
    assert_eq!(first_ace, 5);
}

#[test]
fn saucers_come_one_at_a_time_from_alternate_sides_and_go_on_after_game_over_at_the_asteroids() {
    let story = play("waves = true\nreserve = 0\nseconds = 120\nrules.saucer.lurk.after = 999");
    let (came, mut went) = (
        story.spawned(Kind::SAUCER),
        [story.removed(Kind::SAUCER), story.destroyed(Kind::SAUCER)].concat(),
    );
    went.sort_unstable();
    assert!(came.len() >= 5);
    for (index, (saucer, last_went)) in came.iter().zip([0].iter().chain(&went)).enumerate() {
        assert!(
            saucer.tick.abs_diff(last_went + 420) <= 1,
            "{saucer:?} after {last_went}"
        );
        assert_eq!(
            (saucer.velocity.x, saucer.position.x < 1.0),
            if index % 2 == 0 {
                (150.0, true)
            } else {
                (-150.0, false)
            }
        );
    }
    assert!(
        story
            .ticks_of(|event| matches!(event, Event::Incoming { .. }))
            .len()
            >= came.len()
    );
    assert_eq!(story.ticks_of(|event| *event == Event::GameOver), [0]);
    assert!(
        aimers(&story)
            .iter()
            .any(|(_, aimer)| *aimer == Aimer::Iterative)
            && !story.destroyed(Kind::ASTEROID).is_empty()
    );
}

#[test]
fn a_scenarios_saucer_leaves_when_its_path_is_as_long_as_the_arena_is_wide() {
    let story = play(
        "seconds = 9\nrules.arena.size = [1200, 700]\nsaucer = [{ position = [600, 300], velocity = [90, 120], shots = 0 }]",
    );
    assert_eq!(story.removed(Kind::SAUCER), [480]);
}

#[test]
fn when_the_ship_is_destroyed_the_saucer_fires_for_a_second_and_leaves_at_twice_its_speed() {
    let bodies = "ship.position = [600, 100]\nmissile = [{ position = [600, 100], owner = 'saucer' }]\nsaucer = [{ position = [0, 600], velocity = [100, 0] }]";
    let story = play(&format!(
        "seconds = 9\nrules = {{ arena.size = [1200, 700], saucer.gun.limit = 9 }}\n{bodies}"
    ));
    assert_eq!(aimers(&story), [(30, Aimer::Random), (60, Aimer::Random)]);
    assert_eq!(
        (
            story.removed(Kind::SAUCER),
            story.spawned(Kind::SHIP)[1].tick
        ),
        (vec![361], 361)
    );
}

#[test]
fn a_signal_delays_no_shot_that_the_reload_or_a_scenario_asks_for() {
    let ticks = |story: Story| {
        aimers(&story)
            .iter()
            .map(|(tick, _)| *tick)
            .collect::<Vec<_>>()
    };
    let quick = UNTOUCHABLE.replace(
        "saucer.gun.limit = 99",
        "saucer.gun = { limit = 99, reload = 0.1 }",
    );
    for aimer in ["", ", aimer = 'direct'"] {
        assert_eq!(
            ticks(play(&format!(
                "seconds = 0.45\n{quick}saucer = [{{ position = [700, 300]{aimer} }}]"
            ))),
            [6, 12, 18, 24]
        );
    }
    // The ship is back from hyperspace at tick 54.
    let jump = "input = [{ from = 0.4, hold = ['hyperspace'] }]";
    let saucer =
        "saucer = [{ position = [700, 300], aimer = 'direct', first_shot = 1, shots = 1 }]";
    assert_eq!(
        ticks(play(&format!(
            "mode = 'hunter'\nseconds = 2\n{UNTOUCHABLE}{jump}\n{saucer}"
        ))),
        [60]
    );
}
