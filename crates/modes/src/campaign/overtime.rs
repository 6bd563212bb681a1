//! How quick a sector's enemies are, and what happens once it has gone on too long.

use deflection_sensors::Signature;
use deflection_weapons::{Calibre, Pace};
use deflection_world::prelude::*;

use super::sector::Job;

/// In overtime enemies get quicker by this share a second.
const HASTE: f32 = 0.01;
/// A boss's shells grow too, by this much a second, up to this radius.
const SWELLING: f32 = 3.0;
const LARGEST_SHELL: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Arrive, press);
}

/// Sets how quick new enemies are, and in overtime gives the ships away.
fn press(
    spawner: Spawner,
    mut job: Job,
    mut pace: ResMut<Pace>,
    mut signatures: Query<&mut Signature>,
    mut shells: Query<&mut Calibre, With<Champion>>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (own, overtime) = (
        spawner.rules.campaign(),
        sector.overtime(spawner.now(), &spawner.rules),
    );
    let threat = (1.0 + own.threat_pace * (sector.threat as f32 - 1.0)).max(0.1);
    pace.0 = own.pace * threat * (1.0 + HASTE * overtime.unwrap_or(0.0)).min(4.0);
    for mut shell in shells.iter_mut().filter(|_| overtime.is_some()) {
        shell.radius = LARGEST_SHELL.min(shell.radius + SWELLING * DT);
    }
    for mut signature in signatures.iter_mut().filter(|_| overtime.is_some()) {
        signature.revealed_until = spawner.after(1.0);
    }
}
