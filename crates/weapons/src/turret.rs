//! A gun that signals and fires by itself. Where it points is `deflection_gunnery`'s business.

use deflection_gunnery::{Aimer, FirePolicy, FiringSolution, Guess, Gun, Learner};
use deflection_rules::{Named, frame::Shot, rules};
use deflection_sensors::{Known, Revealed};
use deflection_world::prelude::*;

use crate::{
    missile::spawn_missile,
    outwit::Threat,
    timing::{Ammo, Patience, Reload, Signal, Timing},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Turret>()
        .register_component_state::<AimsEvery>()
        .register_component_state::<AimError>()
        .register_component_state::<FiresBlind>()
        .register_component_state::<FiresItself>()
        .register_component_state::<Calibre>()
        .register_component_state::<Unjammable>()
        .register_component_state::<Shot>()
        .add_to_phase_if(Needs::Enemies, Phase::Signal, signal)
        .add_to_phase_if(Needs::Enemies, Phase::Fire, fire);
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

/// Makes a craft its own missile: when its gun fires, it takes the shot's velocity, [`Shot`] and [`Threat`].
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct FiresItself;

/// Makes a turret fire heavy shells, which go through drones.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Calibre {
    /// A shell's radius.
    pub radius: f32,
    /// What it deals.
    pub damage: u32,
}

/// Marks a turret whose aim no jammer spoils.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Unjammable;

/// The parts of a turret that aims every shot truly, the first at tick `due`, on a craft of this
/// radius.
pub fn turret(
    rules: &Rules,
    gun: &rules::Turret,
    (radius, aimer): (f32, Aimer),
    due: u64,
    chance: Chance,
) -> (Turret, Gun, FirePolicy, Reload, Signal) {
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
        // The turret's own timing says when it fires.
        FirePolicy::Always,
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
        let is_lost = known.get(self.target.0).is_some_and(|ship| ship.is_lost);
        self.target.0.filter(|_| !is_lost)
    }

    fn wants_to_aim(&self, known: &Known) -> bool {
        let fired = self.timing.reload.fired;
        self.target(known).is_some()
            && self.gun.aimer != Aimer::Random
            && self
                .aims_every
                .is_none_or(|every| fired.is_multiple_of(every.0))
    }
}

fn signal(
    mut turrets: Populated<(
        Gunner,
        Option<&mut Patience>,
        Option<&AimError>,
        &mut Revealed,
    )>,
    mut spawner: Spawner,
    ships: Query<&Handling>,
    known: Known,
    missiles: Query<(), With<Expires>>,
) {
    let now = spawner.now();
    for (mut gunner, patience, error, mut revealed) in &mut turrets {
        (gunner.timing.reload.in_flight).retain(|(missile, _)| missiles.contains(*missile));
        if gunner.timing.waits_for_shot {
            gunner.turret.is_resting = !gunner.timing.reload.in_flight.is_empty();
        }
        let is_ready = gunner.timing.signal.leaves.is_none() && gunner.wants_to_aim(&known);
        let leaves = is_ready
            .then(|| gunner.timing.if_signalled_at(now))
            .flatten();
        if let Some(mut patience) = patience.filter(|_| gunner.gun.aimer != Aimer::Iterative) {
            let since = patience.since.take().unwrap_or(now);
            if leaves.is_none() {
                continue;
            }
            let ship = gunner.target.0.and_then(|target| ships.get(target).ok());
            let is_steady =
                ship.is_none_or(|ship| now - ship.steady_since >= patience.steady.into());
            let has_shot = gunner.solution.expects_hit && gunner.solution.aimer == gunner.gun.aimer;
            if !(is_steady && has_shot) && now - since < patience.longest.into() {
                patience.since = Some(since);
                continue;
            }
            gunner.gun.commit();
        }
        if let Some(tick) = leaves {
            revealed.0 = revealed.0.max(tick + 1);
            let error = error.map_or(0.0, |error| error.0);
            gunner.gun.error = gunner.turret.chance.between([-error, error]);
            (gunner.timing.signal.leaves, gunner.timing.signal.began) = (leaves, now);
            spawner.act_for(gunner.body);
            spawner.log(Event::Signalled {
                shooter: gunner.body.id.0,
                launch: false,
            });
        }
    }
}

fn fire(
    mut turrets: Populated<(
        Gunner,
        (Entity, &Kind, &Transform, Option<&Crew>, Option<&Calibre>),
        (Has<FiresBlind>, Has<FiresItself>),
        Option<&Learner>,
    )>,
    mut spawner: Spawner,
    targets: Query<&Transform>,
    known: Known,
) {
    let now = spawner.now();
    for (
        mut gunner,
        (entity, kind, transform, crew, calibre),
        (fires_blind, fires_itself),
        learner,
    ) in &mut turrets
    {
        let is_due = match gunner.timing.signal.leaves {
            Some(leaves) => leaves <= now,
            None => !gunner.wants_to_aim(&known) && gunner.timing.can_fire_at(now),
        };
        if !is_due {
            continue;
        }
        let was_signalled = gunner.timing.signal.leaves.take().is_some();
        gunner.gun.release();
        gunner.gun.error = 0.0;
        let target = gunner
            .target(&known)
            .and_then(|target| targets.get(target).ok());
        // One that is searching for a ship holds its fire.
        let has_no_use = target.is_none()
            && (!fires_blind || known.get(gunner.target.0).is_some_and(|ship| ship.is_lost));
        if now >= gunner.timing.reload.ceases || has_no_use {
            continue;
        }

        let solution = gunner.solution;
        let aimed_at = target.filter(|_| was_signalled && solution.aimer != Aimer::Random);
        let (aimer, direction, lead) = match aimed_at.map(|at| at.translation.truncate()) {
            Some(target) => {
                let lead = spawner.torus.distance(target, solution.aim_point);
                (solution.aimer, solution.direction, lead)
            }
            None => (Aimer::Random, gunner.turret.chance.direction(), 0.0),
        };
        let shot = Shot {
            shooter: gunner.body.id.0,
            aimer,
            expects_hit: aimed_at.is_some() && solution.expects_hit,
            aim_point: solution.aim_point,
            lead,
            time: solution.time,
            habit: learner
                .and_then(|learner| learner.guesses().first())
                .and_then(Guess::habit),
        };
        let muzzle = transform.translation.truncate() + direction * gunner.gun.weapon.muzzle;
        let course = (muzzle, direction * gunner.gun.weapon.speed);
        let expires = now + u64::from(gunner.turret.missile_life);
        let threat = gunner
            .target
            .0
            .zip(aimed_at)
            .map_or(Threat::from(entity), |(target, at)| {
                let due = shot
                    .expects_hit
                    .then(|| spawner.after(shot.time).min(expires));
                Threat::from(entity).aimed(
                    target,
                    spawner.torus.distance(muzzle, at.translation.truncate()),
                    due,
                )
            });
        spawner.act_for(gunner.body);
        let mut missile = if fires_itself {
            spawner.commands.entity(entity)
        } else {
            spawn_missile(&mut spawner, *kind, course, expires)
        };
        missile
            .insert((shot, threat, Velocity::linear(course.1)))
            .insert_if(Warned, || was_signalled && !fires_itself);
        if let Some(crew) = crew {
            missile.insert(*crew);
        }
        if let Some(&Calibre { radius, damage }) = calibre {
            missile.insert((Body::new(BodyId(0), radius), Damage(damage), Piercing));
        }
        let missile = missile.id();
        let aim_point = aimed_at.map(|_| shot.aim_point);
        spawner.log_about(missile, move |id| Event::Fired {
            id,
            shooter: shot.shooter,
            aimer: Named(aimer),
            aim_point,
            expects_hit: shot.expects_hit,
        });
        gunner.timing.count_shot(missile, now, expires);
    }
}

/// A harmless game is a study with many guns, so those with no shots left stop aiming.
fn stand_down(mut commands: Commands, guns: Query<(Entity, &Ammo), With<Gun>>) {
    for (entity, _) in guns.iter().filter(|(_, ammo)| ammo.0 == 0) {
        commands.entity(entity).remove::<Gun>();
    }
}
