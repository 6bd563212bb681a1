//! Each player's display, the ship's path, and the wait for a new ship.

use bevy::prelude::*;
use deflection_physics::{Body, DT, Flying, Gravity, Path};
use deflection_spawn_safety::ShipMaker;

use crate::{
    PlayerResult,
    frame::{Frame, PlayerView, SpawnView, Status, Wait},
    rules::Rules,
    ships::Drive,
    world::{AddToPhase, Owner, Phase, Player, Ship},
};

/// Drawn paths have a point every this many ticks.
const STRIDE: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::List, describe);
}

fn describe(
    mut frame: ResMut<Frame>,
    rules: Res<Rules>,
    gravity: Res<Gravity>,
    players: Query<(
        &Player,
        &ShipMaker,
        &Drive,
        &deflection_rules::run::ShipNumbers,
    )>,
    ships: Query<(&Owner, &Body, Flying), With<Ship>>,
) {
    frame.players.resize_with(players.count(), default);
    for (player, maker, drive, numbers) in &players {
        let recharging = drive.charged.saturating_sub(frame.tick) as f32 * DT * numbers.boosts.jump;
        frame.players[player.number] = PlayerView {
            status: Status {
                score: player.score,
                reserve: player.reserve,
                endless: player.endless,
                out: player.is_out(),
                ..default()
            },
            hyperspace: (1.0 - recharging / rules.hyperspace.recharge.max(DT)).max(0.0),
            has_left: player.has_left(),
            spawn: (!player.is_out()).then(|| spawn_view(maker)),
            ..default()
        };
    }
    for (owner, body, ship) in &ships {
        let path = Path::predict(ship.flight(), body.radius, &gravity, rules.path_seconds());
        frame.players[owner.0].turn_rate = ship.flight().engine.turn_rate;
        frame.players[owner.0].path = path.points().iter().copied().step_by(STRIDE).collect();
    }
}

fn spawn_view(maker: &ShipMaker) -> SpawnView {
    let holds = maker.holds().iter().map(|(hold, id)| (*hold, id.0));
    SpawnView {
        position: maker.site.home,
        clearance: maker.site.clearance,
        lookahead: maker.site.lookahead,
        wait: maker.is_waiting().then(|| Wait {
            delay: maker.delay_left(),
            patience: maker.patience_left(),
            holds: holds.collect(),
        }),
    }
}

/// Each player's part of the `end` event.
pub(crate) fn results(world: &mut World) -> Vec<PlayerResult> {
    let mut query = world.query::<&Player>();
    let mut players: Vec<_> = query.iter(world).collect();
    players.sort_unstable_by_key(|player| player.number);
    let result = |player: &Player| PlayerResult {
        score: player.score,
        reserve: player.reserve,
    };
    players.into_iter().map(result).collect()
}
