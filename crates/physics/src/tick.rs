//! The fixed tick: its length, its count and its stages.

use bevy::{
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use deflection_snapshot::{RegisterState, Save};

use crate::TICK_RATE;

pub(crate) fn plugin(app: &mut App) {
    use TickSet::*;
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()))
        .init_resource::<Time>()
        .init_resource::<Tick>()
        .register_resource_state::<Tick>()
        .configure_sets(
            FixedUpdate,
            (
                Intent,
                Predict,
                Aim,
                Act,
                Move,
                Contacts,
                Consequences,
                Spawn,
            )
                .chain(),
        );
}

/// How many steps the bodies have taken. It goes up in [`TickSet::Move`], so in every set it
/// names the state that the bodies are in.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deref, Save)]
pub struct Tick(pub u64);

/// The stages of one tick, chained in this order in `FixedUpdate`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TickSet {
    /// Pilots write their [`Intent`](crate::Intent) and choose their [`Target`](crate::Target).
    Intent,
    /// Paths are predicted.
    Predict,
    /// Guns aim, and whatever guides itself steers.
    Aim,
    /// Shots are fired. A body spawned here moves in this same tick.
    Act,
    /// Bodies accelerate, move and wrap.
    Move,
    /// Each [`Contact`](crate::Contact) of the move is reported.
    Contacts,
    /// The game acts on the contacts.
    Consequences,
    /// New bodies arrive. They first move in the next tick.
    Spawn,
}

/// An app with no window and no wall clock, for tests and tools. Its first `update` runs no tick,
/// and each later one runs `ticks_per_update`.
pub fn headless_app(ticks_per_update: u32) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks_per_update));
    app.world_mut()
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(std::time::Duration::MAX);
    app
}
