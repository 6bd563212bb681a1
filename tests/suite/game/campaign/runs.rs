//! A run from its first sector to its end.

use deflection_game::{
    Command, Event,
    frame::Outcome,
    run::{Pick, SECTORS, SectorKind},
};
use serde_json::{Value, json};

use super::play::{DEADLY, Play};

/// The last event of this name, as a program reads it.
fn last(play: &Play, name: &str) -> Value {
    let found = play.story.0.iter().rfind(|it| it.event.name() == name);
    let mut event = serde_json::to_value(found.unwrap()).unwrap();
    event.as_object_mut().unwrap().remove("tick");
    event
}

#[test]
fn option_0_leads_through_fifteen_sectors_and_three_bosses_to_a_win() {
    for seed in 0..4 {
        let mut play = Play::run(&format!("seed = {seed}"));
        for _ in 1..SECTORS {
            play.finish_sector();
            assert!(play.frame.sector.is_none() && play.frame.bodies.is_empty());
            assert!((2..=3).contains(&play.offer(0).options.len()));
            let Pick::Route(route) = play.pick(0, |_| true) else {
                panic!("the first offer is not of routes");
            };
            assert_eq!(play.pick(0, |_| true), Pick::Launch);
            assert_eq!(
                (play.job().kind, play.job().threat),
                (route.kind, route.threat)
            );
        }
        assert_eq!(play.count("won"), 0);
        play.finish_sector();

        let sectors = play.story.each(|event| match *event {
            Event::Sector { kind, number } => Some((number, kind)),
            _ => None,
        });
        assert_eq!(sectors[0], (1, (1, SectorKind::Belt)));
        assert!(sectors.iter().map(|it| it.1.0).eq(1..=SECTORS));
        assert!(sectors.windows(2).all(|pair| pair[0].1.1 != pair[1].1.1));
        let bosses = sectors.iter().map(|it| it.1).filter(|it| it.1.is_boss());
        let seed = play.setup.scenario.seed;
        assert!(
            bosses
                .eq([5, 10, 15].map(|number| (number, SectorKind::boss_of(number, seed).unwrap())))
        );

        play.wait(20.0);
        assert_eq!((play.count("won"), play.count("game_over")), (1, 0));
        assert!(play.frame.outcome == Some(Outcome::Won) && play.frame.offers.is_empty());
    }
}

#[test]
fn the_events_have_the_fields_that_a_program_expects() {
    let mut play = Play::run("");
    assert_eq!(
        last(&play, "sector"),
        json!({ "event": "sector", "kind": "belt", "number": 1 })
    );

    let (id, hull) = (play.ship().id, play.gear(0).hull - 1);
    play.hurt(0, 1);
    assert_eq!(
        last(&play, "damaged"),
        json!({ "event": "damaged", "id": id, "by": "missile", "hull": hull })
    );

    play.finish_sector();
    let offered = last(&play, "offered");
    assert_eq!(
        (&offered["player"], &offered["options"][0]["action"]),
        (&json!(0), &json!("route"))
    );
    for key in ["kind", "threat", "salvage"] {
        assert!(offered["options"][0].get(key).is_some(), "{key}");
    }

    play.choose(0, 0);
    assert_eq!(
        last(&play, "offered")["options"][0],
        json!({ "action": "launch" })
    );
    let prize = play.keys().first_prize;
    play.pick(0, |it| matches!(it, Pick::Fit { price: 0, .. }));
    assert_eq!(
        last(&play, "fitted"),
        json!({ "event": "fitted", "component": prize, "player": 0 })
    );
}

#[test]
fn play_waits_for_a_choice_and_ignores_one_that_is_not_on_offer() {
    let mut play = Play::run("");
    // There is no offer yet, and the choice is not kept for when there is.
    play.choose(0, 0);
    play.finish_sector();
    for _ in ["a route", "a refit"] {
        let (offers, run, events) = (play.frame.offers.clone(), play.saved(), play.story.0.len());
        let beyond = offers[0].options.len() as u8;
        for (player, option) in [(0, beyond), (0, 255), (1, 0), (255, 0)] {
            play.command(Command::Choose { player, option });
        }
        play.wait(30.0);
        assert_eq!(
            (&play.frame.offers, play.saved(), play.story.0.len()),
            (&offers, run, events)
        );
        play.choose(0, 0);
    }
    assert_eq!(play.job().number, 2);
}

#[test]
fn a_second_choice_in_the_same_tick_does_not_answer_the_next_offer() {
    let mut play = Play::run("");
    play.finish_sector();
    let commands = vec![
        Command::Choose {
            player: 0,
            option: 0
        };
        2
    ];
    play.step(&deflection_game::Inputs {
        players: Vec::new(),
        commands,
    });
    assert_eq!(play.offer(0).options[0], Pick::Launch);
}

#[test]
fn losing_the_ship_ends_the_run_whatever_the_score() {
    let mut play = Play::run("run.ship = [{ score = 1000000 }]");
    play.hurt(0, DEADLY);
    play.wait(30.0);
    assert_eq!(
        ["game_over", "won", "offered", "sector"].map(|it| play.count(it)),
        [1, 0, 0, 1]
    );
    assert!(play.frame.is_over() && play.frame.ship(0).is_none());
}

#[test]
fn damage_and_points_are_carried_into_the_next_sector() {
    let mut play = Play::run("run.ship = [{ score = 700 }]");
    play.hurt(0, 3);
    play.finish_sector();
    play.move_on();
    assert_eq!((play.hull_lost(), play.frame.score()), (3, 700));
    assert_eq!(play.ship().hull, play.gear(0).hull);
}

#[test]
fn a_more_threatening_route_has_more_to_do_and_pays_more() {
    let needed = [1, 2, 3].map(|threat| {
        Play::run(&format!("run = {{ sector = 3, route.threat = {threat} }}"))
            .job()
            .needed
    });
    assert!(needed.is_sorted_by(|a, b| a < b), "{needed:?}");

    for seed in 0..10 {
        let play = Play::run(&format!(
            "seed = {seed}\nrun = {{ sector = 3, stage = 'route' }}"
        ));
        let plain = play.offer(0).options.into_iter().filter_map(|it| match it {
            Pick::Route(route) => route
                .component
                .is_none()
                .then_some((route.threat, route.salvage)),
            _ => None,
        });
        assert!(plain.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
    }
}
