//! Every aimer, and the closed-form quadratic, on the same thousand duels.

use std::{f32::consts::TAU, hint::black_box};

use bevy::prelude::*;
use criterion::Criterion;
use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_physics::{Engine, Flight, Gravity, Intent, Path, Torus};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const WEAPON: Weapon = Weapon::new(166.67, 3.0).with_muzzle(22.0).with_radius(1.0);
const SIZE: Vec2 = Vec2::splat(1024.0);

/// The earliest intercept of the nearest image, or that image itself if there is none.
fn quadratic(torus: Torus, gun: Vec2, ship: &Flight) -> Vec2 {
    let (offset, velocity) = (torus.delta(gun, ship.position), ship.velocity);
    let a = velocity.length_squared() - WEAPON.speed * WEAPON.speed;
    let half_b = offset.dot(velocity) - WEAPON.muzzle * WEAPON.speed;
    let c = offset.length_squared() - WEAPON.muzzle * WEAPON.muzzle;
    let time = c / ((half_b * half_b - a * c).sqrt() - half_b);
    gun + offset + velocity * time.max(0.0)
}

pub fn benchmarks(criterion: &mut Criterion) {
    let (torus, mut dice) = (Torus::new(SIZE), Xoshiro256PlusPlus::seed_from_u64(1));
    let engine = Engine::new(220.0, 4.0).with_drag(0.3).with_top_speed(500.0);
    let duels: Vec<_> = (0..1000)
        .map(|_| {
            let [gun, position] = [(); 2].map(|()| SIZE * Vec2::new(dice.random(), dice.random()));
            let velocity =
                Vec2::from_angle(dice.random_range(0.0..TAU)) * dice.random_range(0.0..500.0);
            let intent = Intent::new(
                dice.random_range(-1..=1) as f32,
                dice.random::<bool>().into(),
            );
            let ship = Flight::new(position, velocity).piloted(
                engine,
                dice.random_range(0.0..TAU),
                intent,
            );
            (
                gun,
                ship,
                Path::predict(ship, 12.0, Gravity::NONE, WEAPON.life),
            )
        })
        .collect();
    let requests: Vec<_> = (duels.iter())
        .map(|(gun, ship, path)| {
            AimRequest::new(WEAPON, *gun, ship.position, ship.velocity)
                .on(torus)
                .with_target_radius(12.0)
                .with_path(path)
        })
        .collect();

    let mut group = criterion.benchmark_group("1000 aims");
    for aimer in Aimer::ALL {
        group.bench_function(aimer.name(), |bencher| {
            bencher.iter(|| {
                requests
                    .iter()
                    .for_each(|request| _ = black_box(aimer.aim(black_box(request))))
            });
        });
    }
    // An aimer also works out its line of fire, its miss and whether it expects to hit.
    group.bench_function("quadratic, with a whole solution", |bencher| {
        bencher.iter(|| {
            for ((gun, ship, _), request) in duels.iter().zip(&requests) {
                black_box(
                    black_box(request)
                        .shot_at(Aimer::Direct, quadratic(torus, *gun, black_box(ship))),
                );
            }
        });
    });
    group.bench_function("quadratic, the point alone", |bencher| {
        bencher.iter(|| {
            duels
                .iter()
                .for_each(|(gun, ship, _)| _ = black_box(quadratic(torus, *gun, black_box(ship))))
        });
    });
    group.finish();
}
