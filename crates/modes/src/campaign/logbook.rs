//! Keeps each player's log: what did the damage, and how often they outwitted the enemy.

use deflection_mods::{MadeBy, Mods};
use deflection_rules::{Credit, run::Log};
use deflection_ships::Deflect;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Logbook>()
        .add_to_phase(Phase::React, note_hits);
}

/// A player's log, from the start of the run.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Logbook {
    pub log: Log,
    /// How many things the player's Deflect had caught when it was last looked at.
    caught: Option<u32>,
}

impl Logbook {
    pub fn new(log: Log) -> Self {
        Self { log, caught: None }
    }
}

fn note_hits(
    mut hits: MessageReader<Hit>,
    mut players: Query<(&Player, &Mods, Option<&Deflect>, &mut Logbook)>,
    victims: Query<(&Team, &Class, &Hull)>,
    culprits: Query<(Option<&MadeBy>, &Appearance)>,
) {
    for (_, _, deflect, mut book) in &mut players {
        let caught = deflect.map_or(0, |deflect| deflect.caught);
        let before = book.caught.replace(caught).unwrap_or(caught);
        book.log.returns = book.log.returns.saturating_add(caught - before);
    }
    for hit in hits.read() {
        let own =
            (players.iter_mut()).find(|(player, ..)| Some(Owner(player.number)) == hit.by.owner);
        let (Ok((Team::Enemies, Class::Craft, hull)), Some((_, mods, _, mut book))) =
            (victims.get(hit.entity), own)
        else {
            continue;
        };
        let (made, looks) = culprits.get(hit.by.entity).ok().unzip();
        let weapon = match hit.by.credit {
            Credit::Bait => "baits",
            Credit::Deflect => "Deflect",
            Credit::Rock => "rocks",
            Credit::Ram => "ramming",
            _ if hit.by.class == Class::Torpedo => "torpedoes",
            _ if looks == Some(&const { Appearance::new("ship-turret-missile") }) => {
                "turrets and wingmen"
            }
            _ => "the gun",
        };
        let source = made
            .flatten()
            .and_then(|made| mods.maker(*made))
            .unwrap_or(weapon);
        let dealt = book.log.dealt.entry(source.to_owned()).or_default();
        *dealt = dealt.saturating_add(hit.damage);
        let is_bait = hit.by.credit == Credit::Bait && hull.0 == 0;
        book.log.baits = book.log.baits.saturating_add(is_bait.into());
    }
}
