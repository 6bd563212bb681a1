//! Draws the plugins' marks through Bevy's `Gizmos`: the plugin, the switch and the pen.

use bevy::{
    ecs::system::{ScheduleSystem, SystemParam},
    gizmos::GizmoPlugin,
    prelude::*,
};
use deflection_motion::{Plane, Vector};

use crate::marks::{Mark, Pen, Verdict, Wait};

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

/// The pen that draws through Bevy's `Gizmos`. It writes no labels.
#[derive(SystemParam)]
pub struct GizmoPen<'w, 's> {
    gizmos: Gizmos<'w, 's, DeflectionGizmos>,
    plane: Option<Res<'w, Plane>>,
    unit: Local<'s, f32>,
    is_3d: Local<'s, bool>,
}

impl GizmoPen<'_, '_> {
    /// The radius of a ring or a cross, in units.
    pub const SYMBOL: f32 = 8.0;

    /// Sets the unit for the marks that follow, since this pen knows nothing of the camera. In 3D a
    /// ring is drawn in three planes.
    pub fn set_scale(&mut self, unit: f32, is_3d: bool) {
        (*self.unit, *self.is_3d) = (unit, is_3d);
    }

    /// The plane that marks are on the axes of. Those in 3D are in the world already.
    fn plane(&self) -> Plane {
        let plane = self.plane.as_deref().filter(|_| !*self.is_3d);
        plane.copied().unwrap_or_default()
    }

    fn cross(&mut self, mark: Mark, at: Vec3, radius: f32) {
        let at = self.plane().to_world(at);
        for arm in [vec3(1.0, 1.0, 0.0), vec3(1.0, -1.0, 0.0)] {
            let arm = self.plane().to_world(arm.normalize() * radius);
            self.gizmos.line(at - arm, at + arm, colour(mark));
        }
    }
}

impl Pen for GizmoPen<'_, '_> {
    fn unit(&self) -> f32 {
        *self.unit
    }

    fn line(&mut self, mark: Mark, points: impl IntoIterator<Item = impl Vector>) {
        let plane = self.plane();
        let points = Vec::from_iter(points.into_iter().map(|point| plane.to_world(point)));
        if let (Mark::Miss | Mark::Burn, [from, to]) = (mark, &points[..]) {
            self.gizmos.arrow(*from, *to, colour(mark));
        } else {
            self.gizmos.linestrip(points, colour(mark));
        }
    }

    fn circle(&mut self, mark: Mark, centre: impl Vector, axis: Vec3, radius: f32) {
        let rotation = Quat::from_rotation_arc(Vec3::Z, self.plane().to_world(axis));
        let pose = Isometry3d::new(self.plane().to_world(centre), rotation);
        match mark {
            Mark::Blocker => {
                self.cross(mark, centre.to_3d(), radius.max(Self::SYMBOL * *self.unit))
            }
            Mark::OppositeTurn if *self.is_3d => {}
            _ => drop(
                self.gizmos
                    .circle(pose, radius, colour(mark))
                    .resolution(64),
            ),
        }
    }

    fn point(&mut self, mark: Mark, at: impl Vector) {
        let radius = Self::SYMBOL * *self.unit;
        let rings: &[f32] = match mark {
            Mark::AimPoint(Verdict::Hit) => &[1.0],
            Mark::AimPoint(Verdict::HitAfterTurning) => &[1.0, 0.5],
            Mark::Pass => &[0.25],
            _ => return self.cross(mark, at.to_3d(), radius),
        };
        let axes = if *self.is_3d {
            &Vec3::AXES[..]
        } else {
            &[Vec3::Z]
        };
        for share in rings {
            for axis in axes {
                self.circle(mark, at, *axis, share * radius);
            }
        }
    }
}

/// A mark's colour. Its shape always says the same thing too.
fn colour(mark: Mark) -> Color {
    const GOOD: Color = Color::srgb(0.35, 1.0, 0.5);
    const WAITING: Color = Color::srgb(1.0, 0.75, 0.2);
    const BAD: Color = Color::srgb(1.0, 0.3, 0.3);
    const PATH: Color = Color::srgb(0.35, 0.75, 1.0);
    const LIMIT: Color = Color::srgb(0.45, 0.45, 0.55);
    match mark {
        Mark::LineOfFire(verdict) | Mark::AimPoint(verdict) => match verdict {
            Verdict::Hit => GOOD,
            Verdict::HitAfterTurning => WAITING,
            Verdict::Miss | Verdict::OutOfReach => BAD,
        },
        Mark::Path {
            is_planned: true, ..
        }
        | Mark::Clearance(Wait::Clear) => GOOD,
        Mark::Likelihood | Mark::Steering | Mark::Burn | Mark::Clearance(Wait::Held) => WAITING,
        Mark::Miss | Mark::Collision | Mark::Blocker | Mark::BlockerCourse => BAD,
        Mark::AssumedPath | Mark::Pass | Mark::Path { .. } => PATH,
        Mark::MountArc | Mark::TightestTurn | Mark::OppositeTurn | Mark::Clearance(Wait::Idle) => {
            LIMIT
        }
    }
}
