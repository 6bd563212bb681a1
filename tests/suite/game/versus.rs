//! Versus, and players who leave.

use deflection_game::{
    ArenaKind, Cause, Command, Event, Game, Inputs, Kind, Mode, Setup, Source, replay::Replay,
    rules::RuleSheet, run::Pick,
};
use deflection_lab::versus::{self, Options};

use crate::{
    studies::rows,
    support::{Story, play, setup},
};

/// The first player faces the second, who is 200 units off.
const FACING: &str = "mode = 'versus'\nseconds = 8
    player = [{ position = [500, 384], heading = 0 }, { position = [700, 384], heading = 180 }]";

/// This player's three shots, a second apart.
fn shots(player: usize) -> String {
    let shot =
        |at| format!("[[input]]\nplayer = {player}\nfrom = {at}\nto = {at}.1\nhold = ['fire']\n");
    (0..3).map(shot).collect()
}

fn winners(story: &Story) -> Vec<Option<usize>> {
    let each = story.each(|event| match event {
        Event::RoundOver { winner } => Some(*winner),
        _ => None,
    });
    each.into_iter().map(|(_, winner)| winner).collect()
}

#[test]
fn three_hits_win_a_round_and_two_ships_lost_together_draw_it() {
    for (shooters, winner) in [(&[0][..], Some(0)), (&[1], Some(1)), (&[0, 1], None)] {
        let inputs: String = shooters.iter().map(|player| shots(*player)).collect();
        let story = play(&format!("{FACING}\n{inputs}"));
        assert_eq!(winners(&story), [winner]);
        assert_eq!(story.destroyed(Kind::SHIP).len(), shooters.len());
        assert_eq!(story.points().len(), usize::from(winner.is_some()));
    }
}

#[test]
fn a_match_goes_through_the_arenas_in_turn_until_someone_has_five_rounds() {
    let story = play(
        "mode = 'versus'\nseed = 2\nseconds = 150\nplayer = [{}, { pilot = 'auto', strength = 'hard' }]",
    );
    let arenas = story.each(|event| match event {
        Event::Round { arena, .. } => Some(*arena),
        _ => None,
    });
    assert!(
        arenas
            .iter()
            .zip(ArenaKind::ALL.iter().cycle().skip(2))
            .all(|((_, it), due)| it == due)
    );
    assert_eq!(
        winners(&story).iter().filter(|it| **it == Some(1)).count(),
        5
    );
    let end = story.ticks_of(|event| {
        matches!(
            event,
            Event::MatchOver { winner: Some(1) } | Event::GameOver
        )
    });
    assert_eq!((end.len(), end[1] - end[0]), (2, 270));
    assert!(arenas.last().unwrap().0 < end[0]);
}

#[test]
fn nobody_can_shoot_in_the_truce() {
    let story = play(
        "mode = 'versus'\nseconds = 2\nplayer = [{}, {}]\ninput = [{ from = 0.5, to = 1, hold = ['fire', 'torpedo'] }, { from = 1.5, hold = ['fire'] }]",
    );
    let fired = story.spawned(Kind::MISSILE);
    assert!(fired.len() == 1 && fired[0].tick >= 90 && story.spawned(Kind::TORPEDO).is_empty());
}

#[test]
fn the_ring_destroys_a_ship_that_stays_outside_it_when_a_straight_line_says_so() {
    let story = play(
        "mode = 'versus'\nseconds = 25\nplayer = [{ position = [683, 384] }, { position = [183, 384] }]",
    );
    // It closes from the corners to 130 between the 10th second and the 28th, and a ship lasts 1.5 s.
    let corner = (683.0_f64 * 683.0 + 384.0 * 384.0).sqrt();
    let due = 60.0 * (10.0 + 18.0 * (corner - 500.0) / (corner - 130.0) + 1.5);
    let lost = story.ticks_of(|it| {
        matches!(
            it,
            Event::Destroyed {
                kind: Kind::SHIP,
                by: Cause::Contact(Kind::RING),
                ..
            }
        )
    });
    assert!(
        lost.len() == 1 && (lost[0] as f64 - due).abs() <= 2.0,
        "{lost:?} {due}"
    );
    assert_eq!(winners(&story), [Some(0)]);
}

#[test]
fn a_scenario_that_makes_no_duel_is_refused() {
    for (keys, words) in [
        ("mode = 'versus'", "2 to 4 [[player]]"),
        (
            "mode = 'versus'\nplayer = [{}, { strength = 'hard' }]",
            "player[1].strength",
        ),
        (
            "mode = 'versus'\nplayer = [{}, {}]\nrules.versus.arenas = []",
            "versus.arenas",
        ),
        (
            "mode = 'versus'\nplayer = [{}, {}]\nrules.versus.arenas = ['son']",
            "sun",
        ),
    ] {
        let refusal = Setup::load(Source::new("test", keys.as_bytes()), None)
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn in_every_game_a_player_who_leaves_is_gone_and_the_replay_verifies() {
    for mode in Mode::ALL.iter().filter(|mode| **mode != Mode::Range) {
        let setup = Setup::whole_game(*mode, RuleSheet::of(*mode), 5, 3);
        let mut inputs = vec![Inputs::default(); 2400];
        inputs[30].commands = [1, 1, 9].map(|player| Command::Leave { player }).into();
        let mut game = Game::new(&setup);
        for (tick, inputs) in inputs.iter().enumerate() {
            game.step(inputs);
            assert!(
                tick <= 30 || game.frame().ship(1).is_none(),
                "{mode} at {tick}"
            );
        }
        let story = Story(game.take_events());
        assert_eq!(
            story.ticks_of(|it| matches!(it, Event::Left { .. })).len(),
            1,
            "{mode}"
        );
        let replay = Replay::read(Source::new(
            "test",
            &Replay::record(&setup, &inputs).to_bytes().unwrap(),
        ))
        .unwrap();
        assert_eq!(
            replay.rerun(&replay.setup("test").unwrap()).difference,
            None,
            "{mode}"
        );
        assert!(replay.track.frame(100).players[1].status.out, "{mode}");
    }
}

#[test]
fn in_every_game_one_who_comes_back_has_a_ship_again_by_the_next_round_or_sector_and_none_to_spare()
{
    for mode in Mode::ALL.iter().filter(|mode| **mode != Mode::Range) {
        let rules = match mode {
            Mode::Campaign => "ship.hull = 1000\ncampaign = { overtime = 1, collecting = 1 }",
            _ => "",
        };
        let sheet = RuleSheet::of(*mode).with_file(Source::new("rules", rules.as_bytes()));
        let setup = Setup::whole_game(*mode, sheet.unwrap(), 5, 3);
        let (mut game, mut played) = (Game::new(&setup), Vec::new());
        let reserve = game.frame().players[1].status.reserve;
        while played.len() <= 60 || game.frame().ship(1).is_none() {
            let commands = match (played.len(), game.offers().first()) {
                (30, _) => vec![Command::Leave { player: 1 }],
                (60, _) => [0, 1, 1, 9].map(|player| Command::Rejoin { player }).into(),
                (_, offer) => Vec::from_iter(offer.map(|offer| Command::Choose {
                    player: offer.player as u8,
                    option:
                        (offer.options.iter().position(|pick| *pick == Pick::Launch)).unwrap_or(0)
                            as u8,
                })),
            };
            played.push(Inputs {
                commands,
                ..Inputs::default()
            });
            game.step(played.last().unwrap());
            assert!(game.frame().wave <= 2 && played.len() < 20_000, "{mode}");
        }
        assert_eq!(game.frame().players[1].status.reserve, reserve, "{mode}");
        let story = Story(game.take_events());
        assert_eq!(
            story
                .ticks_of(|it| matches!(it, Event::Rejoined { .. }))
                .len(),
            1,
            "{mode}"
        );
        let track = Replay::record(&setup, &played).track;
        assert_eq!(
            [45, 62].map(|tick| track.frame(tick).players[1].has_left),
            [true, false],
            "{mode}"
        );
    }
}

#[test]
fn the_last_one_left_wins_the_match() {
    let mut game = Game::new(&setup(FACING));
    game.step(&Inputs {
        commands: vec![Command::Leave { player: 0 }],
        ..Inputs::default()
    });
    (0..30).for_each(|_| game.step(&Inputs::default()));
    let story = Story(game.take_events());
    assert_eq!(
        story
            .ticks_of(|it| *it == Event::MatchOver { winner: Some(1) })
            .len(),
        1
    );
}

#[test]
fn each_strength_beats_the_one_below_and_stalling_loses() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options {
        out: folder.path().into(),
        seed: 2,
        rounds: 40,
    };
    versus::run(&options, None).unwrap();
    let rounds = rows(folder.path(), "rounds.csv");
    for seats in [
        "normal v easy",
        "hard v normal",
        "easy v still",
        "easy v runner",
        "normal v runner",
    ] {
        let won = |seat: &str| {
            rounds
                .iter()
                .filter(|it| it["seats"] == seats && it["winner"] == seat)
                .count()
        };
        assert!(
            won("0") > 2 * won("1") && won("0") >= 20,
            "{seats}: {} to {}",
            won("0"),
            won("1")
        );
    }
}
