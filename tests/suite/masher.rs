//! Random inputs.

use deflection_game::{Cheat, Command, Controls, Inputs, Named};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use rand::{RngExt, seq::IndexedRandom};

use crate::support::Dice;

/// Players who press things at random.
pub struct Masher(Vec<Controls>);

impl Masher {
    pub fn new(players: usize) -> Self {
        Self(vec![Controls::default(); players])
    }

    pub fn mash(&mut self, dice: &mut Dice) -> Inputs {
        for controls in &mut self.0 {
            if dice.random_bool(0.1) {
                *controls = Controls {
                    turn: dice.random(),
                    throttle: dice.random::<u8>() * u8::from(dice.random_bool(0.3)),
                    buttons: dice.random::<u8>() & dice.random::<u8>(),
                };
            }
        }
        let mut inputs = Inputs::of(self.0.iter().copied());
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
        inputs
    }
}
