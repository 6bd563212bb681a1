//! Contacts, rays and bounces of bodies that are not circles, against plain geometry in `f64`.

use std::f32::consts::TAU;

use bevy::{ecs::system::RunSystemOnce, math::DVec2, prelude::*};
use deflection_physics::{Body, BodyId, Contact, DT, Heading, Outline, PhysicsPlugin, Rays, Torus};
use rand::RngExt;

use crate::support::{Dice, assert_near, dice, effort, point_in, started, velocity_up_to};

const ARENA: Vec2 = Vec2::new(400.0, 300.0);
/// Closer than this to touching, either answer is right.
const GRAZE: f64 = 0.02;

/// A point, a segment or a polygon, grown by `rounding`.
#[derive(Debug, Clone)]
struct Figure {
    corners: Vec<Vec2>,
    rounding: f32,
    heading: f32,
    position: Vec2,
    velocity: Vec2,
}

impl Figure {
    /// A circle, a capsule, or a rock with dents.
    fn random(kind: u32, position: Vec2, dice: &mut Dice) -> Self {
        let size = dice.random_range(2.0..50.0);
        let count = dice.random_range(4..12);
        let (corners, rounding) = match kind {
            0 => (vec![Vec2::ZERO], size / 2.0),
            1 => (
                vec![Vec2::X * -size, Vec2::X * size],
                dice.random_range(0.5..8.0),
            ),
            _ => {
                let corner = |index| {
                    let angle = TAU * (index as f32 + dice.random_range(-0.3..0.3)) / count as f32;
                    Vec2::from_angle(angle) * size * dice.random_range(0.3..1.0)
                };
                ((0..count).map(corner).collect(), 0.0)
            }
        };
        Self {
            corners,
            rounding,
            heading: dice.random_range(0.0..TAU),
            position: position.rem_euclid(ARENA),
            velocity: velocity_up_to(3000.0, dice) * [0.0, 0.1, 1.0, 1.0][dice.random_range(0..4)],
        }
    }

    fn spawn(&self, id: u64, world: &mut World) -> Entity {
        let outline = match self.corners[..] {
            [_] => None,
            [_, end] => Some(Outline::capsule(end.x, self.rounding).unwrap()),
            _ => Some(Outline::polygon(self.corners.iter().copied()).unwrap()),
        };
        let radius = outline.as_ref().map_or(self.rounding, Outline::radius);
        let body = Body::new(BodyId(id), radius).at(self.position, self.velocity);
        let mut entity = world.spawn((body, Heading(self.heading)));
        outline.map(|outline| entity.insert(outline));
        entity.id()
    }

    fn edges(&self, centre: DVec2) -> Vec<[DVec2; 2]> {
        let turn = DVec2::from_angle(self.heading.into());
        let corner = |index: usize| {
            centre + turn.rotate(self.corners[index % self.corners.len()].as_dvec2())
        };
        (0..self.corners.len())
            .map(|it| [corner(it), corner(it + 1)])
            .collect()
    }

    /// The space between the two at a time; negative or zero if they overlap.
    fn gap(&self, other: &Self, time: f64) -> f64 {
        let at = |it: &Self| it.position.as_dvec2() + it.velocity.as_dvec2() * time;
        let arena = ARENA.as_dvec2();
        // Neither reaches a quarter of the way across the arena, so only the nearest image counts.
        let offset = (at(other) - at(self) + arena / 2.0).rem_euclid(arena) - arena / 2.0;
        let (ours, theirs) = (self.edges(DVec2::ZERO), other.edges(offset));
        let side = |[a, b]: [DVec2; 2], point: DVec2| (b - a).perp_dot(point - a);
        let straddles = |a: [DVec2; 2], b: [DVec2; 2]| side(a, b[0]) * side(a, b[1]) < 0.0;
        let holds = |edges: &[[DVec2; 2]], point: DVec2| {
            let crosses = |[a, b]: &&[DVec2; 2]| {
                (a.y > point.y) != (b.y > point.y) && (side([*a, *b], point) > 0.0) == (b.y > a.y)
            };
            edges.len() > 2 && edges.iter().filter(crosses).count() % 2 == 1
        };
        let to_edge = |[a, b]: [DVec2; 2], point: DVec2| {
            let along = (point - a).dot(b - a) / a.distance_squared(b).max(1e-30);
            point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
        };
        let pairs = ours
            .iter()
            .flat_map(|a| theirs.iter().map(move |b| (*a, *b)));
        let apart = pairs.map(|(a, b)| {
            if straddles(a, b) && straddles(b, a) {
                0.0
            } else {
                to_edge(a, b[0]).min(to_edge(b, a[0]))
            }
        });
        if holds(&ours, theirs[0][0]) || holds(&theirs, ours[0][0]) {
            -1.0
        } else {
            apart.fold(f64::MAX, f64::min) - f64::from(self.rounding + other.rounding)
        }
    }

    /// The first time within `seconds` at which the gap is at most `within`, by trying times in turn.
    /// No step is long enough to close the gap by more than a tenth of a graze beyond that.
    fn first_within(&self, other: &Self, within: f64, seconds: f64) -> Option<f64> {
        let (speed, mut time) = (f64::from(self.velocity.distance(other.velocity)), 0.0);
        while time <= seconds {
            let gap = self.gap(other, time);
            if gap <= within {
                return Some(time);
            }
            time += (gap - within).max(GRAZE / 10.0) / speed;
        }
        None
    }
}

fn arena() -> App {
    started(PhysicsPlugin::new(Torus::new(ARENA)), 1, |_| {})
}

#[test]
fn contacts_between_outlines_are_those_of_a_brute_force_search_at_any_speed_and_across_edges() {
    let (mut app, mut dice) = (arena(), dice(0));
    let (mut touches, mut near_misses, mut across, mut swept) = (0, 0, 0, 0);
    for _ in 0..8000 * effort() {
        // Near a corner, so that most pairs are on different sides of an edge.
        let [a, b] = [1, 0].map(|least| {
            let position = point_in(Vec2::splat(90.0), &mut dice) - 45.0;
            Figure::random(dice.random_range(least..4), position, &mut dice)
        });
        let ids = if dice.random() { [1, 2] } else { [2, 1] };
        let entities = [
            a.spawn(ids[0], app.world_mut()),
            b.spawn(ids[1], app.world_mut()),
        ];
        app.update();
        let world = app.world_mut();
        let found = world.resource_mut::<Messages<Contact>>().drain().next();
        assert!(entities.into_iter().all(|entity| world.despawn(entity)));

        let tick = f64::from(DT);
        let surely = a.first_within(&b, 0.0, tick);
        let Some(contact) = found else {
            // It may be missed only if it is so slight that a nudge undoes it.
            let is_slight = |time: f64| {
                (0..8).any(|way| {
                    let position =
                        b.position + Vec2::from_angle(TAU * way as f32 / 8.0) * GRAZE as f32;
                    a.first_within(
                        &Figure {
                            position,
                            ..b.clone()
                        },
                        0.0,
                        tick,
                    )
                    .is_none()
                }) || time > tick - 1e-6
            };
            assert!(
                surely.is_none_or(is_slight),
                "missed at {surely:?}: {a:?} {b:?}"
            );
            near_misses += u32::from(a.first_within(&b, 10.0, tick).is_some());
            continue;
        };
        let time = f64::from(contact.time);
        assert!(
            a.gap(&b, time) <= GRAZE,
            "not touching at {time}: {a:?} {b:?}"
        );
        let late = (time - surely.unwrap_or(time)) * f64::from(a.velocity.distance(b.velocity));
        assert!(late <= 10.0 * GRAZE, "{late} late: {a:?} {b:?}");
        assert!(contact.normal.is_normalized());
        touches += 1;
        across += u32::from(a.position.distance(b.position) > 150.0);
        swept += u32::from(a.gap(&b, 0.0) > 0.0 && a.gap(&b, tick) > 0.0);
    }
    assert!(
        touches > 1500 && near_misses > 500 && across > 800 && swept > 100,
        "too few hard cases: {touches} {near_misses} {across} {swept}"
    );
}

#[test]
fn a_ray_stops_where_a_point_flying_along_it_first_touches() {
    let (mut dice, mut hits) = (dice(1), 0);
    for _ in 0..100 * effort() {
        let mut app = arena();
        let figures = [0, 1, 2, 3].map(|kind| Figure {
            velocity: Vec2::ZERO,
            ..Figure::random(kind, point_in(ARENA, &mut dice), &mut dice)
        });
        for (id, figure) in (0..).zip(&figures) {
            figure.spawn(id, app.world_mut());
        }
        let direction = Dir2::new(velocity_up_to(1.0, &mut dice)).unwrap();
        let point = Figure {
            rounding: 0.0,
            velocity: *direction,
            ..Figure::random(0, point_in(ARENA, &mut dice), &mut dice)
        };
        let origin = point.position;
        let cast = move |rays: Rays| rays.cast(origin, direction, 900.0, |_, body| body.id.0 != 3);
        let found = app.world_mut().run_system_once(cast).unwrap();

        let times = figures[..3]
            .iter()
            .map(|it| point.first_within(it, 1e-3, 900.0));
        let first = (0..).zip(times).filter_map(|(id, time)| Some((id, time?)));
        match (found, first.min_by(|a, b| a.1.total_cmp(&b.1))) {
            (Some(hit), Some((id, distance))) => {
                assert!(
                    hit.id.0 == id && (f64::from(hit.distance) - distance).abs() < 0.1,
                    "{hit:?} {distance}"
                );
                assert!(hit.normal.dot(*direction) <= 0.0);
                hits += 1;
            }
            (found, expected) => assert!(
                found.is_none() && expected.is_none(),
                "{found:?} {expected:?}"
            ),
        }
    }
    assert!(hits > 25);
}

#[test]
fn a_contacts_normal_is_square_to_the_side_that_was_hit() {
    let mut app = arena();
    let square = [(20.0, 20.0), (20.0, -20.0), (-20.0, -20.0), (-20.0, 20.0)].map(Vec2::from);
    let outline = Outline::polygon(square).unwrap();
    let body = Body::new(BodyId(1), outline.radius()).at(Vec2::splat(100.0), Vec2::ZERO);
    app.world_mut().spawn((body, outline, Heading(TAU / 8.0)));
    let shot = Body::new(BodyId(2), 1.0).at(Vec2::new(60.0, 110.0), Vec2::X * 3000.0);
    app.world_mut().spawn(shot);
    app.update();
    let contact = app
        .world_mut()
        .resource_mut::<Messages<Contact>>()
        .drain()
        .next();
    assert_near(
        contact.unwrap().normal,
        Vec2::new(-1.0, 1.0).normalize(),
        1e-3,
    );
}

#[test]
fn mass_is_area_times_density_and_what_is_no_shape_is_refused() {
    let ell = [(0., 0.), (4., 0.), (4., 1.), (1., 1.), (1., 3.), (0., 3.)].map(Vec2::from);
    assert!((Outline::polygon(ell).unwrap().mass(2.0) - 12.0).abs() < 1e-4);

    let bow_tie = [(0., 0.), (4., 4.), (4., 0.), (0., 1.)].map(Vec2::from);
    let not_finite = [Vec2::ZERO, Vec2::X, Vec2::NAN];
    for corners in [
        &[][..],
        &[Vec2::X],
        &[Vec2::ZERO, Vec2::X, Vec2::X * 2.0],
        &bow_tie,
        &not_finite,
    ] {
        assert!(
            Outline::polygon(corners.iter().copied()).is_none(),
            "{corners:?}"
        );
    }
    assert!(
        Outline::capsule(1.0, 0.0)
            .or(Outline::capsule(f32::NAN, 1.0))
            .is_none()
    );
}
