//! The kick of a pulse engine.

use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
};

/// Adds speed at once, at each fresh press of thrust for which it is charged.
#[derive(Component, Debug, Clone, Save)]
pub struct Kicker {
    speed: f32,
    charge: Charge,
    was_thrusting: bool,
}

impl Effect for Kicker {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .engine
            .as_ref()
            .filter(|keys| keys.kick > 0.0)?;
        Some(Self {
            speed: keys.kick * fitted.ship.lightness,
            charge: Charge::new(keys.recharge),
            was_thrusting: false,
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Steer, kick)
            .add_to_phase(Phase::Describe, describe);
    }
}

impl Kicker {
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
        let Some((_, mut kicker)) = players
            .iter_mut()
            .find(|(player, _)| player.number == owner.0)
        else {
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
        frame.gear_mut(player.number).kick = Some(share);
    }
}
