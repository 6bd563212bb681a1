//! Cheats. They come in as commands, so a replay holds them too.

use bevy::prelude::*;
use deflection_physics::Body;

use super::{Player, Spawner, Stage, TickInputs, Wave, saucer_visits::Visits};
use crate::{Cheat, Command, Kind, Thing};

pub(super) fn plugin(app: &mut App) {
    let is_wanted = |inputs: Res<TickInputs>, wave: Res<Wave>| {
        !inputs.commands.is_empty() || wave.bans_asteroids
    };
    app.add_systems(FixedUpdate, cheat.in_set(Stage::Cheats).run_if(is_wanted));
}

fn cheat(
    mut spawner: Spawner,
    (inputs, mut wave, mut visits): (Res<TickInputs>, ResMut<Wave>, Option<ResMut<Visits>>),
    mut players: Query<&mut Player>,
    bodies: Query<(Entity, &Body, &Thing)>,
) {
    let mut skips = false;
    for command in &inputs.commands {
        match command {
            Command::Cheat(Cheat::EndlessShips) => players
                .iter_mut()
                .for_each(|mut player| player.endless ^= true),
            Command::Cheat(Cheat::NoAsteroids) => wave.bans_asteroids ^= true,
            Command::Cheat(Cheat::CallSaucer) => {
                visits.iter_mut().for_each(|visits| visits.quiet = u32::MAX)
            }
            Command::Cheat(Cheat::SkipWave) => skips = true,
            _ => {}
        }
    }
    if skips {
        wave.skip(spawner.now());
    }
    spawner.remove(bodies.iter().filter(|(.., thing)| match thing.kind() {
        Kind::Asteroid => skips || wave.bans_asteroids,
        Kind::Carrier | Kind::Raider => skips,
        _ => false,
    }));
}
