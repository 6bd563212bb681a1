//! A turret for each aimer takes one shot at a craft that is flying round a circle. It needs no window and no physics.

use bevy::prelude::*;
use deflection_gunnery::*;

const WEAPON: Weapon = Weapon::new(200.0, 3.0).with_muzzle(20.0).with_radius(1.0);
const RADIUS: f32 = 12.0;

fn craft_at(seconds: f32) -> Vec2 {
    Vec2::X * 300.0 + Vec2::from_angle(0.8 * seconds) * 100.0
}

fn main() {
    // Each update is a second.
    let mut app = headless_app(64);
    let fly = |time: Res<Time>, mut craft: Single<&mut Transform, With<Radius>>| {
        craft.translation = craft_at(time.elapsed_secs()).extend(0.0);
    };
    app.add_plugins(GunneryPlugin::default())
        .add_systems(FixedUpdate, fly.after(GunnerySystems));
    let craft = (
        Transform::from_translation(craft_at(0.0).extend(0.0)),
        Radius(RADIUS),
    );
    let target = Target(Some(app.world_mut().spawn(craft).id()));
    let guns = Vec::from_iter((Aimer::ALL.iter()).map(|aimer| {
        app.world_mut()
            .spawn((Gun::new(WEAPON, *aimer), target))
            .id()
    }));
    (0..=2).for_each(|_| app.update());

    // The solutions are for a shot that leaves as the last step begins.
    let now = 127.0 / 64.0;
    let mut hitters = Vec::new();
    for shot in guns
        .iter()
        .filter_map(|gun| app.world().get::<FiringSolution>(*gun))
    {
        let apart =
            |seconds: f32| craft_at(now + seconds).distance(shot.muzzle + shot.velocity * seconds);
        let miss = (0..300)
            .map(|step| apart(step as f32 / 100.0))
            .fold(f32::MAX, f32::min);
        println!(
            "{:>10} aims at {:.0}, and passes within {miss:.0}",
            shot.aimer, shot.aim_point
        );
        hitters.extend((miss < RADIUS).then_some(shot.aimer));
    }
    assert!(hitters.contains(&Aimer::Deadeye) && !hitters.contains(&Aimer::Iterative));
}
