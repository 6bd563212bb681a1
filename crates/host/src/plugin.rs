//! Tells the plugins about the game that they are in.

use std::{any::type_name, marker::PhantomData};

use bevy::{
    ecs::{
        lifecycle::HookContext,
        schedule::{InternedScheduleLabel, ScheduleLabel},
        world::DeferredWorld,
    },
    prelude::*,
};
use deflection_motion::{Gravity, Observation, Plane, Target, TickSet, Torus, Tracker, Well};
use deflection_snapshot::RegisterState;

use crate::{
    reports,
    space::{self, Clock},
    watched::{self, Unwatched},
};

/// Says when the plugins run, and what the arena is like, in a game that moves its own bodies.
///
/// Without it they run in `FixedUpdate`, at whatever rate you have set, in open space. Add it
/// before the others. It changes none of your settings, and neither moves nor wraps anything.
#[derive(Debug, Clone)]
pub struct HostPlugin {
    schedule: InternedScheduleLabel,
    arena: Option<Rect>,
    wells: Vec<Well>,
    plane: Plane,
}

/// Reads the `Transform` of each [`Watched`](crate::Watched) body. It is in `FixedPreUpdate`, or at
/// the start of the schedule that you chose. If you move bodies in that schedule too, order your
/// systems before or after it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WatchSystems;

#[derive(Resource, Debug, Clone, Copy)]
pub(crate) struct Host {
    schedule: InternedScheduleLabel,
    /// The arena's bottom left corner.
    pub origin: Vec2,
}

impl Default for HostPlugin {
    fn default() -> Self {
        Self {
            schedule: FixedUpdate.intern(),
            arena: None,
            wells: Vec::new(),
            plane: Plane::Xy,
        }
    }
}

impl HostPlugin {
    /// Runs the plugins in this schedule, each step being as long as its `Time` says. If your bodies
    /// move once a frame, `Last` is the best: every one of them has moved by then.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        Self { schedule, ..self }
    }

    /// Has the 2D plugins work in this plane. Use [`Plane::Xz`] for a game that is played on the ground of a 3D world.
    #[must_use]
    pub fn in_plane(self, plane: Plane) -> Self {
        Self { plane, ..self }
    }

    /// Your game wraps bodies round this rectangle of the plane. A side of no length does not wrap.
    #[must_use]
    pub fn with_wrap(self, arena: Rect) -> Self {
        let arena = Some(arena);
        Self { arena, ..self }
    }

    /// Your game pulls bodies towards this well, as the [`Gravity`] resource then says.
    #[must_use]
    pub fn with_well(mut self, well: Well) -> Self {
        self.wells.push(well);
        self
    }
}

impl Plugin for HostPlugin {
    fn build(&self, app: &mut App) {
        let torus = (self.arena).map_or(Torus::UNBOUNDED, |arena| Torus::new(arena.size()));
        if self.arena.is_some() || !self.wells.is_empty() {
            app.insert_resource(torus)
                .insert_resource(Gravity::new(torus, self.wells.iter().copied()));
        }
        if self.plane != Plane::Xy {
            app.insert_resource(self.plane);
        }
        let origin = self.arena.map(|arena| arena.min);
        if let Some(mut host) = app.world_mut().get_resource_mut::<Host>() {
            host.origin = origin.unwrap_or(host.origin);
            if host.schedule != self.schedule {
                log::warn!(
                    "Deflection's plugins stay in {:?}: add `HostPlugin` before them to choose {:?}",
                    host.schedule,
                    self.schedule
                );
            }
            return;
        }
        let host = Host {
            schedule: self.schedule,
            origin: origin.unwrap_or_default(),
        };
        app.insert_resource(host)
            .init_resource::<Clock>()
            .register_component_state::<Observation>()
            .register_component_state::<Tracker>()
            .add_systems(Startup, check_for_a_clock)
            .add_systems(
                host.watching(),
                (space::count_step, watch_targets, watched::look)
                    .chain()
                    .in_set(WatchSystems),
            )
            .add_systems(
                self.schedule,
                reports::filter
                    .after(TickSet::Intent)
                    .before(TickSet::Predict),
            );
        TickSet::chain_in(app, self.schedule);
        if host.watching() == self.schedule {
            app.configure_sets(self.schedule, WatchSystems.before(TickSet::Intent));
        } else {
            app.add_systems(FixedLast, watched::look_again)
                .add_systems(Last, reports::stamp);
        }
        #[cfg(feature = "reflect")]
        register_types(app);
    }

    // Each of the other plugins brings one, and a game may add its own after them.
    fn is_unique(&self) -> bool {
        false
    }
}

impl Host {
    /// The schedule in which bodies are looked at. It is never `FixedUpdate`, where a physics engine might move
    /// them before the look in one tick and after it in the next.
    fn watching(&self) -> InternedScheduleLabel {
        if self.schedule == FixedUpdate.intern() {
            FixedPreUpdate.intern()
        } else {
            self.schedule
        }
    }
}

#[cfg(feature = "reflect")]
fn register_types(app: &mut App) {
    use deflection_motion::{Engine, Heading, Intent, Weightless};
    app.register_type::<(Target, Observation, Tracker, crate::Radius, crate::Watched)>()
        .register_type::<(crate::KnownVelocity, crate::Waypoints)>()
        .register_type::<(Engine, Heading, Intent, Weightless, Torus, Gravity)>();
}

fn host(app: &mut App) -> Host {
    if !app.world().contains_resource::<Host>() {
        app.add_plugins(HostPlugin::default());
    }
    *app.world().resource::<Host>()
}

/// Adds the default [`HostPlugin`] if there is none, and returns the schedule for a plugin's systems.
pub fn connect<P: Plugin>(app: &mut App) -> InternedScheduleLabel {
    app.insert_resource(Connected::<P>(PhantomData));
    schedule(app)
}

/// The schedule for the plugins' systems.
pub fn schedule(app: &mut App) -> InternedScheduleLabel {
    host(app).schedule
}

#[derive(Resource)]
struct Connected<P: Plugin>(PhantomData<P>);

/// A hook for a component that does nothing without the plugin `P`, which says so if that is missing.
pub fn needs<P: Plugin>(mut world: DeferredWorld, context: HookContext) {
    if !world.contains_resource::<Connected<P>>() {
        let name = type_name::<P>().rsplit(':').next().unwrap_or_default();
        log::warn!(
            "{} will do nothing: the app has no `{name}`",
            context.entity
        );
        // This silences the warning for later entities.
        world
            .commands()
            .insert_resource(Connected::<P>(PhantomData));
    }
}

/// Has every entity with this component watched, unless `deflection_physics` moves it.
pub fn watch<C: Component>(app: &mut App) {
    let start = |mut unwatched: Unwatched,
                 bodies: Query<Entity, (With<C>, Without<crate::Watched>)>| {
        bodies.iter().for_each(|body| unwatched.watch(body));
    };
    let schedule = host(app).watching();
    app.add_systems(schedule, start.in_set(WatchSystems).before(watched::look));
}

fn watch_targets(mut unwatched: Unwatched, targets: Query<&Target, Without<Observation>>) {
    (targets.iter().filter_map(|target| target.0)).for_each(|body| unwatched.watch(body));
}

fn check_for_a_clock(time: Option<Res<Time>>) {
    if time.is_none() {
        log::warn!("Deflection's plugins do nothing without a clock: add Bevy's `TimePlugin`");
    }
}
