//! The lead marker, which shows where to point to hit each enemy in range.

use deflection_world::prelude::*;

use super::gun::MainGun;
use crate::{
    fitting::{Effect, Fitted},
    queries::{Ships, Targets},
};

/// More markers than this cannot be read on a screen.
const MOST_LEADS: usize = 4;

/// A sensor that marks leads.
#[derive(Component, Debug, Clone, Save)]
pub struct LeadMarker;

impl Effect for LeadMarker {
    fn of(fitted: &Fitted) -> Option<Self> {
        fitted.component.sensor.as_ref()?.lead.then_some(Self)
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Describe, mark_leads);
    }
}

fn mark_leads(
    mut frame: ResMut<Frame>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    players: Query<(&Player, &MainGun), With<LeadMarker>>,
    ships: Ships,
    targets: Targets,
) {
    for (player, gun) in &players {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let near = targets.near(ship.flight.position, Class::Craft, 2.0 * gun.range());
        let leads = near.iter().filter_map(|(_, body, target)| {
            let aim = gun.aim(
                &ship.flight,
                &target.flight(),
                body.radius,
                *torus,
                &gravity,
            );
            aim.expects_hit.then_some((body.id.0, aim.aim_point))
        });
        frame.gear_mut(player.number).leads = leads.take(MOST_LEADS).collect();
    }
}
