//! What a body can take, what it deals, and what protects it.

use deflection_rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Hull>()
        .register_component_state::<Damage>()
        .register_component_state::<Shield>()
        .register_component_state::<Armour>()
        .register_component_state::<Weakness>()
        .register_component_state::<Recovery>()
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

/// Only its own side can harm this body. Anything else that hits it is stopped.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Armour;

/// Its own side's hits do this many times their damage to this body.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Weakness(pub u32);

/// After a hit that this body survives, all but terrain passes through it for a while.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Recovery {
    ticks: u32,
    until: Option<u64>,
}

impl Recovery {
    /// For this many seconds.
    pub fn new(seconds: f32) -> Self {
        Self {
            ticks: ticks(seconds),
            until: None,
        }
    }

    /// Begins that while.
    pub(crate) fn begin(&mut self, now: u64) {
        self.until = Some(now + u64::from(self.ticks));
    }

    /// Whether that while has not ended yet.
    pub fn is_safe(&self, now: u64) -> bool {
        self.until.is_some_and(|until| now < until)
    }
}

/// Anything but terrain bounces off this body, and neither is harmed.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Bouncy;
