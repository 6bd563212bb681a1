//! The players' decoys and torpedoes.

use bevy::prelude::*;
use deflection_guidance::{Guidance, Law};
use deflection_physics::{Body, Flying, Heading, Intent, Target, Torus};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use super::{Loadout, Player};
use crate::{
    Appearance, Button, Kind, Mode,
    play::Wave,
    rules,
    scenario::Scenario,
    sensors::Unseen,
    world::{
        AddToPhase, Armour, Blueprint, Class, Expires, FiredBy, Owner, Phase, Spawner, Team,
        nearest,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Stores>()
        .register_component_state::<Decoy>()
        .register_component_state::<Friend>()
        .register_component_state::<DecoyRack>()
        .register_component_state::<TorpedoTube>()
        .add_to_phase(Phase::Start, resupply)
        .add_to_phase(Phase::Fire, (resupply, release));
    if app.world().resource::<Scenario>().mode != Mode::Versus {
        app.add_to_phase(Phase::Steer, choose_targets);
    }
}

/// Marks a decoy.
#[derive(Component, Clone, Save)]
pub(crate) struct Decoy;

/// Marks a craft on the players' side that is no player's.
#[derive(Component, Clone, Save)]
pub(crate) struct Friend;

/// What a ship drops to draw torpedoes off.
#[derive(Component, Debug, Clone, Save)]
pub struct DecoyRack(pub rules::Decoy);

/// What launches a ship's own torpedoes.
#[derive(Component, Debug, Clone, Save)]
pub struct TorpedoTube(pub rules::OwnTorpedo);

/// What a player has left to drop or launch. It outlasts any one ship.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Stores {
    /// Made up to the rack's stock with each ship and each wave.
    pub decoys: u32,
    /// Earned by points.
    pub torpedoes: u32,
    /// The wave, the ship's launch and the count of torpedoes earned, when last supplied.
    supplied: Option<(u32, u64, u64)>,
}

fn resupply(wave: Res<Wave>, mut players: Query<(&Player, &Loadout, &mut Stores)>) {
    for (player, loadout, mut stores) in &mut players {
        let tube = &loadout.torpedoes.0;
        let earned = player.score.checked_div(tube.every.into()).unwrap_or(0);
        let round = (wave.number, player.launched);
        let before = stores.supplied.replace((round.0, round.1, earned));
        if before.is_none_or(|(number, launched, _)| (number, launched) != round) {
            stores.decoys = loadout.decoys.0.stock;
        }
        stores.torpedoes = match before {
            None => tube.stock,
            Some((.., had)) => (u64::from(stores.torpedoes) + earned.saturating_sub(had))
                .min(tube.most.max(tube.stock).into()) as u32,
        };
    }
}

fn release(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut Stores)>,
    ships: Query<(&Body, &Owner, &Intent, Flying, &DecoyRack, &TorpedoTube)>,
) {
    for (body, owner, intent, ship, DecoyRack(rack), TorpedoTube(tube)) in &ships {
        let drops = Button::Decoy.is_in(intent.buttons);
        let launches = Button::Torpedo.is_in(intent.buttons);
        if !drops && !launches {
            continue;
        }
        let Some((_, mut stores)) = players.iter_mut().find(|(it, _)| it.number == owner.0) else {
            continue;
        };
        spawner.act_for(body);
        let heading = ship.flight().heading;
        let nose = Vec2::from_angle(heading);
        let reach = nose * body.radius;
        if drops && stores.decoys > 0 {
            stores.decoys -= 1;
            let decoy = Blueprint::new(Kind::DECOY, Team::Players, Class::Decoy, rack.radius);
            let expires = Expires(spawner.after(rack.life));
            // Most of the ship's speed is left behind, so that the two part quickly.
            let velocity = ship.velocity() / 4.0 - nose * rack.kick;
            spawner
                .spawn(decoy, ship.position() - 2.0 * reach, velocity)
                .insert((Decoy, *owner, expires));
        }
        if launches && stores.torpedoes > 0 {
            stores.torpedoes -= 1;
            let radius = spawner.rules.torpedo.radius;
            let torpedo = Blueprint::new(Kind::TORPEDO, Team::Players, Class::Torpedo, radius)
                .looking_like(const { Appearance::new("ship-torpedo") });
            let parts = (
                Guidance::new(Law::Predictive, tube.speed, tube.turn_rate.to_radians()),
                (Heading(heading), Expires(spawner.after(tube.life))),
                (*owner, FiredBy(Kind::SHIP), BlocksSpawn::FriendlyShot),
            );
            spawner
                .spawn(torpedo, ship.position() + reach, nose * tube.speed)
                .insert(parts);
        }
    }
}

/// A torpedo keeps its target while that lasts. It prefers a craft, and then anything else.
fn choose_targets(
    torus: Res<Torus>,
    mut torpedoes: Query<(&Transform, &mut Target), (With<Guidance>, With<Owner>)>,
    others: Query<
        ((Entity, &Body, &Transform), &Class),
        (
            Without<Owner>,
            Without<Unseen>,
            Without<Armour>,
            Without<Friend>,
        ),
    >,
) {
    for (transform, mut target) in &mut torpedoes {
        if target.0.is_some_and(|chased| others.contains(chased)) {
            continue;
        }
        let of = |classes: &[Class]| {
            let fit = others.iter().filter(|(_, class)| classes.contains(class));
            nearest(&torus, transform.translation.truncate(), fit.map(|it| it.0))
        };
        target.0 = of(&[Class::Craft]).or_else(|| of(&[Class::Torpedo, Class::Rock]));
    }
}
