//! The kick of a pulse engine.

use bevy::prelude::*;
use deflection_physics::{Heading, Intent, Tick, Velocity};
use deflection_snapshot::{RegisterState, Save};

use super::{Charge, view};
use crate::{
    frame::Frame,
    players::{Player, Ship},
    rules::EngineKeys,
    world::{AddToPhase, Owner, Phase},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Kicker>()
        .add_to_phase(Phase::Steer, kick)
        .add_to_phase(Phase::Describe, describe);
}

/// Adds speed at once, at each fresh press of thrust for which it is charged.
#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Kicker {
    speed: f32,
    charge: Charge,
    was_thrusting: bool,
}

impl Kicker {
    pub(super) fn new(keys: &EngineKeys, lightness: f32) -> Self {
        Self {
            speed: keys.kick * lightness,
            charge: Charge::new(keys.recharge),
            was_thrusting: false,
        }
    }

    /// The speed that a fresh press would add now.
    pub fn speed(&self, now: u64) -> f32 {
        if self.charge.is_ready(now) {
            self.speed
        } else {
            0.0
        }
    }
}

fn kick(
    tick: Res<Tick>,
    mut players: Query<(&Player, &mut Kicker)>,
    mut ships: Query<(&Owner, &Intent, &Heading, &mut Velocity), With<Ship>>,
) {
    for (owner, intent, heading, mut velocity) in &mut ships {
        let Some((_, mut kicker)) = players.iter_mut().find(|it| it.0.number == owner.0) else {
            continue;
        };
        let was_thrusting = std::mem::replace(&mut kicker.was_thrusting, intent.thrust > 0.0);
        if kicker.was_thrusting && !was_thrusting && kicker.charge.is_ready(tick.0) {
            velocity.linear += Vec2::from_angle(heading.0) * kicker.speed;
            kicker.charge.spend(tick.0);
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Kicker)>) {
    for (player, kicker) in &players {
        let share = kicker.charge.share(frame.tick);
        view(&mut frame, player).kick = Some(share);
    }
}
