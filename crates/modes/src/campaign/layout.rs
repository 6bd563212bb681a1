//! What a sector is laid out with: its gravity, the ships' places, and its rocks.

use std::f32::consts::TAU;

use deflection_rules::run::SectorKind;
use deflection_world::prelude::*;

/// Lengths here are for an arena of this height, and are scaled to the one that the rules give.
const HEIGHT: f32 = 1080.0;
const PLANET_GM: [f32; 2] = [2.6e6, 3.3e6];
const PLANET_RADIUS: [f32; 2] = [60.0, 75.0];
/// A moon has a hundredth of its planet's mass, so that orbits near it last.
const MOON_SHARE: f32 = 0.01;
const MOON_ORBITS: [f32; 3] = [330.0, 380.0, 430.0];
const MOON_RADIUS: [f32; 2] = [19.0, 24.0];
const STAR_GM: f32 = 1.5e6;
const STAR_RADIUS: f32 = 28.0;
const STAR_ORBIT: f32 = 50.0;
const WARLORD_ORBIT: f32 = 400.0;
/// Where rocks circle: inside the ships' orbit round a planet, and outside it round twin stars.
const INNER_RING: f32 = 135.0;
const OUTER_RING: f32 = 385.0;
/// No rock that starts in the open could reach a ship, or a boss, in this many seconds.
const GRACE: f32 = 4.0;
const TRIES: usize = 32;

/// What lengths are multiplied by.
pub(super) fn scale(rules: &Rules) -> f32 {
    rules.arena.size.min_element() / HEIGHT
}

/// The gravity of this kind of sector.
pub(super) fn gravity(kind: SectorKind, rules: &Rules, chance: &mut Chance) -> Gravity {
    let (torus, scale) = (rules.torus(), scale(rules));
    // With mass in proportion to volume, an orbit takes as long at any scale.
    let well =
        |gm: f32, radius: f32| Well::central(torus, gm * scale * scale * scale, radius * scale);
    match kind {
        SectorKind::Moons => {
            let planet = well(chance.between(PLANET_GM), chance.between(PLANET_RADIUS));
            let (count, first) = (2 + chance.up_to(1) as usize, chance.between([0.0, TAU]));
            let moons = (0..count).map(|index| {
                let orbit = MOON_ORBITS[index * 2 / (count - 1)] * scale;
                let angle = first + TAU * index as f32 / count as f32;
                let radius = chance.between(MOON_RADIUS) * scale;
                Moon::orbiting(&planet, orbit, angle, planet.gm * MOON_SHARE, radius)
            });
            Gravity::new(torus, [planet]).with_moons(moons)
        }
        SectorKind::TwinStars => {
            let (star, angle) = (well(STAR_GM, STAR_RADIUS), chance.between([0.0, TAU]));
            Gravity::new(torus, []).with_moons(Moon::twins(&star, STAR_ORBIT * scale, angle))
        }
        SectorKind::Warlord => Gravity::new(torus, [well(PLANET_GM[0], PLANET_RADIUS[0])]),
        _ => Gravity::new(torus, []),
    }
}

/// Spawns the bodies of a sector's planet, moons or stars.
pub(super) fn spawn_terrain(spawner: &mut Spawner, gravity: &Gravity) {
    spawn_planet(&mut spawner.commands, gravity);
    let has_planet = !gravity.fixed_wells().is_empty();
    spawn_moons(
        spawner,
        gravity,
        if has_planet { Kind::MOON } else { Kind::STAR },
    );
}

/// Where one of several players' ships begins, and its heading.
pub(super) fn home(
    kind: SectorKind,
    (rules, gravity): (&Rules, &Gravity),
    number: usize,
    players: usize,
) -> (Vec2, f32) {
    let (torus, well) = (rules.torus(), gravity.primaries().next());
    let (home, heading) = rules.home(well.as_ref(), number, players);
    // The ships come in across from a boss, and come in beside a friend.
    let left = match kind {
        _ if well.is_some() => return (home, heading),
        _ if kind.is_boss() => 0.25,
        SectorKind::Escort => 0.33,
        _ => return (home, TAU / 4.0),
    };
    let abreast = (home - torus.centre()).perp();
    (
        torus.wrap(torus.centre() + abreast - Vec2::X * left * torus.size().x),
        0.0,
    )
}

/// Where a boss begins, which is off the line that the ships face. The warlord is below the planet, where an orbit runs along +x.
pub(super) fn boss_start(kind: SectorKind, rules: &Rules) -> Vec2 {
    match kind {
        SectorKind::Warlord => rules.torus().centre() + Vec2::NEG_Y * WARLORD_ORBIT * scale(rules),
        _ => rules.arena.size * Vec2::new(0.68, 0.72),
    }
}

/// Lays rocks that leave the ships and each other alone at first.
pub(super) fn lay_rocks(
    spawner: &mut Spawner,
    (kind, count): (SectorKind, u32),
    gravity: &Gravity,
    ships: &[Vec2],
    chance: &mut Chance,
) {
    let (rules, torus) = (&spawner.rules, *spawner.torus);
    let has_planet = !gravity.fixed_wells().is_empty();
    let ring = scale(rules) * if has_planet { INNER_RING } else { OUTER_RING };
    let (speeds, first) = (rules.wave.speed, chance.between([0.0, TAU]));
    let room = 1.5 * (rules.asteroid.large.radius + rules.ship.radius) + GRACE * speeds[1];
    let boss = kind.is_boss().then(|| boss_start(kind, rules));
    let apart = 2.0 * ROCK_REACH * rules.asteroid.large.radius;
    let mut taken: Vec<_> = ships
        .iter()
        .chain(&boss)
        .map(|place| (*place, room))
        .collect();
    for slot in 0..count {
        if gravity.wells().is_empty() {
            let mut draw =
                || torus.size() * Vec2::from([(); 2].map(|()| chance.between([0.0, 1.0])));
            let is_clear = |at: &Vec2| {
                taken
                    .iter()
                    .all(|(place, room)| torus.distance(*place, *at) > *room)
            };
            if let Some(position) = (0..TRIES).map(|_| draw()).find(is_clear) {
                taken.push((position, apart));
                let velocity = chance.direction() * chance.between(speeds);
                spawn_asteroid(spawner, Size::Large, (position, velocity));
            }
        } else {
            let angle = first + TAU * slot as f32 / count as f32;
            let position = torus.centre() + Vec2::from_angle(angle) * ring;
            let course = (position, gravity.circular_velocity(position));
            spawn_asteroid(spawner, Size::Small, course);
        }
    }
}
