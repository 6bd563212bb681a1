//! Several players in one game.

use deflection_game::{
    Cheat, Command, Event, Game, Inputs, Kind, Mode, PlayerResult, Setup, Source, replay::Replay,
    rules::RuleSheet, scenario::Pilot,
};

use crate::support::{Story, assert_near, play, setup};

/// Two ships, and a rock that destroys the first at tick 1.
const FIRST_IS_HIT: &str = "player = [{ position = [100, 100] }, { position = [900, 600] }]
    asteroid = [{ position = [100, 100], size = 'small' }]";

/// The ticks at which this player got a ship.
fn ships_of(story: &Story, number: usize) -> Vec<u64> {
    story.ticks_of(|it| matches!(it, Event::Spawned { player, .. } if *player == Some(number)))
}

fn run(game: &mut Game, ticks: u32) -> Story {
    (0..ticks).for_each(|_| game.step(&Inputs::default()));
    Story(game.take_events())
}

#[test]
fn players_with_no_position_start_apart_and_under_gravity_in_orbit() {
    for mode in Mode::ALL {
        let mut game = Game::new(&setup(&format!(
            "mode = '{mode}'\nplayer = [{{}}, {{}}, {{}}, {{}}]"
        )));
        let ships = Story(game.take_events()).spawned(Kind::SHIP);
        for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert!(
                ships[a].position.distance(ships[b].position) > 100.0,
                "{mode}"
            );
        }
        if *mode == Mode::Orbit {
            assert!(run(&mut game, 1800).destroyed(Kind::SHIP).is_empty());
        }
    }
}

#[test]
fn each_player_has_their_own_keys_shots_score_and_extra_ships() {
    let story = play(
        "seconds = 1
        score = 9950
        player = [{ position = [100, 100] }, { position = [400, 100], heading = 0 }]
        asteroid = [{ position = [600, 100], size = 'small' }]
        input = [{ hold = ['fire'], player = 1 }]",
    );
    assert_eq!(story.spawned(Kind::MISSILE).len(), 1);
    let results = [(9950, 3), (10_050, 4)].map(|(score, reserve)| PlayerResult { score, reserve });
    let [.., scored, extra, end] = &story.0[..] else {
        panic!()
    };
    assert!(matches!(
        scored.event,
        Event::Scored {
            points: 100,
            score: 10_050,
            player: 1
        }
    ));
    assert!(matches!(
        extra.event,
        Event::ExtraShip {
            reserve: 4,
            player: 1
        }
    ));
    assert!(
        matches!(&end.event, Event::End { score: 20_000, reserve: 7, players, .. } if *players == results)
    );
}

#[test]
fn ships_and_their_shots_pass_through_each_other() {
    let story = play(
        "mode = 'hunter'
        seconds = 3
        player = [
            { position = [100, 100], velocity = [200, 0], heading = 0 },
            { position = [400, 100], velocity = [-200, 0], heading = 180 },
        ]
        input = [{ hold = ['fire', 'torpedo', 'decoy'] }, { hold = ['fire', 'torpedo'], player = 1 }]",
    );
    assert_eq!(story.spawned(Kind::TORPEDO).len(), 2);
    assert!(
        story
            .ticks_of(|it| matches!(it, Event::Destroyed { .. }))
            .is_empty()
    );
}

#[test]
fn enemies_share_out_their_targets_though_one_ship_is_nearer_to_all() {
    let saucer = "{ position = [200, 300], aimer = 'direct', shots = 1 },";
    let story = play(&format!(
        "seconds = 1
        player = [{{ position = [300, 300] }}, {{ position = [500, 500] }}]
        saucer = [{}]",
        saucer.repeat(4)
    ));
    let aims = story.each(|event| match event {
        Event::Fired { aim_point, .. } => aim_point.map(|it| it.x as u32),
        _ => None,
    });
    assert_eq!(aims, [(30, 300), (30, 500), (30, 300), (30, 500)]);
}

#[test]
fn enemies_carry_on_while_any_ship_lives() {
    let mut game = Game::new(&setup(&format!(
        "{FIRST_IS_HIT}
        saucer = [{{ position = [600, 300], velocity = [10, 0], aimer = 'random' }}]
        torpedo = [{{ position = [300, 100], heading = 0 }}]
        rules = {{ spawn.delay = 60, torpedo.speed = 20 }}"
    )));
    let story = run(&mut game, 300);
    assert_eq!(story.destroyed(Kind::SHIP), [1]);
    assert!(
        story
            .ticks_of(|it| matches!(it, Event::Fired { .. }))
            .last()
            > Some(&170)
    );
    let frame = game.frame();
    assert_near(frame.body(4).unwrap().velocity, (10.0, 0.0), 0.0);
    assert_eq!(
        frame.homing[0].target.rem_euclid(frame.arena).round(),
        (900.0, 600.0).into()
    );
}

#[test]
fn the_game_ends_once_when_all_are_out() {
    let one = play(&format!("seconds = 20\nreserve = 0\n{FIRST_IS_HIT}"));
    assert_eq!(
        (one.ticks_of(|it| *it == Event::GameOver), ships_of(&one, 0)),
        (vec![], vec![0])
    );
    let both = play(
        "seconds = 20
        reserve = 0
        waves = true
        player = [{ position = [100, 100] }, { position = [900, 600] }]
        asteroid = [{ position = [100, 100], size = 'small' }, { position = [900, 600], size = 'small' }]",
    );
    assert_eq!(both.ticks_of(|it| *it == Event::GameOver), [1]);
    assert_eq!((both.waves().len(), both.spawned(Kind::SHIP).len()), (1, 2));
}

#[test]
fn a_player_who_is_out_returns_with_the_next_wave() {
    for mode in ["classic", "hunter", "orbit"] {
        let scenario =
            format!("mode = '{mode}'\nseconds = 6\nreserve = 0\nwaves = true\n{FIRST_IS_HIT}");
        let story = play(&scenario.replace("{ position = [900, 600] }", "{}"));
        let (wave, ships) = (story.waves()[0], ships_of(&story, 0));
        assert!(
            ships.len() == 2 && (wave..wave + 130).contains(&ships[1]),
            "{mode}: {ships:?}"
        );
    }
}

#[test]
fn waves_grow_by_half_with_each_further_player() {
    for (mode, kind, expected) in [
        (Mode::Classic, Kind::ASTEROID, [4, 6, 8, 10]),
        (Mode::Hunter, Kind::CARRIER, [1, 2, 2, 3]),
        (Mode::Orbit, Kind::RAIDER, [1, 2, 2, 3]),
    ] {
        let counts = [1, 2, 3, 4].map(|players| {
            let mut setup = Setup::whole_game(mode, RuleSheet::of(mode), 1, players);
            setup.scenario.harmless = true;
            run(&mut Game::new(&setup), 1500).spawned(kind).len()
        });
        assert_eq!(counts, expected, "{mode}");
    }
}

#[test]
fn a_friends_shots_never_hold_a_ship_back() {
    let story = play(&format!(
        "seconds = 5\n{FIRST_IS_HIT}\ninput = [{{ from = 2.5, hold = ['fire'], player = 1 }}]"
    ));
    assert_eq!(
        (ships_of(&story, 0), story.removed(Kind::MISSILE)),
        (vec![0, 181], vec![222])
    );
}

#[test]
fn in_company_nothing_holds_a_ship_back_beyond_its_patience_and_then_it_has_a_shield() {
    let saucer = "saucer = [{ position = [628, 384], shots = 0 }]";
    let mut game = Game::new(&setup(&format!("{FIRST_IS_HIT}\n{saucer}")));
    // Three seconds of delay, and five of patience.
    assert_eq!(ships_of(&run(&mut game, 481), 0), [0, 481]);
    let frame = game.frame();
    let ship = frame.ship(0).unwrap();
    assert!(ship.shielded && ship.position.distance((628.0, 384.0).into()) > 102.4);

    // With no other ship in play, the enemy holds it back until it leaves, which one at rest does after 15 s.
    let alone = FIRST_IS_HIT.replace(
        "'small' }",
        "'small' }, { position = [900, 600], size = 'small' }",
    );
    assert_eq!(
        ships_of(&play(&format!("seconds = 20\n{alone}\n{saucer}")), 0),
        [0, 900]
    );
}

#[test]
fn a_new_system_gives_each_player_a_ship_in_their_own_place() {
    let mut game = Game::new(&Setup::whole_game(
        Mode::Orbit,
        RuleSheet::of(Mode::Orbit),
        1,
        3,
    ));
    run(&mut game, 10);
    game.step(&Inputs {
        commands: vec![Command::Cheat(Cheat::SkipWave)],
        ..Inputs::default()
    });
    // Raiders come after three seconds.
    let story = run(&mut game, 180);
    assert_eq!([0, 1, 2].map(|player| ships_of(&story, player)), [[11]; 3]);
    assert!(story.destroyed(Kind::SHIP).is_empty());
}

#[test]
fn a_goal_is_the_teams() {
    let won = |goal| {
        play(&format!(
            "seconds = 2\ngoal.{goal}\nscore = 10\n{FIRST_IS_HIT}"
        ))
    };
    assert_eq!(won("survive = 1").ticks_of(|it| *it == Event::Won), [60]);
    assert_eq!(won("score = 120").ticks_of(|it| *it == Event::Won), [1]);
}

#[test]
fn a_replay_of_four_verifies_and_shows_each_players_score() {
    let setup =
        Setup::whole_game(Mode::Hunter, RuleSheet::of(Mode::Hunter), 5, 4).piloted_by(Pilot::Auto);
    let bytes = Replay::record(&setup, &vec![Inputs::default(); 900])
        .to_bytes()
        .unwrap();
    let replay = Replay::read(Source::new("replay", &bytes)).unwrap();
    assert_eq!(
        replay.rerun(&replay.setup("replay").unwrap()).difference,
        None
    );
    let Event::End { players, .. } = &replay.end.event else {
        panic!()
    };
    for (shown, result) in replay.track.frame(900).players.iter().zip(players) {
        assert!(shown.status.score == result.score && result.score > 0);
    }
}

#[test]
fn player_tables_that_make_no_sense_are_refused_by_name() {
    for (scenario, complaint) in [
        (
            "ship.position = [1, 1]\n[[player]]",
            "ship: cannot be used with [[player]]",
        ),
        (
            "pilot = 'script'\n[[player]]",
            "pilot: cannot be used with [[player]]",
        ),
        ("player = []", "from 1 to 4, not 0"),
        (&"[[player]]\n".repeat(5), "from 1 to 4, not 5"),
        (
            "[[player]]\n[[input]]\nplayer = 1",
            "input[0].player: there is no player 1",
        ),
        (
            "[[player]]\npilto = 'auto'",
            "line 2: player[0].pilto: unknown key",
        ),
        ("[[player]]\npilot = 'atuo'", "did you mean `auto`?"),
    ] {
        let error = Setup::load(Source::new("test", scenario.as_bytes()), None).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
