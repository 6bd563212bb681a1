//! What the campaign's own enemies share: a weightless craft, most often with one gun.

use deflection_gunnery::{Aimer, Learner};
use deflection_sensors::{Quarry, Unseen};
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Battery, FiresItself, Patience, turret};
use deflection_world::prelude::*;

use crate::catalogue::{Capture, Orders};

/// What one kind is built from.
pub(crate) struct Thinker {
    pub kind: Kind,
    pub radius: f32,
    pub points: u32,
}

impl Thinker {
    pub fn spawn<'a>(
        &self,
        spawner: &'a mut Spawner,
        (position, velocity): (Vec2, Vec2),
    ) -> EntityCommands<'a> {
        let body = Blueprint::new(self.kind, Team::Enemies, Class::Craft, self.radius);
        let mut craft = spawner.spawn(body, position, velocity);
        craft.insert((
            Weightless,
            Quarry(None),
            Bounty(self.points),
            BlocksSpawn::Hazard,
        ));
        craft
    }

    /// Spawns it with the gun that the rules give its kind, or else with a saucer's.
    pub fn spawn_armed<'a>(
        &self,
        spawner: &'a mut Spawner,
        orders: Orders,
        aimer: Aimer,
    ) -> EntityCommands<'a> {
        self.spawn_with_muzzle(spawner, orders, aimer, self.radius)
    }

    /// Spawns it with a gun that fires the craft itself, in place of a missile.
    pub fn spawn_ramming<'a>(
        &self,
        spawner: &'a mut Spawner,
        orders: Orders,
        aimer: Aimer,
    ) -> EntityCommands<'a> {
        let mut craft = self.spawn_with_muzzle(spawner, orders, aimer, 0.0);
        craft.insert(FiresItself);
        craft
    }

    fn spawn_with_muzzle<'a>(
        &self,
        spawner: &'a mut Spawner,
        mut orders: Orders,
        aimer: Aimer,
        muzzle: f32,
    ) -> EntityCommands<'a> {
        let rules = &spawner.rules;
        let own = (rules.campaign().foe(self.kind)).and_then(|keys| keys.gun.as_ref());
        let keys = own.unwrap_or(&rules.saucer.gun);
        let due = spawner.after(keys.reload * orders.chance.between([0.3, 0.8]));
        let gun = turret(rules, keys, (muzzle, aimer), due, orders.chance);
        let patience = Patience::from(rules.patience());
        let mut craft = self.spawn(spawner, orders.course);
        craft
            .insert((gun, Battery::new(aimer), Capture::Aimer(aimer)))
            .insert_if(patience, || {
                matches!(aimer, Aimer::Deadeye | Aimer::Learner)
            })
            .insert_if(Learner::default(), || aimer == Aimer::Learner);
        craft
    }
}

/// The players' own shots that enemies can see. A returned one is too quick to answer.
#[derive(SystemParam)]
pub(crate) struct Gunfire<'w, 's> {
    torus: Res<'w, Torus>,
    shots: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Class,
            &'static Owner,
            &'static Transform,
            &'static Velocity,
        ),
        (Without<Unseen>, Without<Turned>, Without<Quarry>),
    >,
}

impl Gunfire<'_, '_> {
    /// The player whose shot would be first to hit a craft on this course, between these many seconds from now.
    pub fn aimed_at(
        &self,
        (position, velocity): (Vec2, Vec2),
        radius: f32,
        [from, to]: [f32; 2],
    ) -> Option<Owner> {
        let shots = self
            .shots
            .iter()
            .filter(|(_, class, ..)| **class == Class::Shot);
        let hits = shots.filter_map(|(body, _, owner, at, own)| {
            let offset = at.translation.xy() - position;
            let (when, miss) = self
                .torus
                .closest_approach(offset, own.linear - velocity, to);
            (when >= from && miss < radius + body.radius).then_some((when, body.id, *owner))
        });
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        first.map(|(.., owner)| owner)
    }
}
