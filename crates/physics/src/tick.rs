//! The fixed tick: its length and its count.

use bevy::prelude::*;
use deflection_snapshot::{RegisterState, Save};

use crate::{TICK_RATE, TickSet};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()))
        .init_resource::<Time>()
        .init_resource::<Tick>()
        .register_resource_state::<Tick>();
    TickSet::chain_in(app, FixedUpdate);
}

/// How many steps the bodies have taken. It goes up in [`TickSet::Move`], so in every set it
/// names the state that the bodies are in.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deref, Save)]
pub struct Tick(pub u64);
