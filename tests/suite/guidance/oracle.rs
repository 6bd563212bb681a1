//! The six classic laws against their formulas, worked again on plain arrays of `f64`.

use std::array::from_fn;

use bevy::math::Vec3;
use deflection_guidance::{Dynamics, Law, Memory, Request};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

type V = [f64; 3];

fn dot(a: V, b: V) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: V, b: V) -> V {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn norm(a: V) -> f64 {
    dot(a, a).sqrt()
}

fn times(a: V, k: f64) -> V {
    a.map(|x| x * k)
}

/// a + k b
fn plus(a: V, k: f64, b: V) -> V {
    from_fn(|i| a[i] + k * b[i])
}

#[derive(Debug)]
struct Case {
    f: V,
    speed: f64,
    r: V,
    u: V,
    a: V,
    limit: f64,
}

impl Case {
    /// The torque in the study, or the turn rate in the game.
    fn turn(&self, law: Law, game: bool) -> V {
        let Self { f, r, u, a, .. } = *self;
        let w = plus(u, -self.speed, f);
        let t = dot(r, r) / dot(w, r).abs().max(0.1);
        let toward = |d: V| {
            let c = cross(f, times(d, 1.0 / norm(d)));
            let share = (10.0 * norm(c).asin()).min(1.0);
            times(c, share / norm(c) * if game { self.limit } else { 1.0 })
        };
        let navigate = |power: i32| {
            let push = times(plus(r, t, w), 5.0 / t.max(0.1).powi(power));
            times(cross(f, push), if game { 1.0 / self.speed } else { 1.0 })
        };
        let turn = match law.name() {
            "naive" => toward(r),
            "intercept" if norm(r) <= 303.0 => toward(plus(plus(r, t, u), t * t / 2.0, a)),
            "leading" | "intercept" => toward(plus(r, t, u)),
            "pn2d" => {
                let bearing = |time: f64| (r[1] + w[1] * time).atan2(r[0] + w[0] * time);
                let rate = (bearing(1e-7) - bearing(-1e-7)) / 2e-7;
                let yaw = if game { 3.0 * rate } else { rate.to_degrees() };
                let climb = (r[2] - f[2].asin().to_degrees() / 2.0).clamp(-20.0, 20.0) / 10.0;
                let side = cross(f, [0.0, 0.0, 1.0]);
                plus([0.0, 0.0, yaw], climb / norm(side), side)
            }
            "pn3d" => navigate(2),
            "pn3d-improved" => navigate(1),
            other => panic!("no formula for {other}"),
        };
        times(turn, (self.limit / norm(turn)).min(1.0))
    }

    fn check(&self, dynamics: Dynamics, game: bool) {
        const DT: f64 = 0.5;
        let vec = |a: V| Vec3::from_array(a.map(|x| x as f32));
        let request = |u: V| {
            // With momentum only the size of the velocity counts, so it points elsewhere here.
            let request =
                Request::new(dynamics, vec(self.f), DT as f32).chasing(vec(self.r), vec(u));
            if game {
                request
            } else {
                request.with_motion(Vec3::Y * self.speed as f32, Vec3::Z)
            }
        };
        for &law in Law::ALL.iter().filter(|law| **law != Law::Predictive) {
            let mut memory = Memory::default();
            law.steer(&request(plus(self.u, -DT, self.a)), &mut memory);
            let got = law.steer(&request(self.u), &mut memory).turn;
            let wanted = vec(self.turn(law, game));
            let close = got.distance(wanted) <= 2e-3 * wanted.length() + 1e-4;
            assert!(close, "{law}: {got} for {wanted} in {self:?}");
        }
    }
}

/// `height` scales every z, and `speed` the velocities.
fn cases(height: f64, speed: f64) -> impl Iterator<Item = Case> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(4);
    (0..2000).map(move |_| {
        let mut vector =
            |size: f64| [size, size, size * height].map(|s| s * dice.random_range(-1.0..1.0));
        let (f, r, u, a) = (
            vector(1.0),
            vector(350.0),
            vector(speed),
            vector(speed / 4.0),
        );
        Case {
            f: times(f, 1.0 / norm(f)),
            speed: speed * dice.random_range(0.5..1.5),
            r,
            u,
            a,
            limit: 10_f64.powf(dice.random_range(-1.5..1.5)),
        }
    })
}

#[test]
fn each_classic_law_asks_for_the_torque_of_its_formula() {
    for case in cases(0.2, 6.0) {
        case.check(
            Dynamics::inertial(2.5, 0.3, 2.11, 1.0, case.limit as f32),
            false,
        );
    }
}

#[test]
fn each_classic_law_becomes_a_turn_rate_in_its_own_way() {
    for case in cases(0.0, 220.0) {
        case.check(
            Dynamics::constant_speed(case.speed as f32, case.limit as f32),
            true,
        );
    }
}
