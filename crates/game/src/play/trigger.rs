//! When a turret fires. Where it fires is `deflection_gunnery`'s business.

use bevy::prelude::*;
use deflection_gunnery::{Aimer, FiringSolution, Gun};
use deflection_physics::{Body, DT, Flying, Target, ticks};

use super::{Chance, Ship, Spawner, Stage, missiles, missiles::Expires};
use crate::{Event, Side, files::names::Named, frame::Shot, rules::Turret};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            signal.in_set(Stage::Signals),
            fire.in_set(Stage::TurretsFire),
        ),
    );
}

/// The habits and the timing of a [`Gun`].
#[derive(Component, Debug)]
pub(crate) struct Trigger {
    side: Side,
    reload: u32,
    signal: u32,
    limit: u32,
    /// The first tick at which the next shot may leave.
    pub due: u64,
    /// The tick from which it fires no more.
    pub cease: u64,
    pub shots_left: Option<u32>,
    /// The first shot is aimed, and then one in this many.
    pub aim_every: u32,
    /// The most that an aimed shot is turned aside on purpose, in radians.
    pub error: f32,
    /// Whether it waits for steady controls, and commits to them when it signals.
    pub is_ace: bool,
    /// Whether it fires as soon as it may, even with no time for a signal.
    pub is_punctual: bool,
    /// Whether it shoots at random when it has no target.
    pub fires_blind: bool,
    /// Whether it begins no shot for now.
    pub holds_fire: bool,
    pub(super) fired: u32,
    /// When the shot that has been signalled leaves.
    pub leaves: Option<u64>,
    /// Since when an ace has been waiting for its moment.
    waiting: Option<u64>,
    /// Its missiles, and the ticks at which they expire.
    in_flight: Vec<(Entity, u64)>,
    pub(super) chance: Chance,
}

impl Trigger {
    /// A trigger that aims every shot truly, the first at tick `due`.
    pub fn new(side: Side, turret: &Turret, due: u64, chance: Chance) -> Self {
        Self {
            side,
            reload: ticks(turret.reload).max(1),
            signal: ticks(turret.signal),
            limit: turret.limit,
            due,
            cease: u64::MAX,
            shots_left: None,
            aim_every: 1,
            error: 0.0,
            is_ace: false,
            is_punctual: false,
            fires_blind: true,
            holds_fire: false,
            fired: 0,
            leaves: None,
            waiting: None,
            in_flight: Vec::new(),
            chance,
        }
    }

    /// How far the signal has got, from 0 to 1.
    pub fn signal_progress(&self, now: u64) -> Option<f32> {
        let left = self.leaves?.saturating_sub(now);
        Some(1.0 - left as f32 / self.signal.max(1) as f32)
    }

    /// Whether a shot has been signalled, or could be.
    pub fn is_preparing(&self, now: u64) -> bool {
        self.leaves.is_some() || self.can_fire_at(now + u64::from(self.signal))
    }

    /// When a shot that was signalled now would leave, if one can.
    fn if_signalled_at(&self, now: u64) -> Option<u64> {
        let after_signal = now + u64::from(self.signal);
        // A signal is cut short where a first shot or the reload allows no whole one.
        let has_just_fired = self.fired > 0 && self.due + 1 == now + u64::from(self.reload);
        let soonest = match self.is_punctual || now == 0 || has_just_fired {
            true => self.due.max(now),
            false => after_signal,
        };
        let chances = [soonest]
            .into_iter()
            .chain(self.in_flight.iter().map(|(_, expires)| *expires));
        chances
            .filter(|tick| (soonest..=after_signal).contains(tick))
            .find(|tick| self.can_fire_at(*tick))
    }

    fn can_fire_at(&self, tick: u64) -> bool {
        let in_flight = self.in_flight.iter().filter(|(_, expires)| *expires > tick);
        (self.due..self.cease).contains(&tick)
            && !self.holds_fire
            && self.shots_left != Some(0)
            && in_flight.count() < self.limit as usize
    }

    fn wants_to_aim(&self, gun: &Gun, target: &Target) -> bool {
        target.0.is_some()
            && gun.aimer != Aimer::Random
            && self.fired.is_multiple_of(self.aim_every)
    }
}

fn signal(
    mut spawner: Spawner,
    mut turrets: Query<(&Body, &Target, &FiringSolution, &mut Gun, &mut Trigger)>,
    ships: Query<&Ship>,
    missiles: Query<(), With<Expires>>,
) {
    let (now, mut signallers) = (spawner.now(), Vec::new());
    for (body, target, solution, mut gun, mut trigger) in &mut turrets {
        trigger
            .in_flight
            .retain(|(missile, _)| missiles.contains(*missile));
        let is_ready = trigger.leaves.is_none() && trigger.wants_to_aim(&gun, target);
        let Some(leaves) = is_ready.then(|| trigger.if_signalled_at(now)).flatten() else {
            trigger.waiting = None;
            continue;
        };
        if trigger.is_ace {
            let ace = &spawner.rules.saucer.ace;
            let ship = target.0.and_then(|target| ships.get(target).ok());
            let is_steady =
                ship.is_none_or(|ship| now - ship.steady_since >= ticks(ace.steady).into());
            let waited = now - *trigger.waiting.get_or_insert(now);
            let has_shot = solution.expects_hit && solution.aimer == gun.aimer;
            if !(is_steady && has_shot) && waited < ticks(ace.patience).into() {
                continue;
            }
            gun.commit();
        }
        let error = trigger.error;
        gun.error = trigger.chance.between([-error, error]);
        (trigger.leaves, trigger.waiting) = (Some(leaves), None);
        signallers.push(body.id.0);
    }
    signallers.sort_unstable();
    for shooter in signallers {
        spawner.log(Event::Signalled {
            shooter,
            launch: false,
        });
    }
}

fn fire(
    mut spawner: Spawner,
    mut turrets: Query<(
        &Body,
        Flying,
        &Target,
        &FiringSolution,
        &mut Gun,
        &mut Trigger,
    )>,
    targets: Query<&Transform>,
) {
    let now = spawner.now();
    let mut firing: Vec<_> = (turrets.iter_mut())
        .filter(|(_, _, target, _, gun, trigger)| match trigger.leaves {
            Some(leaves) => leaves <= now,
            None => !trigger.wants_to_aim(gun, target) && trigger.can_fire_at(now),
        })
        .collect();
    firing.sort_unstable_by_key(|(body, ..)| body.id);

    for (body, shooter, target, solution, mut gun, mut trigger) in firing {
        let was_signalled = trigger.leaves.take().is_some();
        gun.release();
        gun.error = 0.0;
        let target = target.0.and_then(|target| targets.get(target).ok());
        if now >= trigger.cease || (target.is_none() && !trigger.fires_blind) {
            continue;
        }
        let aimed_at = target.filter(|_| was_signalled && solution.aimer != Aimer::Random);
        let (aimer, direction, lead) = match aimed_at {
            Some(target) => {
                let lead = spawner
                    .torus
                    .distance(target.translation.truncate(), solution.aim_point);
                (solution.aimer, solution.direction, lead)
            }
            None => (Aimer::Random, trigger.chance.direction(), 0.0),
        };
        let shot = Shot {
            shooter: body.id.0,
            aimer: Named(aimer),
            expects_hit: aimed_at.is_some() && solution.expects_hit,
            aim_point: solution.aim_point,
            lead,
            time: solution.time,
        };
        let muzzle = shooter.position() + direction * gun.weapon.muzzle;
        let velocity = direction * gun.weapon.speed;
        let missile = missiles::spawn(&mut spawner, trigger.side, muzzle, velocity)
            .insert(shot)
            .id();
        spawner.log(Event::Fired {
            id: spawner.last_id(),
            shooter: shot.shooter,
            aimer: shot.aimer,
            aim_point: aimed_at.map(|_| shot.aim_point),
            expects_hit: shot.expects_hit,
        });

        trigger
            .in_flight
            .push((missile, now + (gun.weapon.life / DT).round() as u64));
        trigger.fired = trigger.fired.wrapping_add(1);
        trigger.shots_left = trigger.shots_left.map(|left| left.saturating_sub(1));
        trigger.due = now + u64::from(trigger.reload);
    }
}
