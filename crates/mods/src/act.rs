//! Carries out the effects that are due.

use deflection_rules::{
    Credit,
    rules::{Action, ModEffect, Origin},
};
use deflection_sensors::Signature;
use deflection_ships::{Deflect, MainGun, Ships, Wingman};
use deflection_world::prelude::*;

use crate::{
    field::{Enemies, Field},
    held::{MadeBy, Mods, Occasion},
    lasting::Curving,
};

/// While a player's mods have this many bodies in the arena, they launch no more.
const MOST_BODIES: usize = 80;
/// All that mods make passes through each other.
pub(crate) const CREW: Crew = Crew(u32::MAX);
/// How far off an enemy can be, for an effect to go to it or aim at it.
pub(crate) const REACH: f32 = 650.0;

/// One action, at one place.
pub(crate) struct Act<'a, 'w, 's> {
    pub spawner: &'a mut Spawner<'w, 's>,
    pub field: &'a Field,
    pub keys: &'a ModEffect,
    pub occasion: Occasion,
    pub made: MadeBy,
    /// How many more bodies it may launch.
    pub room: &'a mut usize,
}

impl Act<'_, '_, '_> {
    /// Makes a new body this effect's, with its damage and with the credit of what set it off.
    pub fn adopt(&mut self, body: Entity) -> EntityCommands<'_> {
        let (credit, owner) = (self.occasion.credit, self.made.owner);
        let turned = Turned::for_good(credit, Some(owner), self.keys.damage);
        let mut body = self.spawner.commands.entity(body);
        body.insert((self.made, owner, CREW, Damage(self.keys.damage)))
            .insert_if(turned, || credit != Credit::Weapon);
        body
    }
}

pub(super) fn act(
    mut spawner: Spawner,
    mut players: Query<(Entity, &Player, &mut Mods)>,
    ships: Ships,
    enemies: Enemies,
    made: Query<&MadeBy>,
    wingmen: Query<(&Body, &Wingman, &Transform)>,
) {
    let mut field = None;
    for (seat, player, mut mods) in &mut players {
        if mods.due.is_empty() {
            continue;
        }
        let due = std::mem::take(&mut mods.due);
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let field = &*field.get_or_insert_with(|| enemies.survey());
        let own = || made.iter().filter(|made| made.owner == ship.owner);
        let mut room = MOST_BODIES.saturating_sub(own().count());
        let mut wing: Vec<_> = (wingmen.iter())
            .filter(|(_, wingman, _)| wingman.owner == ship.owner)
            .collect();
        wing.sort_unstable_by_key(|(body, ..)| body.id);
        spawner.act_for(ship.body);
        for (effect, occasion) in due {
            let (keys, made) = (
                mods.effect(effect).clone(),
                MadeBy {
                    owner: ship.owner,
                    effect,
                },
            );
            let nearest = || field.targets(ship.flight.position, REACH).first().copied();
            let places = match keys.at {
                Origin::There => vec![spawner.torus.wrap(occasion.place)],
                Origin::Ship => vec![ship.flight.position],
                Origin::Enemy => Vec::from_iter(
                    field
                        .get(occasion.sender)
                        .or_else(nearest)
                        .map(|foe| foe.position),
                ),
                Origin::Wingmen => wing.iter().map(|(.., at)| at.translation.xy()).collect(),
            };
            for place in places {
                let mut act = Act {
                    spawner: &mut spawner,
                    field,
                    keys: &keys,
                    occasion: Occasion { place, ..occasion },
                    made,
                    room: &mut room,
                };
                let has_acted = match keys.action {
                    Action::Shots | Action::Torpedoes | Action::Rocks => act.launch(),
                    Action::Mine => act.lay_mine(),
                    Action::Wingmen => act.call_wingmen(&mut mods.chance),
                    Action::Moons => act.make_up_moons(own().filter(|own| **own == made).count()),
                    Action::Blast => act.blast(),
                    Action::Arc => act.arc(),
                    Action::Well => act.open_well(),
                    Action::Slow
                    | Action::Expose
                    | Action::Stall
                    | Action::Mislead
                    | Action::Gild => act.afflict(),
                    Action::Curve | Action::Pierce | Action::Double => act.change_shot(),
                    Action::Charge | Action::Hurry | Action::Ambush | Action::Shield => {
                        act.help(seat, ship.entity)
                    }
                };
                if has_acted && let Some(key) = mods.news_of(effect, spawner.now()) {
                    spawner.log(Event::Triggered {
                        key,
                        player: player.number,
                        position: place,
                    });
                }
            }
        }
    }
}

impl Act<'_, '_, '_> {
    fn change_shot(&mut self) -> bool {
        let shot = self.occasion.shot;
        let Some(mut shot) = shot.and_then(|shot| self.spawner.commands.get_entity(shot).ok())
        else {
            return false;
        };
        match self.keys.action {
            Action::Curve => _ = shot.insert(Curving),
            Action::Pierce => _ = shot.insert(Piercing),
            _ => {
                let slug = const { Appearance::new("ship-slug") };
                (shot.entry::<Damage>()).and_modify(|mut own| own.0 = own.0.saturating_mul(2));
                (shot.entry::<Turned>())
                    .and_modify(|mut own| own.damage = own.damage.saturating_mul(2));
                shot.insert_if(slug, || self.occasion.credit == Credit::Weapon);
            }
        }
        true
    }

    /// Does something for the player, whose entity is `seat`, or for their ship.
    fn help(&mut self, seat: Entity, ship: Entity) -> bool {
        let (now, until, presses) = (
            self.spawner.now(),
            self.spawner.after(self.keys.seconds),
            self.keys.count as f32,
        );
        let mut seat = self.spawner.commands.entity(seat);
        match self.keys.action {
            Action::Charge => {
                _ = seat
                    .entry::<Deflect>()
                    .and_modify(move |mut own| own.gain(presses, now))
            }
            Action::Hurry => {
                _ = seat
                    .entry::<MainGun>()
                    .and_modify(move |mut own| own.hurried_until = own.hurried_until.max(until))
            }
            Action::Ambush => {
                _ = seat
                    .entry::<Signature>()
                    .and_modify(|mut own| own.is_primed = true)
            }
            _ => {
                (self.spawner.commands.entity(ship).entry::<Shield>())
                    .and_modify(move |mut own| own.0 = own.0.max(until))
                    .or_insert(Shield(until));
            }
        }
        true
    }
}
