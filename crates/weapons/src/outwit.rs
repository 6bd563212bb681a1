//! What comes of the enemy's shots: misses, dodges, grazes and baits. Crossfire, Deflect and the
//! campaign's multiplier act on them.

use deflection_rules::{Credit, Deed, Named, frame::Shot, run::ShipNumbers};
use deflection_sensors::Quarry;
use deflection_world::prelude::*;

/// A shot that passes within this many units of a ship's hull grazes it.
const GRAZE: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Threat>()
        .add_to_phase(Phase::Notice, follow)
        .add_to_phase_if(Needs::Endings, Phase::Notice, note_baits)
        .on_body_end(missed);
    if app.world().resource::<Policies>().friendly_fire {
        app.add_to_phase(Phase::Fired, follow_rivals_shots);
    }
}

/// A shot or a torpedo that can harm a ship, and how near it has come.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Threat {
    /// What fired or launched it.
    pub sender: Option<Entity>,
    /// What it was aimed at, and the least distance between their centres so far.
    aimed_at: Option<(Entity, f32)>,
    /// If it expects to hit, the tick by which it should have.
    due: Option<u64>,
    /// The ship that it is passing close to.
    passing: Option<Entity>,
    has_grazed: bool,
    has_hit: bool,
}

impl Threat {
    /// One that is aimed at nothing.
    pub fn from(sender: Entity) -> Self {
        Self {
            sender: Some(sender),
            ..default()
        }
    }

    /// Whether it has come within this distance of what it was aimed at.
    pub fn came_within(&self, distance: f32) -> bool {
        self.aimed_at.is_some_and(|(_, least)| least <= distance)
    }

    /// Notes that a ship has caught it, so that it is no miss.
    pub fn catch(&mut self) {
        self.has_hit = true;
    }

    /// A shot at a target that is this far off, which should have hit by the tick `due`, if at all.
    #[must_use]
    pub fn aimed(self, target: Entity, distance: f32, due: Option<u64>) -> Self {
        Self {
            aimed_at: Some((target, distance)),
            due,
            ..self
        }
    }
}

/// The least distance between two bodies in the move that they have just made.
fn closest(torus: &Torus, a: &FlyingItem, b: &FlyingItem) -> f32 {
    (torus.closest_approach(b.position() - a.position(), a.velocity() - b.velocity(), DT)).1
}

/// Where players can hit each other, their shots can graze too.
fn follow_rivals_shots(
    mut commands: Commands,
    bodies: Query<(Entity, &Owner, &Class), Without<Threat>>,
    ships: Query<(Entity, &Owner), With<Ship>>,
) {
    for (shot, owner, class) in &bodies {
        if matches!(class, Class::Shot | Class::Torpedo) {
            let sender = ships
                .iter()
                .find(|(_, of)| *of == owner)
                .map(|(ship, _)| ship);
            commands.entity(shot).insert(Threat {
                sender,
                ..default()
            });
        }
    }
}

fn follow(
    mut spawner: Spawner,
    mut outwitted: MessageWriter<Outwitted>,
    mut contacts: MessageReader<Contact>,
    policies: Res<Policies>,
    mut threats: Query<(
        (Entity, &Body, &Team, Option<&Owner>),
        Flying,
        &Hull,
        &mut Threat,
    )>,
    ships: Query<(Entity, &Body, Flying, &Owner, &Hull, Option<&Shield>), With<Ship>>,
    recoveries: Query<&Recovery>,
    players: Query<(&Player, &ShipNumbers)>,
    targets: Query<Flying>,
) {
    let (torus, now) = (*spawner.torus, spawner.now());
    let mut grazes = [GRAZE; MAX_PLAYERS];
    for (player, numbers) in &players {
        grazes[player.number] *= numbers.boosts.graze;
    }
    // A shot flies on through a ship that it cannot harm just now. That is no dodge.
    for [a, b] in contacts.read().map(|contact| contact.entities) {
        for (shot, other) in [(a, b), (b, a)] {
            if let Ok((.., mut threat)) = threats.get_mut(shot) {
                threat.has_hit |= ships.contains(other);
            }
        }
    }
    let mut deeds = Vec::new();
    for ((entity, body, team, owner), shot, hull, mut threat) in &mut threats {
        if let Some((target, least)) = &mut threat.aimed_at
            && let Ok(target) = targets.get(*target)
        {
            *least = least.min(closest(&torus, &shot, &target));
        }
        if hull.0 == 0 || threat.has_hit {
            continue;
        }
        let is_close = |ship: Entity| {
            ships
                .get(ship)
                .is_ok_and(|(_, other, flying, own, _, shield)| {
                    policies.is_hostile(*own, *team, owner)
                        && shield.is_none_or(|shield| !shield.is_up(now))
                        && !recoveries.get(ship).is_ok_and(|own| own.is_safe(now))
                        && closest(&torus, &shot, &flying)
                            <= body.radius + other.radius + grazes[own.0]
                })
        };
        // Each is announced once the shot has gone by, since until then it may yet hit.
        let grazed = threat.passing.take_if(|ship| !is_close(*ship));
        threat.has_grazed |= grazed.is_some();
        if threat.passing.is_none() && !threat.has_grazed {
            let close = ships.iter().filter(|(ship, ..)| is_close(*ship));
            threat.passing = close
                .min_by_key(|(_, body, ..)| body.id)
                .map(|(ship, ..)| ship);
        }
        let target = threat.aimed_at.map(|(target, _)| target);
        let has_failed = threat
            .due
            .take_if(|due| *due <= now && !target.is_some_and(is_close));
        for (how, ship) in [(Deed::Dodge, has_failed.and(target)), (Deed::Graze, grazed)] {
            if let Some((_, _, ship, by, Hull(1..), _)) = ship.and_then(|ship| ships.get(ship).ok())
            {
                let deed = Outwitted {
                    by: *by,
                    how,
                    threat: entity,
                };
                deeds.push((*body, deed, ship.position()));
            }
        }
    }
    // A mod may answer only the first, and the order of a query is not the same after a restore.
    deeds.sort_by_key(|(body, ..)| body.id);
    for (body, deed, position) in deeds {
        announce(&mut spawner, &mut outwitted, deed, &body, position);
    }
}

/// A bait is an aimed shot or a torpedo that destroys a rock, or one of its own side.
fn note_baits(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    mut outwitted: MessageWriter<Outwitted>,
    threats: Query<(&Body, &Threat, Option<&Quarry>)>,
    victims: Query<(&Team, &Class, &Transform)>,
    owners: Query<&Owner>,
) {
    for wreck in wrecks.read() {
        let Ok((Team::Enemies, Class::Craft, at) | (_, Class::Rock, at)) =
            victims.get(wreck.entity)
        else {
            continue;
        };
        let culprit = (wreck.by).filter(|by| by.team == Team::Enemies || by.credit == Credit::Bait);
        let Some((culprit, Ok((body, threat, quarry)))) =
            culprit.map(|by| (by, threats.get(by.entity)))
        else {
            continue;
        };
        // Where enemies can shoot each other, they often do so by accident.
        if spawner.rules.crossfire.on && culprit.credit != Credit::Bait {
            continue;
        }
        let ship =
            (threat.aimed_at.map(|(target, _)| target)).or(quarry.and_then(|quarry| quarry.0));
        if let Some(&by) = ship.and_then(|ship| owners.get(ship).ok()) {
            let deed = Outwitted {
                by,
                how: Deed::Bait,
                threat: culprit.entity,
            };
            announce(
                &mut spawner,
                &mut outwitted,
                deed,
                body,
                at.translation.truncate(),
            );
        }
    }
}

fn announce(
    spawner: &mut Spawner,
    outwitted: &mut MessageWriter<Outwitted>,
    deed: Outwitted,
    shot: &Body,
    position: Vec2,
) {
    outwitted.write(deed);
    spawner.log(Event::Outwitted {
        id: shot.id.0,
        how: deed.how,
        player: deed.by.0,
        position,
    });
}

fn missed(world: &World, entity: Entity, by: Option<Entity>) -> Option<Event> {
    let threat = world.get::<Threat>(entity)?;
    let ((target, closest), shot) = (threat.aimed_at?, world.get::<Shot>(entity)?);
    let is_hit = |by: Entity| by == target || world.get::<Ship>(by).is_some();
    (!threat.has_hit && !by.is_some_and(is_hit)).then_some(Event::Missed {
        id: world.get::<Body>(entity)?.id.0,
        shooter: shot.shooter,
        aimer: Named(shot.aimer),
        closest,
        dodged: shot.expects_hit,
    })
}
