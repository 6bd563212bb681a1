//! Notices each trigger.

use deflection_gunnery::FiringSolution;
use deflection_rules::{Credit, Deed, frame::Shot, rules::Trigger};
use deflection_ships::{MainGun, Ships};
use deflection_weapons::{Signal, Threat};
use deflection_world::prelude::*;

use crate::held::{MadeBy, Mods, Occasion};

/// The distance that counts as one `flight`.
const FLIGHT: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Noticed>();
}

/// Marks a player's shot or torpedo that is no longer new.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Noticed;

/// Tells a player's mods what has happened.
#[derive(SystemParam)]
pub(super) struct Notes<'w, 's> {
    tick: Res<'w, Tick>,
    players: Query<'w, 's, (&'static Player, &'static mut Mods)>,
}

impl Notes<'_, '_> {
    fn add(&mut self, owner: Owner, trigger: Trigger, occasion: Occasion) {
        for (_, mut mods) in
            (self.players.iter_mut()).filter(|(player, _)| player.number == owner.0)
        {
            mods.note(trigger, occasion, self.tick.0);
        }
    }
}

/// Whether a body came over an edge of the arena in its last move.
fn has_crossed(torus: &Torus, position: Vec2, velocity: Vec2) -> bool {
    let before = position - velocity * DT;
    before.cmplt(Vec2::ZERO).any() || before.cmpge(torus.size()).any()
}

/// What a ship does, and the signals at it.
pub(super) fn of_ships(
    tick: Res<Tick>,
    torus: Res<Torus>,
    mut players: Query<(&Player, &mut Mods, Option<&MainGun>)>,
    ships: Ships,
    guns: Query<(Entity, &Body, &Signal, &Target, &FiringSolution)>,
) {
    let (now, second) = (tick.0, ticks(1.0));
    for (player, mut mods, gun) in &mut players {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let Flight {
            position,
            velocity,
            intent,
            ..
        } = ship.flight;
        let shot = gun
            .and_then(|gun| gun.last_shot)
            .filter(|(tick, _)| *tick == now);
        let is_coasting = intent.thrust == 0.0;
        mods.ticks += 1;
        mods.coasted += u32::from(is_coasting);
        mods.flown += velocity.length() * DT;
        let triggers = [
            (Trigger::Start, mods.ticks == 1),
            (Trigger::Second, mods.ticks.is_multiple_of(second)),
            (
                Trigger::Coast,
                is_coasting && mods.coasted.is_multiple_of(second),
            ),
            (Trigger::Flight, mods.flown >= FLIGHT),
            (
                Trigger::Edge,
                mods.ticks > 1 && has_crossed(&torus, position, velocity),
            ),
            (Trigger::Fire, shot.is_some()),
            (
                Trigger::Ambush,
                shot.is_some_and(|(_, is_ambush)| is_ambush),
            ),
        ];
        mods.flown %= FLIGHT;
        for (trigger, _) in triggers.into_iter().filter(|(_, has_come)| *has_come) {
            mods.note(trigger, Occasion::at(position, ship.nose()), now);
        }
        let mut signalling: Vec<_> = (guns.iter())
            .filter(|(_, _, signal, target, _)| {
                signal.begins_at(now).is_some() && target.0 == Some(ship.entity)
            })
            .collect();
        signalling.sort_unstable_by_key(|(_, body, ..)| body.id);
        for (gun, .., solution) in signalling {
            let ghost = Occasion::at(solution.aim_point, solution.direction);
            mods.note(
                Trigger::Signal,
                Occasion {
                    sender: Some(gun),
                    ..ghost
                },
                now,
            );
        }
    }
}

/// The shots that a gun or a turret has fired, and those that Deflect has sent back.
pub(super) fn of_new_shots(
    shots: Populated<
        (Entity, &Body, &Owner, &Class, Flying, Option<&Turned>),
        (With<FiredBy>, Without<Noticed>, Without<MadeBy>),
    >,
    mut notes: Notes,
    mut commands: Commands,
) {
    let mut shots: Vec<_> = shots.iter().collect();
    shots.sort_unstable_by_key(|(_, body, ..)| body.id);
    for (entity, _, owner, class, flying, turned) in shots {
        commands.entity(entity).insert(Noticed);
        let occasion = Occasion {
            shot: Some(entity),
            credit: turned.map_or(Credit::Weapon, |turned| turned.credit),
            ..Occasion::at(flying.position(), flying.velocity())
        };
        match (occasion.credit, class) {
            (Credit::Deflect, _) => notes.add(*owner, Trigger::Return, occasion),
            (_, Class::Shot) => notes.add(*owner, Trigger::Shot, occasion),
            _ => {}
        }
    }
}

/// Dodges, grazes and jumps.
pub(super) fn of_deeds(
    mut deeds: MessageReader<Outwitted>,
    mut jumps: MessageReader<Jumped>,
    mut notes: Notes,
    threats: Query<(&Threat, &Class, Flying, Option<&Shot>)>,
) {
    for deed in deeds.read() {
        let Ok((threat, class, flying, shot)) = threats.get(deed.threat) else {
            continue;
        };
        let passing = Occasion {
            sender: threat.sender,
            ..Occasion::at(flying.position(), flying.velocity())
        };
        match deed.how {
            Deed::Dodge => {
                let place = shot.map_or(passing.place, |shot| shot.aim_point);
                notes.add(deed.by, Trigger::Dodge, Occasion { place, ..passing });
                if *class == Class::Shot {
                    let gold = Occasion {
                        shot: Some(deed.threat),
                        credit: Credit::Bait,
                        ..passing
                    };
                    notes.add(deed.by, Trigger::Gold, gold);
                }
            }
            Deed::Graze => notes.add(deed.by, Trigger::Graze, passing),
            Deed::Bait => {}
        }
    }
    for jump in jumps.read() {
        notes.add(jump.by, Trigger::Jump, Occasion::at(jump.from, Vec2::X));
    }
}

/// Hits and kills. A shot or a blast that a mod has made counts only when it kills, so that every chain ends.
pub(super) fn of_hits(
    mut hits: PopulatedMessageReader<Hit>,
    mut notes: Notes,
    victims: Query<(&Team, &Class, &Hull, Flying, Has<Flimsy>, Option<&Exposed>)>,
    culprits: Query<(Flying, Has<MadeBy>)>,
) {
    for hit in hits.read() {
        let Ok((team, Class::Craft, hull, flying, is_flimsy, exposed)) = victims.get(hit.entity)
        else {
            continue;
        };
        let culprit = culprits.get(hit.by.entity).ok();
        let way = culprit
            .as_ref()
            .map_or(Vec2::X, |(flying, _)| flying.velocity());
        let (here, is_dead) = (Occasion::at(flying.position(), way), hull.0 == 0);
        if let Some(owner) = hit.owner {
            notes.add(owner, Trigger::Hurt, here);
        }
        let (Team::Enemies, Some(owner)) = (team, hit.by.owner) else {
            continue;
        };
        if !is_dead && culprit.is_some_and(|(_, is_made)| is_made) && hit.by.class == Class::Shot {
            continue;
        }
        let credit = Some(hit.by.credit).filter(|credit| credit.is_by_wits());
        let triggers = [
            (Trigger::BaitHit, credit == Some(Credit::Bait)),
            (Trigger::ReturnHit, credit == Some(Credit::Deflect)),
            (Trigger::RockHit, hit.by.class == Class::Rock),
            (Trigger::TorpedoHit, hit.by.class == Class::Torpedo),
            (
                Trigger::ExposedHit,
                exposed.is_some_and(|until| notes.tick.0 < until.0),
            ),
            (Trigger::Kill, is_dead),
            (Trigger::ThinkerKill, is_dead && !is_flimsy),
            (Trigger::WitKill, is_dead && !is_flimsy && credit.is_some()),
        ];
        let occasion = Occasion {
            victim: Some(hit.entity),
            credit: credit.unwrap_or(Credit::Weapon),
            ..here
        };
        for (trigger, _) in triggers.into_iter().filter(|(_, has_come)| *has_come) {
            notes.add(owner, trigger, occasion);
        }
    }
}

/// A gun's or a turret's shots that cross an edge, and those that end with no hit.
pub(super) fn of_flights(
    shots: Populated<
        (Entity, &Body, (&Owner, &Class, &Hull, &Expires), Flying),
        (With<Noticed>, Without<Turned>),
    >,
    torus: Res<Torus>,
    mut notes: Notes,
) {
    let mut found = Vec::new();
    for (entity, body, (owner, class, hull, expires), flying) in &shots {
        let trigger = match (class, hull) {
            (Class::Shot, Hull(1..)) if expires.0 <= notes.tick.0 => Trigger::Miss,
            (Class::Shot, Hull(1..))
                if has_crossed(&torus, flying.position(), flying.velocity()) =>
            {
                Trigger::ShotEdge
            }
            _ => continue,
        };
        let occasion = Occasion {
            shot: Some(entity),
            ..Occasion::at(flying.position(), flying.velocity())
        };
        found.push((body.id, *owner, trigger, occasion));
    }
    found.sort_unstable_by_key(|(id, ..)| *id);
    for (_, owner, trigger, occasion) in found {
        notes.add(owner, trigger, occasion);
    }
}
