//! Deflect: what charges it, what its ring catches, and how that flies back.

use bevy::prelude::*;
use deflection_game::{Button, Credit, Event, Steered};
use deflection_guidance::Law;

use super::{
    arena::{ALL_SEEN, FIRST, HOME, arena, enemy, moored},
    play::Play,
};
use crate::support::{play, setup};

fn duel(keys: &str) -> Play {
    arena(
        &[enemy("saucer", [350.0, 0.0], "")],
        &format!("{ALL_SEEN}\n{}{keys}", moored(&["saucer"])),
    )
}

fn returned(play: &Play) -> u64 {
    let shots = play.story.each(|event| match *event {
        Event::Returned { id: 1, shot } => Some(shot),
        _ => None,
    });
    shots.last().unwrap().1
}

#[test]
fn a_shot_that_enters_the_open_ring_goes_back_and_destroys_its_sender() {
    let mut play = duel("");
    play.parry().next("returned");
    assert!(play.body(returned(&play)).velocity.x > 500.0);
    assert_eq!(play.wait(1.0).credits("saucer"), [Credit::Deflect]);
    assert_eq!((play.hull_lost(), play.count("missed")), (0, 0));
}

#[test]
fn a_mistimed_press_spends_the_charge_and_with_none_a_press_does_nothing() {
    let mut play = duel("rules.deflect.start = 1");
    assert!(
        play.next("signalled")
            .press(Button::Deflect)
            .deflect()
            .is_open
    );
    assert!(play.wait(0.25).deflect().is_open && !play.wait(0.1).deflect().is_open);
    assert_eq!(play.deflect().charge, 0.0);
    play.parry().wait(0.5);
    assert_eq!((play.hull_lost(), play.count("returned")), (1, 0));
}

#[test]
fn dodges_and_grazes_charge_it_up_to_its_limit() {
    let mut play = duel("rules.deflect.start = 0");
    let keys = play.rules().deflect.clone();
    assert_eq!(play.sidestep().wait(2.0).deflect().charge, keys.dodge);
    for _ in 0..3 {
        play.next("fired").shift([0.0, -60.0], [0.0; 2]).wait(1.8);
    }
    assert_eq!(play.deflect().charge, keys.charges as f32);

    let past = format!(
        "missile = [{{ position = {}, velocity = [300, 0], owner = 'saucer' }}]",
        HOME + vec2(-100.0, 24.0)
    );
    let mut play = arena(&[], &format!("rules.deflect.start = 0\n{past}"));
    assert_eq!(play.wait(1.0).deflect().charge, keys.graze);
}

#[test]
fn a_shot_goes_back_by_the_aimer_that_it_came_with() {
    for (aimer, hits) in [("direct", false), ("iterative", true), ("deadeye", true)] {
        let mut play = Play::of(setup(&format!(
            "mode = 'campaign'\n{ALL_SEEN}\nship.position = [600, 300]
            saucer = [{{ position = [1000, 200], velocity = [0, 110], aimer = '{aimer}', shots = 1, first_shot = 1 }}]"
        )));
        play.parry().next("returned").wait(1.2);
        assert_eq!(play.credits("saucer") == [Credit::Deflect], hits, "{aimer}");
    }
}

#[test]
fn a_torpedo_goes_back_to_its_carrier_by_its_own_law() {
    let keys = format!("{ALL_SEEN}\n{}", moored(&["carrier", "spotter"]));
    let mut play = arena(
        &[
            enemy("carrier", [500.0, 0.0], ""),
            enemy("spotter", [0.0, 200.0], ""),
        ],
        &keys,
    );
    play.parry().next("returned");
    assert_eq!(
        play.body(returned(&play)).steered,
        Some(Steered::Law(Law::Predictive))
    );
    assert_eq!(play.wait(3.0).credits("carrier"), [Credit::Deflect]);
    assert!(play.frame.body(FIRST + 1).is_some());
}

#[test]
fn a_held_key_opens_the_ring_once() {
    let mut play = arena(
        &[],
        "rules.deflect.start = 2\ninput = [{ from = 0.1, to = 2, hold = ['deflect'] }]",
    );
    assert_eq!(play.wait(2.0).deflect().charge, 1.0);
}

#[test]
fn in_versus_a_rivals_shot_that_grazes_charges_it_and_one_that_is_caught_goes_back() {
    let versus = |y: u32, keys: &str| {
        format!(
            "mode = 'versus'\nseconds = 3\nrules.versus.truce = 0\n{keys}
            player = [{{ position = [600, {y}] }}, {{ position = [300, 300], heading = 0 }}]
            input = [{{ from = 0.2, to = 0.3, hold = ['fire'], player = 1 }}, {{ from = 0.75, to = 1, hold = ['deflect'] }}]"
        )
    };
    let mut grazed = Play::of(setup(&versus(320, "rules.deflect.start = 0")));
    assert_eq!(
        grazed.wait(2.0).deflect().charge,
        grazed.rules().deflect.graze
    );
    let damaged = play(&versus(300, "")).each(|event| match *event {
        Event::Damaged { id, .. } => Some(id),
        _ => None,
    });
    assert!(matches!(damaged[..], [(_, 2)]), "{damaged:?}");
}

#[test]
fn classic_hunter_and_orbit_do_not_have_it() {
    for mode in ["classic", "hunter", "orbit"] {
        let play = Play::of(setup(&format!(
            "mode = '{mode}'\nship.position = [100, 100]"
        )));
        assert_eq!(play.frame.players[0].deflect, None);
    }
}

#[test]
fn a_drone_that_enters_the_open_ring_is_thrown_back_through_its_file() {
    let file = [0, 1, 2, 3].map(|rank| {
        let follows = if rank > 0 { "follows = true" } else { "" };
        enemy("drone", [300.0 + 27.0 * rank as f32, 0.0], follows)
    });
    let mut play = arena(&file, ALL_SEEN);
    play.until(5.0, |it| it.body(FIRST).position.x < HOME.x + 80.0);
    play.press(Button::Deflect).wait(0.6);
    assert_eq!(play.credits("drone"), [Credit::Deflect; 4]);
    assert_eq!((play.hull_lost(), play.count("returned")), (0, 1));
}

#[test]
fn after_a_press_that_catches_nothing_a_dodge_gives_no_charge_for_a_while() {
    let mut play = duel("rules.deflect.start = 1\nrules.saucer.gun.reload = 2.8");
    play.next("signalled").press(Button::Deflect);
    play.sidestep().next("outwitted").wait(0.1);
    assert!(play.deflect().is_resting && play.deflect().charge == 0.0);
    play.next("fired").shift([0.0, -120.0], [0.0; 2]);
    assert_eq!(play.next("outwitted").wait(0.1).deflect().charge, 1.0);
}
