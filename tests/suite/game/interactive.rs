//! A program as the pilot.

use deflection_game::{
    Event, Source, Stamped,
    interactive::{Interactive, MAX_LINE, MAX_SAVES},
    replay::Replay,
    run::Pick,
};

use crate::support::{play, setup};

const TWO: &str = "mode = 'hunter'\nwaves = true\nseconds = 2\nplayer = [{}, {}]";

fn keep_in(events: &mut Vec<Stamped>) -> impl FnMut(Stamped) -> Result<(), ()> {
    |event| {
        events.push(event);
        Ok(())
    }
}

fn started(scenario: &str) -> (Interactive, Vec<Stamped>) {
    let (mut game, mut events) = (Interactive::new(setup(scenario), false, true), Vec::new());
    game.start(keep_in(&mut events)).unwrap();
    (game, events)
}

/// The answer to a line, which has exactly one `state`, last.
fn ask(game: &mut Interactive, line: impl AsRef<[u8]>) -> Vec<Stamped> {
    let mut events = Vec::new();
    game.answer(line.as_ref(), keep_in(&mut events)).unwrap();
    let first_state = events.iter().position(|it| it.event.name() == "state");
    assert_eq!(first_state, Some(events.len() - 1));
    events
}

#[test]
fn held_keys_act_as_they_do_in_a_script() {
    let (mut game, mut events) = started(TWO);
    for line in [
        r#"{"hold": [["left", "fire"], []], "ticks": 29}"#,
        r#"{"hold": [["LEFT", "fire"]]}"#,
        r#"{"hold": [[], ["thrust", "decoy"]], "ticks": 30}"#,
        r#"{"hold": [["fire"]], "ticks": 30.0}"#,
        "{\"ticks\": 30}\r",
    ] {
        events.extend(ask(&mut game, line));
    }
    events.retain(|it| it.event.name() != "state");
    events.push(game.end());
    let script = "input = [
        { to = 0.5, hold = ['left', 'fire'] },
        { from = 0.5, to = 1, hold = ['thrust', 'decoy'], player = 1 },
        { from = 1, to = 1.5, hold = ['fire'] },
    ]";
    assert_eq!(events, play(&format!("{TWO}\n{script}")).0);
}

#[test]
fn a_save_can_be_restored_again_and_again_with_the_keys_that_were_held() {
    let (mut game, _) = started(&TWO.replace("{}]", "{ pilot = 'auto' }]"));
    ask(&mut game, r#"{"hold": [["fire"]], "ticks": 100}"#);
    let saved = ask(&mut game, r#"{"save": "a"}"#);
    let on = r#"{"hold": [["fire", "thrust"]], "ticks": 900}"#;
    let future = (ask(&mut game, on), game.end());
    for _ in 0..3 {
        ask(&mut game, r#"{"hold": [["hyperspace"]], "ticks": 50}"#);
        ask(&mut game, r#"{"save": "b"}"#);
        assert_eq!(ask(&mut game, r#"{"restore": "a"}"#), saved);
        assert!((ask(&mut game, on), game.end()) == future);
    }
    assert_eq!(ask(&mut game, r#"{"restore": "b"}"#)[0].tick, 1050);

    let replay = game.replay().unwrap();
    assert_eq!(replay.end, game.end());
    assert_eq!(
        replay.rerun(&replay.setup("replay").unwrap()).difference,
        None
    );
}

#[test]
fn a_bad_line_gets_an_error_that_names_the_cause_and_changes_nothing() {
    let long = format!(r#"{{"save": "{}"}}"#, "a".repeat(MAX_LINE));
    let deep = "[".repeat(2000);
    let lines: &[(&[u8], &str)] = &[
        (b"", "not JSON"),
        (b"fire", "not JSON"),
        (b"{\"save\": \"\xFF\"}", "not JSON"),
        (br#"{"ticks": 1} {"ticks": 1}"#, "not JSON"),
        (deep.as_bytes(), "not JSON"),
        (b"[]", "must be a JSON object"),
        (b"{}", "must be a JSON object"),
        (br#"{"hodl": []}"#, "did you mean `hold`?"),
        (br#"{"hold": ["fire"]}"#, "a list of keys for each player"),
        (br#"{"hold": null}"#, "a list of keys for each player"),
        (
            br#"{"hold": [[], ["thrust", "fier"]]}"#,
            "did you mean `fire`?",
        ),
        (br#"{"hold": [[1]]}"#, "hold: "),
        (
            br#"{"hold": [[], [], []]}"#,
            "3 players, but the game has 2",
        ),
        (
            br#"{"hold": [[]], "ticks": 0}"#,
            "ticks: must be a whole number from 1",
        ),
        (br#"{"ticks": -1}"#, "not -1"),
        (br#"{"ticks": 1.5}"#, "not 1.5"),
        (br#"{"ticks": 1e18}"#, "to 5184000"),
        (br#"{"ticks": "4"}"#, "ticks: "),
        (br#"{"hold": [[]], "save": "b"}"#, "a line does one thing"),
        (br#"{"hold": [[]], "player": 1}"#, "player: "),
        (br#"{"save": 1}"#, "save: must be a name in quotes"),
        (br#"{"restore": "b"}"#, "nothing is saved as `b`"),
        (br#"{"choose": 0}"#, "nothing has been offered"),
        (long.as_bytes(), "longer than the limit"),
    ];
    let [mut game, mut untroubled] = [(); 2].map(|()| started(TWO).0);
    let fire = r#"{"hold": [["fire"]], "ticks": 2}"#;
    for (line, cause) in lines {
        let before = ask(&mut game, fire);
        assert_eq!(before, ask(&mut untroubled, fire));
        let answer = ask(&mut game, line);
        let [
            Stamped {
                event: Event::Error { message },
                ..
            },
            state,
        ] = &answer[..]
        else {
            panic!("{answer:?}");
        };
        assert!(message.contains(cause), "{message}");
        assert_eq!((Some(state), game.end()), (before.last(), untroubled.end()));
    }
}

#[test]
fn saves_are_limited_but_an_old_name_can_always_be_used_again() {
    let (mut game, _) = started(TWO);
    let mut is_saved = |name| ask(&mut game, format!(r#"{{"save": "{name}"}}"#)).len() == 1;
    assert!((0..MAX_SAVES).all(&mut is_saved));
    assert_eq!([MAX_SAVES, 0].map(is_saved), [false, true]);
}

/// The player and the options of each offer among these events.
fn offers(events: &[Stamped]) -> Vec<(usize, Vec<Pick>)> {
    let offer = |it: &Stamped| match &it.event {
        Event::Offered { options, player } => Some((*player, options.clone())),
        _ => None,
    };
    events.iter().filter_map(offer).collect()
}

fn names(events: &[Stamped]) -> Vec<&str> {
    events.iter().map(|it| it.event.name()).collect()
}

const BETWEEN_SECTORS: &str = "mode = 'campaign'\nwaves = true\nplayer = [{}, {}]
    run = { sector = 2, stage = 'route', ship = [{ salvage = 500 }, { damage = 1, salvage = 500 }] }";

#[test]
fn a_program_chooses_a_route_refits_each_ship_and_its_replay_verifies() {
    let (mut game, mut events) = started(BETWEEN_SECTORS);
    events.extend(ask(&mut game, r#"{"ticks": 600}"#));
    let [(_, routes)] = &offers(&events)[..] else {
        panic!("{events:?}");
    };
    let Pick::Route(route) = &routes[1] else {
        panic!("{routes:?}");
    };

    let refits = offers(&ask(&mut game, r#"{"choose": 1}"#));
    assert_eq!(refits.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 1]);
    let fit = (refits[0].1.iter()).position(|it| matches!(it, Pick::Fit { .. }));
    let line = format!(r#"{{"choose": {}, "player": 0}}"#, fit.unwrap());
    let answer = ask(&mut game, line);
    assert_eq!(names(&answer), ["fitted", "offered", "state"]);

    // With no player named, the choice is for the newest offer, which is now the first player's.
    assert_eq!(
        names(&ask(&mut game, r#"{"choose": 0}"#)),
        ["upgraded", "state"]
    );
    let mut answer = ask(&mut game, r#"{"choose": 0, "player": 1}"#);
    answer.extend(ask(&mut game, r#"{"ticks": 60}"#));
    let sector = Event::Sector {
        kind: route.kind,
        number: 2,
    };
    assert!(answer.iter().any(|it| it.event == sector), "{answer:?}");

    let replay = game.replay().unwrap();
    let rerun = replay.rerun(&replay.setup("replay").unwrap());
    assert_eq!((rerun.difference, rerun.end), (None, game.end()));
}

#[test]
fn a_bad_choice_gets_an_error_that_names_the_cause_and_the_offer_still_waits() {
    let (mut game, mut events) = started(BETWEEN_SECTORS);
    events.extend(ask(&mut game, r#"{"ticks": 2}"#));
    let ((player, options), before) = (offers(&events).remove(0), game.end());
    let (count, other) = (options.len(), 1 - player);
    for (line, cause) in [
        (
            format!(r#"{{"choose": {count}}}"#),
            format!(
                "there is no option {count}; they are numbered from 0 to {}",
                count - 1
            ),
        ),
        (
            format!(r#"{{"choose": 0, "player": {other}}}"#),
            format!("nothing has been offered to player {other}"),
        ),
    ]
    .iter()
    .map(|(line, cause)| (line.as_str(), cause.as_str()))
    .chain([
        (r#"{"choose": 256}"#, "there is no option 256"),
        (
            r#"{"choose": -1}"#,
            "choose: must be a whole number from 0, not -1",
        ),
        (r#"{"choose": 0.5}"#, "not 0.5"),
        (r#"{"choose": "launch"}"#, "choose: must be a whole number"),
        (r#"{"choose": 0, "player": 256}"#, "offered to player 256"),
        (
            r#"{"choose": 0, "player": "me"}"#,
            "player: must be a whole number",
        ),
        (r#"{"choose": 0, "ticks": 1}"#, "a line does one thing"),
    ]) {
        let answer = ask(&mut game, line);
        let is_clear =
            matches!(&answer[0].event, Event::Error { message } if message.contains(cause));
        assert!(is_clear && game.end() == before, "{line}: {answer:?}");
    }
    assert_eq!(offers(&ask(&mut game, r#"{"choose": 0}"#)).len(), 2);
}

#[test]
fn a_long_games_replay_leaves_out_what_was_taken_back_and_opens_whatever_the_ships_name() {
    let (mut game, _) = started(
        "mode = 'campaign'\nrun.ship = [{ model = 'long éclair' }]\n[rules.campaign.ship.'long éclair']
        name = 'Long'\nabout = ''\nhull = 1\nmass = 14\nopens_at = 1\ncomponents = ['thruster', 'cannon']",
    );
    for line in [
        r#"{"hold": [["left", "thrust"]], "ticks": 1500}"#,
        r#"{"save": "a"}"#,
        r#"{"hold": [["right"]], "ticks": 1500}"#,
        r#"{"restore": "a"}"#,
        r#"{"hold": [["thrust"]], "ticks": 600}"#,
    ] {
        ask(&mut game, line);
    }
    let bytes = game.replay().unwrap().to_bytes().unwrap();
    let replay = Replay::read(Source::new("replay", &bytes)).unwrap();
    let rerun = replay.rerun(&replay.setup("replay").unwrap());
    assert_eq!(rerun.end.tick, 2100);
    assert_eq!((rerun.difference, rerun.end), (None, game.end()));
}
