//! For studies: contacts are found, and nothing comes of them.

use bevy::prelude::*;
use deflection_gunnery::Gun;

use super::{Stage, Trigger};

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(FixedUpdate, Stage::Collide.run_if(|| false))
        .add_systems(FixedUpdate, stand_down.in_set(Stage::Tally));
}

/// Nobody is watching, so a gun with no shots left need not go on aiming.
fn stand_down(mut commands: Commands, guns: Query<(Entity, &Trigger), With<Gun>>) {
    for (entity, trigger) in &guns {
        if trigger.shots_left == Some(0) {
            commands.entity(entity).remove::<Gun>();
        }
    }
}
