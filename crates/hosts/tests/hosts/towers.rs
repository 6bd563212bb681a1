//! A tower defence: guns and torpedoes against creeps on waypoints.

use bevy::prelude::*;
use deflection_gunnery::*;
use rand::RngExt;

use crate::{dice, guns::oracle::to_segment, host::start, vector};

const STEP: f32 = 1.0 / 64.0;

/// Where a creep is after it has walked this far, by a way that shares no code with `Waypoints`.
fn walk(road: &[Vec3], mut distance: f32) -> Option<Vec3> {
    road.array_windows().find_map(|[from, to]| {
        let length = from.distance(*to);
        distance -= length;
        (distance <= 0.0).then(|| to.lerp(*from, -distance / length))
    })
}

#[test]
fn two_thousand_turrets_hit_two_thousand_creeps_round_their_corners() {
    let (mut app, mut dice) = (headless_app(1), dice(0));
    start(app.add_plugins((
        GunneryPlugin::default(),
        Gunnery3dPlugin,
        TargetingPlugin::default(),
    )));
    let (mut creeps, mut turrets, world) = (Vec::new(), Vec::new(), app.world_mut());
    for lane in 0..100 {
        let corner = |n: u8| {
            Vec3::new(
                60.0 * f32::from(n / 2),
                200.0 * lane as f32 + 90.0 * f32::from(n.div_ceil(2) % 2),
                0.0,
            )
        };
        // The last leg doubles back.
        let road = Vec::from_iter((0..20).chain([18]).map(corner));
        for number in 0..20 {
            let (start, speed) = (
                dice.random_range(0.0..1450.0),
                dice.random_range(40.0..90.0),
            );
            let at = Transform::from_translation(walk(&road, start).unwrap());
            let creep = world.spawn((
                at,
                Waypoints::new(road.clone(), speed),
                Radius(4.0),
                Targetable::default(),
            ));
            creeps.push((creep.id(), road.clone(), start, speed));
            let at =
                Transform::from_translation(corner(number) + vector(&mut dice, false, 15.0..40.0));
            let (mut turret, weapon) = (
                world.spawn((at, ChoosesTarget::new(150.0, Priority::FurthestAlong))),
                Weapon::new(250.0, 1.5),
            );
            let turret = if number % 2 == 0 {
                turret.insert(Gun::new(weapon, Aimer::Deadeye))
            } else {
                turret.insert(Gun3d::new(weapon))
            };
            turrets.push(turret.id());
        }
    }
    let (mut shots, mut hits) = (0, 0);
    for step in 0..160 {
        let place = |(_, road, start, speed): &(Entity, Vec<Vec3>, f32, f32), step: usize| {
            walk(road, start + speed * STEP * step as f32)
        };
        for creep in &creeps {
            match place(creep, step) {
                Some(at) => {
                    app.world_mut()
                        .get_mut::<Transform>(creep.0)
                        .unwrap()
                        .translation = at
                }
                None => _ = app.world_mut().try_despawn(creep.0),
            }
        }
        app.update();
        for turret in turrets
            .iter()
            .skip(step % 31)
            .step_by(31)
            .map(|turret| app.world().entity(*turret))
        {
            let shot = turret.get().copied().unwrap_or_else(|| {
                FiringSolution3d::from(*turret.get::<FiringSolution>().unwrap())
            });
            if shot.should_fire() {
                let creep = creeps
                    .iter()
                    .find(|creep| Some(creep.0) == turret.get::<Target>().unwrap().0)
                    .unwrap();
                let apart = |n: usize| {
                    Some(
                        (place(creep, step + n)? - shot.muzzle - shot.velocity * STEP * n as f32)
                            .as_dvec3(),
                    )
                };
                shots += 1;
                hits += usize::from((1..=96).any(|n| {
                    apart(n - 1)
                        .zip(apart(n))
                        .is_some_and(|(a, b)| to_segment(a, b) <= 4.0)
                }));
            }
        }
    }
    println!("{hits} of {shots} shots hit");
    assert!(shots > 8000 && hits * 100 >= shots * 99);
}

#[test]
fn known_motion_is_fired_at_in_the_first_step_and_the_creep_that_leads_is_chosen() {
    let mut app = headless_app(1);
    start(app.add_plugins((GunneryPlugin::default(), TargetingPlugin::default())));
    let (world, gun) = (
        app.world_mut(),
        Gun::new(Weapon::new(50.0, 9.0), Aimer::Deadeye),
    );
    let road = Waypoints::new([Vec2::X * 5.0, Vec2::X * 45.0, Vec2::new(45.0, 90.0)], 10.0);
    let [_, leader, _] = [0.0, 50.0, 120.0].map(|walked| {
        let at = Transform::from_translation(road.point_at(walked).unwrap());
        world.spawn((at, road.clone(), Targetable::default())).id()
    });
    let flier = world
        .spawn((
            Transform::from_xyz(0.0, 40.0, 0.0),
            KnownVelocity(Vec3::X * 30.0),
            Radius(1.0),
        ))
        .id();
    let tower = world
        .spawn((
            gun.clone(),
            ChoosesTarget::new(60.0, Priority::FurthestAlong),
        ))
        .id();
    let gun = world.spawn((gun, Target(Some(flier)))).id();
    app.update();
    let shot = app.world().get::<FiringSolution>(gun).unwrap();
    assert!(shot.should_fire() && shot.direction.distance(Vec2::new(0.6, 0.8)) < 1e-4);
    assert_eq!(app.world().get::<Target>(tower).unwrap().0, Some(leader));
    assert_eq!(
        (road.point_at(50.0), road.point_at(131.0)),
        (Some(Vec3::new(45.0, 10.0, 0.0)), None)
    );
}

#[test]
fn a_knock_back_on_a_road_that_doubles_back_is_not_taken_for_the_turn() {
    let mut app = headless_app(1);
    start(app.add_plugins(GunneryPlugin::default()));
    let road = Waypoints::new([Vec2::ZERO, Vec2::X * 100.0, Vec2::ZERO], 64.0);
    let creep = app.world_mut().spawn((road, Watched::default())).id();
    for walked in (10..60).chain(40..190).map(|walked| walked as f32 + 0.3) {
        let x = 100.0 - (100.0 - walked).abs();
        app.world_mut()
            .get_mut::<Transform>(creep)
            .unwrap()
            .translation
            .x = x;
        app.update();
        let left = app
            .world()
            .get::<Waypoints>(creep)
            .unwrap()
            .distance_left()
            .unwrap();
        assert!(
            (left + walked - 200.0).abs() < 1.0,
            "{left} left after {walked}"
        );
    }
}

#[test]
fn a_torpedo_heads_for_where_a_creep_will_be_past_its_corner() {
    use deflection_guidance::{
        Guidance, Guidance3d, Guidance3dPlugin, GuidancePlugin, Law, Steering, Steering3d,
    };
    let mut app = headless_app(1);
    start(app.add_plugins((GuidancePlugin, Guidance3dPlugin)));
    // In 5 s the creep walks 100, and is then 500 from the torpedoes.
    let road = Waypoints::new(
        [vec2(250.0, 450.0), vec2(300.0, 450.0), vec2(300.0, 0.0)],
        20.0,
    );
    let target = Target(Some(
        app.world_mut()
            .spawn((road, Transform::from_xyz(250.0, 450.0, 0.0)))
            .id(),
    ));
    let line = vec3(3.0, 4.0, 0.0);
    let flat = (
        Guidance::new(Law::Leading, 100.0, 1.0),
        motion::Heading(line.xy().to_angle()),
    );
    let solid = (
        Guidance3d::new(Law::Leading, 100.0, 1.0),
        Transform::default().looking_to(line, Vec3::Z),
    );
    let [flat, solid] = [
        app.world_mut().spawn((flat, target)).id(),
        app.world_mut().spawn((solid, target)).id(),
    ];
    app.update();
    let flat = app.world().get::<Steering>(flat).unwrap().aim_point;
    for aim in [
        flat,
        app.world().get::<Steering3d>(solid).unwrap().aim_point.xy(),
    ] {
        assert!(aim.distance(vec2(300.0, 400.0)) < 3.0, "{aim}");
    }
}

#[test]
fn a_creep_that_is_drawn_over_its_road_is_aimed_at_as_one_that_is_on_it() {
    let [on, over] = [0.0, 50.0].map(|z| {
        let mut app = headless_app(1);
        start(app.add_plugins(GunneryPlugin::default()));
        let road = Waypoints::new([vec2(0.0, 90.0), vec2(50.0, 90.0), vec2(50.0, -90.0)], 40.0);
        let creep = app
            .world_mut()
            .spawn((road, Transform::from_xyz(20.0, 90.0, z)))
            .id();
        let gun = app
            .world_mut()
            .spawn((
                Gun::new(Weapon::new(50.0, 9.0), Aimer::Deadeye),
                Target(Some(creep)),
            ))
            .id();
        app.update();
        *app.world().get::<FiringSolution>(gun).unwrap()
    });
    assert!(on.should_fire() && (on.aim_point.x - 50.0).abs() < 0.01);
    assert_eq!(on, over);
}
