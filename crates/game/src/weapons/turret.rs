//! A gun that signals and fires by itself. Where it points is `deflection_gunnery`'s business.

use bevy::{ecs::query::QueryData, prelude::*};
use deflection_gunnery::{Aimer, FiringSolution, Guess, Gun, Learner};
use deflection_physics::{Body, Target, ticks};
use deflection_snapshot::{RegisterState, Save};

use super::{Ammo, Patience, Reload, Signal, Timing, spawn_missile};
use crate::{
    Event, Kind, Named,
    frame::Shot,
    play::Threat,
    players::Handling,
    rules::{self, Rules},
    scenario::Scenario,
    sensors::Known,
    world::{AddToPhase, Chance, Expires, Phase, Spawner},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Turret>()
        .register_component_state::<AimsEvery>()
        .register_component_state::<AimError>()
        .register_component_state::<FiresBlind>()
        .register_component_state::<Shot>()
        .add_to_phase(Phase::Signal, signal)
        .add_to_phase(Phase::Fire, fire);
    if app.world().resource::<Scenario>().harmless {
        app.add_to_phase(Phase::Leave, stand_down);
    }
}

/// Fires a body's [`Gun`] at its [`Target`].
#[derive(Component, Debug, Clone, Save)]
pub struct Turret {
    /// Whether it has no shot to prepare, so that its solution is not worth drawing.
    pub is_resting: bool,
    /// In ticks.
    missile_life: u32,
    chance: Chance,
}

/// A turret aims its first shot, and then one in this many. The rest are random.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct AimsEvery(pub u32);

/// The most that a turret turns an aimed shot aside on purpose, in radians.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct AimError(pub f32);

/// Makes a turret shoot at random when it has no target.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct FiresBlind;

/// The parts of a turret that aims every shot truly, the first at tick `due`, on a craft of this
/// radius.
pub fn turret(
    rules: &Rules,
    gun: &rules::Turret,
    (radius, aimer): (f32, Aimer),
    due: u64,
    chance: Chance,
) -> (Turret, Gun, Reload, Signal) {
    let turret = Turret {
        is_resting: false,
        missile_life: ticks(gun.life),
        chance,
    };
    let reload = Reload {
        ticks: ticks(gun.reload).max(1),
        limit: gun.limit,
        due,
        ceases: u64::MAX,
        holds_fire: false,
        fired: 0,
        in_flight: Vec::new(),
    };
    let signal = Signal {
        ticks: ticks(gun.signal),
        leaves: None,
        began: 0,
    };
    (
        turret,
        Gun::new(rules.weapon(gun, radius), aimer),
        reload,
        signal,
    )
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Gunner {
    body: &'static Body,
    turret: &'static mut Turret,
    gun: &'static mut Gun,
    target: &'static Target,
    solution: &'static FiringSolution,
    timing: Timing,
    aims_every: Option<&'static AimsEvery>,
}

impl GunnerItem<'_, '_> {
    /// Its target, unless that is only a place to search.
    fn target(&self, known: &Known) -> Option<Entity> {
        let is_lost = known.get(self.target.0).is_some_and(|it| it.is_lost);
        self.target.0.filter(|_| !is_lost)
    }

    fn wants_to_aim(&self, known: &Known) -> bool {
        let fired = self.timing.reload.fired;
        self.target(known).is_some()
            && self.gun.aimer != Aimer::Random
            && self.aims_every.is_none_or(|it| fired.is_multiple_of(it.0))
    }
}

fn signal(
    mut spawner: Spawner,
    mut turrets: Query<(Gunner, Option<&mut Patience>, Option<&AimError>)>,
    (ships, known): (Query<&Handling>, Known),
    missiles: Query<(), With<Expires>>,
) {
    let now = spawner.now();
    for (mut it, patience, error) in &mut turrets {
        (it.timing.reload.in_flight).retain(|(missile, _)| missiles.contains(*missile));
        if it.timing.waits_for_shot {
            it.turret.is_resting = !it.timing.reload.in_flight.is_empty();
        }
        let is_ready = it.timing.signal.leaves.is_none() && it.wants_to_aim(&known);
        let leaves = is_ready.then(|| it.timing.if_signalled_at(now)).flatten();
        if let Some(mut patience) = patience {
            let since = patience.since.take().unwrap_or(now);
            if leaves.is_none() {
                continue;
            }
            let ship = it.target.0.and_then(|target| ships.get(target).ok());
            let is_steady = ship.is_none_or(|it| now - it.steady_since >= patience.steady.into());
            let has_shot = it.solution.expects_hit && it.solution.aimer == it.gun.aimer;
            if !(is_steady && has_shot) && now - since < patience.longest.into() {
                patience.since = Some(since);
                continue;
            }
            it.gun.commit();
        }
        if leaves.is_some() {
            let error = error.map_or(0.0, |error| error.0);
            it.gun.error = it.turret.chance.between([-error, error]);
            (it.timing.signal.leaves, it.timing.signal.began) = (leaves, now);
            spawner.act_for(it.body);
            spawner.log(Event::Signalled {
                shooter: it.body.id.0,
                launch: false,
            });
        }
    }
}

fn fire(
    mut spawner: Spawner,
    mut turrets: Query<(Gunner, &Kind, &Transform, Has<FiresBlind>, Option<&Learner>)>,
    (targets, known): (Query<&Transform>, Known),
) {
    let now = spawner.now();
    for (mut it, kind, transform, fires_blind, learner) in &mut turrets {
        let is_due = match it.timing.signal.leaves {
            Some(leaves) => leaves <= now,
            None => !it.wants_to_aim(&known) && it.timing.can_fire_at(now),
        };
        if !is_due {
            continue;
        }
        let was_signalled = it.timing.signal.leaves.take().is_some();
        it.gun.release();
        it.gun.error = 0.0;
        let target = it
            .target(&known)
            .and_then(|target| targets.get(target).ok());
        // One that is searching for a ship holds its fire.
        let has_no_use = target.is_none()
            && (!fires_blind || known.get(it.target.0).is_some_and(|it| it.is_lost));
        if now >= it.timing.reload.ceases || has_no_use {
            continue;
        }

        let solution = it.solution;
        let aimed_at = target.filter(|_| was_signalled && solution.aimer != Aimer::Random);
        let (aimer, direction, lead) = match aimed_at.map(|it| it.translation.truncate()) {
            Some(target) => {
                let lead = spawner.torus.distance(target, solution.aim_point);
                (solution.aimer, solution.direction, lead)
            }
            None => (Aimer::Random, it.turret.chance.direction(), 0.0),
        };
        let shot = Shot {
            shooter: it.body.id.0,
            aimer,
            expects_hit: aimed_at.is_some() && solution.expects_hit,
            aim_point: solution.aim_point,
            lead,
            time: solution.time,
            habit: learner
                .and_then(|it| it.guesses().first())
                .and_then(Guess::habit),
        };
        let muzzle = transform.translation.truncate() + direction * it.gun.weapon.muzzle;
        let course = (muzzle, direction * it.gun.weapon.speed);
        let expires = now + u64::from(it.turret.missile_life);
        let threat = it
            .target
            .0
            .zip(aimed_at)
            .map_or_else(Threat::default, |(target, at)| {
                let due = shot
                    .expects_hit
                    .then(|| spawner.after(shot.time).min(expires));
                Threat::aimed(
                    target,
                    spawner.torus.distance(muzzle, at.translation.truncate()),
                    due,
                )
            });
        spawner.act_for(it.body);
        let missile = spawn_missile(&mut spawner, *kind, course, expires)
            .insert((shot, threat))
            .id();
        let aim_point = aimed_at.map(|_| shot.aim_point);
        spawner.log_about(missile, move |id| Event::Fired {
            id,
            shooter: shot.shooter,
            aimer: Named(aimer),
            aim_point,
            expects_hit: shot.expects_hit,
        });
        it.timing.count_shot(missile, now, expires);
    }
}

/// A harmless game is a study with many guns, so those with no shots left stop aiming.
fn stand_down(mut commands: Commands, guns: Query<(Entity, &Ammo), With<Gun>>) {
    for (entity, _) in guns.iter().filter(|(_, ammo)| ammo.0 == 0) {
        commands.entity(entity).remove::<Gun>();
    }
}
