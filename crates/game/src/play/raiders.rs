//! A raider: a planner from `deflection_orbit` with a gun from `deflection_gunnery`.

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Gun};
use deflection_orbit::{Navigator, Obstacle, Planner};
use deflection_physics::{Body, Engine, Heading, Target, Tick, Torus, ticks};

use super::{
    Asteroid, Chance, Launcher, Owner, Player, Ship, Spawner, Stage, Steered, Trigger, nearest,
};
use crate::{Side, Thing, rules::Rules};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Asteroid, Obstacle>()
        .register_required_components::<Owner, Obstacle>()
        .add_systems(
            FixedUpdate,
            (take_turns, pursue).chain().in_set(Stage::Raiders),
        );
}

#[derive(Component, Debug, Default, Hash)]
pub(crate) struct Raider {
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

pub(crate) fn spawn(
    spawner: &mut Spawner,
    (position, velocity): (Vec2, Vec2),
    planner: Planner,
    arms: Arms,
    mut chance: Chance,
) {
    let rules = spawner.rules.raider.clone();
    let gun = Gun::new(
        spawner.rules.weapon(&rules.gun, rules.radius),
        Aimer::Deadeye,
    );
    let mut trigger = Trigger::new(Side::Raider, &rules.gun, spawner.now(), chance.fork());
    (trigger.is_ace, trigger.fires_blind) = (true, false);
    // Each has a rhythm of its own, so that a flight of raiders does not launch as one.
    let reload = rules.rocket_every * chance.between([0.8, 1.2]);
    let steered = match Steered::named(None, &spawner.rules) {
        Ok(by_law @ Steered::ByLaw(..)) => by_law,
        _ => Steered::ByPlanner(planner),
    };
    let launcher = Launcher::new(
        steered,
        reload,
        spawner.after(reload * chance.between([0.5, 1.0])),
    );

    spawner
        .spawn(Thing::Raider, position, velocity)
        .insert((
            Raider::default(),
            Obstacle,
            Navigator::escort(planner, rules.range).with_reaction(rules.reaction),
            Engine::new(rules.thrust, rules.turn_rate.to_radians()),
            Heading(velocity.to_angle()),
        ))
        .insert_if((gun, trigger), || arms != Arms::None)
        .insert_if(launcher, || arms == Arms::GunAndRockets);
}

/// Keeps a few armed raiders attacking. Whoever has waited longest goes next.
fn take_turns(
    rules: Res<Rules>,
    tick: Res<Tick>,
    mut raiders: Query<(&Body, &mut Raider), With<Gun>>,
) {
    let attacking = raiders
        .iter()
        .filter(|(_, raider)| raider.attacks_until > tick.0)
        .count();
    for _ in attacking..rules.raider.attackers as usize {
        let waiting = raiders
            .iter_mut()
            .filter(|(_, raider)| raider.attacks_until <= tick.0);
        let Some((_, mut next)) =
            waiting.min_by_key(|(body, raider)| (raider.attacks_until, body.id))
        else {
            break;
        };
        next.attacks_until = tick.0 + u64::from(ticks(rules.raider.turn_about).max(1));
    }
}

fn pursue(
    (rules, tick, torus): (Res<Rules>, Res<Tick>, Res<Torus>),
    mut raiders: Query<(
        &Raider,
        &Transform,
        &mut Target,
        &mut Navigator,
        Option<(&mut Gun, &mut Trigger)>,
    )>,
    ships: Query<(Entity, &Body, &Transform), With<Ship>>,
    players: Query<&Player>,
) {
    let is_truce = Player::is_truce(&players, &rules, tick.0);
    for (raider, transform, mut target, mut navigator, turret) in &mut raiders {
        let from = transform.translation.truncate();
        target.0 = nearest(&torus, from, ships);
        let Some((mut gun, mut trigger)) = turret else {
            continue;
        };

        let attacks = raider.attacks_until > tick.0;
        navigator.set_range(if attacks {
            rules.raider.range
        } else {
            rules.raider.stand_off
        });
        let ship = target.0.and_then(|ship| ships.get(ship).ok());
        let in_range = ship.is_some_and(|(.., ship)| {
            torus.distance(from, ship.translation.truncate()) < gun.weapon.range()
        });
        trigger.holds_fire = is_truce || !attacks || !in_range;
        // `deadeye` is costly under gravity, so a gun with no shot to prepare only watches.
        gun.aimer = if trigger.is_preparing(tick.0) {
            Aimer::Deadeye
        } else {
            Aimer::Direct
        };
    }
}
