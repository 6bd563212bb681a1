//! Choosing a target, and walls that are in the way.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_gunnery::*;
use rand::RngExt;

use crate::{dice, host::start, vector};

#[derive(Resource)]
struct Wall(f32);

#[derive(SystemParam)]
struct Walls<'w>(Res<'w, Wall>);

impl LineOfFire for Walls<'_> {
    fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        (from.x < self.0.0) != (to.x < self.0.0)
    }
}

#[test]
fn the_choice_is_that_of_a_search_of_every_body() {
    for (case, side) in [0.0, 0.0, 600.0].into_iter().enumerate() {
        let (mut app, mut dice, is_3d) = (headless_app(1), dice(case as u64), case == 1);
        let arena =
            HostPlugin::default().with_wrap(Rect::from_center_size(Vec2::ZERO, Vec2::splat(side)));
        start(
            app.insert_resource(Wall(50.0))
                .add_plugins((arena, TargetingPlugin::blocked_by::<Walls>())),
        );
        let bodies = Vec::from_iter((0..300).map(|_| {
            let (at, mut body) = (
                vector(&mut dice, is_3d, 0.0..299.0),
                Targetable::on(dice.random_range(1..4)),
            );
            body.rank = dice.random();
            (
                app.world_mut()
                    .spawn((Transform::from_translation(at), body))
                    .id(),
                at,
                body,
            )
        }));
        let choosers = Vec::from_iter((0..200).map(|number| {
            let (at, priority) = (
                vector(&mut dice, is_3d, 0.0..299.0),
                [Priority::Nearest, Priority::HighestRank][number % 2],
            );
            let wish = ChoosesTarget::new(dice.random_range(0.0..120.0), priority)
                .among(dice.random_range(1..4));
            (
                app.world_mut()
                    .spawn((Transform::from_translation(at), wish))
                    .id(),
                at,
                wish,
            )
        }));
        app.update();
        let mut found = 0;
        for (chooser, at, wish) in choosers {
            let wrap = |x: f32| {
                if side > 0.0 {
                    x - side * (x / side).round()
                } else {
                    x
                }
            };
            let seen = bodies
                .iter()
                .map(|(body, to, kind)| (*body, (*to - at).map(wrap), kind))
                .filter(|(_, offset, kind)| {
                    offset.length() <= wish.range
                        && kind.layers & wish.layers != 0
                        && (at.x < 50.0) == (at.x + offset.x < 50.0)
                });
            let costs = seen.map(|(body, offset, kind)| {
                (
                    body,
                    if wish.priority == Priority::Nearest {
                        offset.length()
                    } else {
                        -kind.rank
                    },
                )
            });
            let best = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0);
            assert_eq!(
                app.world().get::<Target>(chooser).unwrap().0,
                best,
                "case {case}"
            );
            found += usize::from(best.is_some());
        }
        assert!((50..200).contains(&found), "{found}");
    }
}

#[test]
fn a_gun_holds_its_fire_while_its_aim_point_is_behind_a_wall() {
    for (wall, fires) in [(35.0, true), (25.0, false)] {
        let mut app = headless_app(1);
        let plugins = (
            HoldFirePlugin::<Walls>::default(),
            GunneryPlugin::default(),
            Gunnery3dPlugin,
        );
        start(app.insert_resource(Wall(wall)).add_plugins(plugins));
        // The shots meet it at x = 30.
        let target = (
            Transform::from_xyz(0.0, 40.0, 0.0),
            KnownVelocity(Vec3::X * 30.0),
            Radius(1.0),
        );
        let (target, weapon) = (
            Target(Some(app.world_mut().spawn(target).id())),
            Weapon::new(50.0, 9.0),
        );
        let flat = app
            .world_mut()
            .spawn((Gun::new(weapon, Aimer::Deadeye), target))
            .id();
        let solid = app.world_mut().spawn((Gun3d::new(weapon), target)).id();
        app.update();
        assert_eq!(
            app.world()
                .get::<FiringSolution>(flat)
                .unwrap()
                .should_fire(),
            fires
        );
        assert_eq!(
            app.world()
                .get::<FiringSolution3d>(solid)
                .unwrap()
                .should_fire(),
            fires
        );
    }
}
