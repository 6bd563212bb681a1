//! The ShipMaker, with no game round it.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId, Flight, PhysicsPlugin, Tick, TickSet, Torus, Well};
use deflection_spawn_safety::{
    BlocksSpawn, Hazard, Hold, ShipMaker, ShipReady, Site, SpawnSafetyPlugin, Survey,
};

use crate::support::{square, started};

const CENTRE: Vec2 = Vec2::splat(512.0);
/// In ticks.
const DELAY: u64 = 180;
const PATIENCE: u64 = 300;

#[derive(Resource)]
struct Made(u64, ShipReady);

struct Yard(App, Entity);

impl Yard {
    fn new() -> Self {
        Self::build(PhysicsPlugin::new(square()), CENTRE, 1)
    }

    fn build(physics: PhysicsPlugin, home: Vec2, ticks_a_frame: u32) -> Self {
        let note =
            |mut commands: Commands, mut ready: MessageReader<ShipReady>, tick: Res<Tick>| {
                ready
                    .read()
                    .for_each(|ready| commands.insert_resource(Made(tick.0, *ready)));
            };
        let mut app = started(physics, ticks_a_frame, |app| {
            app.add_plugins(SpawnSafetyPlugin)
                .add_systems(FixedUpdate, note.in_set(TickSet::Spawn));
        });
        let mut maker = ShipMaker::new(Site::new(home, 12.0).with_clearance(102.4), 3.0, 5.0);
        maker.request_now();
        let maker = app.world_mut().spawn(maker).id();
        Self(app, maker)
    }

    fn put(
        &mut self,
        blocks: BlocksSpawn,
        radius: f32,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Entity {
        let body = Body::new(BodyId(7), radius)
            .on_layer(0, 0)
            .at(position.into(), velocity.into());
        self.0.world_mut().spawn((body, blocks)).id()
    }

    /// Runs until a ship is made, or up to this tick.
    fn run_to(&mut self, tick: u64) -> Option<(u64, ShipReady)> {
        while self.0.world().resource::<Tick>().0 < tick
            && !self.0.world().contains_resource::<Made>()
        {
            self.0.update();
        }
        self.0
            .world()
            .get_resource::<Made>()
            .map(|made| (made.0, made.1))
    }

    fn holds(&self) -> Vec<Hold> {
        self.0
            .world()
            .get::<ShipMaker>(self.1)
            .unwrap()
            .holds()
            .iter()
            .map(|(hold, _)| *hold)
            .collect()
    }
}

#[test]
fn in_an_empty_arena_the_ship_comes_when_the_delay_has_passed() {
    let (tick, ship) = Yard::new().run_to(1000).unwrap();
    assert_eq!(
        (tick, ship.position, ship.velocity, ship.shield),
        (DELAY, CENTRE, Vec2::ZERO, None)
    );
}

#[test]
fn an_enemy_or_a_shot_anywhere_holds_it_back_beyond_all_patience() {
    for (blocks, hold) in [
        (BlocksSpawn::Enemy, Hold::Enemy),
        (BlocksSpawn::Shot, Hold::Shot),
    ] {
        let mut yard = Yard::new();
        let blocker = yard.put(blocks, 1.0, Vec2::ZERO, Vec2::ZERO);
        assert_eq!((yard.run_to(1000), yard.holds()), (None, vec![hold]));
        yard.0.world_mut().despawn(blocker);
        assert_eq!(yard.run_to(2000).unwrap().0, 1001);
    }
}

#[test]
fn a_hazard_within_the_clearance_holds_it_back_until_it_drifts_out() {
    let mut yard = Yard::new();
    yard.put(
        BlocksSpawn::Hazard,
        12.0,
        CENTRE + Vec2::X * 50.0,
        (10.0, 0.0),
    );
    assert_eq!(
        (yard.run_to(DELAY + 10), yard.holds()),
        (None, vec![Hold::TooClose])
    );
    // 52.4 more units at 10 a second.
    assert_eq!(
        yard.run_to(1000).map(|(tick, ship)| (tick, ship.position)),
        Some((315, CENTRE))
    );
}

#[test]
fn the_clearance_is_measured_the_shortest_way_round() {
    let mut yard = Yard::build(PhysicsPlugin::new(square()), Vec2::splat(10.0), 1);
    yard.put(BlocksSpawn::Hazard, 12.0, Vec2::splat(980.0), Vec2::ZERO);
    assert_eq!(
        (yard.run_to(DELAY + 10), yard.holds()),
        (None, vec![Hold::TooClose])
    );
}

#[test]
fn a_hazard_on_course_holds_it_back_and_one_that_will_miss_does_not() {
    // When the delay ends it is 150 from the centre.
    for (aside, is_held) in [(0.0, true), (58.0, true), (62.0, false)] {
        let mut yard = Yard::new();
        yard.put(
            BlocksSpawn::Hazard,
            48.0,
            square().wrap(CENTRE + Vec2::new(-750.0, aside)),
            (200.0, 0.0),
        );
        assert_eq!(yard.run_to(DELAY).is_none(), is_held, "{aside}");
        assert_eq!(yard.holds(), [Hold::OnCourse][..usize::from(is_held)]);
    }
}

#[test]
fn a_hazard_parked_on_the_spot_moves_the_ship_to_the_nearest_safe_one() {
    let ends = [1, 3, 20].map(|ticks_a_frame| {
        let mut yard = Yard::build(PhysicsPlugin::new(square()), CENTRE, ticks_a_frame);
        yard.put(
            BlocksSpawn::Hazard,
            48.0,
            CENTRE + Vec2::X * 30.0,
            Vec2::ZERO,
        );
        yard.run_to(1000)
            .map(|(tick, ship)| (tick, ship.position, ship.shield))
            .unwrap()
    });
    assert_eq!([ends[1], ends[2]], [ends[0]; 2]);
    let (tick, position, shield) = ends[0];
    assert_eq!((tick, shield), (DELAY + PATIENCE, None));
    assert!(position.distance(CENTRE + Vec2::X * 30.0) > 102.4);
    assert!(position.distance(CENTRE) < 72.4 + 7.0, "{position}");
}

#[test]
fn with_no_safe_spot_it_takes_the_roomiest_and_asks_for_a_shield() {
    let mut yard = Yard::new();
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
        yard.put(
            BlocksSpawn::Hazard,
            12.0,
            IVec2::new(x, y).as_vec2() * 128.0,
            Vec2::ZERO,
        );
    }
    let (_, ship) = yard.run_to(1000).unwrap();
    assert_eq!(ship.shield, Some(2.0));
    assert!(
        (ship.position % 128.0).distance(Vec2::splat(64.0)) < 8.0,
        "{}",
        ship.position
    );
}

#[test]
fn under_gravity_it_makes_the_ship_in_orbit_and_sees_curved_courses() {
    let orbital = || {
        let physics = PhysicsPlugin::new(square()).with_well(Well::central(square(), 3e6, 70.0));
        Yard::build(physics, CENTRE + Vec2::X * 200.0, 1)
    };
    let speed = (3e6_f32 / 200.0).sqrt();
    assert!(
        orbital()
            .run_to(1000)
            .unwrap()
            .1
            .velocity
            .distance(Vec2::Y * speed)
            < 1.0
    );

    // In the same orbit the other way round, and a quarter of a lap off when the delay ends.
    let (mut yard, bearing) = (
        orbital(),
        Vec2::from_angle(std::f32::consts::FRAC_PI_2 + 3.0 * speed / 200.0),
    );
    yard.put(
        BlocksSpawn::Hazard,
        12.0,
        CENTRE + bearing * 200.0,
        -bearing.perp() * speed,
    );
    assert_eq!(
        (yard.run_to(DELAY), yard.holds()),
        (None, vec![Hold::OnCourse])
    );
}

#[test]
fn the_nearest_safe_spot_does_not_depend_on_the_unit_of_length() {
    let spot = |unit: f32| {
        let torus = Torus::new(Vec2::splat(1024.0 * unit));
        let survey = Survey::new(Site::new(torus.centre(), 12.0 * unit), torus);
        let rock = Flight::new(Vec2::new(300.0, 500.0) * unit, Vec2::X * 150.0 * unit);
        let spot = survey.nearest_safe_spot(&[Hazard::new(rock, 48.0 * unit)]);
        assert!(spot.is_safe, "{unit}");
        spot.position / unit
    };
    for unit in [1e-6, 1e-3, 1e3] {
        assert!(spot(unit).distance(spot(1.0)) < 0.01, "{unit}");
    }
}
