//! The `end` event, and its digest of the whole state.

use std::hash::{Hash, Hasher};

use bevy::{ecs::query::ReadOnlyQueryData, prelude::*};
use deflection_guidance::Guidance;
use deflection_gunnery::Gun;
use deflection_orbit::Navigator;
use deflection_physics::{Body, Flying, Gravity, Tick};
use deflection_spawn_safety::ShipMaker;
use fnv::FnvHasher;

use super::{
    Dice, Launcher, Player, Raider, Stores, TickInputs, Trigger, Wave,
    hyperspace::Drive,
    missiles::Expires,
    saucer_visits::Visits,
    saucers::{Saucer, Wander},
    ship::Shield,
    spawner::LastId,
};
use crate::{Event, Thing};

pub(crate) fn end_event(world: &mut World) -> Event {
    let mut players = world.query::<&Player>();
    let first = players.iter(world).find(|player| player.seat == 0);
    let (score, reserve) = first.map_or((0, 0), |player| (player.score, player.reserve));
    let hash = format!("{:016x}", digest(world));
    Event::End {
        score,
        reserve,
        hash,
    }
}

fn digest(world: &mut World) -> u64 {
    let bodies = each::<(&Body, &Thing, Flying, Option<&Expires>, Option<&Shield>)>(world, |it| {
        let (body, thing, flight) = (it.0, it.1, it.2.flight());
        let motion = (
            flight.position.to_array().map(f32::to_bits),
            flight.velocity.to_array().map(f32::to_bits),
        );
        hash((
            body.id,
            body.radius.to_bits(),
            thing,
            motion,
            flight.heading.to_bits(),
            it.3,
            it.4,
        ))
    });
    let turrets = each::<(&Body, &Trigger, Option<&Saucer>)>(world, |(body, it, saucer)| {
        let travelled = saucer.map(|saucer| saucer.travelled.to_bits());
        hash((
            body.id,
            it.due,
            it.cease,
            it.fired,
            it.leaves,
            it.shots_left,
            &it.chance,
            travelled,
        ))
    });
    let players = each::<(&Player, &Drive, &ShipMaker)>(world, |(player, drive, maker)| {
        let wait = [maker.delay_left(), maker.patience_left()].map(f32::to_bits);
        hash((
            player,
            drive.charged,
            drive.away.map(|away| (away.until, away.fatal)),
            wait,
        ))
    });
    let launchers =
        each::<(&Body, &Launcher)>(world, |(body, it)| hash((body.id, it.due, it.leaves)));
    let raiders = each::<(&Body, &Raider)>(world, |(body, raider)| hash((body.id, raider)));
    let guns = each::<(&Body, &Gun, Option<&Wander>)>(world, |(body, gun, wander)| {
        let wander = wander.map(|wander| (wander.next_turn, &wander.chance));
        hash((
            body.id,
            gun.aimer.name(),
            gun.passes,
            [gun.weapon.speed, gun.error].map(f32::to_bits),
            wander,
        ))
    });
    let guided = each::<(&Body, &Guidance)>(world, |(body, it)| {
        hash((body.id, it.law.name(), it.turn_rate.to_bits()))
    });
    let planned = each::<(&Body, &Navigator)>(world, |(body, it)| {
        hash((
            body.id,
            it.planner().name(),
            [it.decision().heading, it.decision().burn].map(f32::to_bits),
        ))
    });
    let wells: Vec<_> = world
        .resource::<Gravity>()
        .wells()
        .iter()
        .map(|well| well.gm.to_bits())
        .collect();
    let stores = each::<&Stores>(world, |stores| hash(stores));
    let visits = world.get_resource::<Visits>();
    hash((
        (bodies, turrets, players, launchers, raiders, stores),
        (guns, guided, planned, wells),
        (
            world.resource::<Tick>().0,
            world.resource::<TickInputs>().history,
        ),
        (
            world.resource::<Dice>(),
            world.resource::<Wave>(),
            world.resource::<LastId>(),
        ),
        visits.map(|visits| (visits.quiet, visits.count, visits.announced.map(|it| it.0))),
    ))
}

/// Sums the digests of a query's items, so that their order does not matter.
fn each<D: ReadOnlyQueryData>(world: &mut World, digest: impl Fn(D::Item<'_, '_>) -> u64) -> u64 {
    let mut query = world.query::<D>();
    query.iter(world).map(digest).fold(0, u64::wrapping_add)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
