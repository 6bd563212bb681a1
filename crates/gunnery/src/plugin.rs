//! Updates every gun's firing solution in each tick.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_physics::{Body, Flight, Flying, Gravity, Path, Target, Tick, TickSet, Torus};
use deflection_snapshot::RegisterState;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{AimRequest, AimedFrom, Aimer, FiringSolution, Gun, gun::Belief};

/// Writes the [`FiringSolution`] of every [`Gun`] in [`TickSet::Aim`]. It needs
/// [`PhysicsPlugin`](deflection_physics::PhysicsPlugin).
#[derive(Debug, Default)]
pub struct GunneryPlugin {
    seed: u64,
}

impl GunneryPlugin {
    /// Seeds the random shots.
    pub fn seeded(seed: u64) -> Self {
        Self { seed }
    }
}

impl Plugin for GunneryPlugin {
    fn build(&self, app: &mut App) {
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        app.insert_resource(Seed(seed))
            .register_component_state::<Gun>()
            .register_component_state::<FiringSolution>()
            .register_component_state::<AimedFrom>()
            .configure_sets(FixedUpdate, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(FixedUpdate, aim.in_set(GunnerySystems));
    }
}

/// The plugin's systems, within [`TickSet::Aim`]. Order whatever steers a target before them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GunnerySystems;

#[derive(Resource)]
struct Seed(u64);

impl Seed {
    /// A gun's random number for one tick, from 0 to 1. It does not depend on the order in which
    /// guns are visited.
    fn roll(&self, gun: &Body, tick: Tick) -> f32 {
        let seed = self.0 ^ gun.id.0.rotate_left(32) ^ tick.0;
        Xoshiro256PlusPlus::seed_from_u64(seed).random()
    }
}

/// Paths predicted in this tick, so that guns with the same target share one.
#[derive(Default)]
struct PathCache {
    /// For each target, and for each gun that has a belief of its own: an index into `store`.
    known: BTreeMap<(Entity, bool), usize>,
    /// Kept from tick to tick to reuse its allocations.
    store: Vec<Path>,
}

impl PathCache {
    fn get(
        &mut self,
        key: (Entity, bool),
        (flight, radius): (Flight, f32),
        gravity: &Gravity,
        seconds: f32,
    ) -> &Path {
        let next = self.known.len();
        let index = *self.known.entry(key).or_insert(next);
        if index == self.store.len() {
            self.store
                .push(Path::predict(flight, radius, gravity, seconds));
        } else if index == next {
            self.store[index].refresh(flight, radius, gravity, seconds);
        }
        &self.store[index]
    }
}

fn aim(
    (torus, gravity, tick, seed): (Res<Torus>, Res<Gravity>, Res<Tick>, Res<Seed>),
    mut guns: Query<(
        Entity,
        &Body,
        &Transform,
        &Target,
        &mut Gun,
        (&mut FiringSolution, &mut AimedFrom),
    )>,
    targets: Query<(&Body, Flying)>,
    mut paths: Local<PathCache>,
) {
    paths.known.clear();
    let longest_life = (guns.iter())
        .filter(|(.., gun, _)| gun.aimer == Aimer::Deadeye)
        .fold(0.0, |longest, (.., gun, _)| gun.weapon.life.max(longest));

    for (entity, body, transform, target, mut gun, (mut solution, mut aimed_from)) in &mut guns {
        let position = transform.translation.truncate();
        *aimed_from = AimedFrom {
            position,
            target: None,
        };
        let seen = target
            .0
            .and_then(|target| Some((target, targets.get(target).ok()?)));
        let Some((target, (target_body, flying))) = seen else {
            gun.release();
            let request = AimRequest::new(gun.weapon, position, position, Vec2::ZERO);
            *solution = Aimer::Random.aim(&request.with_roll(seed.roll(body, *tick)));
            solution.miss_distance = f32::MAX;
            continue;
        };
        gun.belief = match gun.belief {
            Belief::Committing => Belief::Committed(target, flying.flight()),
            Belief::Committed(believed, mut flight) if believed == target => {
                flight.step(&gravity);
                Belief::Committed(target, flight)
            }
            Belief::Committed(..) | Belief::Live => Belief::Live,
        };
        let (key, flight) = match gun.belief() {
            Some(flight) => ((entity, true), flight),
            None => ((target, false), flying.flight()),
        };
        aimed_from.target = Some((flight, target_body.radius));
        let request = gun.request(position, &flight, target_body.radius, *torus);
        *solution = gun.aimer.aim(&match gun.aimer {
            Aimer::Random => request.with_roll(seed.roll(body, *tick)),
            Aimer::Deadeye => {
                let path = paths.get(key, (flight, target_body.radius), &gravity, longest_life);
                request.with_path(path).with_gravity(&gravity)
            }
            _ => request,
        });
    }
}
