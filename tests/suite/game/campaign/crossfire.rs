//! Their aim is your weapon: gold shots, exposed guns, and rocks that move.

use bevy::prelude::*;
use deflection_game::{Button, Class, Credit, Event, Team};

use super::{
    arena::{ALL_SEEN, FIRST, HOME, arena, enemy, moored},
    play::Play,
};
use crate::support::play;

/// A deadeye that fires through the ship's place at a row of three drones, which stay where they are.
fn row_behind(keys: &str) -> Play {
    let drones = [-150.0, -180.0, -210.0].map(|x| enemy("drone", [x, 0.0], ""));
    let enemies = [
        &[enemy("saucer", [300.0, 0.0], "aimer = 'deadeye'")][..],
        &drones,
    ]
    .concat();
    arena(
        &enemies,
        &format!("{ALL_SEEN}\n{}{keys}", moored(&["saucer", "drone"])),
    )
}

#[test]
fn a_dodged_shot_turns_gold_and_goes_through_a_row_of_drones() {
    let mut play = row_behind("");
    play.sidestep().next("outwitted");
    let shot = play.frame.bodies.last().unwrap();
    assert_eq!(
        (shot.appearance.name(), shot.team),
        ("gold-shot", Team::Players)
    );
    assert_eq!(play.wait(1.0).credits("drone"), [Credit::Bait; 3]);
    assert!(play.frame.score() > 0 && play.hull_lost() == 0);
}

#[test]
fn a_shot_that_nobody_dodged_stops_at_the_first_enemy_and_is_an_accident() {
    let mut play = row_behind("");
    play.place(FIRST + 1, HOME + Vec2::X * 150.0, Vec2::ZERO);
    play.place(FIRST + 2, HOME + Vec2::X * 120.0, Vec2::ZERO);
    assert_eq!(
        play.next("fired").wait(1.5).credits("drone"),
        [Credit::None]
    );
    assert_eq!((play.frame.score(), play.count("outwitted")), (0, 0));
}

#[test]
fn a_gun_whose_shot_is_dodged_takes_triple_damage_for_two_seconds() {
    let mut play = row_behind("rules.campaign.saucer.hull = [50]\nrules.saucer.gun.reload = 9");
    assert_eq!(play.hit(FIRST, 2), 2);
    play.sidestep().next("outwitted").wait(1.8);
    assert!(play.body(FIRST).condition.is_exposed);
    assert_eq!(play.hit(FIRST, 2), 6);
    assert!(!play.wait(0.25).body(FIRST).condition.is_exposed);
    assert_eq!(play.hit(FIRST, 2), 2);
}

#[test]
fn a_thinker_that_a_gold_shot_destroys_takes_its_screen_with_it() {
    let enemies = [
        enemy("saucer", [300.0, 0.0], "aimer = 'deadeye'"),
        enemy("spotter", [-200.0, 0.0], ""),
        enemy("drone", [-200.0, 70.0], ""),
        enemy("drone", [-200.0, 300.0], ""),
    ];
    let mut play = arena(
        &enemies,
        &format!("{ALL_SEEN}\n{}", moored(&["saucer", "spotter", "drone"])),
    );
    play.sidestep().next("blast");
    assert_eq!(
        [play.credits("spotter"), play.credits("drone")],
        [[Credit::Bait]; 2]
    );
}

#[test]
fn neither_a_gold_shot_nor_a_returned_one_harms_a_team_mate() {
    for (x, action) in [(-150.0, "dodge"), (150.0, "deflect")] {
        let mut play = Play::of(crate::support::setup(&format!(
            "mode = 'campaign'\n{ALL_SEEN}\n{}rules.spawn.truce = 0\nrules.saucer.gun.reload = 6
            player = [{{ position = [900, 500] }}, {{ position = [100, 900] }}]
            enemy = [{{ kind = 'saucer', position = [1200, 500] }}]",
            moored(&["saucer"])
        )));
        if action == "dodge" {
            play.sidestep().next("outwitted");
        } else {
            play.parry().next("returned");
        }
        play.place(2, vec2(900.0 + x, 500.0), Vec2::ZERO);
        let gear = play.wait(1.0).gear(1);
        assert_eq!(gear.hull, gear.full_hull, "{action}");
    }
}

#[test]
fn a_torpedo_that_is_chasing_a_ship_is_a_bait_for_whatever_enemy_it_hits() {
    let torpedo = format!(
        "torpedo = [{{ position = {}, heading = 180, law = 'naive' }}]",
        HOME + Vec2::X * 700.0
    );
    let keys = format!("{ALL_SEEN}\n{}{torpedo}", moored(&["spotter"]));
    let mut play = arena(&[enemy("spotter", [250.0, 0.0], "")], &keys);
    assert_eq!(play.wait(3.0).credits("spotter"), [Credit::Bait]);
}

#[test]
fn a_shot_shoves_a_rock_which_is_the_players_doing_for_three_seconds() {
    for (distance, credit) in [(210.0, Credit::Rock), (420.0, Credit::None)] {
        let rock = format!(
            "asteroid = [{{ position = {}, size = 'medium' }}]",
            HOME + Vec2::X * 100.0
        );
        let keys = format!("{ALL_SEEN}\n{}{rock}", moored(&["drone"]));
        let mut play = arena(&[enemy("drone", [distance, 0.0], "")], &keys);
        play.press(Button::Fire).wait(0.3);
        assert!(play.body(2).velocity.x > 30.0);
        assert_eq!(play.wait(9.0).credits("drone"), [credit]);
    }
}

#[test]
fn a_gun_a_beam_and_a_collision_are_each_credited_as_such() {
    for (gun, speed, credit) in [
        ("cannon", 0.0, Credit::Weapon),
        ("beam", 0.0, Credit::Weapon),
        ("cannon", 200.0, Credit::Ram),
    ] {
        let keys = format!(
            "{ALL_SEEN}\n{}run.ship = [{{ components = ['{gun}'] }}]",
            moored(&["drone"])
        );
        let mut play = arena(&[enemy("drone", [150.0, 0.0], "")], &keys);
        play.shift([0.0; 2], [speed, 0.0]);
        if credit == Credit::Weapon {
            play.press(Button::Fire);
        }
        assert_eq!(play.wait(1.0).credits("drone"), [credit], "{gun}");
    }
}

#[test]
fn in_classic_a_dodged_shot_stays_the_enemys_and_passes_through_a_saucer() {
    let story = play(
        "seconds = 4\nship = { position = [600, 300], heading = 90 }\ninput = [{ from = 0.6, to = 1.2, hold = ['thrust', 'deflect'] }]
        saucer = [{ position = [800, 300], aimer = 'direct', shots = 1 }, { position = [500, 300], shots = 0 }]",
    );
    let names: Vec<_> = story.0.iter().map(|stamped| stamped.event.name()).collect();
    assert!(
        names.contains(&"outwitted") && !names.contains(&"destroyed"),
        "{names:?}"
    );
    let saucer = story.0.iter().find_map(|stamped| match stamped.event {
        Event::Spawned {
            id: 2,
            team,
            class,
            radius,
            hull,
            ..
        } => Some((team?, class?, radius?, hull?)),
        _ => None,
    });
    assert_eq!(saucer, Some((Team::Enemies, Class::Craft, 10.0, 1)));
}
