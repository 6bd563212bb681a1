//! What looks like a hit is one, and what looks like a miss is too.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{
    Kind,
    run::SectorKind,
    world::{Team, rock_shape},
};

use super::play::Play;
use crate::support::setup;

fn one_rock(mode: &str) -> Play {
    Play::of(setup(&format!(
        "mode = '{mode}'\nship.position = [50, 50]\nasteroid = [{{ position = [600, 400] }}]
        rules.asteroid.large = {{ radius = 100, hull = 1 }}"
    )))
}

/// Whether a shot that passes this far from the centre of a rock, on this side of it, splits it.
fn splits(mode: &str, side: Vec2, distance: f32) -> bool {
    let mut play = one_rock(mode);
    let start = Vec2::new(600.0, 400.0) + side * distance - side.perp() * 130.0;
    play.shoot(Team::Players, (start, side.perp() * 9000.0), 1);
    !play.wait(0.1).story.destroyed(Kind::ASTEROID).is_empty()
}

#[test]
fn a_shot_misses_a_rock_through_a_gap_in_its_circle_and_hits_a_corner_outside_it() {
    let seed = one_rock("campaign").frame.body(2).unwrap().rock_seed;
    let (corners, _) = rock_shape(seed.unwrap().into(), 100.0);
    let reach = |side: &Vec2| (corners.iter().map(|it| 100.0 * it.dot(*side))).fold(0.0, f32::max);
    let mut sides: Vec<_> = (0..72)
        .map(|step| Vec2::from_angle(TAU * step as f32 / 72.0))
        .collect();
    for side in sides.iter().step_by(6) {
        let results = [-2.0, 4.0].map(|more| splits("campaign", *side, reach(side) + more));
        assert_eq!(results, [true, false], "{side}");
    }

    sides.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
    let (gap, corner) = (sides[0], sides[71]);
    let results = |side, distance| ["campaign", "classic"].map(|mode| splits(mode, side, distance));
    assert_eq!(results(gap, reach(&gap).midpoint(100.0)), [false, true]);
    assert_eq!(
        results(corner, reach(&corner).midpoint(101.0)),
        [true, false]
    );
}

#[test]
fn a_shot_passes_beside_a_long_hull_at_a_distance_at_which_it_would_hit_the_bow() {
    let is_stopped = |side: Vec2| {
        let mut play = Play::sector(
            SectorKind::Mothership,
            "rules.campaign.sector.mothership.rocks = 0",
        );
        let bodies = &play.wait(0.05).frame.bodies;
        let hull = bodies
            .iter()
            .find(|it| it.kind.name() == "mothership")
            .unwrap()
            .clone();
        let side = Vec2::from_angle(hull.heading.unwrap()).rotate(side);
        let start = hull.position + (side * 0.8 - side.perp() * 1.5) * hull.radius;
        play.shoot(Team::Players, (start, side.perp() * 9000.0), 1);
        !play.wait(0.1).story.destroyed(Kind::MISSILE).is_empty()
    };
    assert!(is_stopped(Vec2::X) && !is_stopped(Vec2::Y));
}
