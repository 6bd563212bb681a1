//! Updates every 2D gun's firing solution in each step.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_host::{
    Waypoints,
    internal::{AnyBody, Motion, Sensor, Sight, Space, connect, watch},
    warn_once,
};
use deflection_motion::{Gravity, Path, TickSet};
use deflection_snapshot::RegisterState;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    AimRequest, AimedFrom, Aimer, CustomAimer, FiringSolution, FiringSolution3d, Gun, Habits,
    Learner, Mount, Routine,
    aiming::{Aiming, Firing, Fittings, Seed, install, round_corners, turn_barrels},
    learner::{Gunner, Learning},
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
    /// Makes the plugin with a seed of your own for its random shots, and for those of a [`Skill`](crate::Skill).
    pub fn seeded(seed: u64) -> Self {
        Self { seed }
    }
}

impl Plugin for GunneryPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<Gun>(app);
        install(app);
        let seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        let turn = |space: Space, mounts: Query<_, With<Gun>>| {
            turn_barrels((Axes::FLAT, space.plane()), mounts)
        };
        app.insert_resource(Seed(seed))
            .register_component_state::<Gun>()
            .register_component_state::<FiringSolution>()
            .register_component_state::<AimedFrom>()
            .register_component_state::<Learner>()
            .register_component_state::<Habits>()
            .register_component_state::<Routine>()
            .register_component_state_with::<CustomAimer>(|_, _| {})
            .configure_sets(schedule, GunnerySystems.in_set(TickSet::Aim))
            .add_systems(
                schedule,
                (aim.in_set(Aiming), turn)
                    .chain_ignore_deferred()
                    .in_set(GunnerySystems),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<(Gun, FiringSolution, AimedFrom)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw);
    }
}

/// The plugins' systems, within [`TickSet::Aim`]. Order whatever steers a target before them. Fire
/// after them, and before your physics moves anything.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GunnerySystems;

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
        (&mut Gun, Fittings, Option<&mut Learner>),
        (&mut FiringSolution, &mut AimedFrom),
    )>,
    bodies: Query<AnyBody>,
    roads: Query<&Waypoints>,
    mut learning: Learning,
    mut paths: Local<PathCache>,
) {
    let (gravity, step, plane) = (space.gravity(), space.step(), space.plane());
    let has_wells = !gravity.wells().is_empty();
    paths.known.clear();
    let furthest_ahead = (guns.iter())
        .filter(|((.., custom), (gun, ..), _)| gun.needs_path() || custom.is_some())
        .map(|(_, (gun, fittings, _), _)| {
            gun.weapon.life + fittings.mount.map_or(0.0, Mount::longest_wait)
        })
        .fold(0.0, f32::max);

    for (
        (body, sensor, custom),
        (mut gun, mut fittings, mut learner),
        (mut solution, mut aimed_from),
    ) in &mut guns
    {
        let Some(firing) = Firing::new(
            &body,
            gun.weapon,
            fittings.mount.as_deref_mut(),
            (Axes::FLAT, plane),
            &space,
        ) else {
            continue;
        };
        let (position, velocity) = (firing.position.truncate(), firing.velocity.truncate());
        let fired = std::mem::take(&mut gun.has_fired).then_some(step.seconds);
        *aimed_from = AimedFrom {
            position,
            target: None,
        };
        let Some(mut sight) = fittings.perceive(sensor.look(&bodies), step) else {
            gun.release();
            *solution = if body.watched().is_some() {
                FiringSolution {
                    direction: solution.direction,
                    muzzle: position,
                    ..default()
                }
            } else {
                let [roll] = seed.rolls(body.id(), step);
                let request = AimRequest::new(gun.weapon, position, position, Vec2::ZERO);
                let shot = Aimer::Random.aim(&request.with_gun_velocity(velocity).with_roll(roll));
                FiringSolution {
                    miss_distance: f32::MAX,
                    ..shot
                }
            };
            continue;
        };
        gun.update_belief(&sight, gravity, step.seconds);
        sight.motion = gun.believed(&sight);
        let (is_committed, follows_course) =
            (gun.is_committed(), gun.needs_path() || custom.is_some());
        let sees_present = !is_committed && fittings.is_prompt();
        let mut verdict = None;
        if gun.aimer == Aimer::Learner && sees_present {
            let gunner = Gunner::new(&firing, &sight, &space).flattened();
            verdict = learning.guess(&mut sight, &gunner, Vec3::Z, fired);
        }
        let mut flight = sight.motion.flight(gravity);
        aimed_from.target = Some((flight, sight.radius));
        if let Motion::Estimated(estimate) = &sight.motion {
            flight.velocity = estimate.velocity().truncate();
            warn_if_off_the_plane(
                estimate.position() - firing.position,
                gun.weapon.radius + sight.radius,
            );
        }

        let mut request = (gun.request(position, &flight, sight.radius, space.torus()))
            .with_error(0.0)
            .with_weapon(firing.weapon)
            .with_gun_velocity(velocity)
            .with_target_entity(sensor.target());
        if gun.aimer == Aimer::Random || custom.is_some() {
            request = request.with_roll(seed.rolls::<1>(body.id(), step)[0]);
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
        if follows_course {
            request = request.with_gravity(gravity);
        }
        match (&guessed, &sight.motion) {
            (Some(path), _) => request = request.following(path).with_gravity(gravity),
            _ if !follows_course => {}
            (_, Motion::Estimated(estimate))
                if estimate.is_steady() && (!has_wells || verdict.is_some()) =>
            {
                request = request.with_target_acceleration(estimate.acceleration().xy());
            }
            _ => {
                let is_shared = sees_present && sensor.target().is_some();
                let key = if is_shared {
                    (sight.source, false)
                } else {
                    (body.entity(), true)
                };
                request = request.with_path(paths.get(key, &sight, gravity, furthest_ahead));
            }
        }
        let mount = fittings.mount.as_deref().copied();
        let mut request = mount
            .as_ref()
            .map_or(request, |mount| request.with_mount(mount));
        let aim = |request: &AimRequest| match custom {
            Some(custom) => request.aim_with(&*custom.0),
            None if gun.aimer == Aimer::Random => Aimer::Deadeye.aim(request),
            None if has_wells && gun.needs_path() => {
                // Guns take turns by where they are. Their ids would depend on what an unseen ship has fired.
                let place = (4.0 * position / gun.weapon.speed).floor().element_sum() as i64;
                let is_due = (step.number.wrapping_add_signed(place)).is_multiple_of(SEARCH_EVERY);
                (solution.aimer == gun.aimer && !is_due)
                    .then(|| gun.aimer.aim(&request.searching_near(solution.direction)))
                    .filter(|next| next.expects_hit || !solution.expects_hit)
                    .unwrap_or_else(|| gun.aimer.aim(request))
            }
            None => gun.aimer.aim(request),
        };

        let road = (sensor
            .target()
            .filter(|_| follows_course && sees_present && verdict.is_none()))
        .and_then(|target| roads.get(target).ok());
        let round_corner = road.and_then(|road| {
            let legs = road.legs(sight.motion.estimate().position(), plane);
            round_corners(legs, furthest_ahead, |leg| {
                aim(&request.at_straight(leg)).into()
            })
        });
        let meant = match round_corner {
            Some((leg, shot)) => {
                request = request.at_straight(&leg);
                FiringSolution::flattened(custom.map_or(gun.aimer, |_| Aimer::Custom), shot)
            }
            None => aim(&request),
        };
        let (aimer, mut shot) = (meant.aimer, FiringSolution3d::from(meant));
        let is_exact = space.has_our_physics() && matches!(sight.motion, Motion::Exact(_));
        let is_sure = verdict.unwrap_or_else(|| {
            let pull = || {
                gravity
                    .pull(position)
                    .length()
                    .max(gravity.pull(meant.aim_point).length())
            };
            custom.is_some()
                || is_exact
                || firing.is_sure(
                    &shot,
                    &sight,
                    if has_wells { pull() } else { 0.0 },
                    |time| request.target_at(time).1.extend(0.0),
                )
        });
        let turned = |angle: f32| {
            let direction = Vec2::from_angle(gun.error + angle).rotate(meant.direction);
            request.later(meant.wait).turned(&meant, direction).into()
        };
        if gun.error != 0.0 {
            shot = turned(0.0);
        }
        if let Some(skill) = &fittings.skill {
            shot = skill.stray(shot, request.reach(), seed.rolls(body.id(), step), turned);
        }
        *solution =
            FiringSolution::flattened(aimer, fittings.decide(&meant.into(), shot, is_sure, &sight));
        if gun.aimer == Aimer::Random && custom.is_none() {
            let FiringSolution {
                wait,
                miss_distance,
                decision,
                ..
            } = *solution;
            let shot = Aimer::Random.aim(&request.later(0.0).with_error(gun.error));
            *solution = FiringSolution {
                wait,
                miss_distance,
                decision,
                ..shot
            };
        }
        if let Some(mount) = &mut fittings.mount {
            mount.turn(Axes::FLAT, meant.direction.extend(0.0), meant.wait);
        }
    }
}

#[inline]
fn warn_if_off_the_plane(offset: Vec3, reach: f32) {
    if offset.z.abs() > reach && 100.0 * offset.z * offset.z > offset.xy().length_squared() {
        warn_once!(
            "a 2D `Gun` ignores how far its target is off its plane: use `HostPlugin::in_plane` or a `Gun3d`, unless z only orders sprites"
        );
    }
}
