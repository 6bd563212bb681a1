//! Draws the home star, and as much of its Dyson sphere as has been built: one ring, two more, and
//! then a shell of six-sided panels that closes from the poles.

use std::{f32::consts::TAU, sync::LazyLock};

use bevy::math::ops;
use deflection_canvas::Pen;

use crate::prelude::*;

/// The stages in the finished sphere, and those that its shell is built between.
pub const FINISHED: f32 = 4.0;
const SHELL_STAGES: [f32; 2] = [2.0, FINISHED];
/// The star's radius, where the shell's is 1.
const STAR: f32 = 0.2;
/// Each edge of an icosahedron is cut into this many to place the shell's panels.
const CUTS: u32 = 4;
/// The share of its cell's width that a panel of the shell fills.
const PANEL_SIZE: f32 = 0.86;
/// The brightness of what is planned and not yet built.
const PLANNED: f32 = 0.3;

struct Ring {
    radius: f32,
    half_width: f32,
    panels: u32,
    /// How far its axis leans towards the viewer, and how far it is then turned, in radians.
    lean: [f32; 2],
    /// How fast it turns, in radians a second.
    speed: f32,
    /// The stages that it is built between.
    stages: [f32; 2],
}

const RINGS: [Ring; 3] = [
    Ring {
        radius: 0.5,
        half_width: 0.04,
        panels: 28,
        lean: [0.42, 0.2],
        speed: 0.16,
        stages: [0.0, 1.0],
    },
    Ring {
        radius: 0.66,
        half_width: 0.035,
        panels: 36,
        lean: [0.5, -0.85],
        speed: -0.11,
        stages: [1.0, 1.5],
    },
    Ring {
        radius: 0.82,
        half_width: 0.03,
        panels: 44,
        lean: [0.38, 1.15],
        speed: 0.08,
        stages: [1.5, 2.0],
    },
];

/// The corners of each panel of the shell, in the order in which they are built.
static SHELL: LazyLock<Vec<Vec<Vec3>>> = LazyLock::new(|| {
    let mut centres = geodesic_points();
    let order = |point: &Vec3| 0.02 * ops::atan2(point.z, point.x) - point.y.abs();
    centres.sort_by(|a, b| order(a).total_cmp(&order(b)));
    centres
        .iter()
        .map(|centre| cell(*centre, &centres))
        .collect()
});

/// Points spread evenly over the unit sphere.
fn geodesic_points() -> Vec<Vec3> {
    let golden_ratio = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let signs = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let corners: Vec<_> = (signs.into_iter())
        .map(|(y, z)| Vec3::new(0.0, y, z * golden_ratio))
        .flat_map(|corner| [corner, corner.yzx(), corner.zxy()])
        .collect();
    let is_edge = |a: Vec3, b: Vec3| (a.distance(b) - 2.0).abs() < 0.01;
    let edges = (corners.iter()).flat_map(|a| corners.iter().map(move |b| (*a, *b)));
    let faces = edges.filter(|(a, b)| is_edge(*a, *b)).flat_map(|(a, b)| {
        let thirds = (corners.iter()).filter(move |c| is_edge(a, **c) && is_edge(b, **c));
        thirds.map(move |c| [a, b, *c])
    });
    let mut points: Vec<Vec3> = Vec::new();
    for [a, b, c] in faces {
        for (i, j) in (0..=CUTS).flat_map(|i| (0..=CUTS - i).map(move |j| (i, j))) {
            let point = (a * i as f32 + b * j as f32 + c * (CUTS - i - j) as f32).normalize();
            if points.iter().all(|known| known.distance(point) > 0.01) {
                points.push(point);
            }
        }
    }
    points
}

/// The corners of the panel round one of these points. It has five or six.
fn cell(centre: Vec3, points: &[Vec3]) -> Vec<Vec3> {
    let is_near = |point: &Vec3| (0.01..1.5 / CUTS as f32).contains(&point.distance(centre));
    let mut near: Vec<_> = points.iter().copied().filter(is_near).collect();
    let (x, y) = centre.any_orthonormal_pair();
    let bearing = |point: &Vec3| ops::atan2(point.dot(y), point.dot(x));
    near.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let pairs = near.iter().zip(near.iter().cycle().skip(1));
    let corners = pairs.map(|(a, b)| (centre + a + b).normalize());
    corners
        .map(|corner| centre.lerp(corner, PANEL_SIZE))
        .collect()
}

/// One picture of the sphere.
pub struct Sphere {
    pub centre: Vec2,
    /// The radius of the shell.
    pub radius: f32,
    /// How many stages are built, up to [`FINISHED`].
    pub built: f32,
    /// What has been built since this many stages is new, and is drawn heavier and in gold.
    pub new_from: f32,
    /// The time by which it turns.
    pub seconds: f32,
}

impl Sphere {
    /// Draws the star, and each ring and the shell once its building has begun.
    pub fn draw(&self, canvas: &mut Canvas) {
        let shell = share_of(SHELL_STAGES, self.built);
        // Until there is a shell to make room for, the view is closer.
        let zoom = 1.75
            .lerp(1.15, (self.built / 1.5).min(1.0))
            .lerp(1.0, share_of([1.5, 2.0], self.built));
        let view = Self {
            radius: self.radius * zoom,
            ..*self
        };
        view.star(canvas);
        for ring in RINGS.iter().filter(|ring| self.built >= ring.stages[0]) {
            view.ring(canvas, ring, 1.0.lerp(0.45, shell));
        }
        if self.built >= SHELL_STAGES[0] {
            view.shell(canvas);
        }
    }

    fn star(&self, canvas: &mut Canvas) {
        let radius = STAR * self.radius;
        for (share, pen) in [
            (1.0, palette::SUN.wide(3.4)),
            (0.86, palette::SUN.dim(0.6)),
            (0.68, palette::EXHAUST.dim(0.45).thin()),
            (0.46, palette::EXHAUST.dim(0.3).thin()),
        ] {
            canvas.circle(self.centre, share * radius, 48, pen);
        }
        for ray in (0..40).map(|ray| ray as f32) {
            let along = Vec2::from_angle(TAU * ray / 40.0 + 0.03 * self.seconds) * radius;
            let swell = 0.5 + 0.5 * ops::sin(2.4 * ray + 0.7 * self.seconds);
            let [from, to] = [1.14, 1.22 + 0.3 * swell].map(|reach| self.centre + along * reach);
            canvas.line(from, to, palette::EXHAUST.dim(0.35 + 0.35 * swell).thin());
        }
    }

    fn ring(&self, canvas: &mut Canvas, ring: &Ring, brightness: f32) {
        let lean = Quat::from_rotation_z(ring.lean[1]) * Quat::from_rotation_x(ring.lean[0]);
        let step = TAU / ring.panels as f32;
        for index in 0..ring.panels {
            let corner = |along: f32, across: f32| {
                let angle = step * (index as f32 + along) + ring.speed * self.seconds;
                let flat = Vec2::from_angle(angle) * ring.radius;
                lean * Vec3::new(flat.x, across * ring.half_width, flat.y)
            };
            let nearness = 0.5 + 0.5 * corner(0.4, 0.0).z / ring.radius;
            let brightness = brightness * 0.4.lerp(1.0, nearness);
            let corners = [(0.0, -1.0), (0.0, 1.0), (0.8, 1.0), (0.8, -1.0)];
            let corners = corners.map(|(along, across)| corner(along, across));
            let (index, count) = (index as usize, ring.panels as usize);
            self.panel(canvas, &corners, ring.stages, index, count, brightness);
        }
    }

    fn shell(&self, canvas: &mut Canvas) {
        let turn = Quat::from_rotation_z(-0.3)
            * Quat::from_rotation_x(0.35)
            * Quat::from_rotation_y(0.05 * self.seconds);
        for (index, corners) in SHELL.iter().enumerate() {
            let corners: Vec<_> = corners.iter().map(|corner| turn * *corner).collect();
            let facing = corners.iter().sum::<Vec3>().normalize().z;
            // The far side fades out, so that it does not tangle with the near one.
            let brightness = (0.55 + 1.2 * facing).min(0.85);
            if brightness > 0.1 {
                let count = SHELL.len();
                self.panel(canvas, &corners, SHELL_STAGES, index, count, brightness);
            }
        }
    }

    /// One of `count` panels that are built between two stages. Its outline is drawn as far as it is
    /// built, and the rest is faint.
    fn panel(
        &self,
        canvas: &mut Canvas,
        corners: &[Vec3],
        stages: [f32; 2],
        index: usize,
        count: usize,
        brightness: f32,
    ) {
        let done = |built| (share_of(stages, built) * count as f32 - index as f32).clamp(0.0, 1.0);
        let pen = if done(self.new_from) < done(self.built) {
            palette::HIGHLIGHT.wide(2.4)
        } else {
            palette::PATH.wide(1.7)
        };
        let sides = done(self.built) * corners.len() as f32;
        let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
        for (side, (from, to)) in pairs.enumerate() {
            let share = (sides - side as f32).clamp(0.0, 1.0);
            let reached = from.lerp(*to, share);
            if share > 0.0 {
                self.line(canvas, *from, reached, pen.dim(brightness));
            }
            if share < 1.0 {
                let faint = palette::QUIET.dim(PLANNED * brightness);
                self.line(canvas, reached, *to, faint);
            }
        }
    }

    /// A line, unless it is behind the star.
    fn line(&self, canvas: &mut Canvas, from: Vec3, to: Vec3, pen: Pen) {
        let middle = from.midpoint(to);
        if middle.z > 0.0 || middle.xy().length() > 1.05 * STAR {
            let [from, to] = [from, to].map(|end| self.centre + end.xy() * self.radius);
            canvas.line(from, to, pen);
        }
    }
}

/// How much is done of something that is built between two stages.
fn share_of([from, to]: [f32; 2], built: f32) -> f32 {
    ((built - from) / (to - from)).clamp(0.0, 1.0)
}

#[test]
fn the_shell_has_twelve_five_sided_panels_and_the_rest_have_six() {
    let count = |sides| SHELL.iter().filter(|panel| panel.len() == sides).count();
    assert_eq!((count(5), count(6), SHELL.len()), (12, 150, 162));
}
