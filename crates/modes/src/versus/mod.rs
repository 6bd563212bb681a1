//! Versus: two to four ships against each other, in rounds. The last ship wins a round, and a ring
//! that closes on the centre makes sure that there is a fight.

mod arenas;
mod ring;
mod rounds;

use deflection_pilot::{Briefing, Briefings, Goal, Skill};
use deflection_rules::rules::Strength;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let rules = app.world().resource::<Rules>();
    let seats = app.world().resource::<Scenario>().players.iter();
    let briefings = seats.map(|seat| brief(rules.versus().strength(seat.strength), rules));
    app.insert_resource(Briefings(briefings.collect()))
        .insert_resource(Policies {
            lives: Lives::ByMode,
            friendly_fire: true,
            ..default()
        })
        .add_plugins((rounds::plugin, ring::plugin));
}

/// A computer pilot closes to its distance from a rival, within the limits of its strength.
fn brief(strength: &Strength, rules: &Rules) -> Briefing {
    let skill = Skill {
        reaction: strength.reaction,
        notices: strength.notices,
        error: strength.error.to_radians(),
        fire_every: strength.fire_every,
        shoots: strength.shoots,
        uses_stores: strength.stores,
        outwits: strength.stores && strength.shoots,
        evades: true,
        screen_only: false,
        has_stick: true,
        ..Skill::standard(rules)
    };
    Briefing {
        skill,
        goal: Goal::Hunt {
            distance: Some(strength.distance),
        },
    }
}
