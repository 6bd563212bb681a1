//! What the act, and a run's level, doctrine and bargains, do to each new body of the enemy's.

use deflection_guidance::Guidance;
use deflection_gunnery::Gun;
use deflection_weapons::{Patience, Reload, Signal, SpotsRoutines};
use deflection_world::prelude::*;

use super::sector::Sector;

/// No signal is cut to fewer seconds than this.
const SHORTEST_SIGNAL: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Sharpened>()
        .add_to_phase(Phase::Command, (sharpen, end_exposure));
}

/// Marks a body to which the sector's cunning has been applied, so that it is applied only once.
#[derive(Component, Clone, Save)]
struct Sharpened;

fn sharpen(
    mut bodies: Populated<
        (
            Entity,
            &Team,
            &Class,
            Option<(&mut Gun, &mut Reload, &mut Signal, Has<Patience>)>,
            Option<&mut Guidance>,
        ),
        Without<Sharpened>,
    >,
    sector: Res<Sector>,
    rules: Res<Rules>,
    mut commands: Commands,
) {
    let cunning = &sector.cunning;
    let scaled = |ticks: u32, by: f32| (ticks as f32 * by).round() as u32;
    for (entity, team, class, turret, guidance) in &mut bodies {
        commands.entity(entity).insert(Sharpened);
        if *team != Team::Enemies {
            continue;
        }
        let weakness = Weakness(*for_wave(&rules.campaign().weakness, sector.act()));
        commands
            .entity(entity)
            .insert_if(weakness, || *class == Class::Craft);
        if let Some((mut gun, mut reload, mut signal, commits)) = turret {
            gun.weapon.speed = (gun.weapon.speed * cunning.shot_speed).min(MAX_SPEED);
            reload.ticks = scaled(reload.ticks, cunning.reload).max(1);
            signal.ticks =
                scaled(signal.ticks, cunning.signal).max(signal.ticks.min(ticks(SHORTEST_SIGNAL)));
            commands
                .entity(entity)
                .insert_if(SpotsRoutines, || commits && cunning.routines);
        }
        if let Some(mut guidance) = guidance {
            guidance.turn_rate *= cunning.torpedo_turn;
        }
    }
}

fn end_exposure(mut exposed: Populated<&mut Exposed>, spawner: Spawner, sector: Res<Sector>) {
    if sector.cunning.exposure < 1.0 {
        let latest = spawner.after(spawner.rules.crossfire.exposed * sector.cunning.exposure);
        exposed
            .iter_mut()
            .for_each(|mut until| until.0 = until.0.min(latest));
    }
}
