//! A step of a tower defence: the plugins against a hand-written quadratic, with the same choice of targets.

use std::time::Instant;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use deflection_gunnery::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const RANGE: f32 = 150.0;
const WEAPON: Weapon = Weapon::new(400.0, 1.5);
/// Each road has this many towers and creeps, and a strip of the map as high as this.
const TO_A_ROAD: usize = 20;
const STRIP: f32 = 200.0;
const CORNERS: usize = 16;
const LEG: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// The choice and the quadratic are both written by hand.
    Formula,
    /// `TargetingPlugin` chooses, and the creeps have `Waypoints`.
    Known,
    /// The choice is written by hand, and the guns track the creeps.
    Tracked,
    /// The guns have no target.
    Idle,
}

#[derive(Component)]
struct Creep {
    road: usize,
    walked: f32,
    velocity: Vec2,
}

#[derive(Component, Default)]
struct Aim(Vec2);

fn corner(road: usize, number: usize) -> Vec2 {
    let along = Vec2::new((number / 2) as f32, (number.div_ceil(2) % 2) as f32);
    along * LEG + Vec2::Y * STRIP * road as f32
}

fn walk(time: Res<Time>, mut creeps: Query<(&mut Creep, &mut Transform)>) {
    for (mut creep, mut at) in &mut creeps {
        creep.walked += 60.0 * time.delta_secs();
        let leg = creep.walked / LEG;
        let [from, to] = [0, 1].map(|end| corner(creep.road, leg as usize + end));
        (at.translation, creep.velocity) = (
            from.lerp(to, leg.fract()).extend(0.0),
            (to - from) / LEG * 60.0,
        );
    }
}

/// The creep in range that is furthest along, from a grid of cells as wide as the range.
fn choose(
    creeps: Query<(Entity, &Creep, &Transform)>,
    mut towers: Query<(&Transform, &mut Target)>,
    mut cells: Local<Vec<Vec<(Entity, Vec2, f32)>>>,
) {
    const COLUMNS: usize = CORNERS;
    let cell = |at: &Transform| {
        let cell = (at.translation.xy() / RANGE + 2.0).as_usizevec2();
        cell.y * COLUMNS + cell.x
    };
    cells.iter_mut().for_each(Vec::clear);
    for (entity, creep, at) in &creeps {
        let count = cells.len().max(cell(at) + 1);
        cells.resize_with(count, Vec::new);
        cells[cell(at)].push((entity, at.translation.xy(), creep.walked));
    }
    for (at, mut target) in &mut towers {
        let rows = [0, COLUMNS, 2 * COLUMNS].map(|row| cell(at) + row - COLUMNS);
        let near = rows
            .iter()
            .flat_map(|middle| middle - 1..=middle + 1)
            .filter_map(|cell| cells.get(cell))
            .flatten();
        let in_range =
            near.filter(|creep| creep.1.distance_squared(at.translation.xy()) <= RANGE * RANGE);
        target.0 = in_range
            .max_by(|a, b| a.2.total_cmp(&b.2))
            .map(|creep| creep.0);
    }
}

fn quadratic(
    creeps: Query<(&Creep, &Transform)>,
    mut towers: Query<(&Transform, &Target, &mut Aim)>,
) {
    for (at, target, mut aim) in &mut towers {
        if let Some((creep, place)) = target.0.and_then(|target| creeps.get(target).ok()) {
            let (offset, velocity) = ((place.translation - at.translation).xy(), creep.velocity);
            let (a, b) = (
                velocity.length_squared() - WEAPON.speed * WEAPON.speed,
                offset.dot(velocity),
            );
            let time = (-b - (b * b - a * offset.length_squared()).sqrt()) / a;
            aim.0 = (offset + velocity * time).normalize_or_zero();
        }
    }
}

fn game(way: Way, count: usize) -> App {
    let (mut app, mut dice) = (headless_app(1), Xoshiro256PlusPlus::seed_from_u64(2026));
    app.add_systems(FixedUpdate, walk.in_set(TickSet::Move));
    match way {
        Way::Formula => app.add_systems(FixedUpdate, (choose, quadratic).chain().before(walk)),
        Way::Known => app.add_plugins((GunneryPlugin::default(), TargetingPlugin::default())),
        Way::Tracked => app
            .add_plugins(GunneryPlugin::default())
            .add_systems(FixedUpdate, choose.in_set(TickSet::Intent)),
        Way::Idle => app.add_plugins(GunneryPlugin::default()),
    };
    for road in 0..count / TO_A_ROAD {
        let waypoints = Waypoints::new((0..=CORNERS + 8).map(|number| corner(road, number)), 60.0);
        for _ in 0..TO_A_ROAD {
            let (walked, velocity) = (dice.random_range(0.0..LEG * CORNERS as f32), Vec2::ZERO);
            let at = Transform::from_translation(waypoints.point_at(walked).unwrap());
            let mut creep = app.world_mut().spawn((
                Creep {
                    road,
                    walked,
                    velocity,
                },
                at,
                Radius(8.0),
            ));
            if way == Way::Known {
                creep.insert((waypoints.clone(), Targetable::default()));
            }
            let at =
                corner(road, 0) + Vec2::from_array(dice.random()) * Vec2::new(LEG * 8.0, STRIP);
            let mut tower = app
                .world_mut()
                .spawn((Transform::from_translation(at.extend(0.0)), Target(None)));
            match way {
                Way::Formula => tower.insert(Aim::default()),
                Way::Known => tower.insert((
                    Gun::new(WEAPON, Aimer::Deadeye),
                    ChoosesTarget::new(RANGE, Priority::FurthestAlong),
                )),
                Way::Tracked | Way::Idle => tower.insert(Gun::new(WEAPON, Aimer::Deadeye)),
            };
        }
    }
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    (0..64).for_each(|_| app.update());
    app
}

#[expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
fn main() {
    let mut games = [
        ("the formula", Way::Formula, 2000),
        ("with waypoints", Way::Known, 2000),
        ("with tracking", Way::Tracked, 2000),
        ("with no targets", Way::Idle, 2000),
        ("with waypoints", Way::Known, 200),
        ("with waypoints", Way::Known, 20_000),
    ]
    .map(|(name, way, count)| (name, count, game(way, count), Vec::new()));
    // They take turns, so that a machine whose speed drifts is fair to all.
    for _ in 0..21 {
        for (.., app, times) in &mut games {
            let start = Instant::now();
            (0..16).for_each(|_| app.update());
            times.push(start.elapsed().as_secs_f64() * 1e6 / 16.0);
        }
    }
    let mut formula = None;
    for (name, count, _, times) in &mut games {
        let time = *times.select_nth_unstable_by(10, f64::total_cmp).1;
        let ratio = time / *formula.get_or_insert(time);
        println!(
            "{count} towers and creeps, {name}: {time:.0} µs a step, {ratio:.2} times the formula's"
        );
    }
}
