//! Rapier, set up just as the guide says.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use deflection_gunnery::*;

use crate::host::{at_frame_rate, miss, position, run, start};

#[test]
fn with_the_guides_set_up_rapiers_shots_fly_at_their_speed_at_any_rate() {
    for (hz, rate) in [(30.0, 24), (30.0, 240), (50.0, 60), (120.0, 30)] {
        let mut app = at_frame_rate(rate);
        app.add_plugins((TransformPlugin, GunneryPlugin::default()))
            .insert_resource(Time::<Fixed>::from_hz(hz))
            .insert_resource(TimestepMode::Fixed {
                dt: 1.0 / hz as f32,
                substeps: 1,
            })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
        start(&mut app);
        let body = |at: Vec2, velocity| {
            (
                RigidBody::Dynamic,
                GravityScale(0.0),
                (Collider::ball(0.2), Sensor),
                Transform::from_translation(at.extend(0.0)),
                Velocity::linear(velocity),
            )
        };
        let target = app
            .world_mut()
            .spawn((body(Vec2::X * 30.0, Vec2::Y * 9.0), Radius(0.2)))
            .id();
        app.world_mut().spawn((
            Gun::new(Weapon::new(30.0, 3.0), Aimer::Deadeye),
            Target(Some(target)),
        ));
        let fire = move |mut commands: Commands,
                         gun: Single<&FiringSolution>,
                         mut has_fired: Local<bool>| {
            if gun.should_fire() && !std::mem::replace(&mut *has_fired, true) {
                commands.spawn((body(gun.muzzle, gun.velocity), Name::new("shot")));
            }
        };
        app.add_systems(
            FixedUpdate,
            fire.after(GunnerySystems).before(PhysicsSet::SyncBackend),
        );
        run(&mut app, 1.0);
        let mut shots = app
            .world_mut()
            .query_filtered::<(&Transform, &Velocity), With<Name>>();
        let ((shot, velocity), at) = (
            shots.single(app.world()).unwrap(),
            position(app.world(), target),
        );
        let seconds = app.world().resource::<Time<Fixed>>().elapsed_secs();
        assert!(
            (at.y - 9.0 * seconds).abs() < 0.01,
            "{hz} Hz: {at} after {seconds}"
        );
        assert!(
            miss(
                shot.translation,
                velocity.linear.extend(0.0),
                at,
                Vec3::Y * 9.0
            ) < 0.05
        );
    }
}
