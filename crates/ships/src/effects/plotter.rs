//! The plotter, which draws the ship's path far ahead and flags whatever will cross it.

use deflection_sensors::Unseen;
use deflection_world::prelude::*;

use crate::fitting::{Effect, Fitted};

/// The long path has a point every this many ticks.
const STRIDE: usize = 6;

/// A sensor that looks so many seconds ahead.
#[derive(Component, Debug, Clone, Save)]
pub struct Plotter {
    seconds: f32,
}

impl Effect for Plotter {
    fn of(fitted: &Fitted) -> Option<Self> {
        let seconds = fitted.component.sensor.as_ref()?.path;
        (seconds > 0.0).then_some(Self { seconds })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Describe, plot_paths);
    }
}

fn plot_paths(
    mut frame: ResMut<Frame>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    players: Query<(&Player, &Plotter)>,
    ships: Query<(&Owner, &Body, Flying), With<Ship>>,
    others: Query<(&Body, &Team, &Class, Flying), Without<Unseen>>,
) {
    for (player, plotter) in &players {
        let Some((_, ship, flying)) = ships.iter().find(|(owner, ..)| owner.0 == player.number)
        else {
            continue;
        };
        let coast = |mut flight: Flight, radius| -> Vec<Vec2> {
            flight.intent = Intent::default();
            let path = Path::predict(flight, radius, &gravity, plotter.seconds);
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
        let view = frame.gear_mut(player.number);
        view.warnings = warnings.collect();
        view.warnings.sort_unstable_by_key(|(id, _)| *id);
        view.long_path = own;
    }
}
