//! Reports that are made once a frame, at every frame rate.

use bevy::prelude::*;
use deflection_gunnery::*;

use crate::host::{FRAME_RATES, at_frame_rate, miss, run, start};

/// For a gun that is told `report` of the time in every so many frames: the share of steps from its second second on in which it
/// would fire, and its last solution with that time. The target moves by frame, or else in fixed steps.
fn readiness(
    rate: u32,
    (by_frame, every): (bool, u32),
    report: impl Fn(f32) -> Observation + Send + Sync + 'static,
) -> (f32, FiringSolution, f32) {
    #[derive(Resource, Default)]
    struct Tally(u32, u32, f32);
    let mut app = at_frame_rate(rate);
    let gun = Gun::new(Weapon::new(600.0, 3.0), Aimer::Deadeye);
    let gun = app
        .add_plugins(GunneryPlugin::default())
        .world_mut()
        .spawn(gun)
        .id();
    let tell = move |mut commands: Commands,
                     frame: Res<Time>,
                     step: Res<Time<Fixed>>,
                     mut frames: Local<u32>| {
        let now = if by_frame {
            frame.elapsed_secs()
        } else {
            step.elapsed_secs()
        };
        *frames += 1;
        if frames.is_multiple_of(every) {
            commands.entity(gun).insert(report(now).with_radius(10.0));
        }
    };
    let count = move |solution: Single<&FiringSolution>,
                      mut tally: ResMut<Tally>,
                      frame: Res<Time<Virtual>>,
                      step: Res<Time>| {
        if step.elapsed_secs() > 1.0 {
            tally.0 += u32::from(solution.should_fire());
            tally.1 += 1;
        }
        let times = [
            step.elapsed() - step.delta(),
            frame.elapsed() - frame.delta(),
        ];
        tally.2 = times[usize::from(by_frame)].as_secs_f32();
    };
    (app.init_resource::<Tally>().add_systems(Update, tell))
        .add_systems(FixedUpdate, count.after(GunnerySystems));
    start(&mut app);
    run(&mut app, 5.5);
    let Tally(ready, all, time) = *app.world().resource::<Tally>();
    (
        ready as f32 / all as f32,
        *app.world().get(gun).unwrap(),
        time,
    )
}

#[test]
fn a_target_that_flies_straight_is_fired_at_and_hit_at_any_frame_rate() {
    const VELOCITY: Vec3 = Vec3::new(20.0, 150.0, 0.0);
    let place = |time: f32| Vec3::new(300.0, -400.0, 0.0) + VELOCITY * time;
    for rate in FRAME_RATES {
        for timing in [(true, 1), (false, 1), (true, rate / 12)] {
            let bare = move |time| Observation::at(place(time));
            let with_velocity = move |time| bare(time).with_velocity(VELOCITY);
            for (ready, shot, time) in [
                readiness(rate, timing, bare),
                readiness(rate, timing, with_velocity),
            ] {
                let miss = miss(
                    shot.muzzle.extend(0.0),
                    shot.velocity.extend(0.0),
                    place(time),
                    VELOCITY,
                );
                assert!(
                    ready > 0.99 && miss < 1.0,
                    "{rate} {timing:?}: {ready}, {miss}"
                );
            }
        }
    }
}

#[test]
fn giving_the_true_velocity_never_makes_a_gun_less_ready() {
    let courses: [fn(f32) -> (Vec2, Vec2); 3] = [
        |t| {
            (
                Vec2::new(300.0, 200.0 * t - 40.0 * t * t),
                Vec2::Y * (200.0 - 80.0 * t),
            )
        },
        |t| {
            (
                Vec2::from_angle(t) * 200.0,
                Vec2::from_angle(t).perp() * 200.0,
            )
        },
        |t| {
            (
                Vec2::new(300.0, 100.0 * (t - 3.0).abs()),
                Vec2::Y * 100.0 * (t - 3.0).signum(),
            )
        },
    ];
    for (rate, by_frame) in FRAME_RATES
        .into_iter()
        .flat_map(|rate| [(rate, true), (rate, false)])
    {
        for (number, course) in courses.into_iter().enumerate() {
            let bare = move |time| Observation::at(course(time).0);
            let with = readiness(rate, (by_frame, 1), move |time| {
                bare(time).with_velocity(course(time).1)
            })
            .0;
            let without = readiness(rate, (by_frame, 1), bare).0;
            assert!(
                with >= without && with > 0.8,
                "{rate}, {by_frame}, course {number}: {with} and {without}"
            );
        }
    }
}

#[test]
fn a_new_target_starts_a_new_track() {
    let turn = |time: f32| time as u64 % 2;
    let still = move |time| {
        Observation::at([Vec2::new(300.0, 0.0), Vec2::new(-100.0, 250.0)][turn(time) as usize])
    };
    // Two that pass each other can be told apart only by name.
    let passing = move |time: f32| {
        let velocity = Vec2::Y * [10.0, -10.0][turn(time) as usize];
        let report = Observation::at(Vec2::X * 300.0 + velocity * (time - 3.0));
        report.with_velocity(velocity).of(BodyId(turn(time)))
    };
    for rate in FRAME_RATES {
        let told = readiness(rate, (true, 1), move |time| {
            still(time).with_velocity(Vec2::ZERO)
        })
        .0;
        let [bare, named] = [
            readiness(rate, (true, 1), still).0,
            readiness(rate, (true, 1), passing).0,
        ];
        assert!(
            told > 0.99 && named > 0.99 && bare > 0.75,
            "{rate}: {told}, {named}, {bare}"
        );
    }
}
