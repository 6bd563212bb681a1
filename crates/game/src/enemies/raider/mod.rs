//! The raider: a planner from `deflection_orbit` with a gun from `deflection_gunnery`.

mod arrivals;

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Gun, Learner};
use deflection_orbit::{Navigator, Obstacle, Planner};
use deflection_physics::{Body, Engine, Heading, Target, Tick, Torus, ticks};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use crate::{
    Kind, Mode, Steered,
    play::{Bounty, Wave, WaveMember},
    players::{Quarry, Roster},
    rules::Rules,
    scenario::Scenario,
    sensors::{Known, KnownShip},
    weapons::{Launcher, Patience, Timing, Turret, enable_learning, enable_navigation, turret},
    world::{AddToPhase, Blueprint, Chance, Class, Phase, RamsOwnKind, Spawner, Team},
};

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    if matches!(scenario.mode, Mode::Orbit | Mode::Campaign) || !scenario.raiders.is_empty() {
        enable_navigation(app);
        if app.world().resource::<Rules>().raider.learns_from > 0 {
            enable_learning(app);
        }
        app.register_component_state::<Raider>()
            .add_to_phase(Phase::Steer, (take_turns, pursue))
            .add_plugins(arrivals::plugin);
    }
}

#[derive(Component, Debug, Default, Clone, Save)]
struct Raider {
    /// When its attack ends, or its last one ended.
    attacks_until: u64,
}

/// What a raider carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arms {
    None,
    Gun,
    GunAndRockets,
}

pub(crate) fn spawn<'a>(
    spawner: &'a mut Spawner,
    (position, velocity): (Vec2, Vec2),
    (planner, arms): (Planner, Arms),
    (member, wave): (WaveMember, u32),
    mut chance: Chance,
) -> EntityCommands<'a> {
    let (rules, own) = (&spawner.rules, &spawner.rules.raider);
    let gun = (
        turret(
            rules,
            &own.gun,
            (own.radius, Aimer::Deadeye),
            spawner.now(),
            chance.fork(),
        ),
        Patience::from(rules.patience()),
    );
    // Each has a rhythm of its own, so that a flight of raiders does not launch as one.
    let reload = own.rocket_every * chance.between([0.8, 1.2]);
    let due = spawner.after(reload * chance.between([0.5, 1.0]));
    let steered = match Steered::best(rules) {
        Steered::Planner(_) => Steered::Planner(planner),
        by_law => by_law,
    };
    let mut launcher = Launcher::new((steered, rules.torpedo.turn_rate), reload, due);
    launcher.most_rockets = rules.torpedo.rocket.then_some(own.rockets);

    let learns = arms != Arms::None && (1..=wave).contains(&own.learns_from);
    let body = Blueprint::new(Kind::RAIDER, Team::Enemies, Class::Craft, own.radius);
    let parts = (
        (
            Raider::default(),
            Quarry(None),
            Bounty::of(own.points),
            member,
        ),
        (RamsOwnKind, Obstacle, BlocksSpawn::Hazard),
        Navigator::escort(planner, own.range).with_reaction(own.reaction),
        Engine::new(own.thrust, own.turn_rate.to_radians()),
        Heading(velocity.to_angle()),
    );
    let mut raider = spawner.spawn(body, position, velocity);
    raider
        .insert(parts)
        .insert_if(gun, || arms != Arms::None)
        .insert_if(Learner::default(), || learns)
        .insert_if(launcher, || arms == Arms::GunAndRockets);
    raider
}

/// Keeps a few armed raiders attacking. Whoever has waited longest goes next.
fn take_turns(
    (rules, tick, wave, roster): (Res<Rules>, Res<Tick>, Res<Wave>, Roster),
    mut raiders: Query<(&Body, &mut Raider), With<Gun>>,
) {
    let attacking = raiders.iter().filter(|(_, it)| it.attacks_until > tick.0);
    let attackers = roster.scaled_for_players(rules.raider.attackers) as f32
        * rules.pressure.at(wave.number, tick.0);
    for _ in attacking.count()..attackers as usize {
        let waiting = raiders
            .iter_mut()
            .filter(|(_, it)| it.attacks_until <= tick.0);
        let Some((_, mut next)) = waiting.min_by_key(|(body, it)| (it.attacks_until, body.id))
        else {
            break;
        };
        next.attacks_until = tick.0 + u64::from(ticks(rules.raider.turn_about).max(1));
    }
}

fn pursue(
    (rules, tick, torus, roster): (Res<Rules>, Res<Tick>, Res<Torus>, Roster),
    mut raiders: Query<(
        (&Raider, &Transform, &Quarry),
        (&mut Target, &mut Navigator),
        Option<(&mut Gun, &mut Turret, Timing, Has<Learner>)>,
    )>,
    known: Known,
) {
    for ((raider, transform, quarry), (mut target, mut navigator), weapon) in &mut raiders {
        target.0 = quarry.0;
        let Some((mut gun, mut turret, mut timing, learns)) = weapon else {
            continue;
        };

        let attacks = raider.attacks_until > tick.0;
        navigator.set_range(match attacks {
            true => rules.raider.range,
            false => rules.raider.stand_off,
        });
        let is_open_to_attack = |ship: KnownShip| {
            torus.distance(transform.translation.truncate(), ship.position) < gun.weapon.range()
                && !ship.is_lost
                && !roster.is_truce(Some(&ship.owner))
        };
        let ship = known.get(quarry.0);
        timing.reload.holds_fire = !(attacks && ship.is_some_and(is_open_to_attack));
        // `deadeye` is costly under gravity, so a gun with no shot to prepare only watches.
        turret.is_resting = !timing.is_preparing(tick.0);
        gun.aimer = match turret.is_resting {
            true => Aimer::Direct,
            false if learns => Aimer::Learner,
            false => Aimer::Deadeye,
        };
    }
}
