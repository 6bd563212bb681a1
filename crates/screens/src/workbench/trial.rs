//! What would come of a scene: each aimer's shot and the torpedo, flown against the ship's real path.

use deflection_guidance::{Dynamics, Memory, Request};
use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_physics::{DT, Flight, Gravity, Path, ticks};

use super::scene::Scene;
use crate::prelude::*;

/// The most seconds of a shot, and of a torpedo, that are shown.
const LONGEST: f32 = 10.0;

/// A scene, with the ship's path worked out.
pub(super) struct Trial<'a> {
    pub scene: &'a Scene,
    pub weapon: Weapon,
    pub ship: Path,
    gravity: Gravity,
}

/// A shot that has been flown.
pub(super) struct Shot {
    pub solution: FiringSolution,
    pub path: Path,
    /// When it touches the ship or, failing that, comes closest.
    pub time: f32,
    /// The least gap between the two. It is zero for a hit.
    pub gap: f32,
}

impl Shot {
    pub fn hits(&self) -> bool {
        self.gap == 0.0
    }

    /// "hits in 1.8 s", or "misses by 40".
    pub fn result(&self) -> String {
        if self.hits() {
            format!("hits in {:.1} s", self.time)
        } else {
            format!("misses by {}", self.gap.ceil())
        }
    }
}

/// A torpedo's place and velocity in each tick, until it hits, crashes or burns out.
pub(super) struct Chase {
    pub course: Vec<(Vec2, Vec2)>,
    pub hits: bool,
}

impl<'a> Trial<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self::at_velocity(scene, scene.velocity)
    }

    /// A trial of the scene in which the ship has this velocity in place of its own.
    pub fn at_velocity(scene: &'a Scene, velocity: Vec2) -> Self {
        let (gravity, mut weapon) = (scene.gravity(), scene.weapon());
        weapon.life = weapon.life.min(LONGEST);
        let seconds = scene.torpedo.map_or(weapon.life, |_| LONGEST);
        let ship = Path::predict(
            Flight::new(scene.ship, velocity),
            scene.ship_radius(),
            &gravity,
            seconds,
        );
        Self {
            scene,
            weapon,
            ship,
            gravity,
        }
    }

    fn request(&self) -> AimRequest<'_> {
        let scene = self.scene;
        AimRequest::new(self.weapon, scene.gun, scene.ship, self.ship.at(0.0).1)
            .on(scene.torus())
            .with_target_radius(scene.ship_radius())
            .with_passes(scene.passes)
            .with_roll((scene.ship.element_sum() / 97.0).fract())
            .with_path(&self.ship)
            .with_gravity(&self.gravity)
    }

    /// An aimer's shot.
    pub fn shot(&self, aimer: Aimer) -> Shot {
        self.fly(aimer.aim(&self.request()))
    }

    /// The shot that `iterative` has after this many passes.
    pub fn pass(&self, passes: u8) -> Shot {
        self.fly(Aimer::Iterative.aim(&self.request().with_passes(passes)))
    }

    /// A shot at a point.
    pub fn shot_at(&self, point: Vec2) -> Shot {
        self.fly(self.request().shot_at(Aimer::Custom, point))
    }

    fn fly(&self, solution: FiringSolution) -> Shot {
        let (torus, reach) = (
            self.scene.torus(),
            self.scene.ship_radius() + self.weapon.radius,
        );
        let missile = Flight::new(solution.muzzle, solution.velocity);
        let path = Path::predict(missile, self.weapon.radius, &self.gravity, self.weapon.life);
        let (mut time, mut gap) = (0.0, f32::INFINITY);
        let steps = self
            .ship
            .points()
            .array_windows()
            .zip(path.points().array_windows());
        for (tick, ([ship, next_ship], [shot, next_shot])) in steps.enumerate() {
            let closing = ((next_ship - ship) - (next_shot - shot)) / DT;
            let (when, distance) = torus.closest_approach(ship - shot, closing, DT);
            if (distance - reach).max(0.0) < gap {
                (time, gap) = (tick as f32 * DT + when, (distance - reach).max(0.0));
            }
        }
        // A ship or a muzzle that is inside the planet has no path.
        let gap = gap.min(torus.distance(self.scene.ship, self.scene.gun));
        Shot {
            solution,
            path,
            time,
            gap,
        }
    }

    /// Where a shot in each of many directions would be after this many seconds, unless the planet has stopped it.
    pub fn ring(&self, seconds: f32) -> Vec<Option<Vec2>> {
        let place = |way: Vec2| {
            let missile = Flight::new(
                self.scene.gun + way * self.weapon.muzzle,
                way * self.weapon.speed,
            );
            let path = Path::predict(missile, self.weapon.radius, &self.gravity, seconds);
            (!path.crashes()).then(|| path.at(seconds).0)
        };
        deflection_canvas::ring(Vec2::ZERO, 1.0, 120)
            .map(place)
            .collect()
    }

    /// The torpedo's flight, if there is one.
    pub fn chase(&self) -> Option<Chase> {
        let (scene, keys) = (self.scene, &self.scene.setup.rules().torpedo);
        let (mut at, degrees) = scene.torpedo?;
        let (mut heading, mut memory, torus) =
            (degrees.to_radians(), Memory::default(), scene.torus());
        let dynamics = Dynamics::constant_speed(keys.speed, scene.turn_limit.to_radians());
        let (mut course, reach) = (Vec::new(), keys.radius + scene.ship_radius());
        for tick in 0..=ticks(keys.life.min(self.ship.seconds())) {
            let ((ship, velocity), nose) =
                (self.ship.at(tick as f32 * DT), Vec2::from_angle(heading));
            course.push((at, nose * keys.speed));
            let hits = torus.distance(at, ship) <= reach;
            if hits || self.gravity.touches_surface(at, keys.radius) {
                return Some(Chase { course, hits });
            }
            let request = Request::new(dynamics, nose.extend(0.0), DT)
                .chasing((ship - at).extend(0.0), velocity.extend(0.0))
                .with_hull(reach, 0.0)
                .on_torus(torus);
            heading += scene.law.steer(&request, &mut memory).turn.z * DT;
            at += Vec2::from_angle(heading) * keys.speed * DT;
        }
        Some(Chase {
            course,
            hits: false,
        })
    }
}
