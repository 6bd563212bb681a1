//! What a body can take, what it deals, and what protects it.

use deflection_rules::{Credit, prelude::*};

use crate::body::Owner;

/// How many times the usual damage an exposed body takes.
const EXPOSURE: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Hull>()
        .register_component_state::<Damage>()
        .register_component_state::<Shield>()
        .register_component_state::<Armour>()
        .register_component_state::<Weakness>()
        .register_component_state::<Recovery>()
        .register_component_state::<Exposed>()
        .register_component_state::<Champion>()
        .register_component_state::<Turned>()
        .register_component_state::<SecondHand>()
        .register_component_state::<Bouncy>();
}

/// How much more damage a body can take. At zero it is a wreck; with no hull, nothing harms it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Hull(pub u32);

/// What a body takes from the [`Hull`] of another, once each time that they meet.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub struct Damage(pub u32);

/// Everything passes through this body up to and including this tick.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Shield(pub u64);

impl Shield {
    /// Whether it holds in this tick.
    pub fn is_up(&self, now: u64) -> bool {
        self.0 >= now
    }
}

/// Only what has been [`Turned`] can harm this body. Anything else that hits it is stopped.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Armour;

/// What has been [`Turned`] does this many times its damage to this body.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Weakness(pub u32);

/// After a hit that this body survives, all but terrain passes through it for a while.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Recovery {
    ticks: u32,
    until: Option<u64>,
}

impl Recovery {
    /// A recovery that lasts this many seconds after each hit.
    pub fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds),
            until: None,
        }
    }

    /// Starts the recovery, after a hit at this tick.
    pub(crate) fn begin(&mut self, now: u64) {
        self.until = Some(now + u64::from(self.ticks));
    }

    /// Whether the body is still recovering from a hit at this tick.
    pub fn is_safe(&self, now: u64) -> bool {
        self.until.is_some_and(|until| now < until)
    }
}

/// Anything but terrain bounces off this body, and neither is harmed.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Bouncy;

/// This body takes triple damage before this tick.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Exposed(pub u64);

/// A boss or a rival. No accident harms it, and no hit takes its hull below `floor`.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Champion {
    /// The hull at which its next phase begins, or it flees.
    pub floor: u32,
}

/// A player has turned this body against the enemy, by a bait, a Deflect or a shove.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Turned {
    /// How they did that.
    pub credit: Credit,
    /// Who is paid for what it destroys, if anyone is.
    pub by: Option<Owner>,
    /// What it deals to anything that is not the players'.
    pub damage: u32,
    /// The tick at which that ends.
    pub until: u64,
}

impl Turned {
    /// One that stays so for as long as it lasts.
    pub fn for_good(credit: Credit, by: Option<Owner>, damage: u32) -> Self {
        Self {
            credit,
            by,
            damage,
            until: u64::MAX,
        }
    }
}

/// Marks a body that no player aimed. To a [`Champion`] it deals only half its plain [`Damage`], however it was
/// [`Turned`], and even while that is [`Exposed`].
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct SecondHand;

/// One body's attack on another.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub damage: u32,
    pub team: Team,
    pub turned: Option<Turned>,
    pub is_second_hand: bool,
}

/// All that changes how much hull a body loses to a blow.
#[derive(QueryData)]
pub(crate) struct Protection {
    pub team: &'static Team,
    is_armoured: Has<Armour>,
    weakness: Option<&'static Weakness>,
    exposed: Option<&'static Exposed>,
    champion: Option<&'static Champion>,
}

impl ProtectionItem<'_, '_> {
    /// How much of this hull the blow takes.
    pub fn loss(&self, blow: Blow, hull: Hull, now: u64) -> u32 {
        let is_plain = blow.is_second_hand && self.champion.is_some();
        let turned = (blow.turned)
            .filter(|turned| now < turned.until && *self.team != Team::Players && !is_plain);
        let damage = match turned {
            Some(turned) => (turned.damage.max(blow.damage))
                .saturating_mul(self.weakness.map_or(1, |weakness| weakness.0)),
            None if self.is_armoured => 0,
            None if self.champion.is_some() && blow.team != Team::Players => 0,
            None if is_plain => blow.damage.div_ceil(2),
            None => blow.damage,
        };
        // A shot that goes home by luck while a boss is exposed by luck would take a quarter of its hull.
        let can_expose = self.champion.is_none() || !is_plain && turned.is_none();
        let is_exposed = can_expose && self.exposed.is_some_and(|exposed| now < exposed.0);
        let floor = self.champion.map_or(0, |champion| champion.floor);
        (damage.saturating_mul(if is_exposed { EXPOSURE } else { 1 }))
            .min(hull.0.saturating_sub(floor))
    }
}
