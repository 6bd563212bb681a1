//! What a ship's components do. Their state is on the player's entity, so that it outlasts a jump.

mod defence;
mod engine;
mod gun;
mod launcher;
mod sensor;
mod turret;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, Engine, Flying, FlyingItem, Gravity, Intent, Torus, ticks};
use deflection_snapshot::Save;

pub(crate) use self::{engine::Kicker, gun::MainGun, launcher::Rack, sensor::Sensor};
use super::{Progress, Purpose, Tally, keys};
use crate::{
    Appearance, Kind,
    frame::{Frame, GearView},
    players::{Handling, Loadout, Player, Ship, Stores},
    rules::Rules,
    run::RunShip,
    scenario::Scenario,
    sensors::{Signature, Unseen},
    world::{AddToPhase, Armour, Chance, Class, Hull, Owner, Phase, Team},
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

/// Something that is ready again a while after each use.
#[derive(Debug, Clone, Copy, Save)]
struct Charge {
    ticks: u32,
    ready: u64,
}

impl Charge {
    fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds).max(1),
            ready: 0,
        }
    }

    fn is_ready(&self, now: u64) -> bool {
        now >= self.ready
    }

    fn spend(&mut self, now: u64) {
        self.ready = now + u64::from(self.ticks);
    }

    /// From 0 to 1.
    fn share(&self, now: u64) -> f32 {
        1.0 - self.ready.saturating_sub(now) as f32 / self.ticks as f32
    }

    /// Adds one to a stock that is short of `full` each time that the charge has built up.
    fn rebuild(&mut self, stock: &mut u32, full: u32, now: u64) {
        if *stock >= full || self.is_ready(now) {
            *stock += u32::from(*stock < full);
            self.spend(now);
        }
    }
}

/// Finds each player's ship.
#[derive(SystemParam)]
struct Ships<'w, 's> {
    ships: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            &'static Owner,
            &'static Intent,
            Flying,
        ),
        With<Ship>,
    >,
}

/// A ship that is in the arena.
struct OwnShip<'a> {
    entity: Entity,
    body: &'a Body,
    owner: Owner,
    intent: Intent,
    position: Vec2,
    velocity: Vec2,
    heading: f32,
}

impl Ships<'_, '_> {
    fn of(&self, player: &Player) -> Option<OwnShip<'_>> {
        let (entity, body, owner, intent, flying) =
            self.ships.iter().find(|it| it.2.0 == player.number)?;
        Some(OwnShip {
            entity,
            body,
            owner: *owner,
            intent: *intent,
            position: flying.position(),
            velocity: flying.velocity(),
            heading: flying.flight().heading,
        })
    }
}

/// The enemies that the players can see and harm.
#[derive(SystemParam)]
struct Targets<'w, 's> {
    torus: Res<'w, Torus>,
    bodies: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            Flying,
            (&'static Team, &'static Class, &'static Hull),
        ),
        (Without<Owner>, Without<Unseen>, Without<Armour>),
    >,
}

impl Targets<'_, '_> {
    /// Those of this class whose edge is within `range`, nearest first.
    fn near(
        &self,
        from: Vec2,
        class: Class,
        range: f32,
    ) -> Vec<(Entity, &Body, FlyingItem<'_, '_>)> {
        let mut near: Vec<_> = (self.bodies.iter())
            .filter(|(.., (team, of, hull))| (**team, **of) == (Team::Enemies, class) && hull.0 > 0)
            .map(|(entity, body, flying, _)| {
                (
                    self.torus.distance(from, flying.position()) - body.radius,
                    (entity, body, flying),
                )
            })
            .filter(|(distance, _)| *distance <= range)
            .collect();
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.1.id.cmp(&b.1.1.id)));
        near.into_iter().map(|(_, target)| target).collect()
    }
}

/// A player's part of the frame, which the tally has begun.
fn view<'a>(frame: &'a mut Frame, player: &Player) -> &'a mut GearView {
    frame.players[player.number].gear.get_or_insert_default()
}
