//! A real app with torpedoes and ships in it.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use deflection_guidance::{Guidance, GuidancePlugin, Law, Steering};
use deflection_physics::{
    Body, BodyId, Contact, DT, Heading, PhysicsPlugin, Target, Torus, headless_app, ticks,
};

pub const SPEED: f32 = 220.0;

pub struct Arena {
    pub app: App,
    bodies: u64,
}

impl Arena {
    pub fn new(side: f32) -> Self {
        Self::with_ticks_per_frame(side, 1)
    }

    pub fn with_ticks_per_frame(side: f32, ticks: u32) -> Self {
        let mut app = headless_app(ticks);
        let physics = PhysicsPlugin::new(Torus::new(Vec2::splat(side)));
        app.add_plugins((physics, GuidancePlugin));
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.update();
        Self { app, bodies: 0 }
    }

    pub fn ship(&mut self, position: Vec2, velocity: Vec2) -> Entity {
        self.body(12.0, position, velocity)
    }

    /// A torpedo with a heading in degrees and a limit in degrees a second.
    pub fn torpedo(
        &mut self,
        law: Law,
        at: Vec2,
        heading: f32,
        limit: f32,
        ship: Entity,
    ) -> Entity {
        let torpedo = self.body(4.0, at, Vec2::ZERO);
        let guidance = Guidance::new(law, SPEED, limit.to_radians());
        let heading = Heading(heading.to_radians());
        self.insert(torpedo, (guidance, heading, Target(Some(ship))));
        torpedo
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn get<C: Component + Copy>(&self, entity: Entity) -> C {
        *self.app.world().get::<C>(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    pub fn heading(&self, entity: Entity) -> f32 {
        self.get::<Heading>(entity).0
    }

    pub fn steering(&self, entity: Entity) -> Steering {
        self.get(entity)
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs until any two bodies touch, calling `watch` after each tick. Returns the seconds taken.
    pub fn until_hit(&mut self, seconds: f32, mut watch: impl FnMut(&Self)) -> Option<f32> {
        let hit = (1..=ticks(seconds)).find(|_| {
            self.app.update();
            watch(self);
            !self.app.world().resource::<Messages<Contact>>().is_empty()
        });
        hit.map(|tick| tick as f32 * DT)
    }

    fn body(&mut self, radius: f32, position: Vec2, velocity: Vec2) -> Entity {
        self.bodies += 1;
        let body = Body::new(BodyId(self.bodies), radius).at(position, velocity);
        self.app.world_mut().spawn(body).id()
    }
}
