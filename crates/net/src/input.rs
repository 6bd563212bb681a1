//! What a player sends for each tick.

use deflection_game::{Button, Command, Controls, Inputs, MAX_PLAYERS};
use serde::{Deserialize, Serialize};

/// A bit that is no button's. `ggrs` guesses the next input from the last alone, so the input must say this itself.
const AUTO_FIRE: u8 = 1 << 7;

/// One player's part of a tick. It has no room for a cheat, or for another player's number.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    controls: Controls,
    /// The option taken of a campaign's offer, counting from 1.
    choice: u8,
}

impl Input {
    /// How long it is in a message of `ggrs`.
    pub(crate) const BYTES: usize = 4;

    /// The ship's controls, and the option taken of a campaign's offer, counting from 0.
    pub fn new(controls: Controls, choice: Option<u8>) -> Self {
        let choice = choice.map_or(0, |option| option.saturating_add(1));
        Self { controls, choice }
    }

    /// Marks it as that of a game in which Fire is set for as long as its key is down.
    pub(crate) fn with_auto_fire(mut self) -> Self {
        self.controls.buttons |= AUTO_FIRE;
        self
    }

    /// The input if the same keys stay down: presses last one tick.
    pub(crate) fn held(mut self) -> Self {
        self.controls.buttons &= match self.controls.buttons & AUTO_FIRE {
            0 => Button::Thrust as u8,
            _ => Button::Thrust as u8 | Button::Fire as u8 | AUTO_FIRE,
        };
        self.choice = 0;
        self
    }

    /// This input, with the presses of an earlier one that never got a tick.
    pub(crate) fn after(mut self, unsent: Self) -> Self {
        self.controls.buttons |= unsent.controls.buttons & !(Button::Thrust as u8);
        if self.choice == 0 {
            self.choice = unsent.choice;
        }
        self
    }
}

/// What each player sent for one tick. One who is not there has none.
pub(crate) type Sent = [Option<Input>; MAX_PLAYERS];

/// A tick's inputs for the game, from whatever each player sent, and who was there in the tick before.
pub(crate) fn combine(sent: &Sent, were_there: [bool; MAX_PLAYERS]) -> Inputs {
    let controls = sent.map(|input| input.unwrap_or_default().controls);
    let mut inputs = Inputs::of(controls.map(|controls| Controls {
        turn: controls.turn.max(-i8::MAX),
        throttle: controls.throttle,
        buttons: controls.buttons & Button::MASK,
    }));
    for ((player, input), was_there) in (0..).zip(sent).zip(were_there) {
        inputs.commands.extend(match (was_there, input) {
            (true, None) => Some(Command::Leave { player }),
            (false, Some(_)) => Some(Command::Rejoin { player }),
            (_, input) => (input.and_then(|input| input.choice.checked_sub(1)))
                .map(|option| Command::Choose { player, option }),
        });
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fire_is_guessed_to_go_on_only_where_it_is_held() {
        let firing = Input::new(Controls::default().with(Button::Fire, true), None);
        let held = firing.with_auto_fire();
        assert_eq!((firing.held(), held.held()), (Input::default(), held));
        let tick = |input| combine(&[Some(input); MAX_PLAYERS], [true; MAX_PLAYERS]);
        assert_eq!(tick(held), tick(firing));
    }
}
