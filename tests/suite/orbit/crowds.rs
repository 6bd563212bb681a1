//! In a crowd the plugin looks only at neighbours. That must change nothing.

use bevy::prelude::*;
use deflection_orbit::{Conflicts, CustomPlanner, Forecast, Navigator, Obstacle, Planner};
use deflection_physics::{Body, Torus};
use rand::RngExt;

use super::space::*;

/// 400 craft anywhere in an arena, on its edges too, and an obstacle that is larger than all.
fn scattered(seed: u64, arena: Vec2, planet: bool) -> (Space, Vec<Entity>) {
    let mut space = Space::build(seed, arena, planet, 1.0, 1);
    let ship = space.ship(circular(200.0, 0.0));
    let mut all = vec![ship, space.spawn(90.0, (Vec2::ZERO, Vec2::X), Obstacle)];
    for _ in 0..400 {
        let [a, b, c, d] = [(); 4].map(|()| space.dice.random::<f32>());
        let state = (vec2(a, b) * ARENA, (vec2(c, d) - 0.5) * 200.0);
        all.push(space.raider(state, Planner::Predictive, 500.0, ship));
    }
    (space, all)
}

const ARENAS: [(Vec2, bool); 3] = [(ARENA, true), (ARENA, false), (Vec2::ZERO, false)];

#[test]
fn a_crowd_flies_as_it_would_if_each_craft_looked_at_every_other() {
    for (arena, planet) in ARENAS {
        let [usual, thorough] = [false, true].map(|sees_all| {
            let (mut space, all) = scattered(1, arena, planet);
            for raider in all[2..].iter().filter(|_| sees_all) {
                let planner = CustomPlanner::new(|request| {
                    assert!(!(1..400).contains(&request.obstacles().len()));
                    Planner::Predictive.plan(request)
                });
                space.app.world_mut().entity_mut(*raider).insert(planner);
            }
            (0..40).for_each(|_| drop(space.step()));
            let decision = |raider: &Entity| space.get::<Navigator>(*raider).decision();
            all[2..].iter().map(decision).collect::<Vec<_>>()
        });
        assert!(usual.iter().filter(|it| it.giving_way).count() > 20);
        assert!(usual == thorough, "in {arena}");
    }
}

#[test]
fn the_conflicts_of_a_crowd_are_those_of_every_pair() {
    for (arena, planet) in ARENAS {
        // In the first tick every path is new.
        let (mut space, all) = scattered(2, arena, planet);
        space.step();
        let conflicts = space.app.world().resource::<Conflicts>().iter();
        let listed: Vec<_> = conflicts
            .filter_map(|it| Some((it.body, it.other?)))
            .collect();
        let (torus, mut found) = (Torus::new(arena), 0);
        for (a, b) in (2..all.len()).flat_map(|b| (2..b).map(move |a| (a, b))) {
            let (a, b) = (all[a], all[b]);
            let touch = (space.get::<Forecast>(a)).conflict(space.get(b), torus, 0.0);
            let pair = (space.get::<Body>(a).id, space.get::<Body>(b).id);
            if touch.is_some_and(|it| (0.05..2.9).contains(&it.time)) {
                assert!(listed.contains(&pair), "{pair:?} in {arena}: {touch:?}");
                found += 1;
            }
        }
        assert!(found > 100, "{found}");
    }
}
