//! Playing a replay's inputs again, to see whether they lead to the same game.

use deflection_physics::{Torus, turn_between};

use super::{PLAY_VERSION, Replay};
use crate::{Game, Inputs, Setup, Stamped, files::clipped};

/// A ship this far from its track, in units or in radians, is not flying as it was. Each is a little
/// more than the track's own error.
const ASTRAY: f32 = 0.6;
const ASTRAY_ANGLE: f32 = 0.03;

/// What came of playing a replay's inputs again.
#[derive(Debug, Clone, PartialEq)]
pub struct Rerun {
    /// The `end` event that they lead to now.
    pub end: Stamped,
    /// The first thing that was not as recorded.
    pub difference: Option<String>,
}

impl Replay {
    /// Whether it was recorded under this release's rules of play. If it was not, its track still
    /// plays, but its inputs cannot be expected to lead to the same game.
    pub fn can_rerun(&self) -> bool {
        self.play_version == PLAY_VERSION
    }

    /// Plays the inputs again, on the [setup](Self::setup), and compares the events, the ships'
    /// flight and the result with the recorded ones. Ask [`can_rerun`](Self::can_rerun) first.
    pub fn rerun(&self, setup: &Setup) -> Rerun {
        let (mut game, mut matched) = (Game::new(setup), 0);
        let mut difference = self.difference_from(&mut game, &mut matched);
        for inputs in self.inputs.ticks() {
            game.step(inputs);
            // A very long game outlasts its track.
            if difference.is_none() && game.tick() <= self.track.ticks() {
                difference = self.difference_from(&mut game, &mut matched);
            } else {
                game.take_events();
            }
        }

        let end = game.end();
        let missing = self.track.0.events.get(matched).map(no_longer_happens);
        let result = (end != self.end)
            .then(|| format!("the result differs from the recorded {}", json(&self.end)));
        Rerun {
            difference: difference.or(missing).or(result),
            end,
        }
    }

    /// The inputs of each tick after this one.
    pub fn inputs_after(&self, tick: u64) -> impl Iterator<Item = &Inputs> {
        self.inputs.ticks().skip(tick as usize)
    }

    /// How the tick that a game has just played differs from the recorded one, if it does. It takes
    /// the game's events, and counts in `matched` those that agree, from 0 at the start.
    pub fn difference_from(&self, game: &mut Game, matched: &mut usize) -> Option<String> {
        let recorded = &self.track.0.events;
        for now in &game.take_events() {
            let then = recorded.get(*matched);
            if then != Some(now) {
                return Some(format!("{} was recorded as {}", json(now), json(&then)));
            }
            *matched += 1;
        }
        // A shot is fired at the start of a tick, and so has the number of the state before.
        let overdue = recorded
            .get(*matched)
            .filter(|next| next.tick < game.tick());
        overdue
            .map(no_longer_happens)
            .or_else(|| self.stray_ship(game))
    }

    /// Turning and thrusting make no event, so a change in them shows only in where a ship is.
    fn stray_ship(&self, game: &mut Game) -> Option<String> {
        let (tick, torus) = (game.tick(), Torus::new(self.track.0.arena));
        game.ships()
            .into_iter()
            .find_map(|(id, position, heading)| {
                let is_as_recorded = self.track.body(id, tick).is_some_and(|then| {
                    torus.distance(then.position, position) <= ASTRAY
                        && turn_between(then.heading.unwrap_or(0.0), heading).abs() <= ASTRAY_ANGLE
                });
                (!is_as_recorded)
                    .then(|| format!("at tick {tick}, ship {id} is not flying as recorded"))
            })
    }
}

fn no_longer_happens(event: &Stamped) -> String {
    format!("{} no longer happens", json(event))
}

fn json(value: &impl serde::Serialize) -> String {
    clipped(&serde_json::to_string(value).unwrap_or_default())
}
