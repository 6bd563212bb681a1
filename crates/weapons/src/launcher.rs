//! What launches enemy torpedoes.

use deflection_orbit::{Navigator, Planner};
use deflection_sensors::{Known, Quarry, Revealed};
use deflection_world::prelude::*;

use crate::{
    outwit::Threat,
    torpedo::{Seeker, spawn_torpedo},
};

/// How a rocket is steered where the rules' own torpedoes are not rockets, and its turn rate in degrees a second.
pub const ROCKETS: (Steered, f32) = (Steered::Planner(Planner::Predictive), 180.0);

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Launcher>()
        .add_to_phase_if(Needs::Enemies, Phase::Fire, launch);
}

/// Signals, and then launches a torpedo at the body's [`Quarry`].
#[derive(Component, Debug, Clone, Save)]
#[require(Quarry, Revealed)]
pub struct Launcher {
    /// It does not signal while this many rockets are in flight or signalled, from all launchers.
    pub most_rockets: Option<u32>,
    /// What steers its torpedoes, and their turn limit in degrees a second.
    steering: (Steered, f32),
    /// In ticks.
    pub(super) reload: u32,
    /// The first tick at which the next launch may be signalled.
    due: u64,
    /// When the launch that has been signalled happens.
    leaves: Option<u64>,
}

impl Launcher {
    /// A launcher that first signals at tick `due`, and `reload` seconds after each launch.
    pub fn new(steering: (Steered, f32), reload: f32, due: u64) -> Self {
        Self {
            most_rockets: None,
            steering,
            reload: ticks(reload).max(1),
            due,
            leaves: None,
        }
    }

    /// How far its signal has got, from 0 to 1.
    pub fn progress(&self, now: u64, rules: &Rules) -> Option<f32> {
        let left = self.leaves?.saturating_sub(now) as f32 * DT;
        Some((1.0 - left / rules.torpedo.signal.max(DT)).max(0.0))
    }
}

fn launch(
    mut spawner: Spawner,
    roster: Roster,
    mut launchers: Query<(
        &Body,
        (Entity, &Kind),
        Flying,
        &Quarry,
        &mut Revealed,
        &mut Launcher,
    )>,
    known: Known,
    rockets: Query<(), (With<Seeker>, With<Navigator>)>,
) {
    let now = spawner.now();
    let mut ready: Vec<_> = (launchers.iter_mut())
        .filter(|(.., launcher)| launcher.due <= now)
        .collect();
    if ready.is_empty() {
        return;
    }
    // Whoever has waited longest has the first claim on the rockets that are allowed.
    ready.sort_unstable_by_key(|(body, .., launcher)| (launcher.due, body.id));
    let signalled = ready
        .iter()
        .filter(|(.., launcher)| launcher.leaves.is_some());
    let mut rockets = rockets.count() + signalled.count();

    for (body, (entity, kind), flying, quarry, mut revealed, mut launcher) in ready {
        let ship = known.get(quarry.0).filter(|ship| !ship.is_lost);
        let Some(ship) = ship.filter(|ship| !roster.is_truce(Some(&ship.owner))) else {
            launcher.leaves = None;
            continue;
        };
        match launcher.leaves {
            None if (launcher.most_rockets).is_some_and(|most| rockets >= most as usize) => {}
            None => {
                rockets += 1;
                let leaves = spawner.after(spawner.rules.torpedo.signal);
                (launcher.leaves, revealed.0) = (Some(leaves), revealed.0.max(leaves + 1));
                spawner.log(Event::Signalled {
                    shooter: body.id.0,
                    launch: true,
                });
            }
            Some(leaves) if leaves <= now => {
                let toward = (spawner.torus)
                    .delta(flying.position(), ship.position)
                    .normalize_or(Vec2::X);
                let clear = body.radius + 2.0 * spawner.rules.torpedo.radius;
                let course = (flying.position() + toward * clear, flying.velocity());
                spawn_torpedo(
                    &mut spawner,
                    *kind,
                    launcher.steering,
                    course,
                    toward.to_angle(),
                )
                .insert((*quarry, Threat::from(entity)));
                (launcher.leaves, launcher.due) = (None, now + u64::from(launcher.reload));
            }
            Some(_) => {}
        }
    }
}
