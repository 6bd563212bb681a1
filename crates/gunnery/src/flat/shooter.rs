//! One 2D gun's work in a step: from its view of the target to the shot that leaves.

use bevy::{ecs::query::QueryData, prelude::*};
use deflection_host::{
    internal::{AnyBody, Motion, Sensor, Sight, Space},
    warn_once,
};
use deflection_motion::Path;

use super::Paths;
use crate::{
    AimRequest, AimedFrom, Aimer, CustomAimer, FiringSolution, FiringSolution3d, Gun, Learner,
    Mount,
    aiming::{Firing, Fittings, Seed},
    mount::Axes,
    view::{View, round_corners},
};

/// Among wells, a gun follows its last shot, and searches the whole circle about once in this many steps, or
/// when it loses a hit.
const SEARCH_EVERY: u64 = 12;

/// The components of a 2D gun that aiming reads and writes.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Shooter {
    pub body: AnyBody,
    pub sensor: Sensor,
    pub gun: &'static mut Gun,
    pub custom: Option<&'static CustomAimer>,
    pub fittings: Fittings,
    learner: Option<&'static mut Learner>,
    pub solution: &'static mut FiringSolution,
    pub aimed_from: &'static mut AimedFrom,
}

impl ShooterItem<'_, '_> {
    /// The solution of a gun that has no target.
    #[inline]
    pub(super) fn idle(&mut self, firing: &Firing, seed: &Seed, space: &Space) -> FiringSolution {
        self.gun.release();
        let position = firing.position.xy();
        if self.body.watched().is_some() {
            return FiringSolution {
                direction: self.solution.direction,
                muzzle: position,
                ..default()
            };
        }
        let [roll] = seed.rolls(self.body.id(), space.step());
        let request = AimRequest::new(self.gun.weapon, position, position, Vec2::ZERO);
        let shot = Aimer::Random.aim(
            &request
                .with_gun_velocity(firing.velocity.xy())
                .with_roll(roll),
        );
        FiringSolution {
            miss_distance: f32::MAX,
            ..shot
        }
    }

    /// The solution of a gun that has this view of its target.
    #[inline]
    pub(super) fn aim(
        &mut self,
        mut view: View,
        firing: &Firing,
        paths: &mut Paths,
        seed: &Seed,
        space: &Space,
    ) -> FiringSolution {
        let (gravity, mount) = (space.gravity(), self.fittings.mount.as_deref().copied());
        let horizon = (self.gun.weapon.life + mount.as_ref().map_or(0.0, Mount::longest_wait))
            .max(paths.seconds);
        self.gun
            .update_belief(&view.sight, gravity, space.step().seconds);
        if !self.gun.is_live() {
            (view.sight.motion, view.is_present, view.road) =
                (self.gun.believed(&view.sight), false, None);
        }
        let mut request = self.request(&view.sight, firing, space);
        if self.gun.aimer == Aimer::Random || self.custom.is_some() {
            [request.roll] = seed.rolls(self.body.id(), space.step());
        }

        let guessed = self.guess_by_controls(&view.sight, &request, horizon, space);
        if let Some(path) = &guessed {
            request = request.following(path).with_gravity(gravity);
        } else if self.gun.needs_path() || self.custom.is_some() {
            request.gravity = gravity;
            match &view.sight.motion {
                Motion::Estimated(estimate)
                    if estimate.is_steady()
                        && (gravity.wells().is_empty() || view.is_guess_sure.is_some()) =>
                {
                    request.acceleration = estimate.acceleration().xy();
                }
                _ => {
                    let is_shared = view.is_present && self.sensor.target().is_some();
                    let owner = (!is_shared).then(|| self.body.entity());
                    request.path = Some(paths.get(owner, &view.sight, gravity, horizon));
                }
            }
        } else {
            view.road = None;
        }
        request.mount = mount.as_ref();

        let round_corner = view.road.and_then(|road| {
            let legs = road.legs(view.sight.motion.estimate().position(), space.plane());
            round_corners(legs, horizon, |leg| {
                request.set_straight_target(leg);
                self.meant(&request, space).into()
            })
        });
        let meant = match round_corner {
            Some((leg, shot)) => {
                request.set_straight_target(&leg);
                FiringSolution::flattened(
                    self.custom.map_or(self.gun.aimer, |_| Aimer::Custom),
                    shot,
                )
            }
            None => self.meant(&request, space),
        };
        let is_sure = view
            .is_guess_sure
            .unwrap_or_else(|| self.is_sure(&meant, &view.sight, &request, firing, space));
        let fired = self.as_fired(&meant, &request, seed, space);
        let shot = self
            .fittings
            .decide(Axes::FLAT, &meant.into(), fired, is_sure, &view.sight);
        if self.gun.aimer == Aimer::Random && self.custom.is_none() {
            return FiringSolution {
                wait: shot.wait,
                miss_distance: shot.miss_distance,
                decision: shot.decision,
                ..Aimer::Random.aim(&request.later(0.0).with_error(self.gun.error))
            };
        }
        FiringSolution::flattened(meant.aimer, shot)
    }

    /// The request for a target that flies straight, with no deliberate error.
    #[inline]
    fn request<'a>(&mut self, sight: &Sight, firing: &Firing, space: &Space) -> AimRequest<'a> {
        let mut flight = sight.motion.flight(space.gravity());
        self.aimed_from.target = Some((flight, sight.radius));
        if let Motion::Estimated(estimate) = &sight.motion {
            flight.velocity = estimate.velocity().xy();
            warn_if_off_the_plane(
                estimate.position() - firing.position,
                firing.weapon.radius + sight.radius,
            );
        }
        AimRequest::new(
            firing.weapon,
            firing.position.xy(),
            flight.position,
            flight.velocity,
        )
        .on(space.torus())
        .with_target_radius(sight.radius)
        .with_passes(self.gun.passes)
        .with_gun_velocity(firing.velocity.xy())
        .with_target_entity(self.sensor.target())
    }

    /// The path that a committed [`Learner`] expects of a target whose controls it can see.
    #[inline]
    fn guess_by_controls(
        &mut self,
        sight: &Sight,
        request: &AimRequest,
        seconds: f32,
        space: &Space,
    ) -> Option<Path> {
        let (learner, gravity) = (self.learner.as_deref_mut()?, space.gravity());
        let flight = match sight.motion {
            Motion::Exact(flight) if !self.gun.is_live() => flight,
            _ => {
                learner.forget();
                return None;
            }
        };
        let velocity = self.body.flight().map_or(Vec2::ZERO, |own| own.velocity);
        let guess = learner.update(
            flight,
            &request.with_gravity(gravity).with_gun_velocity(velocity),
        )?;
        self.aimed_from.target = Some((guess.flight_after(0.0, gravity), sight.radius));
        Some(guess.path(sight.radius, gravity, seconds))
    }

    /// The shot that the gun means to fire. A random gun works out `deadeye`'s, to know when to fire.
    #[inline(always)]
    fn meant(&self, request: &AimRequest, space: &Space) -> FiringSolution {
        let (aimer, last) = (self.gun.aimer, &self.solution);
        match self.custom {
            Some(custom) => request.aim_with(&*custom.0),
            None if aimer == Aimer::Random && !self.fittings.fires_regardless() => {
                Aimer::Deadeye.aim(request)
            }
            None if self.gun.needs_path() && !request.gravity.wells().is_empty() => {
                // Guns take turns by where they are. Their ids would depend on what an unseen ship has fired.
                let place = (4.0 * request.gun / request.weapon.speed)
                    .floor()
                    .element_sum() as i64;
                let is_due =
                    (space.step().number.wrapping_add_signed(place)).is_multiple_of(SEARCH_EVERY);
                (last.aimer == aimer && !is_due)
                    .then(|| aimer.aim(&request.searching_near(last.direction)))
                    .filter(|next| next.expects_hit || !last.expects_hit)
                    .unwrap_or_else(|| aimer.aim(request))
            }
            None => aimer.aim(request),
        }
    }

    /// Whether the shot that it means still hits with all that is in doubt against it.
    #[inline]
    fn is_sure(
        &self,
        meant: &FiringSolution,
        sight: &Sight,
        request: &AimRequest,
        firing: &Firing,
        space: &Space,
    ) -> bool {
        if self.custom.is_some()
            || space.has_our_physics() && matches!(sight.motion, Motion::Exact(_))
        {
            return true;
        }
        let (gravity, mut pull) = (space.gravity(), 0.0);
        if !gravity.wells().is_empty() {
            pull = gravity
                .pull(request.gun)
                .length()
                .max(gravity.pull(meant.aim_point).length());
        }
        firing.is_sure(&(*meant).into(), sight, pull, |time| {
            request.target_at(time).1.extend(0.0)
        })
    }

    /// The shot with the gun's deliberate error, and as its skill lets it stray.
    #[inline]
    fn as_fired(
        &self,
        meant: &FiringSolution,
        request: &AimRequest,
        seed: &Seed,
        space: &Space,
    ) -> FiringSolution3d {
        let turned = |angle: f32| {
            let direction = Vec2::from_angle(self.gun.error + angle).rotate(meant.direction);
            request.later(meant.wait).turned(meant, direction).into()
        };
        let shot = if self.gun.error == 0.0 {
            (*meant).into()
        } else {
            turned(0.0)
        };
        match &self.fittings.skill {
            Some(skill) => skill.stray(
                shot,
                request.reach(),
                seed.rolls(self.body.id(), space.step()),
                turned,
            ),
            None => shot,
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
