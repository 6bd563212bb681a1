//! Chooses a target for each gun or torpedo that asks for one.

use std::{hint::select_unpredictable, marker::PhantomData};

use bevy::{
    ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParamItem},
    prelude::*,
};
use deflection_motion::{BodyId, Target, TickSet};
use deflection_snapshot::{RegisterState, Save};

use crate::{
    Waypoints,
    any_body::AnyBody,
    grid::Grid,
    plugin::{connect, needs, watch},
    space::Space,
};

/// Sets the [`Target`] of each entity that has [`ChoosesTarget`], in [`TickSet::Intent`].
///
/// ```
/// use bevy::{ecs::system::SystemParam, prelude::*};
/// use deflection_host::{LineOfFire, TargetingPlugin};
///
/// #[derive(Component)]
/// struct Wall(Rect);
///
/// #[derive(SystemParam)]
/// struct Walls<'w, 's>(Query<'w, 's, &'static Wall>);
///
/// impl LineOfFire for Walls<'_, '_> {
///     fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
///         // With a physics engine, cast a ray here.
///         self.0.iter().any(|wall| wall.0.contains(from.midpoint(to).xy()))
///     }
/// }
///
/// App::new().add_plugins(TargetingPlugin::blocked_by::<Walls>());
/// ```
#[derive(Debug)]
pub struct TargetingPlugin<L = ()>(PhantomData<fn() -> L>);

impl Default for TargetingPlugin {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl TargetingPlugin {
    /// Makes the plugin for a game with walls. It asks this system parameter about each line of fire.
    pub fn blocked_by<L>() -> TargetingPlugin<L> {
        TargetingPlugin(PhantomData)
    }
}

/// Lets your game say that something is in the way of a shot. See [`TargetingPlugin`].
pub trait LineOfFire {
    /// Whether the straight line between two points of the world is blocked.
    fn is_blocked(&self, from: Vec3, to: Vec3) -> bool;
}

impl LineOfFire for () {
    fn is_blocked(&self, _: Vec3, _: Vec3) -> bool {
        false
    }
}

impl<L: ReadOnlySystemParam + 'static> Plugin for TargetingPlugin<L>
where
    for<'w, 's> SystemParamItem<'w, 's, L>: LineOfFire,
{
    fn build(&self, app: &mut App) {
        let schedule = connect::<TargetingPlugin>(app);
        watch::<ChoosesTarget>(app);
        watch::<Targetable>(app);
        app.register_component_state::<ChoosesTarget>()
            .register_component_state::<Targetable>()
            .add_systems(schedule, choose::<L>.in_set(TickSet::Intent));
        #[cfg(feature = "reflect")]
        app.register_type::<(ChoosesTarget, Targetable)>();
    }
}

/// In each step, aims at the best [`Targetable`] body that is in range and not behind a wall, or else at none.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Transform, Target)]
#[component(on_add = needs::<TargetingPlugin>)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct ChoosesTarget {
    /// How far off a target's centre may be.
    pub range: f32,
    /// Which it takes when several are in range.
    pub priority: Priority,
    /// It takes only a body that shares one of these bits. It starts with all of them.
    pub layers: u32,
}

impl ChoosesTarget {
    /// Chooses among the bodies of every layer.
    pub const fn new(range: f32, priority: Priority) -> Self {
        Self {
            range,
            priority,
            layers: u32::MAX,
        }
    }

    /// Chooses only among bodies that are on one of these layers, such as those that fly.
    #[must_use]
    pub const fn among(self, layers: u32) -> Self {
        Self { layers, ..self }
    }
}

/// Which target is the best. Of equals, it is the nearest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub enum Priority {
    /// The one that is nearest to the chooser.
    Nearest,
    /// The one with least of its [`Waypoints`] still to go.
    FurthestAlong,
    /// The one with the highest [`Targetable::rank`].
    HighestRank,
}

/// Marks a body that [`ChoosesTarget`] may choose.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Targetable {
    /// A bit for each layer that it is on. It starts on the first.
    pub layers: u32,
    /// A number of your own, such as its health, for [`Priority::HighestRank`].
    pub rank: f32,
}

impl Default for Targetable {
    fn default() -> Self {
        Self::on(1)
    }
}

impl Targetable {
    /// A body on these layers.
    pub const fn on(layers: u32) -> Self {
        Self { layers, rank: 0.0 }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    entity: Entity,
    id: BodyId,
    layers: u32,
    /// A number for each [`Priority`], in the order of its variants, that is least for the best body.
    costs: [u32; 3],
}

/// A whole number that sorts as a float does.
#[inline]
fn sort_key(number: f32) -> u32 {
    // What is not a number comes last.
    let bits = (number.min(f32::MAX) + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// Finds the best body that `is_clear` allows for a chooser at `position`. It returns the place of the image that is
/// in range, and the body's entity.
#[inline(always)]
fn search<'a>(
    grid: &'a Grid<Candidate>,
    laps: &[Vec3],
    chooser: Entity,
    position: Vec3,
    choice: &ChoosesTarget,
    is_clear: Option<&dyn Fn(Vec3) -> bool>,
) -> Option<(Vec3, Entity)> {
    // The square keeps its sign, so that a negative range holds nothing.
    let (priority, range_squared) = (choice.priority as usize, choice.range * choice.range.abs());
    let (mut least, mut best) = (u64::MAX, None::<(&'a (Vec3, Candidate), &Vec3)>);
    for lap in laps {
        let from = position + *lap;
        for row in grid.near(from, choice.range) {
            for item in row {
                let (at, other) = item;
                let squared = at.distance_squared(from);
                // Which bodies are in range, and which is best so far, is too irregular for a processor to guess,
                // so `&` and `|` stand in for branches.
                let is_fit = (squared <= range_squared)
                    & (other.layers & choice.layers != 0)
                    & (other.entity != chooser);
                // The priority's cost is the high half, so the distance decides only between equals.
                let cost = u64::from(other.costs[priority]) << 32 | u64::from(squared.to_bits());
                let wins_tie =
                    cost == least && is_fit && best.is_some_and(|(best, _)| other.id < best.1.id);
                let is_better = (is_fit & (cost < least) | wins_tie)
                    && is_clear.is_none_or(|is_clear| is_clear(*at - *lap));
                (least, best) =
                    select_unpredictable(is_better, (cost, Some((item, lap))), (least, best));
            }
        }
    }
    best.map(|((at, other), lap)| (*at - *lap, other.entity))
}

fn choose<L: ReadOnlySystemParam>(
    space: Space,
    walls: StaticSystemParam<L>,
    mut choosers: Populated<(AnyBody, &ChoosesTarget, &mut Target)>,
    bodies: Query<(AnyBody, &Targetable, Option<&Waypoints>)>,
    mut grid: Local<Grid<Candidate>>,
) where
    for<'w, 's> SystemParamItem<'w, 's, L>: LineOfFire,
{
    let ranges = choosers.iter().map(|(_, choice, _)| choice.range);
    let (count, sum) = ranges.fold((0.0, 0.0), |(count, sum), range| (count + 1.0, sum + range));
    let candidates = bodies.iter().filter_map(|(body, targetable, waypoints)| {
        let left = waypoints.and_then(Waypoints::distance_left);
        let candidate = Candidate {
            entity: body.entity(),
            id: body.id(),
            layers: targetable.layers,
            costs: [0.0, left.unwrap_or(f32::MAX), -targetable.rank].map(sort_key),
        };
        Some((body.position()?, candidate))
    });
    grid.fill(candidates, sum / count);

    let plane = space.plane();
    let laps = Vec::from_iter(space.torus().image_offsets().map(|lap| lap.extend(0.0)));
    for (body, choice, mut target) in &mut choosers {
        let Some(position) = body.position() else {
            continue;
        };
        let chooser = body.entity();
        let is_clear = |at: Vec3| !walls.is_blocked(plane.to_world(position), plane.to_world(at));
        // A ray is costly, so the rest are asked about only if the best is hidden.
        let chosen = match search(&grid, &laps, chooser, position, choice, None) {
            Some((at, _)) if !is_clear(at) => {
                search(&grid, &laps, chooser, position, choice, Some(&is_clear))
            }
            best => best,
        };
        target.set_if_neq(Target(chosen.map(|(_, entity)| entity)));
    }
}
