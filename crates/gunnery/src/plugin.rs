//! Updates every 2D gun's firing solution in each step.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, Motion, Sensor, Sight, Space, Step, connect, watch};
use deflection_motion::{BodyId, Gravity, Path, TickSet};
use deflection_snapshot::RegisterState;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    AimRequest, AimedFrom, Aimer, CustomAimer, FiringSolution, Gun, Habits, Learner, Mount,
    Routine,
    aiming::{Firing, turn_barrels},
    mount::Axes,
};

/// Among wells, a gun follows its last shot, and searches the whole circle about once in this many steps, or
/// when it loses a hit.
const SEARCH_EVERY: u64 = 12;

/// Writes the [`FiringSolution`] of every [`Gun`], in [`GunnerySystems`].
#[derive(Debug, Default)]
pub struct GunneryPlugin {
    seed: u64,
}

impl GunneryPlugin {
    /// Makes the plugin with a seed of your own for its random shots.
    pub fn seeded(seed: u64) -> Self {
        Self { seed }
    }
}

impl Plugin for GunneryPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Gun>(app);
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        let turn = |mounts: Query<_, With<Gun>>| turn_barrels(Axes::FLAT, mounts);
        app.insert_resource(Seed(seed))
            .register_component_state::<Gun>()
            .register_component_state::<FiringSolution>()
            .register_component_state::<AimedFrom>()
            .register_component_state::<Mount>()
            .register_component_state::<Learner>()
            .register_component_state::<Habits>()
            .register_component_state::<Routine>()
            .register_component_state_with::<CustomAimer>(|_, _| {})
            .configure_sets(schedule, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(schedule, (aim, turn).chain().in_set(GunnerySystems));
        #[cfg(feature = "reflect")]
        app.register_type::<(Gun, FiringSolution, AimedFrom, Mount)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw);
    }
}

/// The plugins' systems, within [`TickSet::Aim`]. Order whatever steers a target before them. Fire
/// after them, and before your physics moves anything.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GunnerySystems;

#[derive(Resource)]
struct Seed(u64);

impl Seed {
    /// A gun's random number for one step, from 0 to 1. It does not depend on the order in which
    /// guns are visited.
    fn roll(&self, gun: BodyId, step: Step) -> f32 {
        let seed = self.0 ^ gun.0.rotate_left(32) ^ step.number;
        Xoshiro256PlusPlus::seed_from_u64(seed).random()
    }
}

/// Paths predicted in this step, so that guns with the same target share one.
#[derive(Default)]
struct PathCache {
    /// For each target, and for each gun that has a belief of its own: an index into `store`.
    known: BTreeMap<(Entity, bool), usize>,
    /// Kept from step to step to reuse its allocations.
    store: Vec<Path>,
}

impl PathCache {
    fn get(
        &mut self,
        key: (Entity, bool),
        sight: &Sight,
        gravity: &Gravity,
        seconds: f32,
    ) -> &Path {
        let next = self.known.len();
        let index = *self.known.entry(key).or_insert(next);
        if index == self.store.len() {
            self.store.push(Path::default());
        }
        if index == next {
            (sight.motion).trace(&mut self.store[index], sight.radius, gravity, seconds);
        }
        &self.store[index]
    }
}

fn aim(
    space: Space,
    seed: Res<Seed>,
    mut guns: Query<(
        (AnyBody, Sensor, Option<&CustomAimer>),
        (&mut Gun, Option<&mut Mount>, Option<&mut Learner>),
        (&mut FiringSolution, &mut AimedFrom),
    )>,
    bodies: Query<AnyBody>,
    mut paths: Local<PathCache>,
) {
    let (gravity, step) = (space.gravity(), space.step());
    paths.known.clear();
    let furthest_ahead = (guns.iter())
        .filter(|((.., custom), (gun, ..), _)| gun.needs_path() || custom.is_some())
        .map(|(_, (gun, mount, _), _)| gun.weapon.life + mount.map_or(0.0, Mount::longest_wait))
        .fold(0.0, f32::max);

    for (
        (body, sensor, custom),
        (mut gun, mut mount, mut learner),
        (mut solution, mut aimed_from),
    ) in &mut guns
    {
        let Some(firing) = Firing::new(
            &body,
            gun.weapon,
            (mount.as_deref_mut(), Axes::FLAT),
            &space,
        ) else {
            continue;
        };
        let position = firing.position.truncate();
        *aimed_from = AimedFrom {
            position,
            target: None,
        };
        let Some(mut sight) = sensor.look(&bodies) else {
            gun.release();
            if body.watched().is_some() {
                *solution = FiringSolution {
                    direction: solution.direction,
                    muzzle: position,
                    ..default()
                };
                continue;
            }
            let request = AimRequest::new(gun.weapon, position, position, Vec2::ZERO)
                .with_gun_velocity(firing.velocity.truncate());
            *solution = Aimer::Random.aim(&request.with_roll(seed.roll(body.id(), step)));
            solution.miss_distance = f32::MAX;
            continue;
        };
        gun.update_belief(&sight, gravity, step.seconds);
        sight.motion = gun.believed(&sight);
        let (mut flight, is_committed) = (sight.motion.flight(gravity), gun.is_committed());
        aimed_from.target = Some((flight, sight.radius));
        if let Motion::Estimated(estimate) = sight.motion {
            flight.velocity = estimate.velocity().truncate();
        }

        let mut request = (gun.request(position, &flight, sight.radius, space.torus()))
            .with_weapon(firing.weapon)
            .with_gun_velocity(firing.velocity.truncate());
        if gun.aimer == Aimer::Random || custom.is_some() {
            request = request.with_roll(seed.roll(body.id(), step));
        }
        let guess = learner
            .as_deref_mut()
            .and_then(|learner| match sight.motion {
                Motion::Exact(flight) if is_committed => {
                    let velocity = body.flight().map_or(Vec2::ZERO, |own| own.velocity);
                    learner.update(
                        flight,
                        &request.with_gravity(gravity).with_gun_velocity(velocity),
                    )
                }
                _ => {
                    learner.forget();
                    None
                }
            });
        let guessed = guess.map(|guess| {
            aimed_from.target = Some((guess.flight_after(0.0, gravity), sight.radius));
            guess.path(sight.radius, gravity, furthest_ahead)
        });
        if let Some(path) = &guessed {
            request = request.following(path).with_gravity(gravity);
        } else if gun.needs_path() || custom.is_some() {
            let key = if is_committed || sensor.target().is_none() {
                (body.entity(), true)
            } else {
                (sight.source, false)
            };
            let path = paths.get(key, &sight, gravity, furthest_ahead);
            request = request.with_path(path).with_gravity(gravity);
        }
        let request = mount
            .as_deref()
            .map_or(request, |mount| request.with_mount(mount));
        *solution = match custom {
            Some(custom) => request.aim_with(&*custom.0),
            None => {
                // Guns take turns by where they are. Their ids would depend on what an unseen ship has fired.
                let place = (4.0 * position / gun.weapon.speed).floor().element_sum() as i64;
                let may_follow = gun.needs_path()
                    && solution.aimer == gun.aimer
                    && !gravity.wells().is_empty()
                    && !(step.number.wrapping_add_signed(place)).is_multiple_of(SEARCH_EVERY);
                may_follow
                    .then(|| gun.aimer.aim(&request.searching_near(solution.direction)))
                    .filter(|next| next.expects_hit || !solution.expects_hit)
                    .unwrap_or_else(|| gun.aimer.aim(&request))
            }
        };
        if solution.expects_hit
            && !(space.has_our_physics() && matches!(sight.motion, Motion::Exact(_)))
        {
            let pull = gravity
                .pull(position)
                .length()
                .max(gravity.pull(solution.aim_point).length());
            solution.expects_hit = firing.is_sure(&(*solution).into(), &sight, pull);
        }
        if let Some(mount) = &mut mount {
            mount.turn(Axes::FLAT, solution.direction.extend(0.0), solution.wait);
        }
    }
}
