//! Going on from a saved run, and a run's replay.

use deflection_game::{
    Cheat, Command, Difficulty, Event, Game, Inputs, Setup, Source,
    replay::{Recorder, Replay},
    run::{Pick, SECTORS},
};
use rand::RngExt;

use super::play::Play;
use crate::{
    masher::Masher,
    support::{dice, setup},
};

fn continued(play: &Play) -> Play {
    let (seed, difficulty) = (play.setup.scenario.seed, Difficulty::Normal);
    let mut play = Play::of(Setup::campaign(&play.saved(), seed, difficulty, None).unwrap());
    play.step(&Inputs::default());
    play
}

/// All that a sector begins with, but for the ids.
fn layout(play: &Play) -> String {
    let bodies = play.frame.bodies.iter();
    let bodies = bodies.map(|it| {
        (
            it.appearance,
            it.player,
            it.position,
            it.velocity,
            (it.radius, it.rock_seed),
            it.hull,
        )
    });
    let gear = play.frame.players.iter().map(|it| {
        let mut gear = it.gear.clone().unwrap();
        gear.leads.iter_mut().for_each(|(id, _)| *id = 0);
        gear.warnings.iter_mut().for_each(|(id, _)| *id = 0);
        (gear, it.status.score)
    });
    format!(
        "{:#?}",
        (play.job(), Vec::from_iter(bodies), Vec::from_iter(gear))
    )
}

#[test]
fn a_run_that_is_stopped_in_mid_sector_goes_on_from_that_sectors_start_with_the_ships_as_they_were()
{
    for (seed, players) in [(1, "[{}]"), (2, "[{}, {}]")] {
        let (mut play, mut dice) = (
            Play::run(&format!("seed = {seed}\nplayer = {players}")),
            dice(seed),
        );
        for _ in 2..=SECTORS {
            play.finish_sector();
            while let Some(offer) = play.frame.offers.first().cloned() {
                let repair = offer
                    .options
                    .iter()
                    .position(|it| matches!(it, Pick::Repair { .. }));
                play.choose(
                    offer.player,
                    repair.unwrap_or(dice.random_range(0..offer.options.len())),
                );
            }
            let (start, saved) = (layout(&play), play.saved());
            play.hurt(0, 1);
            play.wait(1.0);
            assert_eq!(play.saved(), saved);
            assert_eq!(layout(&continued(&play)), start);
        }
    }
}

#[test]
fn a_run_that_is_stopped_between_sectors_goes_on_with_the_same_offers() {
    let mut play =
        Play::run("seed = 3\nplayer = [{}, {}]\nrun.ship = [{ salvage = 300 }, { damage = 2 }]");
    let mut dice = dice(3);
    for _ in 0..5 {
        play.finish_sector();
        while let Some(offer) = play.frame.offers.first().cloned() {
            let again = continued(&play);
            assert_eq!(again.frame.offers.len(), play.frame.offers.len());
            assert!(
                play.frame
                    .offers
                    .iter()
                    .all(|it| again.frame.offers.contains(it))
            );
            assert!(again.frame.bodies.is_empty() && again.saved() == play.saved());
            play.choose(offer.player, dice.random_range(0..offer.options.len()));
        }
    }
}

/// The replay, through its file, of a game that is played until its third sector.
fn record(setup: &Setup, mut inputs: impl FnMut(&Game) -> Inputs) -> Replay {
    let mut game = Game::new(setup);
    let mut recorder = Recorder::new(&game.frame(), &game.take_events());
    let (mut sectors, mut fitted) = (0, 0);
    while sectors < 3 {
        assert!(game.tick() < 60_000, "the run has stalled");
        game.step(&inputs(&game));
        let (frame, events) = (game.frame(), game.take_events());
        let count = |name| events.iter().filter(|it| it.event.name() == name).count();
        (sectors, fitted) = (sectors + count("sector"), fitted + count("fitted"));
        recorder.add(&game, &frame, &events);
    }
    assert!(fitted > 0);
    let bytes = recorder.finish(setup, game.end()).to_bytes().unwrap();
    Replay::read(Source::new("test", &bytes)).unwrap()
}

fn difference(replay: &Replay) -> Option<String> {
    replay.rerun(&replay.setup("test").unwrap()).difference
}

#[test]
fn the_replay_of_a_run_in_which_the_autopilot_chooses_verifies() {
    let setup = setup("mode = 'campaign'\nwaves = true\npilot = 'auto'\nrules.ship.hull = 100");
    let replay = record(&setup, |_| Inputs::default());
    assert_eq!(difference(&replay), None);
    let last = replay.track.frame(replay.track.ticks());
    assert_eq!(last.sector.map(|it| it.number), Some(3));
}

#[test]
fn the_replay_of_a_continued_run_holds_the_players_choices_and_verifies() {
    let mut run = Play::run("player = [{}, {}]\nrun = { sector = 6, stage = 'refit', ship = [{ salvage = 500 }, { salvage = 500 }] }").saved();
    run.captured.push("sweep-turret".to_owned());
    let rules = Source::new("rules", b"ship.hull = 100");
    let setup = Setup::campaign(&run, u64::MAX, Difficulty::Hard, Some(rules)).unwrap();
    let (mut masher, mut dice) = (Masher::of(&setup), dice(4));
    let replay = record(&setup, |game| {
        let mut inputs = masher.mash(&mut dice);
        let is_due = game.tick() % 900 == 899;
        inputs
            .commands
            .extend(is_due.then_some(Command::Cheat(Cheat::SkipWave)));
        inputs
    });
    assert_eq!(difference(&replay), None);
    let offers = (0..=replay.track.ticks()).flat_map(|tick| replay.track.events(tick));
    assert!(
        offers
            .filter(|it| matches!(it.event, Event::Offered { .. }))
            .count()
            > 6
    );
}
