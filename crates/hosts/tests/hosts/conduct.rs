//! When a gun fires, and how well.

use bevy::prelude::*;
use deflection_gunnery::*;

use crate::host::{FRAME_RATES, at_frame_rate, miss, run, start};

const WEAPON: Weapon = Weapon::new(400.0, 3.0).with_radius(2.0);
const RADIUS: f32 = 12.0;

#[derive(Component)]
struct Moves(Vec3);

/// Each step's solution for a gun, with where its target was and how it was moving.
#[derive(Resource, Default)]
struct Steps(Vec<(FiringSolution3d, Vec3, Vec3)>);

fn duel(rate: u32, gun: impl Bundle) -> (App, Entity) {
    let note = |gun: Single<AnyOf<(&FiringSolution, &FiringSolution3d)>>,
                target: Single<(&mut Transform, &Moves)>,
                mut steps: ResMut<Steps>,
                time: Res<Time>| {
        let (mut at, velocity) = target.into_inner();
        let solution = gun.1.copied().unwrap_or_else(|| (*gun.0.unwrap()).into());
        steps.0.push((solution, at.translation, velocity.0));
        at.translation += velocity.0 * time.delta_secs();
    };
    let mut app = at_frame_rate(rate);
    app.add_plugins((GunneryPlugin::default(), Gunnery3dPlugin))
        .init_resource::<Steps>()
        .add_systems(FixedUpdate, note.after(GunnerySystems));
    start(&mut app);
    let target = (
        Transform::from_xyz(250.0, -400.0, 0.0),
        Moves(Vec3::Y * 50.0),
        Radius(RADIUS),
    );
    let target = app.world_mut().spawn(target).id();
    app.world_mut().spawn((gun, Target(Some(target))));
    (app, target)
}

/// The shots that a gun fires by a rule in a thousand steps, and the share of them that hit.
fn accuracy(rate: u32, gun: impl Bundle, fires: fn(&FiringSolution3d) -> bool) -> (usize, f32) {
    let (mut app, _) = duel(rate, gun);
    run(&mut app, 17.0);
    let shots = app.world().resource::<Steps>().0[64..1064]
        .iter()
        .filter(|step| fires(&step.0));
    let hits = shots.clone().filter(|(shot, at, velocity)| {
        miss(shot.muzzle, shot.velocity, *at, *velocity) <= RADIUS + WEAPON.radius
    });
    (
        shots.clone().count(),
        hits.count() as f32 / shots.count() as f32,
    )
}

#[test]
fn a_worse_gun_fires_as_often_and_hits_less() {
    let rules: [fn(&FiringSolution3d) -> bool; 2] = [FiringSolution3d::should_fire, |shot| {
        shot.wait == 0.0 && shot.miss_distance < RADIUS
    }];
    for rule in rules {
        let erring = |error| {
            let mut gun = Gun::new(WEAPON, Aimer::Deadeye);
            gun.error = error;
            gun
        };
        let spread = Skill::default().with_spread(0.15);
        assert_eq!(accuracy(60, erring(0.0), rule), (1000, 1.0));
        for (case, ((shots, share), range)) in [
            (accuracy(60, erring(0.04), rule), 0.2..0.8),
            (accuracy(60, erring(0.2), rule), 0.0..0.01),
            (
                accuracy(60, (erring(0.2), Mount::new(3.0)), rule),
                0.0..0.01,
            ),
            (
                accuracy(60, Gun::new(WEAPON, Aimer::Random), rule),
                0.001..0.05,
            ),
            (accuracy(60, (erring(0.0), spread.clone()), rule), 0.2..0.4),
            (accuracy(60, (Gun3d::new(WEAPON), spread), rule), 0.2..0.4),
        ]
        .into_iter()
        .enumerate()
        {
            assert!(
                shots == 1000 && range.contains(&share),
                "case {case}: {shots} shots, {share}"
            );
        }
    }
}

#[test]
fn a_gun_hits_with_the_share_of_its_shots_that_it_is_asked_to() {
    for (wanted, rate) in [(0.2, 24), (0.5, 60), (0.8, 240)] {
        let (skill, rule) = (
            Skill::default().hitting(wanted),
            FiringSolution3d::should_fire,
        );
        let flat = accuracy(
            rate,
            (Gun::new(WEAPON, Aimer::Deadeye), skill.clone()),
            rule,
        );
        let solid = accuracy(rate, (Gun3d::new(WEAPON), skill), rule);
        println!("asked for {wanted}: {flat:?} in 2D, and {solid:?} in 3D");
        assert!(
            [flat, solid]
                .iter()
                .all(|(shots, share)| *shots == 1000 && (share - wanted).abs() < 0.05)
        );
    }
}

#[test]
fn a_slow_gun_notices_a_target_and_a_turn_late() {
    for rate in FRAME_RATES {
        let gun = (
            Gun::new(WEAPON, Aimer::Deadeye),
            Skill::default().with_delay(0.5),
            FirePolicy::Likely,
        );
        let (mut app, target) = duel(rate, gun);
        run(&mut app, 1.0);
        app.world_mut()
            .entity_mut(target)
            .insert(Moves(Vec3::NEG_Y * 50.0));
        run(&mut app, 1.0);
        let steps = &app.world().resource::<Steps>().0;
        let first = steps.iter().position(|step| step.0.should_fire()).unwrap();
        let misses = steps[first..]
            .iter()
            .filter(|(shot, at, velocity)| miss(shot.muzzle, shot.velocity, *at, *velocity) > 5.0)
            .count();
        assert!(
            (32..40).contains(&first) && (32..37).contains(&misses),
            "{rate}: {first}, {misses}"
        );
    }
}

#[test]
fn only_a_bolder_policy_fires_at_a_target_that_weaves_or_is_out_of_reach() {
    let share = |policy, life| {
        let (mut app, target) = duel(
            64,
            (Gun::new(Weapon::new(400.0, life), Aimer::Deadeye), policy),
        );
        for side in [1.0, -1.0].repeat(5) {
            app.world_mut()
                .entity_mut(target)
                .insert(Moves(Vec3::Y * 100.0 * side));
            run(&mut app, 0.5);
        }
        let steps = &app.world().resource::<Steps>().0[128..];
        (10 * steps.iter().filter(|step| step.0.should_fire()).count()).div_ceil(steps.len())
    };
    let policies = [FirePolicy::Sure, FirePolicy::Likely, FirePolicy::Always];
    assert_eq!(policies.map(|policy| share(policy, 3.0)), [0, 9, 10]);
    assert_eq!(policies.map(|policy| share(policy, 0.2)), [0, 0, 10]);
}

#[test]
fn a_custom_aimer_is_told_its_target_and_its_verdict_stands() {
    // Their own shots fall, so they aim far above what the weapon needs.
    let flat = CustomAimer::new(|request| {
        let mut shot = request.shot_at(Aimer::Custom, request.target_at(0.0).0 + Vec2::Y * 200.0);
        shot.expects_hit = request.target_entity().is_some();
        shot
    });
    let solid = CustomAimer3d::new(|request| {
        let mut shot = request.shot_at(request.target().position() + Vec3::Y * 200.0);
        shot.expects_hit = request.target_entity().is_some();
        shot
    });
    let (gun, rule) = (
        Gun::new(WEAPON, Aimer::Custom),
        FiringSolution3d::should_fire,
    );
    assert_eq!(accuracy(60, (gun.clone(), flat.clone()), rule).0, 1000);
    assert_eq!(accuracy(60, (gun, flat, Mount::new(3.0)), rule).0, 1000);
    assert_eq!(accuracy(60, (Gun3d::new(WEAPON), solid), rule).0, 1000);
}
