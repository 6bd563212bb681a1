//! Point defence, which shoots down a torpedo that comes close.

use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
    queries::{Ships, Targets},
};

#[derive(Component, Debug, Clone, Save)]
pub(super) struct PointDefence {
    range: f32,
    charge: Charge,
}

impl Effect for PointDefence {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .defence
            .as_ref()
            .filter(|keys| keys.point_defence)?;
        Some(Self {
            range: keys.range,
            charge: Charge::new(keys.recharge),
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, shoot_down)
            .add_to_phase(Phase::Describe, describe);
    }
}

fn shoot_down(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut PointDefence)>,
    ships: Ships,
    targets: Targets,
) {
    let now = spawner.now();
    for (player, mut defence) in &mut players {
        let Some(ship) = ships.of(player).filter(|_| defence.charge.is_ready(now)) else {
            continue;
        };
        let from = ship.flight.position;
        if let Some((torpedo, _, flying)) =
            targets.near(from, Class::Torpedo, defence.range).first()
        {
            defence.charge.spend(now);
            ship.shoot_down(&mut spawner, *torpedo, flying.position());
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &PointDefence)>) {
    for (player, defence) in &players {
        let share = defence.charge.share(frame.tick);
        frame.gear_mut(player.number).point_defence = Some((share, defence.range));
    }
}
