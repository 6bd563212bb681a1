//! An aimer, a law and a planner from outside their crates.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use deflection_guidance::{CustomLaw, Guidance, GuidancePlugin, Law, Steering};
use deflection_gunnery::*;
use deflection_orbit::{CustomPlanner, Decision, Engine, Intent, Navigator, Planner};

use crate::{
    host::{Ball, Control, Host, has_touched, position, run, start},
    orbit::{orbiting, planet},
};

#[test]
fn an_aimer_gets_the_path_and_the_gravity() {
    let mut app = Host::Plain.app();
    let well = Well::new(Vec2::new(0.0, 1e4), 1.0, 1.0);
    app.add_plugins((
        HostPlugin::default().with_well(well),
        GunneryPlugin::default(),
        Gunnery3dPlugin,
    ));
    start(&mut app);
    let target = Ball {
        position: Vec3::X * 30.0,
        velocity: Vec3::Y * 10.0,
        falls: true,
        radius: 1.0,
        ..default()
    };
    let target = Host::Plain.spawn(app.world_mut(), target).id();
    let flat = CustomAimer::new(move |request| {
        assert_eq!(request.gravity().wells(), [well]);
        request.shot_at(Aimer::Custom, request.target_at(1.0).0)
    });
    let solid = CustomAimer3d::new(|request| request.shot_at(request.target().at(1.0).0));
    let (weapon, aimed) = (Weapon::new(30.0, 3.0), Target(Some(target)));
    let flat = app
        .world_mut()
        .spawn((Gun::new(weapon, Aimer::Custom), flat, aimed))
        .id();
    let solid = app
        .world_mut()
        .spawn((Gun3d::new(weapon), solid, aimed))
        .id();
    run(&mut app, 0.5);
    let flat = *app.world().get::<FiringSolution>(flat).unwrap();
    let solid = *app.world().get::<FiringSolution3d>(solid).unwrap();
    (0..29).for_each(|_| app.update());
    let truth = position(app.world(), target);
    assert!(
        flat.aimer == Aimer::Custom && flat.aim_point.distance(truth.xy()) < 0.05,
        "{flat:?}, not {truth}"
    );
    assert!(
        solid.aim_point.distance(truth) < 0.05,
        "{solid:?}, not {truth}"
    );
}

#[test]
fn a_law_keeps_state_and_its_turn_is_limited() {
    let mut app = Host::Plain.app();
    app.add_plugins(GuidancePlugin)
        .add_systems(FixedUpdate, crate::guidance::fly.in_set(Control));
    start(&mut app);
    let world = app.world_mut();
    let target = Ball {
        position: Vec3::X * 40.0,
        velocity: Vec3::Y * 3.0,
        radius: 1.0,
        ..default()
    };
    let target = Target(Some(Host::Plain.spawn(world, target).id()));
    // It swerves as hard as it can for its first ten steps, and then leads its target.
    let mut steps = 0;
    let law = CustomLaw::new(move |request| {
        steps += 1;
        let seconds = request.target_at(0.0).length() / request.velocity().length();
        if steps <= 10 {
            request.turn_by(Vec3::NEG_Z * 1e6)
        } else {
            request.steer_for(request.target_at(seconds))
        }
    });
    let mut torpedo = Host::Plain.spawn(
        world,
        Ball {
            is_shot: true,
            ..default()
        },
    );
    let torpedo = torpedo
        .insert((Guidance::new(Law::Custom, 15.0, 2.0), law, target))
        .id();
    run(&mut app, 0.2);
    assert_eq!(
        app.world().get::<Steering>(torpedo).unwrap().turn_rate,
        -2.0
    );
    run(&mut app, 5.0);
    assert!(has_touched(app.world(), torpedo));
}

#[test]
fn a_planner_gets_the_paths_and_the_gravity_and_is_obeyed() {
    let mut app = planet(Host::Plain);
    let ship = orbiting(&mut app, 200.0, 0.0, 1.0).id();
    let told = Arc::new(Mutex::new(None));
    let note = told.clone();
    let planner = CustomPlanner::new(move |request| {
        let later = request.target().and_then(|path| path.position_at(2.0));
        *note.lock().unwrap() =
            later.map(|later| (later.length(), request.gravity().wells().len()));
        Decision::new(0.0, 5.0)
    });
    let pilot = (
        Engine::new(10.0, 3.0),
        Navigator::strike(Planner::Custom),
        planner,
        Target(Some(ship)),
    );
    let craft = orbiting(&mut app, 400.0, 1.0, 1.0).insert(pilot).id();
    run(&mut app, 1.0);
    let (height, wells) = told.lock().unwrap().unwrap();
    assert!((height - 200.0).abs() < 5.0 && wells == 1, "{height}");
    assert_eq!(app.world().get::<Intent>(craft).unwrap().thrust, 1.0);
}
