//! The plugin, with no game round it.

use bevy::prelude::*;
use deflection_gunnery::{Aimer, FiringSolution, Gun, GunneryPlugin, Weapon};
use deflection_physics::{Body, BodyId, Engine, Intent, PhysicsPlugin, Target};

use crate::support::{assert_near, position_of, square, started};

struct Duel {
    app: App,
    craft: Entity,
    guns: Vec<Entity>,
}

impl Duel {
    /// A gun for each aimer, across an edge from a coasting craft.
    fn new(ticks_a_frame: u32) -> Self {
        let mut app = started(PhysicsPlugin::new(square()), ticks_a_frame, |app| {
            app.add_plugins(GunneryPlugin::seeded(4));
        });
        let body = |id, position: (f32, f32), velocity| {
            Body::new(BodyId(id), 12.0)
                .on_layer(0, 0)
                .at(position.into(), velocity)
        };
        let craft = app
            .world_mut()
            .spawn((
                body(0, (900., 500.), Vec2::Y * 30.0),
                Engine::new(200.0, 3.0),
            ))
            .id();
        let gun = |(id, aimer): (u64, &Aimer)| {
            let gun = Gun::new(Weapon::new(200.0, 3.0).with_muzzle(20.0), *aimer);
            (body(id, (100., 500.), Vec2::ZERO), gun, Target(Some(craft)))
        };
        let guns = app
            .world_mut()
            .spawn_batch((1..).zip(Aimer::ALL).map(gun))
            .collect();
        Self { app, craft, guns }
    }

    fn after(&mut self, updates: u32) -> Vec<FiringSolution> {
        (0..updates).for_each(|_| self.app.update());
        self.guns
            .iter()
            .map(|gun| *self.app.world().get(*gun).unwrap())
            .collect()
    }
}

#[test]
fn every_gun_has_a_fresh_solution_over_the_nearest_image_in_every_tick() {
    let mut duel = Duel::new(1);
    for _ in 0..30 {
        let craft = position_of(&duel.app, duel.craft);
        let solutions = duel.after(1);
        assert!(
            solutions
                .iter()
                .map(|it| it.aimer)
                .eq(Aimer::ALL.iter().copied())
        );
        assert_near(solutions[2].aim_point, craft - Vec2::X * 1024.0, 1e-3);
        let iterative = solutions[5];
        assert_near(
            iterative.aim_point,
            craft + Vec2::new(-1024.0, 30.0 * iterative.time),
            0.1,
        );
    }
}

#[test]
fn with_no_target_every_shot_is_random() {
    let mut duel = Duel::new(1);
    duel.app.world_mut().despawn(duel.craft);
    let solutions: Vec<_> = (0..100).flat_map(|_| duel.after(1)).collect();
    assert!(
        solutions
            .iter()
            .all(|it| it.aimer == Aimer::Random && !it.expects_hit)
    );
    let mean = solutions.iter().map(|it| it.direction).sum::<Vec2>() / solutions.len() as f32;
    assert!(mean.length() < 0.12, "{mean}");
}

#[test]
fn a_committed_gun_does_not_see_a_change_of_course_until_it_is_released() {
    let [mut steady, mut dodging] = [Duel::new(1), Duel::new(1)];
    dodging
        .app
        .world_mut()
        .get_mut::<Gun>(dodging.guns[7])
        .unwrap()
        .commit();
    steady.after(1);
    dodging.after(1);
    *dodging.app.world_mut().get_mut(dodging.craft).unwrap() = Intent::new(0.0, 1.0);
    assert_near(
        dodging.after(20)[7].aim_point,
        steady.after(20)[7].aim_point,
        0.01,
    );
    dodging
        .app
        .world_mut()
        .get_mut::<Gun>(dodging.guns[7])
        .unwrap()
        .release();
    assert!(
        dodging.after(1)[7]
            .aim_point
            .distance(steady.after(1)[7].aim_point)
            > 30.0
    );
}

#[test]
fn solutions_are_the_same_at_1_3_and_20_ticks_a_frame() {
    let runs = [1, 3, 20].map(|ticks_a_frame| Duel::new(ticks_a_frame).after(120 / ticks_a_frame));
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}
