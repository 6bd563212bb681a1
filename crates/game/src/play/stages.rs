//! The order of the game's systems within each of the tick's sets.

use bevy::prelude::*;
use deflection_guidance::GuidanceSystems;
use deflection_gunnery::GunnerySystems;
use deflection_physics::TickSet;

pub(super) fn plugin(app: &mut App) {
    use Stage::*;
    app.configure_sets(
        FixedUpdate,
        (
            (
                Cheats,
                Commands,
                Pilot,
                Controls,
                Saucers,
                Carriers,
                Raiders,
                Seekers,
                OwnTorpedoes,
                Signals,
            )
                .chain()
                .in_set(TickSet::Intent),
            GuidanceSystems.before(GunnerySystems),
            (ShipFires, Stores, Jump, TurretsFire, Launchers)
                .chain()
                .in_set(TickSet::Act),
            (
                Collide, Return, Split, Score, Tally, Losses, Departures, BurnOut, Expiry, Goal,
            )
                .chain()
                .in_set(TickSet::Consequences),
            (Launch, Waves, Enemies, Visits)
                .chain()
                .in_set(TickSet::Spawn),
        ),
    );
}

/// A step of the tick. Systems that write events or make bodies each have their own, so that the
/// order of both is fixed.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Cheats,
    /// The mode's own commands take effect.
    Commands,
    /// The script or the autopilot decides.
    Pilot,
    /// That and the player's own controls become the ship's intent.
    Controls,
    /// Saucers steer and choose their targets.
    Saucers,
    Carriers,
    Raiders,
    /// Enemy torpedoes choose between the ship and a decoy.
    Seekers,
    OwnTorpedoes,
    /// Turrets signal their aimed shots.
    Signals,
    ShipFires,
    /// The ship drops decoys and launches torpedoes.
    Stores,
    /// The ship enters hyperspace.
    Jump,
    TurretsFire,
    Launchers,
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
    /// Torpedoes lose heart with their target.
    BurnOut,
    /// Whatever has a lifetime runs out.
    Expiry,
    Goal,
    /// A ship that the ShipMaker has cleared appears.
    Launch,
    Waves,
    /// Carriers and raiders arrive.
    Enemies,
    /// Saucers arrive.
    Visits,
}
