//! A player's ships: losing one, waiting for the next, and running out.

use bevy::prelude::*;
use deflection_physics::ticks;
use deflection_spawn_safety::{ShipMaker, ShipReady, Site};

use super::{Piloting, Spawner, Stage, Wreck, ship, start::UP};
use crate::{Event, Thing, rules::Rules, scenario::Scenario};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            lose_ships.in_set(Stage::Losses).run_if(on_message::<Wreck>),
            launch_ships
                .in_set(Stage::Launch)
                .run_if(on_message::<ShipReady>),
        ),
    );
}

/// One player. The entity also has the player's [`ShipMaker`].
#[derive(Component, Debug, Hash)]
#[require(Piloting, super::hyperspace::Drive)]
pub(crate) struct Player {
    /// Which of the inputs' controls are this player's.
    pub seat: usize,
    pub score: u64,
    /// Ships still to come, counting one that is awaited.
    pub reserve: u32,
    /// Whether ships cost nothing.
    pub endless: bool,
    /// The tick at which the ShipMaker last made a ship.
    pub launched: u64,
    standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Standing {
    /// The ship is in the arena or in hyperspace.
    Playing,
    Waiting,
    Out,
}

/// The player whose ship, shot or device this is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Owner(pub Entity);

impl Player {
    pub(super) fn new(scenario: &Scenario, rules: &Rules) -> Self {
        Self {
            seat: 0,
            score: scenario.score,
            reserve: scenario.reserve.unwrap_or(rules.ship.reserve),
            endless: scenario.mode.has_endless_ships(),
            launched: 0,
            standing: Standing::Playing,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.standing == Standing::Waiting
    }

    pub fn is_out(&self) -> bool {
        self.standing == Standing::Out
    }

    /// Whether a ship appeared so lately that raiders and carriers hold their fire.
    pub fn is_truce(players: &Query<&Self>, rules: &Rules, now: u64) -> bool {
        players
            .iter()
            .any(|player| now < player.launched + u64::from(ticks(rules.spawn.truce)))
    }

    /// Notes that there is no ship, and says whether another is due.
    pub(super) fn send_for_ship(&mut self) -> bool {
        let is_due = self.endless || self.reserve > 0;
        self.standing = if is_due {
            Standing::Waiting
        } else {
            Standing::Out
        };
        is_due
    }
}

pub(super) fn ship_maker(rules: &Rules) -> ShipMaker {
    let site = Site::new(rules.home(rules.well().as_ref()), rules.ship.radius)
        .with_clearance(rules.spawn.clearance)
        .with_lookahead(rules.spawn.lookahead);
    ShipMaker::new(site, rules.spawn.delay, rules.spawn.patience)
}

fn lose_ships(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut players: Query<(&mut Player, &mut ShipMaker)>,
) {
    for wreck in wrecks.read().filter(|wreck| wreck.thing == Thing::Ship) {
        let Some(Ok((mut player, mut maker))) = wreck.owner.map(|owner| players.get_mut(owner.0))
        else {
            continue;
        };
        if player.send_for_ship() {
            maker.request();
        } else if players.iter().all(|(player, _)| player.is_out()) {
            spawner.log(Event::GameOver);
        }
    }
}

fn launch_ships(
    mut spawner: Spawner,
    mut ready: MessageReader<ShipReady>,
    mut players: Query<&mut Player>,
) {
    for ready in ready.read() {
        let Ok(mut player) = players.get_mut(ready.maker) else {
            continue;
        };
        if !player.endless {
            player.reserve = player.reserve.saturating_sub(1);
        }
        (player.standing, player.launched) = (Standing::Playing, spawner.now());
        // A ship in orbit faces the way that it is going.
        let heading = ready
            .velocity
            .try_normalize()
            .map_or(UP.to_radians(), Vec2::to_angle);
        let shield = ready
            .shield
            .map(|seconds| ship::Shield(spawner.after(seconds)));
        let owner = Owner(ready.maker);
        let mut ship = ship::spawn(&mut spawner, owner, ready.position, ready.velocity, heading);
        if let Some(shield) = shield {
            ship.insert(shield);
        }
    }
}
