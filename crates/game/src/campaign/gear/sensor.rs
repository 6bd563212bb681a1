//! Sensors that add to the display: where to lead, and what will cross the ship's path.

use bevy::prelude::*;
use deflection_physics::{Body, DT, Flight, Flying, Gravity, Intent, Path, Torus};
use deflection_snapshot::{RegisterState, Save};

use super::{MainGun, Ships, Targets, view};
use crate::{
    frame::Frame,
    players::{Player, Ship},
    rules::SensorKeys,
    sensors::Unseen,
    world::{AddToPhase, Class, Owner, Phase, Team},
};

/// The long path has a point every this many ticks.
const STRIDE: usize = 6;
/// More markers than this cannot be read on a screen.
const MOST_LEADS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Sensor>()
        .add_to_phase(Phase::Describe, (mark_leads, plot_paths));
}

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Sensor(pub SensorKeys);

fn mark_leads(
    (mut frame, torus): (ResMut<Frame>, Res<Torus>),
    players: Query<(&Player, &Sensor, &MainGun)>,
    (ships, targets): (Ships, Targets),
) {
    for (player, _, gun) in players.iter().filter(|(_, sensor, _)| sensor.0.lead) {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let near = targets.near(ship.position, Class::Craft, 2.0 * gun.range());
        let leads = near.iter().filter_map(|(_, body, target)| {
            let aim = gun.aim(
                (ship.position, ship.velocity),
                (&target.flight(), body.radius),
                *torus,
            );
            aim.expects_hit.then_some((body.id.0, aim.aim_point))
        });
        view(&mut frame, player).leads = leads.take(MOST_LEADS).collect();
    }
}

fn plot_paths(
    (mut frame, torus, gravity): (ResMut<Frame>, Res<Torus>, Res<Gravity>),
    players: Query<(&Player, &Sensor)>,
    ships: Query<(&Owner, &Body, Flying), With<Ship>>,
    others: Query<(&Body, &Team, &Class, Flying), Without<Unseen>>,
) {
    for (player, Sensor(keys)) in players.iter().filter(|(_, sensor)| sensor.0.path > 0.0) {
        let Some((_, ship, flying)) = ships.iter().find(|it| it.0.0 == player.number) else {
            continue;
        };
        let coast = |mut flight: Flight, radius| -> Vec<Vec2> {
            flight.intent = Intent::default();
            let path = Path::predict(flight, radius, &gravity, keys.path);
            path.points().iter().copied().step_by(STRIDE).collect()
        };
        let own = coast(flying.flight(), ship.radius);
        let hazards = others.iter().filter(|(_, team, class, _)| {
            **team != Team::Players && !matches!(class, Class::Pickup | Class::Terrain)
        });
        let warnings = hazards.filter_map(|(body, _, _, flying)| {
            let theirs = coast(flying.flight(), body.radius);
            let piece = own
                .windows(2)
                .zip(theirs.windows(2))
                .position(|(own, theirs)| {
                    let (from, to) = (theirs[0] - own[0], theirs[1] - own[1]);
                    torus.closest_approach(from, to - from, 1.0).1 < ship.radius + body.radius
                })?;
            Some((body.id.0, (piece * STRIDE) as f32 * DT))
        });
        let view = view(&mut frame, player);
        view.warnings = warnings.collect();
        view.warnings.sort_unstable_by_key(|(id, _)| *id);
        view.long_path = own;
    }
}
