//! Torpedoes in the game, and Hunter.

use std::collections::BTreeMap;

use deflection_game::{Cause, Event, Game, Inputs, Kind};
use deflection_guidance::Law;
use deflection_physics::turn_between;

use crate::support::{Story, play, setup};

fn hunt(bodies: &str) -> Story {
    play(&format!(
        "mode = 'hunter'\nseconds = 13\nreserve = 1\n{bodies}"
    ))
}

#[test]
fn every_law_follows_the_ship_across_an_edge() {
    for law in Law::ALL {
        let torpedo = format!("torpedo = [{{ position = [1000, 400], law = '{law}' }}]");
        let story = hunt(&format!(
            "rules.ship.drag = 0\nship = {{ position = [1300, 400], velocity = [90, 5] }}\n{torpedo}"
        ));
        // Straight on, the gap of 284 closes at 130 a second.
        assert!(
            matches!(story.destroyed(Kind::SHIP)[..], [125..=140]),
            "{law}: {:?}",
            story.destroyed(Kind::SHIP)
        );
    }
}

#[test]
fn in_a_whole_game_each_wave_has_its_law_and_no_torpedo_exceeds_its_limit() {
    let setup = setup(
        "mode = 'hunter'\nwaves = true\npilot = 'auto'\nreserve = 50\nrules = { torpedo.signal = 0, ship.torpedo.every = 0 }",
    );
    let (mut game, rules) = (Game::new(&setup), setup.rules());
    let (mut headings, mut laws) = (BTreeMap::new(), BTreeMap::new());
    while laws.len() < 7 {
        assert!(game.tick() < 40_000, "{laws:?}");
        game.step(&Inputs::default());
        let frame = game.frame();
        for torpedo in frame
            .bodies
            .iter()
            .filter(|body| body.kind == Kind::TORPEDO && body.player.is_none())
        {
            let heading = torpedo.velocity.to_angle();
            let (before, wave) = headings
                .entry(torpedo.id)
                .or_insert((heading, frame.wave as usize));
            let limit = rules.torpedo.turn_rate * rules.hunter.turn[*wave - 1];
            assert!(turn_between(*before, heading).abs().to_degrees() * 60.0 <= limit + 0.01);
            assert!((torpedo.velocity.length() - 220.0).abs() < 0.01);
            laws.insert(*wave, torpedo.steered.unwrap());
            *before = heading;
        }
    }
    assert!(
        laws.values()
            .map(|law| law.name())
            .eq(rules.hunter.laws.iter().map(|law| law.0.name()))
    );
    assert!(rules.hunter.turn.is_sorted_by(|a, b| a > b));
}

#[test]
fn a_lure_into_an_asteroid_splits_it_and_scores_more_than_a_shot() {
    let chase = "ship = { position = [900, 400], heading = 180 }\ntorpedo = [{ position = [400, 400], law = 'naive' }]\n";
    let lured = hunt(&format!(
        "{chase}asteroid = [{{ position = [600, 400] }}]\nrules.asteroid.kick = 0"
    ));
    assert_eq!(
        (lured.points(), lured.spawned(Kind::ASTEROID).len()),
        (vec![600], 3)
    );
    assert_eq!(
        hunt(&format!("{chase}input = [{{ hold = ['fire'] }}]")).points(),
        [150]
    );
    assert_eq!(hunt(chase).points(), [0; 0]);
}

#[test]
fn a_torpedo_that_comes_back_round_to_its_carrier_scores_most() {
    // Torpedoes that cannot turn lap a narrow arena and meet the carrier from behind.
    let rules = "rules = { arena.size = [500, 256], torpedo.turn_rate = 0, ship.radius = 0, carrier = { speed = 0, radius = 40 }, asteroid.large.radius = 0, saucer.visits = false }";
    let points: Vec<_> = (0..6).flat_map(|seed| play(&format!("mode = 'hunter'\nseed = {seed}\nwaves = true\nseconds = 30\n{rules}\nship = {{ position = [250, 128], velocity = [50, 90] }}")).points()).collect();
    assert!(points.contains(&1500), "{points:?}");
}

#[test]
fn a_decoy_draws_off_a_torpedo_and_the_stock_runs_out() {
    let drops: String = (0..5)
        .map(|index| format!("{{ from = {index}.5, to = {index}.6, hold = ['decoy'] }},"))
        .collect();
    let story = hunt(&format!(
        "ship = {{ position = [700, 400], velocity = [60, 90], heading = 45 }}\ntorpedo = [{{ position = [250, 400] }}]\ninput = [{drops}]"
    ));
    assert_eq!(
        story
            .ticks_of(|event| matches!(
                event,
                Event::Destroyed {
                    kind: Kind::TORPEDO,
                    by: Cause::Contact(Kind::DECOY),
                    ..
                }
            ))
            .len(),
        1
    );
    assert_eq!(
        (
            story.spawned(Kind::DECOY).len(),
            story.destroyed(Kind::SHIP)
        ),
        (3, vec![])
    );
}

#[test]
fn the_players_torpedo_finds_a_saucer_behind_the_ship_and_points_earn_another() {
    let launches = "input = [{ to = 0.1, hold = ['torpedo'] }, { from = 0.2, to = 0.3, hold = ['torpedo'] }, { from = 6, hold = ['torpedo'] }]";
    let story = hunt(&format!(
        "score = 2500\nship = {{ position = [700, 400], heading = 0 }}\nsaucer = [{{ position = [450, 500], shots = 0 }}]\n{launches}"
    ));
    assert_eq!(story.points(), [1000]);
    assert_eq!(
        story
            .spawned(Kind::TORPEDO)
            .iter()
            .map(|it| it.tick)
            .collect::<Vec<_>>(),
        [0, 360]
    );
}

#[test]
fn torpedoes_burn_out_soon_after_the_ship_is_destroyed() {
    let story = hunt(
        "ship.position = [700, 400]\nmissile = [{ position = [700, 400], owner = 'saucer' }]\ntorpedo = [{ position = [0, 0] }]",
    );
    assert_eq!(
        (
            story.removed(Kind::TORPEDO),
            story.spawned(Kind::SHIP)[1].tick
        ),
        (vec![61], 181)
    );
}

#[test]
fn a_carrier_does_not_arrive_on_an_asteroid() {
    for seed in 0..40 {
        let story = play(&format!(
            "mode = 'hunter'\nseed = {seed}\nwaves = true\nseconds = 3.5\nrules.wave.asteroids = [8]\nship.position = [683, 384]"
        ));
        assert_eq!(
            (
                story.spawned(Kind::CARRIER).len(),
                story.destroyed(Kind::CARRIER)
            ),
            (1, vec![]),
            "seed {seed}"
        );
    }
}
