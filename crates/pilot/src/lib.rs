//! The computer pilot. A mode gives it a [`Skill`] and a [`Goal`], and it flies with the controls that a
//! person has.
//!
//! Twelve times a second it notes the bodies nearby, chooses a target, and tries manoeuvres ahead. When
//! none is needed it turns to the target and shoots.

mod briefing;
mod evade;
mod fly;
mod perception;
mod shooting;
mod sight;
mod situation;
mod travel;
mod wits;

use deflection_rules::scenario::Pilot;
use deflection_world::prelude::*;

pub use self::briefing::{Briefing, Briefings, Fence, Goal, Skill};

/// Has the pilot fly each seat that the scenario gives it.
pub fn plugin(app: &mut App) {
    let seats = &app.world().resource::<Scenario>().players;
    if seats.iter().all(|seat| seat.pilot != Pilot::Auto) {
        return;
    }
    if !app.world().contains_resource::<Briefings>() {
        let skill = Skill::standard(app.world().resource::<Rules>());
        app.insert_resource(Briefings(vec![
            Briefing {
                skill,
                goal: Goal::Clear
            };
            MAX_PLAYERS
        ]));
    }
    app.add_plugins(fly::plugin);
}
