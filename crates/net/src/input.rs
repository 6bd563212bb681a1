//! What a player sends for each tick.

use deflection_game::{Button, Command, Controls, Inputs, MAX_PLAYERS};
use serde::{Deserialize, Serialize};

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

    /// The input if the same keys stay down: presses last one tick.
    pub(crate) fn held(mut self) -> Self {
        self.controls.buttons &= Button::Thrust as u8;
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

/// A tick's inputs for the game, from whatever each player sent.
pub(crate) fn combine(sent: &[Input; MAX_PLAYERS], leaving: [bool; MAX_PLAYERS]) -> Inputs {
    let mut inputs = Inputs::of(sent.iter().map(|input| Controls {
        turn: input.controls.turn.max(-i8::MAX),
        throttle: input.controls.throttle,
        buttons: input.controls.buttons & Button::MASK,
    }));
    for ((player, input), is_leaving) in (0..).zip(sent).zip(leaving) {
        if let Some(option) = input.choice.checked_sub(1) {
            inputs.commands.push(Command::Choose { player, option });
        }
        if is_leaving {
            inputs.commands.push(Command::Leave { player });
        }
    }
    inputs
}
