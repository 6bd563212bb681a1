//! What a dodge does to the enemy: the shot turns gold, and the gun that fired it is exposed.

use deflection_rules::{Credit, Deed};
use deflection_sensors::Unseen;
use deflection_world::prelude::*;

use crate::outwit::Threat;

/// Only a shot that came this near exposes a boss. Flying about at random makes most shots miss by more.
const NARROW: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::React, answer_dodges);
}

fn answer_dodges(
    mut deeds: PopulatedMessageReader<Outwitted>,
    mut spawner: Spawner,
    mut threats: Query<(&Threat, &Class, &mut Body, &mut Velocity)>,
    senders: Query<Has<Champion>, With<Hull>>,
) {
    let keys = spawner.rules.crossfire.clone();
    let (exposed, expires) = (spawner.after(keys.exposed), spawner.after(keys.life));
    for deed in deeds.read().filter(|deed| deed.how == Deed::Dodge) {
        let Ok((threat, class, mut body, mut velocity)) = threats.get_mut(deed.threat) else {
            continue;
        };
        let mut shot = spawner.commands.entity(deed.threat);
        shot.insert(Turned::for_good(
            Credit::Bait,
            keys.on.then_some(deed.by),
            keys.damage,
        ));
        if !keys.on {
            continue;
        }
        shot.insert(Piercing);
        if *class == Class::Shot {
            // It is the players' now, so it passes through all of them.
            *body = body.on_layer(FRIENDLY_SHOTS.0, FRIENDLY_SHOTS.1);
            body.radius = body.radius.max(keys.radius);
            velocity.linear = (velocity.linear * keys.speed).clamp_length_max(MAX_SPEED);
            let gold = const { Appearance::new("gold-shot") };
            shot.insert((Team::Players, gold, Expires(expires)))
                .remove::<(Crew, Unseen)>();
        }
        if let Some(sender) = threat.sender
            && let Ok(is_champion) = senders.get(sender)
            && (!is_champion || threat.came_within(NARROW))
        {
            spawner.commands.entity(sender).insert(Exposed(exposed));
        }
    }
}
