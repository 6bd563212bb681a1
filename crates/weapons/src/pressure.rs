//! Makes enemies quicker as a game goes on, where the rules ask for that.

use deflection_guidance::Guidance;
use deflection_gunnery::Gun;
use deflection_orbit::Navigator;
use deflection_world::prelude::*;

use crate::{launcher::Launcher, timing::Reload};

pub(super) fn plugin(app: &mut App) {
    let pressure = &app.world().resource::<Rules>().pressure;
    let has_pace = app.world().contains_resource::<Pace>();
    if pressure.per_wave > 0.0 || pressure.per_minute > 0.0 || has_pace {
        app.register_component_state::<Quickened>()
            .add_to_phase(Phase::Command, quicken);
    }
}

/// What a mode multiplies the rules' pressure by.
#[derive(Resource, Debug, Clone, Save)]
pub struct Pace(pub f32);

/// Marks a body to which the pressure has been applied. That is done once, so an enemy gets no
/// quicker while it is in the arena.
#[derive(Component, Clone, Save)]
struct Quickened;

fn quicken(
    mut commands: Commands,
    rules: Res<Rules>,
    wave: Res<Wave>,
    tick: Res<Tick>,
    pace: Option<Res<Pace>>,
    mut bodies: Query<
        (
            (Entity, &Team, &Class),
            AnyOf<(
                (&mut Gun, &mut Reload),
                &mut Launcher,
                &mut Guidance,
                (&mut Engine, &Navigator),
            )>,
        ),
        Without<Quickened>,
    >,
) {
    let factor = rules.pressure.at(wave.number, tick.0) * pace.map_or(1.0, |pace| pace.0);
    let sooner = |ticks: &mut u32| *ticks = ((*ticks as f32 / factor) as u32).max(1);
    for ((entity, team, class), (turret, launcher, guidance, pilot)) in &mut bodies {
        commands.entity(entity).insert(Quickened);
        if *team != Team::Enemies {
            continue;
        }
        if let Some((mut gun, mut reload)) = turret {
            gun.weapon.speed = (gun.weapon.speed * factor).min(MAX_SPEED);
            sooner(&mut reload.ticks);
        }
        if let Some(mut launcher) = launcher {
            sooner(&mut launcher.reload);
        }
        if let Some(mut guidance) = guidance {
            guidance.speed = (guidance.speed * factor.sqrt()).min(MAX_SPEED);
            guidance.turn_rate *= factor;
        }
        if let Some((mut engine, _)) = pilot.filter(|_| *class == Class::Torpedo) {
            engine.thrust *= factor;
        }
    }
}
