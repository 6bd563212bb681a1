//! Whether each ship is seen, tracked or lost.

use deflection_rules::frame::Hiding;
use deflection_world::prelude::*;

use crate::{reckoning::Reckoning, signature::Signature};

/// A guess that is nearer to its ship than this many of the ship's radii is still on it.
const CLOSE: f32 = 3.0;

pub(super) fn note(
    torus: Res<Torus>,
    guesses: Query<(&Reckoning, &Transform)>,
    ships: Query<(&Owner, &Body, &Transform), With<Ship>>,
    mut players: Query<(&Player, &mut Signature)>,
) {
    for (player, mut signature) in &mut players {
        let own = Owner(player.number);
        let ship = ships.iter().find(|(owner, ..)| **owner == own);
        let guess = guesses.iter().find(|(reckoning, _)| reckoning.owner == own);
        let (Some((_, body, at)), Some((reckoning, guess))) = (ship, guess) else {
            continue;
        };
        let error = torus.distance(at.translation.xy(), guess.translation.xy());
        signature.hiding = if !reckoning.is_guess() {
            (signature.nudged, signature.has_ambushed) = (0, false);
            Hiding::Seen
        } else if reckoning.is_searching() || error > CLOSE * body.radius {
            Hiding::Lost
        } else {
            Hiding::Tracked
        };
    }
}
