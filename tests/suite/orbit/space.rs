//! A headless app with Orbit mode's planet, and ways to fill it. The benchmarks use it too.

use std::f32::consts::TAU;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use deflection_orbit::{Navigator, Obstacle, OrbitPlugin, Planner};
use deflection_physics::{
    Body, BodyId, Contact, DT, Engine, Flight, Flying, Gravity, Heading, PhysicsPlugin, Target,
    Torus, Weightless, Well, headless_app,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub const ARENA: Vec2 = Vec2::new(2048.0, 1152.0);
pub const CENTRE: Vec2 = Vec2::new(1024.0, 576.0);
pub const GM: f32 = 3e6;
pub const CRAFT: Engine = Engine::new(120.0, 200.0_f32.to_radians());

/// A position and a velocity.
pub type State = (Vec2, Vec2);

/// What is put in is multiplied by `scale`. What is read back is not divided by it.
pub struct Space {
    pub app: App,
    pub dice: Xoshiro256PlusPlus,
    pub torus: Torus,
    pub planet: Option<Entity>,
    scale: f32,
    bodies: u64,
}

impl Space {
    pub fn new(seed: u64) -> Self {
        Self::build(seed, ARENA, true, 1.0, 1)
    }

    pub fn build(seed: u64, arena: Vec2, planet: bool, scale: f32, ticks_a_frame: u32) -> Self {
        let torus = Torus::new(arena * scale);
        let well = planet.then(|| Well::central(torus, GM * scale.powi(3), 70.0 * scale));
        Self::with(seed, torus, well, scale, ticks_a_frame)
    }

    pub fn with(
        seed: u64,
        torus: Torus,
        well: Option<Well>,
        scale: f32,
        ticks_a_frame: u32,
    ) -> Self {
        let mut physics = PhysicsPlugin::new(torus);
        if let Some(well) = well {
            physics = physics.with_well(well);
        }
        let mut app = headless_app(ticks_a_frame);
        app.add_plugins((physics, OrbitPlugin::default().with_spacing(12.0 * scale)));
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.update();
        let mut space = Self {
            app,
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            torus,
            planet: None,
            scale,
            bodies: 0,
        };
        space.planet = well.map(|well| {
            let state = (well.centre / scale, Vec2::ZERO);
            space.spawn(well.radius / scale, state, Weightless)
        });
        space
    }

    pub fn spawn(&mut self, radius: f32, (at, velocity): State, rest: impl Bundle) -> Entity {
        self.bodies += 1;
        let body = Body::new(BodyId(self.bodies), radius * self.scale);
        let body = body.at(at * self.scale, velocity * self.scale);
        self.app.world_mut().spawn((body, rest)).id()
    }

    pub fn ship(&mut self, state: State) -> Entity {
        let engine = self.engine(CRAFT);
        self.spawn(12.0, state, (engine, Obstacle))
    }

    pub fn raider(&mut self, state: State, planner: Planner, range: f32, ship: Entity) -> Entity {
        let navigator = Navigator::escort(planner, range * self.scale);
        let engine = self.engine(CRAFT);
        self.spawn(
            12.0,
            state,
            (engine, navigator, Target(Some(ship)), Obstacle),
        )
    }

    /// An engine at this scale, pointing anywhere.
    pub fn engine(&mut self, mut engine: Engine) -> (Engine, Heading) {
        engine.thrust *= self.scale;
        (engine, Heading(self.dice.random_range(0.0..TAU)))
    }

    /// A ship in a circular orbit at r = 200, and raiders in circular orbits out to `highest`, each
    /// at least 70 from every craft.
    pub fn swarm(&mut self, ranges: &[f32], highest: f32) -> (Entity, Vec<Entity>) {
        let mut taken = vec![circular(200.0, 0.0)];
        let ship = self.ship(taken[0]);
        while taken.len() <= ranges.len() {
            let radius = self.dice.random_range(150.0..highest);
            let state = circular(radius, self.dice.random_range(0.0..TAU));
            if taken.iter().all(|other| other.0.distance(state.0) >= 70.0) {
                taken.push(state);
            }
        }
        let raiders = ranges.iter().zip(&taken[1..]);
        let raiders =
            raiders.map(|(range, at)| self.raider(*at, Planner::Predictive, *range, ship));
        (ship, raiders.collect())
    }

    /// Evenly spread rocks of radius 12 to 24, less those that would start within 70 of a craft.
    pub fn ring(&mut self, radius: f32, count: usize, craft: &[Entity]) -> Vec<Entity> {
        let mut rocks = Vec::new();
        for index in 0..count {
            let state = circular(radius, TAU * index as f32 / count as f32);
            if craft
                .iter()
                .all(|craft| self.position(*craft).distance(state.0) >= 70.0)
            {
                let size = self.dice.random_range(12.0..24.0);
                rocks.push(self.spawn(size, state, Obstacle));
            }
        }
        rocks
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.xy()
    }

    pub fn distance(&self, a: Entity, b: Entity) -> f32 {
        self.torus.distance(self.position(a), self.position(b))
    }

    pub fn flight(&mut self, entity: Entity) -> Flight {
        let world = self.app.world_mut();
        world.query::<Flying>().get(world, entity).unwrap().flight()
    }

    pub fn gravity(&self) -> &Gravity {
        self.app.world().resource()
    }

    /// Runs a frame, and returns the pairs that touched.
    pub fn step(&mut self) -> Vec<[Entity; 2]> {
        self.app.update();
        let mut contacts = self.app.world_mut().resource_mut::<Messages<Contact>>();
        contacts.drain().map(|contact| contact.entities).collect()
    }

    /// Anywhere on an ellipse that keeps between r = 123 and 345, going round either way.
    pub fn random_orbit(&mut self) -> State {
        let [a, b] = [(); 2].map(|()| self.dice.random_range(123.0..345.0_f32));
        let [axis, anomaly] = [(); 2].map(|()| self.dice.random_range(0.0..TAU));
        let sense = if self.dice.random() { 1.0 } else { -1.0 };
        ellipse(a.min(b), a.max(b), axis, anomaly, sense)
    }

    /// Two random orbits, at least 200 apart.
    pub fn random_pair(&mut self) -> [State; 2] {
        loop {
            let pair = [self.random_orbit(), self.random_orbit()];
            if pair[0].0.distance(pair[1].0) >= 200.0 {
                return pair;
            }
        }
    }
}

pub fn circular(radius: f32, angle: f32) -> State {
    ellipse(radius, radius, angle, 0.0, 1.0)
}

/// A body `anomaly` radians from the low point of an ellipse, which lies in the direction `axis`.
pub fn ellipse(low: f32, high: f32, axis: f32, anomaly: f32, sense: f32) -> State {
    let (eccentricity, latus) = ((high - low) / (high + low), 2.0 * low * high / (high + low));
    let (axis, anomaly) = (Vec2::from_angle(axis), Vec2::from_angle(anomaly));
    let offset = axis.rotate(anomaly) * latus / (1.0 + eccentricity * anomaly.x);
    let velocity = axis.rotate(anomaly.perp() + Vec2::Y * eccentricity) * (GM / latus).sqrt();
    // The simulation's velocity is half a tick behind its position.
    let lag = offset * GM / offset.length().powi(3) * (DT / 2.0);
    (CENTRE + offset, velocity * sense + lag)
}
