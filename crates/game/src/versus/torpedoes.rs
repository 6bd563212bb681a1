//! What a player's torpedo chases in Versus.

use bevy::prelude::*;
use deflection_guidance::Guidance;
use deflection_physics::{Body, Heading, Target, Torus};

use crate::{
    rules::Rules,
    world::{AddToPhase, Class, Owner, Phase, nearest},
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Steer, seek);
}

/// It chases the nearest rival until a rival's decoy is ahead of it and nearer, and then keeps to that.
fn seek(
    (rules, torus): (Res<Rules>, Res<Torus>),
    mut torpedoes: Query<(&Owner, &Transform, &Heading, &mut Target), With<Guidance>>,
    others: Query<((Entity, &Body, &Transform), &Owner, &Class)>,
) {
    for (owner, transform, heading, mut target) in &mut torpedoes {
        let chased = target.0.and_then(|it| others.get(it).ok());
        if chased.is_some_and(|(.., class)| *class == Class::Decoy) {
            continue;
        }
        let from = transform.translation.xy();
        let is_in_sight = |decoy: &Transform| {
            let offset = torus.delta(from, decoy.translation.xy());
            rules.decoy.is_seen(offset, heading.0)
        };
        let lures = others.iter().filter(|((.., at), other, class)| {
            *other != owner
                && (**class == Class::Craft || **class == Class::Decoy && is_in_sight(at))
        });
        target.0 = nearest(&torus, from, lures.map(|it| it.0));
    }
}
