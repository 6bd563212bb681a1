//! Bodies that last a fixed time.

use deflection_rules::prelude::*;

use crate::{
    phases::{AddToPhase, Phase},
    spawner::Spawner,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Expires>()
        .add_to_phase(Phase::Expire, expire);
}

/// The body is removed at this tick, after that tick's contacts.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Expires(pub u64);

fn expire(mut spawner: Spawner, bodies: Query<(Entity, &Expires)>) {
    let now = spawner.now();
    let expired = bodies.iter().filter(|(_, expires)| expires.0 <= now);
    spawner.remove(expired.map(|(entity, _)| entity));
}
