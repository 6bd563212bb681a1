//! The plugin for 2D guns.

use bevy::prelude::*;
use deflection_host::internal::{Space, connect, watch};
use deflection_motion::TickSet;
use deflection_snapshot::RegisterState;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    AimedFrom, CustomAimer, FiringSolution, Gun, Habits, Learner, Routine,
    aiming::{Aiming, Seed, install, turn_barrels},
    flat::aim,
    mount::Axes,
};

/// Writes the [`FiringSolution`] of every [`Gun`], in [`GunnerySystems`].
#[derive(Debug, Default)]
pub struct GunneryPlugin {
    seed: u64,
}

impl GunneryPlugin {
    /// Makes the plugin with a seed of your own for its random shots, and for those of a [`Skill`](crate::Skill).
    pub fn seeded(seed: u64) -> Self {
        Self { seed }
    }
}

impl Plugin for GunneryPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Gun>(app);
        install(app);
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        let turn = |space: Space, mounts: Query<_, With<Gun>>| {
            turn_barrels(Axes::FLAT, space.plane(), mounts)
        };
        app.insert_resource(Seed(seed))
            .register_component_state::<Gun>()
            .register_component_state::<FiringSolution>()
            .register_component_state::<AimedFrom>()
            .register_component_state::<Learner>()
            .register_component_state::<Habits>()
            .register_component_state::<Routine>()
            .register_component_state_with::<CustomAimer>(|_, _| {})
            .configure_sets(schedule, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(
                schedule,
                (aim.in_set(Aiming), turn)
                    .chain_ignore_deferred()
                    .in_set(GunnerySystems),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<(Gun, FiringSolution, AimedFrom)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw);
    }
}

/// The plugins' systems, within [`TickSet::Aim`]. Order whatever steers a target before them. Fire
/// after them, and before your physics moves anything.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GunnerySystems;
