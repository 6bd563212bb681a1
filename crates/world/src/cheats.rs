//! Cheats. They come in as commands, so a replay holds them too.

use deflection_rules::{Cheat, prelude::*};

use crate::{
    asteroids::Asteroid,
    inputs::TickInputs,
    phases::{AddToPhase, Phase},
    players::Player,
    spawner::Spawner,
    wave::{Wave, WaveMember},
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Command, cheat);
}

fn cheat(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    mut wave: ResMut<Wave>,
    mut players: Query<&mut Player>,
    bodies: Query<(Entity, Has<Asteroid>), Or<(With<Asteroid>, With<WaveMember>)>>,
) {
    let mut skips = false;
    for command in &inputs.commands {
        match command {
            Command::Cheat(Cheat::EndlessShips) => players
                .iter_mut()
                .for_each(|mut player| player.endless ^= true),
            Command::Cheat(Cheat::NoAsteroids) => wave.bans_asteroids ^= true,
            Command::Cheat(Cheat::SkipWave) => skips = true,
            _ => {}
        }
    }
    if skips {
        wave.skip(spawner.now());
    }
    if skips || wave.bans_asteroids {
        let cleared = bodies.iter().filter(|(_, is_rock)| skips || *is_rock);
        spawner.remove(cleared.map(|(entity, _)| entity));
    }
}
