//! A gun with the default policy keeps its promises.

use bevy::prelude::*;
use deflection_gunnery::*;
use rand::RngExt;

use crate::{Dice, dice, direction, guns::oracle::to_segment, host::start};

const STEP: f32 = 1.0 / 64.0;

/// The shots that a gun at the origin promises, with their steps, at a target that is at each of these places in turn.
fn promised(weapon: Weapon, radius: f32, places: &[Vec3]) -> Vec<(usize, FiringSolution3d)> {
    let mut app = headless_app(1);
    start(app.add_plugins(Gunnery3dPlugin));
    let target = app
        .world_mut()
        .spawn((Transform::default(), Radius(radius)))
        .id();
    let gun = app
        .world_mut()
        .spawn((Gun3d::new(weapon), Target(Some(target))))
        .id();
    let shots = places.iter().map(|place| {
        app.world_mut()
            .get_mut::<Transform>(target)
            .unwrap()
            .translation = *place;
        app.update();
        *app.world().get::<FiringSolution3d>(gun).unwrap()
    });
    shots
        .enumerate()
        .filter(|(_, shot)| shot.should_fire())
        .collect()
}

/// Flies a shot by Euler's method, which may move it before it slows it or after.
fn hits(
    weapon: Weapon,
    radius: f32,
    shot: &FiringSolution3d,
    places: &[Vec3],
    moves_first: bool,
) -> bool {
    let (mut position, mut velocity) = (shot.muzzle, shot.velocity);
    places.array_windows().take(512).any(|[before, after]| {
        let (from, start, through) = (position, velocity, velocity - weapon.wind);
        velocity += (weapon.gravity - through * through.length() * weapon.air_drag) * STEP;
        position += if moves_first { start } else { velocity } * STEP;
        to_segment((from - *before).as_dvec3(), (position - *after).as_dvec3()) <= radius.into()
    })
}

#[test]
fn a_fast_shell_with_much_drag_hits_what_it_is_promised_whichever_way_it_is_stepped() {
    let weapon = Weapon::new(800.0, 8.0)
        .with_air_drag(0.002)
        .with_wind(Vec3::new(12.0, 0.0, -8.0))
        .with_gravity(Vec3::NEG_Y * 9.81);
    for (turn, least) in [(0.0, 900), (0.05, 500), (0.2, 50)] {
        let place = |step: u16| {
            let round = Vec2::from_angle(turn * STEP * f32::from(step)) * 500.0;
            Vec3::new(round.x, 400.0, 200.0 + round.y)
        };
        let places = Vec::from_iter((0..2500).map(place));
        let shots = promised(weapon, 4.0, &places[..2000]);
        assert!(shots.len() >= least, "{turn}: {}", shots.len());
        for ((step, shot), moves_first) in shots.iter().zip([true, true, false].into_iter().cycle())
        {
            assert!(
                hits(weapon, 4.0, shot, &places[*step..], moves_first),
                "{turn}: step {step}"
            );
        }
    }
}

/// Two minutes of a player who holds each key for a time in a range, and gets up to speed in a tenth of a second.
fn player(dice: &mut Dice, strafes: bool, hold: std::ops::Range<f32>) -> Vec<Vec3> {
    let home = Vec3::X * 300.0;
    let (mut position, mut velocity, mut keys, mut left) = (home, Vec3::ZERO, Vec3::ZERO, 0.0);
    Vec::from_iter((0..120 * 64).map(|_| {
        left -= STEP;
        if left <= 0.0 {
            left = dice.random_range(hold.clone());
            let random = (direction(dice, false) + (home - position) / 300.0).normalize();
            keys = if strafes {
                Vec3::Y * -position.y.signum()
            } else {
                random
            };
        }
        velocity = velocity.move_towards(keys * 160.0, 1600.0 * STEP);
        position += velocity * STEP;
        position
    }))
}

#[test]
fn a_keyboard_player_is_promised_few_shots_that_miss() {
    let (weapon, mut dice) = (Weapon::new(450.0, 3.0), dice(0));
    for (strafes, hold, least) in [
        (false, 0.3..1.5, 0),
        (true, 0.4..0.7, 0),
        (true, 1.5..2.0, 0),
        (true, 3.0..4.0, 30),
        (false, 2.0..6.0, 10),
    ] {
        let places = player(&mut dice, strafes, hold.clone());
        let shots = promised(weapon, 14.0, &places[..places.len() - 192]);
        // Until it has changed course twice, nothing tells a player from a body that coasts.
        let mut later = Vec::from_iter(
            shots
                .iter()
                .filter(|(step, _)| *step as f32 * STEP > 2.0 * hold.end),
        );
        // A gun that waits for a promise finds every false one, however short.
        later.dedup_by(|next, last| next.0 < last.0 + 32);
        let misses = later
            .iter()
            .filter(|(step, shot)| !hits(weapon, 14.0, shot, &places[*step..], true));
        let (misses, count) = (misses.count(), later.len());
        println!("strafes {strafes}, holds {hold:?}: {misses} of {count} promised shots miss");
        assert!(count >= least && misses <= (count / 10).max(2));
    }
}

#[test]
fn a_gun_that_is_told_the_step_hits_a_small_target_through_thick_air() {
    let weapon = Weapon::new(800.0, 8.0)
        .with_air_drag(0.004)
        .with_gravity(Vec3::NEG_Y * 9.81)
        .with_step(STEP);
    for range in [100.0, 300.0, 550.0] {
        let places = Vec::from_iter(
            (0..600_u16).map(|step| Vec3::new(0.6 * range, 0.8 * range, f32::from(step) * 0.5)),
        );
        let (step, shot) = promised(weapon, 0.5, &places[..20])[0];
        assert!(hits(weapon, 0.5, &shot, &places[step..], false), "{range}");
    }
}
