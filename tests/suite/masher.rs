//! Random inputs.

use deflection_game::{Cheat, Command, Controls, Inputs, Mode, Named, Setup};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use rand::{RngExt, seq::IndexedRandom};

use crate::support::Dice;

/// Players who press things at random.
pub struct Masher {
    held: Vec<Controls>,
    makes_choices: bool,
}

impl Masher {
    pub fn new(players: usize) -> Self {
        Self {
            held: vec![Controls::default(); players],
            makes_choices: false,
        }
    }

    /// One for each of a game's players. In the campaign they make choices, on offer or not.
    pub fn of(setup: &Setup) -> Self {
        Self {
            makes_choices: setup.scenario.mode == Mode::Campaign,
            ..Self::new(setup.scenario.players.len())
        }
    }

    pub fn mash(&mut self, dice: &mut Dice) -> Inputs {
        for controls in &mut self.held {
            if dice.random_bool(0.1) {
                *controls = Controls {
                    turn: dice.random(),
                    throttle: dice.random::<u8>() * u8::from(dice.random_bool(0.3)),
                    buttons: dice.random::<u8>() & dice.random::<u8>(),
                };
            }
        }
        let mut inputs = Inputs::of(self.held.iter().copied());
        if dice.random_bool(0.003) {
            let commands = [
                Command::Aimer(Named(*Aimer::ALL.choose(dice).unwrap())),
                Command::Law(Named(*Law::ALL.choose(dice).unwrap())),
                Command::MissileSpeed(dice.random()),
                Command::Passes(dice.random()),
                Command::TurnLimit(dice.random()),
                Command::Launch,
                Command::ToggleAsteroids,
                Command::Cheat(
                    *[Cheat::SkipWave, Cheat::CallVisitor, Cheat::NoAsteroids]
                        .choose(dice)
                        .unwrap(),
                ),
            ];
            inputs.commands.extend(commands.choose(dice));
        }
        while self.makes_choices && dice.random_bool(0.4) {
            inputs.commands.push(Command::Choose {
                player: dice.random_range(0..=self.held.len()) as u8,
                option: dice.random_range(0..10),
            });
        }
        inputs
    }
}
