//! The order of the game's systems within each of the tick's sets.

use bevy::prelude::*;
use deflection_physics::TickSet;

pub(super) fn plugin(app: &mut App) {
    use Stage::*;
    app.configure_sets(
        FixedUpdate,
        (
            (Commands, Pilot, Controls, Saucers, Signals)
                .chain()
                .in_set(TickSet::Intent),
            (ShipFires, Jump, TurretsFire).chain().in_set(TickSet::Act),
            (
                Collide, Return, Split, Score, Tally, Losses, Departures, Expiry,
            )
                .chain()
                .in_set(TickSet::Consequences),
            (Launch, Waves, Visits).chain().in_set(TickSet::Spawn),
        ),
    );
}

/// A step of the tick. Systems that write events or make bodies each have their own, so that the
/// order of both is fixed.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// The inputs' commands take effect.
    Commands,
    /// The script or the autopilot decides.
    Pilot,
    /// That and the player's own controls become the ship's intent.
    Controls,
    /// Saucers steer and choose their targets.
    Saucers,
    /// Turrets signal their aimed shots.
    Signals,
    ShipFires,
    /// The ship enters hyperspace.
    Jump,
    TurretsFire,
    /// Contacts become wrecks.
    Collide,
    /// The ship comes back from hyperspace, whole or not.
    Return,
    Split,
    Score,
    /// The mode counts what it cares about.
    Tally,
    /// A lost ship is sent for, or the game ends.
    Losses,
    /// Saucers leave.
    Departures,
    /// Whatever has a lifetime runs out.
    Expiry,
    /// A ship that the ShipMaker has cleared appears.
    Launch,
    Waves,
    /// Saucers arrive.
    Visits,
}
