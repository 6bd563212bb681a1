//! What is missing gets a warning that names it, and nothing panics.

use std::sync::Mutex;

use bevy::prelude::*;
use deflection_gunnery::*;
use deflection_orbit::{Navigator, OrbitPlugin, Planner};

use crate::host::{Host, run, start};

struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn each_missing_prerequisite_is_named() {
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let mut bare = App::new();
    bare.add_plugins((
        HostPlugin::default().in_schedule(Update),
        GunneryPlugin::default(),
    ));
    let weapon = Weapon::new(1.0, 1.0);
    bare.world_mut().spawn(Gun::new(weapon, Aimer::Deadeye));
    bare.update();

    let mut app = Host::Plain.app();
    app.add_plugins((
        GunneryPlugin::default(),
        OrbitPlugin::default(),
        DeflectionGizmosPlugin,
    ))
    .add_plugins(HostPlugin::default().in_schedule(Last));
    start(&mut app);
    let world = app.world_mut();
    let (nowhere, somewhere) = (
        world.spawn_empty().id(),
        world.spawn(Transform::default()).id(),
    );
    world.spawn((Gun::new(weapon, Aimer::Deadeye), Target(Some(nowhere))));
    world.spawn((Gun::new(weapon, Aimer::Custom), Target(Some(somewhere))));
    let ahead = world.spawn(Transform::from_xyz(3.0, 0.0, -20.0)).id();
    world.spawn((Gun::new(weapon, Aimer::Deadeye), Target(Some(ahead))));
    world.spawn(ChoosesTarget::new(1.0, Priority::Nearest));
    world.spawn(Gun3d::new(weapon));
    world.spawn((Navigator::strike(Planner::Predictive), Transform::default()));
    run(&mut app, 0.5);

    let warnings = WARNINGS.0.lock().unwrap().clone();
    for name in [
        "TimePlugin",
        "GizmoPlugin",
        "HostPlugin",
        "Transform",
        "CustomAimer",
        "Gunnery3dPlugin",
        "Engine",
        "HostPlugin::in_plane",
        "TargetingPlugin",
    ] {
        let count = warnings
            .iter()
            .filter(|warning| warning.contains(&format!("`{name}`")))
            .count();
        assert_eq!(count, 1, "{name} in {warnings:#?}");
    }
}
