//! Updates every 3D gun's firing solution in each step.

use std::{f32::consts::TAU, sync::Arc};

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use deflection_host::internal::{AnyBody, Sensor, Space, connect, needs, watch};
use deflection_motion::{Estimate, Plane, Target, TickSet};
use deflection_snapshot::{RegisterState, Save};

use crate::{
    AimRequest3d, FiringSolution3d, GunnerySystems, Mount, Weapon,
    aiming::{Aiming, Firing, Fittings, Seed, install, turn_barrels},
    mount::Axes,
    view::{LearningGun, Targets, View, round_corners},
};

/// The plane whose axes are the world's. 3D guns work on those, whatever plane the 2D plugins use.
const WORLD: Plane = Plane::Xy;

/// Writes the [`FiringSolution3d`] of every [`Gun3d`], in [`GunnerySystems`].
#[derive(Debug, Default, Clone, Copy)]
pub struct Gunnery3dPlugin;

impl Plugin for Gunnery3dPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Gun3d>(app);
        install(app);
        let turn = |mounts: Query<_, With<Gun3d>>| turn_barrels(Axes::UPRIGHT, WORLD, mounts);
        app.register_component_state::<Gun3d>()
            .register_component_state::<FiringSolution3d>()
            .register_component_state_with::<CustomAimer3d>(|_, _| {})
            .configure_sets(schedule, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(
                schedule,
                (aim.in_set(Aiming), turn)
                    .chain_ignore_deferred()
                    .in_set(GunnerySystems),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<(Gun3d, FiringSolution3d)>();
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
    /// Whether it learns its target's habits, as [`Aimer::Learner`](crate::Aimer::Learner) does in 2D.
    #[cfg_attr(feature = "serde", serde(default))]
    pub learns: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    has_fired: bool,
}

impl Gun3d {
    /// A gun that turns at once. Add a [`Mount`] for one that does not.
    pub const fn new(weapon: Weapon) -> Self {
        Self {
            weapon,
            learns: false,
            has_fired: false,
        }
    }

    /// Has it learn its target's habits.
    #[must_use]
    pub const fn learning(self) -> Self {
        Self {
            learns: true,
            ..self
        }
    }

    /// Tells a learner that you have just fired its shot. It can then learn how its target reacts to being shot at,
    /// as well as the target's rhythms.
    pub fn note_shot(&mut self) {
        self.has_fired = true;
    }
}

fn stand_down(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut solution) = world.get_mut::<FiringSolution3d>(context.entity) {
        (solution.expects_hit, solution.decision) = (false, None);
    }
}

/// Aims a [`Gun3d`] by a function of your own, which may end with [`AimRequest3d::shot_at`]. The plugin trusts the
/// `expects_hit` that you return, so set that yourself if you have a model of your own.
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
    seed: Res<Seed>,
    mut guns: Query<(
        AnyBody,
        Sensor,
        Option<&CustomAimer3d>,
        &mut Gun3d,
        Fittings,
        &mut FiringSolution3d,
    )>,
    mut targets: Targets,
) {
    let (step, plane) = (space.step(), space.plane());
    for (body, sensor, custom, mut gun, mut fittings, mut solution) in &mut guns {
        let mount = fittings.mount.as_deref_mut();
        let Some(mut firing) = Firing::new(&body, gun.weapon, mount, Axes::UPRIGHT, WORLD, &space)
        else {
            continue;
        };
        let has_fired = std::mem::take(&mut gun.bypass_change_detection().has_fired);
        let learns = gun.learns.then(|| LearningGun {
            up: plane.from_world(Vec3::Y),
            is_flat: false,
            has_fired,
            wait: solution.wait,
        });
        let skill = fittings.skill.as_deref_mut();
        let Some(View {
            sight,
            is_guess_sure,
            road,
            ..
        }) = targets.view(&sensor, &firing, skill, learns, &space)
        else {
            *solution = FiringSolution3d {
                direction: solution.direction,
                ..default()
            };
            continue;
        };
        (firing.position, firing.velocity) = (
            plane.to_world(firing.position),
            plane.to_world(firing.velocity),
        );
        let mount = fittings.mount.as_deref().copied();
        let request = |target: &Estimate| {
            let request = AimRequest3d::tracking(firing.weapon, firing.position, *target)
                .with_gun_velocity(firing.velocity)
                .with_target_radius(sight.radius)
                .with_target_entity(sensor.target());
            mount
                .as_ref()
                .map_or(request, |mount| request.with_mount(mount))
        };
        let aim = |target: &Estimate| match custom {
            Some(custom) => request(target).aim_with(&*custom.0),
            None => request(target).aim(),
        };
        let target = (sight.motion.estimate()).turned(|vector| plane.to_world(vector));
        let horizon = gun.weapon.life + mount.as_ref().map_or(0.0, Mount::longest_wait);
        let (target, meant) = road
            .and_then(|road| round_corners(road.legs(target.position(), WORLD), horizon, aim))
            .unwrap_or_else(|| (target, aim(&target)));

        let is_sure = is_guess_sure.unwrap_or_else(|| {
            custom.is_some() || firing.is_sure(&meant, &sight, 0.0, |time| target.at(time).1)
        });
        let shot = fittings.skill.as_ref().map_or(meant, |skill| {
            let [round, rolls @ ..] = seed.rolls::<4>(body.id(), step);
            let axis = Quat::from_axis_angle(meant.direction.normalize_or(Vec3::X), round * TAU)
                * meant
                    .direction
                    .normalize_or(Vec3::X)
                    .any_orthonormal_vector();
            skill.stray(meant, gun.weapon.radius + sight.radius, rolls, |angle| {
                let direction = Quat::from_axis_angle(axis.normalize(), angle) * meant.direction;
                request(&target)
                    .later(meant.wait)
                    .judge(direction, meant.time)
            })
        });
        *solution = fittings.decide(Axes::UPRIGHT, &meant, shot, is_sure, &sight);
    }
}
