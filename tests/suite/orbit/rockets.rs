//! Navigators that strike.

use std::f32::consts::PI;

use deflection_orbit::{Navigator, Planner};
use deflection_physics::{Engine, Intent, Target, ticks};
use rand::RngExt;

use super::space::*;

const ROCKET: Engine = Engine::new(180.0, PI);

fn hits(mut space: Space, [ship, rocket]: [State; 2]) -> bool {
    let ship = space.ship(ship);
    let pilot = (space.engine(ROCKET), Navigator::strike(Planner::Predictive));
    let rocket = space.spawn(4.0, rocket, (pilot, Target(Some(ship))));
    (0..ticks(15.0)).find_map(|_| space.step().first().copied()) == Some([ship, rocket])
}

#[test]
fn a_predictive_rocket_hits_a_coasting_ship() {
    let hit = (0..100).filter(|seed| {
        let mut space = Space::new(*seed);
        let pair = space.random_pair();
        hits(space, pair)
    });
    assert!(hit.count() >= 95);
}

#[test]
fn a_predictive_rocket_hits_from_straight_behind_the_planet() {
    let hit = (0..100).filter(|seed| {
        let mut space = Space::new(*seed);
        let [ship, rocket] = [(); 2].map(|()| space.dice.random_range(123.0..345.0));
        let sense = if seed % 2 == 0 { 1.0 } else { -1.0 };
        hits(
            space,
            [circular(ship, 0.0), ellipse(rocket, rocket, PI, 0.0, sense)],
        )
    });
    assert!(hit.count() >= 95);
}

#[test]
fn a_rocket_with_no_target_coasts_even_into_the_planet() {
    for &planner in Planner::ALL {
        let mut space = Space::new(0);
        let state = (circular(200.0, 0.0).0, Default::default());
        let rocket = space.spawn(4.0, state, (ROCKET, Navigator::strike(planner)));
        let crashed = (0..ticks(3.0)).any(|_| {
            assert_eq!(*space.get::<Intent>(rocket), Intent::default());
            !space.step().is_empty()
        });
        assert!(crashed);
    }
}
