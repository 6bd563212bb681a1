//! What a ship's components do. Their state is on the player's entity, so that it outlasts a jump.

mod charge;
mod defence;
mod engine;
mod gun;
mod launcher;
mod queries;
mod sensor;
mod turret;

use bevy::prelude::*;
use deflection_physics::{Engine, Gravity};

use self::{
    charge::Charge,
    queries::{OwnShip, Ships, Targets},
};
pub(crate) use self::{engine::Kicker, gun::MainGun, launcher::Rack, sensor::Sensor};
use super::{Progress, Purpose, Tally, keys};
use crate::{
    Appearance, Kind,
    frame::{Frame, GearView},
    players::{Handling, Loadout, Player, Ship, Stores},
    rules::Rules,
    run::RunShip,
    scenario::Scenario,
    sensors::Signature,
    world::{AddToPhase, Chance, Hull, Owner, Phase},
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Start, outfit_first_ships)
        .add_plugins((
            engine::plugin,
            gun::plugin,
            turret::plugin,
            launcher::plugin,
            sensor::plugin,
            defence::plugin,
        ));
}

/// Add it after every plugin that spawns a ship, and before ships are given their outlines.
pub(super) fn appearance_plugin(app: &mut App) {
    app.add_to_phase(Phase::Start, show_models)
        .add_to_phase(Phase::Arrive, show_models);
}

/// Gives a player's entity all that a ship's components do, fully charged, and says what each of the
/// player's ships is then built from.
pub(super) fn outfit(
    player: &mut EntityCommands,
    ship: &RunShip,
    (rules, gravity): (&Rules, &Gravity),
    mut chance: Chance,
) -> Loadout {
    let performance = rules.performance(ship);
    let lightness = keys(rules).usual_mass / performance.mass;
    let mut loadout = Loadout::standard(rules);
    // The standard gun and stores are switched off. Components take their place.
    (loadout.hull, loadout.cannon.0.limit) = (Hull(performance.hull), 0);
    (
        loadout.decoys.0.stock,
        loadout.torpedoes.0.stock,
        loadout.torpedoes.0.every,
    ) = (0, 0, 0);
    loadout.engine = Engine::new(performance.thrust, performance.turn_rate.to_radians())
        .with_top_speed(rules.ship.top_speed);
    // Drag would bring an orbit down.
    match gravity.wells().is_empty() {
        true => loadout.engine.drag = rules.ship.drag,
        false => loadout.throttle = keys(rules).orbit_throttle.clone(),
    }

    player.remove::<(
        Kicker,
        MainGun,
        turret::AutoTurret,
        Rack,
        Sensor,
        defence::Defence,
    )>();
    let mut signature = Signature::default();
    for component in rules.fitted(ship) {
        signature.size *= component.signature;
        signature.is_never_cold |= component.never_cold;
        if let Some(keys) = &component.engine {
            signature.has_cold_engine = keys.cold;
            player.insert_if(Kicker::new(keys, lightness), || keys.kick > 0.0);
        } else if let Some(keys) = &component.gun {
            player.insert(MainGun::new(keys, lightness, chance.fork()));
        } else if let Some(keys) = &component.turret {
            player.insert(turret::AutoTurret::new(keys, chance.fork()));
        } else if let Some(keys) = &component.launcher {
            player.insert(Rack::new(keys));
        } else if let Some(keys) = &component.sensor {
            signature.sight = keys.sight;
            player.insert(Sensor(keys.clone()));
        } else if let Some(keys) = &component.defence {
            loadout.decoys.0.stock = keys.decoys;
            player.insert(defence::Defence::new(keys, chance.fork()));
        }
    }
    player.insert((
        loadout.clone(),
        signature,
        Stores::default(),
        Tally::of(ship, rules),
    ));
    loadout
}

/// A scenario's ships were built from the rules alone.
fn outfit_first_ships(
    mut commands: Commands,
    (rules, gravity, progress, scenario): (Res<Rules>, Res<Gravity>, Res<Progress>, Res<Scenario>),
    mut players: Query<(Entity, &mut Player)>,
    ships: Query<(Entity, &Owner), With<Ship>>,
) {
    for (entity, mut player) in &mut players {
        let own = &progress.ships[player.number];
        player.score = player.score.saturating_add(own.score);
        let chance = Purpose::Gear(player.number).chance(scenario.seed, 0);
        let parts = outfit(
            &mut commands.entity(entity),
            own,
            (&rules, &gravity),
            chance,
        );
        for (ship, _) in ships.iter().filter(|(_, owner)| owner.0 == player.number) {
            let parts = parts.clone();
            commands.entity(ship).insert((
                Hull(Tally::of(own, &rules).0.hull),
                (parts.engine, Handling::new(parts.throttle)),
                (parts.cannon, parts.decoys, parts.torpedoes),
            ));
        }
    }
}

/// The first model has the ordinary ship's appearance.
fn show_models(
    (rules, progress): (Res<Rules>, Res<Progress>),
    mut ships: Query<(&Owner, &mut Appearance), With<Ship>>,
) {
    for (owner, mut appearance) in &mut ships {
        let model = &progress.ships[owner.0].model;
        if keys(&rules)
            .ship
            .get(model)
            .is_some_and(|it| it.opens_at > 0)
        {
            *appearance = Appearance::joined(Kind::SHIP.name(), model);
        }
    }
}

/// A player's `GearView`. `tally::describe` has already filled in the hull and the salvage.
fn view<'a>(frame: &'a mut Frame, player: &Player) -> &'a mut GearView {
    frame.players[player.number].gear.get_or_insert_default()
}
