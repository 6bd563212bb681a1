//! The one plugin and the one switch for all that the plugins can draw.

use bevy::{ecs::system::ScheduleSystem, gizmos::GizmoPlugin, prelude::*};

/// Draws intercepts, paths, turning circles and spawn clearances through Bevy's `Gizmos`, for
/// whichever of the four plugins the game has with their `gizmos` feature on.
#[derive(Debug, Default, Clone, Copy)]
pub struct DeflectionGizmosPlugin;

/// Whether the gizmos are drawn. It starts as true: write to it to switch them.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShowGizmos(pub bool);

/// The group that they are drawn in, by which `GizmoConfigStore` sets their width and render layers.
#[derive(Debug, Default, Reflect, GizmoConfigGroup)]
#[non_exhaustive]
pub struct DeflectionGizmos;

impl Plugin for DeflectionGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.world_mut()
            .get_resource_or_insert_with(|| ShowGizmos(true));
        if !app.is_plugin_added::<GizmoPlugin>() {
            return log::warn!(
                "`DeflectionGizmosPlugin` draws nothing: add it after `DefaultPlugins`, or Bevy's `GizmoPlugin`"
            );
        }
        app.init_gizmo_group::<DeflectionGizmos>()
            .insert_resource(CanDraw);
    }
}

#[derive(Resource)]
struct CanDraw;

/// Adds a system that draws while the switch is on.
pub fn add_drawing<M>(app: &mut App, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    let is_on = |can: Option<Res<CanDraw>>, show: Option<Res<ShowGizmos>>| {
        can.is_some() && show.is_some_and(|show| show.0)
    };
    app.add_systems(PostUpdate, system.run_if(is_on));
}

/// Marks a point with a cross whose arms are `size` long.
pub fn cross(gizmos: &mut Gizmos<DeflectionGizmos>, at: Vec3, size: f32, colour: Color) {
    for arm in [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)] {
        let arm = arm.normalize() * size;
        gizmos.line(at - arm, at + arm, colour);
    }
}

/// What each colour means. A shape always says the same thing too.
pub mod colours {
    use bevy::color::Color;

    /// A shot that will hit, or a spot that is safe.
    pub const GOOD: Color = Color::srgb(0.35, 1.0, 0.5);
    /// Something that is waiting.
    pub const WAITING: Color = Color::srgb(1.0, 0.75, 0.2);
    /// A miss, a collision, or what is in the way.
    pub const BAD: Color = Color::srgb(1.0, 0.3, 0.3);
    /// Where a body is expected to go.
    pub const PATH: Color = Color::srgb(0.35, 0.75, 1.0);
    /// A limit: an arc, a range or a turning circle.
    pub const LIMIT: Color = Color::srgb(0.45, 0.45, 0.55);
}
