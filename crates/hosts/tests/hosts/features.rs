//! The `serde`, `reflect` and `gizmos` features.

use std::{any::TypeId, fmt::Debug};

use bevy::{
    gizmos::{GizmoHandles, GizmoPlugin},
    mesh::MeshPlugin,
    prelude::*,
};
use deflection_guidance::{Guidance, Guidance3d, Guidance3dPlugin, GuidancePlugin, Law};
use deflection_gunnery::{
    motion::{Gravity, Torus},
    *,
};
use deflection_orbit::{Forecast, Navigator, OrbitPlugin, Planner};
use deflection_spawn_safety::{ShipMaker, Site, SpawnSafetyPlugin};
use serde::{Serialize, de::DeserializeOwned};

use crate::host::{Ball, Host, run, start};

fn survives_json<T: Serialize + DeserializeOwned + Debug>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    let back: T = serde_json::from_str(&text).unwrap();
    assert_eq!(format!("{back:?}"), format!("{value:?}"), "{text}");
}

#[test]
fn components_survive_json_and_names_are_the_usual_ones() {
    survives_json(Gun::new(Weapon::beam(40.0), Aimer::FixedLead));
    survives_json(Gun3d::new(
        Weapon::new(5.0, 2.0).with_thrust(3.0, f32::INFINITY),
    ));
    survives_json(Mount::new(2.0).with_arc(-1.0, 1.0));
    survives_json(Guidance::new(Law::Pn3dImproved, 3.0, 1.0));
    survives_json(Navigator::escort(Planner::ClosingSpeed, 100.0));
    survives_json(ShipMaker::new(Site::new(Vec2::ONE, 2.0), 1.0, 3.0));
    survives_json(Gravity::new(
        Torus::new(Vec2::splat(50.0)),
        [Well::new(Vec2::ONE, 9.0, 1.0)],
    ));
    let name =
        |value: serde_json::Result<serde_json::Value>| value.unwrap().as_str().unwrap().to_owned();
    assert!(
        Aimer::ALL
            .iter()
            .all(|method| name(serde_json::to_value(method)) == method.name())
    );
    assert!(
        Law::ALL
            .iter()
            .all(|method| name(serde_json::to_value(method)) == method.name())
    );
    assert!(
        Planner::ALL
            .iter()
            .all(|method| name(serde_json::to_value(method)) == method.name())
    );
    let typed: Weapon = serde_json::from_str(r#"{"speed": 3, "life": 2}"#).unwrap();
    assert_eq!(typed, Weapon::new(3.0, 2.0));
}

fn with_every_plugin() -> App {
    let mut app = Host::Plain.app();
    app.add_plugins((
        AssetPlugin::default(),
        MeshPlugin,
        GizmoPlugin,
        DeflectionGizmosPlugin,
    ))
    .add_plugins((
        GunneryPlugin::default(),
        Gunnery3dPlugin,
        GuidancePlugin,
        Guidance3dPlugin,
    ))
    .add_plugins((OrbitPlugin::default(), SpawnSafetyPlugin));
    start(&mut app);
    app
}

#[test]
fn an_inspector_can_find_and_edit_the_components() {
    let mut app = with_every_plugin();
    let gun = app
        .world_mut()
        .spawn(Gun::new(Weapon::new(1.0, 1.0), Aimer::Direct))
        .id();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = |name| {
        registry
            .get_with_short_type_path(name)?
            .data::<ReflectComponent>()
    };
    for name in [
        "Gun3d",
        "Mount",
        "Guidance",
        "Guidance3d",
        "Navigator",
        "ShipMaker",
        "Target",
        "Radius",
    ] {
        assert!(component(name).is_some(), "{name}");
    }
    let mut reflected = component("Gun")
        .unwrap()
        .reflect_mut(app.world_mut().entity_mut(gun))
        .unwrap();
    *reflected.path_mut::<f32>("weapon.speed").unwrap() = 7.0;
    assert_eq!(app.world().get::<Gun>(gun).unwrap().weapon.speed, 7.0);
}

/// Every point of the lines that were drawn in the last frame.
fn drawn(app: &App) -> Vec<Vec3> {
    let handle =
        &app.world().resource::<GizmoHandles>().handles()[&TypeId::of::<DeflectionGizmos>()];
    let asset = handle
        .as_ref()
        .and_then(|handle| app.world().resource::<Assets<GizmoAsset>>().get(handle));
    asset.map_or(Vec::new(), |asset| {
        [
            &asset.buffer().strip_positions[..],
            &asset.buffer().list_positions[..],
        ]
        .concat()
    })
}

#[test]
fn each_plugin_draws_until_the_one_switch_is_off() {
    let weapon = Weapon::new(5.0, 20.0);
    let mut maker = ShipMaker::new(Site::new(Vec2::ZERO, 1.0), 9.0, 1.0);
    maker.request_now();
    // The target is at (40, 0) when the lines are read, and moves at (0, 3). Each adds something, and
    // names a point that must then be drawn.
    let cases: [(&dyn Fn(&mut EntityWorldMut), Vec3); 6] = [
        (
            &|entity| _ = entity.insert(Gun::new(weapon, Aimer::Deadeye)),
            Vec3::new(40.0, 30.0, 0.0),
        ),
        (
            &|entity| _ = entity.insert(Gun3d::new(weapon)),
            Vec3::new(40.0, 30.0, 0.0),
        ),
        (
            &|entity| _ = entity.insert(Guidance::new(Law::Naive, 1.0, 0.01)),
            Vec3::new(0.0, -200.0, 0.0),
        ),
        (
            &|entity| _ = entity.insert(Guidance3d::new(Law::Naive, 1.0, 0.01)),
            Vec3::new(200.0, 0.0, 0.0),
        ),
        (
            &|entity| _ = entity.insert((Forecast::default(), Transform::from_xyz(7.0, 7.0, 0.0))),
            Vec3::new(7.0, 7.0, 0.0),
        ),
        (
            &|entity| _ = entity.insert(maker.clone()),
            Vec3::new(8.0, 0.0, 0.0),
        ),
    ];
    for (add, point) in cases {
        let mut app = with_every_plugin();
        let target = Ball {
            position: Vec3::new(40.0, -1.4, 0.0),
            velocity: Vec3::Y * 3.0,
            radius: 1.0,
            ..default()
        };
        let target = Target(Some(Host::Plain.spawn(app.world_mut(), target).id()));
        add(&mut app.world_mut().spawn(target));
        run(&mut app, 0.49);
        let slack = 0.06 * point.length();
        assert!(
            drawn(&app)
                .iter()
                .any(|vertex| vertex.distance(point) < slack),
            "nothing at {point}"
        );
        app.insert_resource(ShowGizmos(false)).update();
        assert!(drawn(&app).is_empty());
    }
}
