//! Updates every 3D gun's firing solution in each step.

use std::sync::Arc;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use deflection_host::internal::{AnyBody, Sensor, Space, connect, needs, watch};
use deflection_motion::{Target, TickSet};
use deflection_snapshot::{RegisterState, Save};

use crate::{
    AimRequest3d, FiringSolution3d, GunnerySystems, Mount, Weapon,
    aiming::{Firing, turn_barrels},
    mount::Axes,
};

/// Writes the [`FiringSolution3d`] of every [`Gun3d`], in [`GunnerySystems`].
#[derive(Debug, Default, Clone, Copy)]
pub struct Gunnery3dPlugin;

impl Plugin for Gunnery3dPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Gun3d>(app);
        let turn = |mounts: Query<_, With<Gun3d>>| turn_barrels(Axes::UPRIGHT, mounts);
        app.register_component_state::<Gun3d>()
            .register_component_state::<FiringSolution3d>()
            .register_component_state::<Mount>()
            .register_component_state_with::<CustomAimer3d>(|_, _| {})
            .configure_sets(schedule, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(schedule, (aim, turn).chain().in_set(GunnerySystems));
        #[cfg(feature = "reflect")]
        app.register_type::<(Gun3d, FiringSolution3d, Mount)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw_3d);
    }
}

/// Keeps an entity's [`FiringSolution3d`] on its [`Target`], or on its `Observation` if it has one.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Target, FiringSolution3d)]
#[component(on_add = needs::<Gunnery3dPlugin>, on_remove = stand_down)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Gun3d {
    /// The weapon that the gun fires.
    pub weapon: Weapon,
}

impl Gun3d {
    /// A gun that turns at once. Add a [`Mount`] for one that does not.
    pub const fn new(weapon: Weapon) -> Self {
        Self { weapon }
    }
}

fn stand_down(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut solution) = world.get_mut::<FiringSolution3d>(context.entity) {
        solution.expects_hit = false;
    }
}

/// Aims a [`Gun3d`] by a function of your own, which may end with [`AimRequest3d::shot_at`].
#[derive(Component, Clone)]
pub struct CustomAimer3d(Arc<dyn Fn(&AimRequest3d) -> FiringSolution3d + Send + Sync>);

impl CustomAimer3d {
    /// Makes the component from a function that turns a request into a solution.
    pub fn new(aim: impl Fn(&AimRequest3d) -> FiringSolution3d + Send + Sync + 'static) -> Self {
        Self(Arc::new(aim))
    }
}

fn aim(
    space: Space,
    mut guns: Query<(
        (AnyBody, Sensor, &Gun3d, Option<&CustomAimer3d>),
        (&mut FiringSolution3d, Option<&mut Mount>),
    )>,
    bodies: Query<AnyBody>,
) {
    for ((body, sensor, gun, custom), (mut solution, mut mount)) in &mut guns {
        let firing = Firing::new(
            &body,
            gun.weapon,
            (mount.as_deref_mut(), Axes::UPRIGHT),
            &space,
        );
        let (Some(firing), Some(sight)) = (firing, sensor.look(&bodies)) else {
            *solution = FiringSolution3d {
                direction: solution.direction,
                ..default()
            };
            continue;
        };
        let request =
            AimRequest3d::tracking(firing.weapon, firing.position, sight.motion.estimate())
                .with_gun_velocity(firing.velocity)
                .with_target_radius(sight.radius);
        let request = mount
            .as_deref()
            .map_or(request, |mount| request.with_mount(mount));
        *solution = custom.map_or_else(|| request.aim(), |custom| request.aim_with(&*custom.0));
        solution.expects_hit &= firing.is_sure(&solution, &sight, 0.0);
        if let Some(mount) = &mut mount {
            mount.turn(Axes::UPRIGHT, solution.direction, solution.wait);
        }
    }
}
