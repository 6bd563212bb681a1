//! Long games, extreme rules and mangled files. `DEFLECTION_EFFORT=N` makes each do N times the work.

mod extremes;
mod fuzz;
mod soak;

use deflection_game::{Cheat, Command, Controls, Inputs, frame::Frame, scenario::Named};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use rand::{RngExt, seq::IndexedRandom};

use crate::support::Dice;

/// Someone who presses things at random.
#[derive(Default)]
struct Masher(Controls);

impl Masher {
    fn mash(&mut self, dice: &mut Dice) -> Inputs {
        if dice.random_bool(0.1) {
            self.0 = Controls {
                turn: dice.random(),
                throttle: dice.random::<u8>() * u8::from(dice.random_bool(0.3)),
                buttons: dice.random::<u8>() & dice.random::<u8>(),
            };
        }
        let mut inputs = Inputs::solo(self.0);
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
                    *[Cheat::SkipWave, Cheat::CallSaucer, Cheat::NoAsteroids]
                        .choose(dice)
                        .unwrap(),
                ),
            ];
            inputs.commands.extend(commands.choose(dice));
        }
        inputs
    }
}

/// What is wrong with a frame, if anything.
fn fault(frame: &Frame) -> Option<String> {
    let is_inside = |at: bevy::math::Vec2| at.min_element() >= 0.0 && at.cmplt(frame.arena).all();
    let body = frame.bodies.iter().find(|it| {
        !(is_inside(it.position)
            && it.velocity.is_finite()
            && it.heading.is_none_or(f32::is_finite))
    });
    let gun = frame
        .guns
        .iter()
        .find(|it| !(it.aim_point.is_finite() && it.time.is_finite()));
    let homing = frame.homing.iter().find(|it| {
        !(it.aim_point.is_finite() && it.miss.is_finite() && it.turn_radius.is_finite())
    });
    (body.is_some() || gun.is_some() || homing.is_some())
        .then(|| format!("tick {}: {body:?} {gun:?} {homing:?}", frame.tick))
}
