//! Decoys, which a ship drops to draw torpedoes off.

use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
    queries::Ships,
};

/// A player's decoys. They are made up with each ship and each wave, and may be rebuilt between.
#[derive(Component, Debug, Clone, Save)]
pub struct Decoys {
    /// How many are left.
    pub stock: u32,
    full: u32,
    building: Charge,
    /// The wave, and the tick of the ship's launch, for which they were last made up.
    supplied: (u32, u64),
}

impl Effect for Decoys {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .defence
            .as_ref()
            .filter(|keys| keys.decoys > 0)?;
        Some(Self {
            stock: keys.decoys,
            full: keys.decoys,
            building: Charge::new(keys.recharge),
            supplied: (0, 0),
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, release)
            .add_to_phase(Phase::Describe, describe);
    }
}

fn release(
    mut spawner: Spawner,
    wave: Res<Wave>,
    mut players: Query<(&Player, &mut Decoys)>,
    ships: Ships,
) {
    for (player, decoys) in &mut players {
        let Decoys {
            stock,
            full,
            building,
            supplied,
        } = decoys.into_inner();
        if std::mem::replace(supplied, (wave.number, player.launched)) != *supplied {
            *stock = *full;
        }
        building.rebuild(stock, *full, spawner.now());
        let Some(ship) = ships
            .of(player)
            .filter(|ship| ship.presses(Button::Decoy) && *stock > 0)
        else {
            continue;
        };
        *stock -= 1;
        let keys = &spawner.rules.decoy;
        let decoy = Blueprint::new(Kind::DECOY, Team::Players, Class::Decoy, keys.radius);
        let expires = Expires(spawner.after(keys.life));
        let position = ship.flight.position - 2.0 * ship.nose() * ship.body.radius;
        // Most of the ship's speed is left behind, so that the two part quickly.
        let velocity = ship.flight.velocity / 4.0 - ship.nose() * keys.kick;
        spawner.act_for(ship.body);
        spawner
            .spawn(decoy, position, velocity)
            .insert((Decoy, ship.owner, expires));
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Decoys)>) {
    for (player, decoys) in &players {
        let view = &mut frame.players[player.number];
        (view.status.decoys, view.most_decoys) = (decoys.stock, decoys.full);
    }
}
