//! Reading links, as a page does.

use deflection_game::{Difficulty, Mode};
use deflection_play::{GameKind, RunStart};
use proptest::prelude::*;

use super::{LARGEST_SCENARIO, read::Link};

fn game(query: &str) -> GameKind {
    Link::read(query).unwrap().game.unwrap()
}

#[test]
fn keys_act_as_the_flags_do_and_strangers_are_ignored() {
    let link =
        Link::read("Mode=Orbit&seed=18446744073709551615&difficulty=hard&gizmos=1&from=chat&")
            .unwrap();
    assert!(matches!(link.game, Some(GameKind::Solo(Mode::Orbit))) && link.gizmos);
    assert_eq!(link.overrides.seed, Some(u64::MAX));
    assert_eq!(link.overrides.difficulty, Some(Difficulty::Hard));
    assert!(Link::read("&").unwrap().game.is_none());
    for name in ["over-the-edge", "Over+the+edge", "2"] {
        assert!(matches!(
            game(&format!("challenge={name}")),
            GameKind::Challenge(1)
        ));
    }
}

#[test]
fn a_scenario_arrives_whole_and_takes_the_links_seed() {
    let text = "# 100% é & = + #\nseed = 3\nasteroid = [{ position = [10, 20] }]";
    for (more, seed) in [("", 3), ("&seed=9", 9)] {
        let GameKind::Scenario(setup) = game(&format!(
            "{}{more}",
            deflection_screens::link_to_scenario(text)
                .split_once('#')
                .unwrap()
                .1
        )) else {
            panic!("no scenario");
        };
        assert_eq!(
            (setup.scenario.seed, setup.scenario.asteroids.len()),
            (seed, 1)
        );
    }
}

#[test]
fn a_daily_link_is_the_daily_game_of_its_date() {
    assert!(matches!(
        game("daily=2020-02-29"),
        GameKind::Daily(20_200_229)
    ));
    let run = game("daily=2020-02-29&mode=campaign");
    assert!(matches!(
        run,
        GameKind::Campaign(RunStart::Daily(20_200_229))
    ));
    let sunny = deflection_store::Settings {
        sun: true,
        ..Default::default()
    };
    for mode in ["classic", "campaign"] {
        let old = Link::read(&format!("daily=2020-02-29&difficulty=easy&mode={mode}")).unwrap();
        let (setup, unranked) = old.game.unwrap().set_up(&old.overrides, &sunny).unwrap();
        assert_eq!(
            (setup.scenario.seed, setup.sheet.difficulty(), unranked),
            (20_200_229, Difficulty::Normal, None)
        );
        assert_eq!(
            old.overrides.seed, None,
            "later games have seeds of their own"
        );
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let long = format!("scenario={}", "%23".repeat(LARGEST_SCENARIO + 1));
    for (query, cause) in [
        ("mode=orbitt", "mode=orbitt"),
        ("seed=-1", "whole number"),
        ("difficulty=brutal", "difficulty=brutal"),
        ("challenge=0", "from 1 to"),
        ("gizmos=maybe", "1 or 0"),
        ("daily=2021-02-29", "a date"),
        ("seed=1&seed=2", "seed twice"),
        ("mode=orbit&challenge=1", "more than one game"),
        ("mode=orbit&daily=2020-01-01", "more than one game"),
        ("scenario=seconds+%3D+'x'", "seconds"),
        (&long, "more than 8192"),
    ] {
        let refusal = Link::read(query).unwrap_err();
        assert!(refusal.contains(cause), "{query:.40}: {refusal}");
    }
}

proptest! {
    #[test]
    fn any_value_is_read_or_refused_briefly(
        key in "mode|seed|difficulty|challenge|gizmos|daily|scenario",
        value in ".{0,12}|[0-9é-]{10}|.{200,300}",
    ) {
        let refusal = Link::read(&format!("{key}={value}")).err().unwrap_or_default();
        prop_assert!(refusal.chars().count() < 600, "{refusal}");
    }
}

#[test]
fn a_link_names_an_online_game_or_a_relay_and_starts_neither() {
    let invited = |query| {
        let link = Link::read(query).unwrap();
        assert!(link.game.is_none());
        let invited = link.invited.unwrap();
        (
            invited.code.map(|code| code.to_string()),
            invited.relay.to_string(),
        )
    };
    let code = Some("K7WP-3MXA-94HC".to_owned());
    assert_eq!(
        invited("join=k7wp3mxa+94hc"),
        (code.clone(), "iroh's public relays".into())
    );
    let relay = "the relay at https://relay.example.org".to_owned();
    assert_eq!(
        invited("join=K7WP-3MXA-94HC&relay=https://relay.example.org"),
        (code, relay.clone())
    );
    assert_eq!(
        invited("relay=https%3A%2F%2Frelay.example.org%2F"),
        (None, relay)
    );
    for query in [
        "join=",
        "join=a_b",
        "join=A&relay=javascript:1",
        "join=A&mode=orbit",
    ] {
        assert!(Link::read(query).is_err(), "{query}");
    }
}
