//! What passes through what, although their layers touch.

use deflection_rules::prelude::*;

use crate::{players::Ship, policies::Policies};

/// Under the policy `fair_warning`, the seconds for which a thing must be in view before it can harm a ship.
const WARNING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Crew>()
        .register_component_state::<Flimsy>()
        .register_component_state::<Piercing>()
        .register_component_state::<HarmlessUntil>()
        .register_component_state::<Warned>();
}

/// Bodies of one crew pass through each other, as a gun's shots do through its own boss or escort.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Crew(pub u32);

/// Marks a craft that stops nothing which is [`Piercing`], and that a blast destroys.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Flimsy;

/// Marks a body that goes through what is [`Flimsy`] unharmed.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Piercing;

/// Before this tick, this body and a ship pass through each other. On a ship it holds for everything
/// that has not been [`Warned`] of.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct HarmlessUntil(pub u64);

impl HarmlessUntil {
    /// For a body that is first in view at this tick.
    pub fn noticed(now: u64) -> Self {
        Self(now + 2 + u64::from(ticks(WARNING)))
    }
}

/// Marks a shot that was signalled, and so can harm a ship from the start.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Warned;

/// All that decides whether a body passes through another.
#[derive(QueryData)]
pub struct Passage {
    crew: Option<&'static Crew>,
    harmless: Option<&'static HarmlessUntil>,
    is_warned: Has<Warned>,
    is_ship: Has<Ship>,
    class: &'static Class,
}

impl PassageItem<'_, '_> {
    /// Whether the two pass through each other at this tick.
    pub fn passes(&self, other: &Self, now: u64) -> bool {
        let is_new = |body: &Self| body.harmless.is_some_and(|until| now < until.0);
        let spares = |ship: &Self, body: &Self| {
            let is_unwarned = !body.is_warned && *body.class != Class::Terrain;
            ship.is_ship && is_unwarned && (is_new(ship) || is_new(body))
        };
        (self.crew.is_some() && self.crew == other.crew)
            || spares(self, other)
            || spares(other, self)
    }
}

/// Gives the players time to notice a new body, unless the scenario placed it.
pub(crate) fn give_warning(body: &mut EntityWorldMut, team: Team) {
    let now = body.resource::<Tick>().0;
    let matters = body.contains::<Ship>() || (team != Team::Players && !body.contains::<Warned>());
    if matters && now > 0 && body.resource::<Policies>().fair_warning {
        body.insert_if_new(HarmlessUntil::noticed(now));
    }
}
