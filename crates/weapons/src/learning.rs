//! Each player's habits, for the guns that learn them.

use deflection_gunnery::{Aimer, Gun, Habits, Learner, Routine};
use deflection_sensors::Unseen;
use deflection_world::prelude::*;

use crate::timing::Signal;

/// Has every player watched after each signal, so that a gun with a [`Learner`] has habits to go by.
/// Call it from the plugin that spawns one; a game without any does not pay for the watching.
pub fn enable_learning(app: &mut App) {
    if app
        .try_register_required_components::<Player, Habits>()
        .is_ok()
    {
        app.register_component_state::<ExpectsDodge>()
            .register_component_state::<SpotsRoutines>()
            .add_to_phase(Phase::Signalled, (recall, watch, spot_routines));
    }
}

/// Makes a [`Learner`] go only by the times when its target did dodge.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct ExpectsDodge;

/// Makes a gun that commits expect its target to keep to any rhythm that it has. While there is such a
/// gun, the players are watched for one.
#[derive(Component, Debug, Clone, Copy, Save)]
#[require(Learner)]
pub struct SpotsRoutines;

/// A learner that has just signalled takes its target's habits, before this tick adds to them.
fn recall(
    tick: Res<Tick>,
    mut learners: Query<(&Gun, &Signal, &Target, &mut Learner, Has<ExpectsDodge>)>,
    ships: Query<&Owner, With<Ship>>,
    players: Query<(&Player, &Habits)>,
) {
    let learners = (learners.iter_mut()).filter(|(gun, ..)| gun.aimer == Aimer::Learner);
    for (_, signal, target, mut learner, expects_dodge) in learners {
        let owner = target.0.and_then(|ship| ships.get(ship).ok());
        let habits = players
            .iter()
            .find(|(player, _)| Some(&Owner(player.number)) == owner);
        if let (Some(leaves), Some((_, habits))) = (signal.begins_at(tick.0), habits) {
            let dodges = expects_dodge.then(|| habits.dodges());
            learner.expect(
                dodges.as_ref().unwrap_or(habits),
                (leaves - tick.0) as f32 * DT,
            );
        }
    }
}

fn watch(
    tick: Res<Tick>,
    guns: Query<(&Signal, &Target)>,
    ships: Query<(Entity, &Owner, &Intent), (With<Ship>, Without<Unseen>)>,
    mut players: Query<(&Player, &mut Habits)>,
) {
    for (player, mut habits) in &mut players {
        let ship = ships.iter().find(|(_, owner, _)| owner.0 == player.number);
        let is_at_ship =
            |target: &Target| target.0.is_some() && target.0 == ship.map(|(entity, ..)| entity);
        if (guns.iter())
            .any(|(signal, target)| signal.begins_at(tick.0).is_some() && is_at_ship(target))
        {
            habits.signal();
        }
        habits.watch(ship.map(|(.., intent)| intent));
    }
}

fn spot_routines(
    mut guns: Populated<(&Signal, &Target, &mut Learner), With<SpotsRoutines>>,
    mut ships: Query<(Entity, Flying, Option<&mut Routine>, Has<Unseen>), With<Ship>>,
    tick: Res<Tick>,
    mut commands: Commands,
) {
    for (ship, flying, routine, is_unseen) in &mut ships {
        let Some(mut routine) = routine else {
            commands.entity(ship).insert(Routine::default());
            continue;
        };
        routine.watch(Some(&flying.flight()).filter(|_| !is_unseen));
        for (signal, _, mut learner) in guns.iter_mut().filter(|gun| gun.1.0 == Some(ship)) {
            if let Some(leaves) = signal.begins_at(tick.0) {
                learner.expect_routine(&routine, (leaves - tick.0) as f32 * DT);
            }
        }
    }
}
