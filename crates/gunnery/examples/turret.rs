//! A turret for each aimer takes one shot at a craft that is turning under thrust.

use bevy::prelude::*;
use deflection_gunnery::{Aimer, FiringSolution, Gun, GunneryPlugin, Weapon};
use deflection_physics::{
    Body, BodyId, Contact, DT, Engine, Intent, PhysicsPlugin, Target, Tick, TickSet, Torus,
    headless_app, ticks,
};

const WEAPON: Weapon = Weapon::new(200.0, 3.0).with_muzzle(20.0).with_radius(1.0);
const CRAFT: u8 = 1;

/// A missile that has not hit yet.
#[derive(Component)]
struct Shot(Aimer);

fn main() {
    let mut app = headless_app(1);
    app.add_plugins((
        PhysicsPlugin::new(Torus::new(Vec2::splat(1024.0))),
        GunneryPlugin::default(),
    ))
    .add_systems(Startup, set_up)
    .add_systems(
        FixedUpdate,
        (
            fire.in_set(TickSet::Act).run_if(run_once),
            report.in_set(TickSet::Consequences),
        ),
    );
    for _ in 0..=ticks(WEAPON.life) {
        app.update();
    }
    let mut shots = app.world_mut().query::<&Shot>();
    let missed: Vec<_> = shots.iter(app.world()).map(|shot| shot.0).collect();
    assert!(missed.contains(&Aimer::Direct) && !missed.contains(&Aimer::Deadeye));
}

fn set_up(mut commands: Commands) {
    let craft = Body::new(BodyId(0), 12.0).on_layer(CRAFT, 0);
    let craft = commands.spawn((
        craft.at(Vec2::new(900.0, 300.0), Vec2::new(40.0, 60.0)),
        Engine::new(150.0, 2.0).with_drag(0.3),
        Intent::new(0.5, 1.0),
    ));
    let target = Target(Some(craft.id()));
    for (id, aimer) in (1..).zip(Aimer::ALL) {
        let turret = Body::new(BodyId(id), 10.0).on_layer(0, 0);
        let turret = turret.at(Vec2::new(150.0, 400.0), Vec2::ZERO);
        commands.spawn((turret, Gun::new(WEAPON, *aimer), target));
    }
}

fn fire(mut commands: Commands, guns: Query<(&Body, &Transform, &FiringSolution)>) {
    for (turret, transform, solution) in &guns {
        let FiringSolution {
            aimer,
            direction,
            aim_point,
            expects_hit,
            ..
        } = *solution;
        println!("{aimer:>10} aims at {aim_point:.0}; expects a hit: {expects_hit}");
        let muzzle = transform.translation.truncate() + direction * WEAPON.muzzle;
        let missile = Body::new(BodyId(100 + turret.id.0), WEAPON.radius).on_layer(0, 1 << CRAFT);
        commands.spawn((missile.at(muzzle, direction * WEAPON.speed), Shot(aimer)));
    }
}

fn report(
    mut commands: Commands,
    mut contacts: MessageReader<Contact>,
    shots: Query<&Shot>,
    tick: Res<Tick>,
) {
    for contact in contacts.read() {
        let [_craft, missile] = contact.entities;
        if let Ok(Shot(aimer)) = shots.get(missile) {
            println!("{aimer:>10} hits after {:.2} s", tick.0 as f32 * DT);
            commands.entity(missile).despawn();
        }
    }
}
