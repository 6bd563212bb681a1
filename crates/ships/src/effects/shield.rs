//! The shield, which bounces off one rock, craft or shot, and then recharges.

use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
};

/// The share of their closing speed with which a shield parts from what it stops.
const BOUNCE: Restitution = Restitution {
    coefficient: 0.9,
    combine_rule: CoefficientCombineRule::Max,
};
/// The seconds for which the ship is then safe, since a rock's spin can bring it round to touch again.
const PARTING: f32 = 0.4;

#[derive(Component, Debug, Clone, Save)]
pub(super) struct Deflector(Charge);

impl Effect for Deflector {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .defence
            .as_ref()
            .filter(|keys| keys.shield)?;
        Some(Self(Charge::new(keys.recharge)))
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Guard, raise)
            .add_to_phase(Phase::Board, lower)
            .add_to_phase(Phase::Describe, describe);
    }
}

/// Makes a ship bouncy for the one tick in which its shield meets something. A shot that it deflects
/// can then hit enemies.
fn raise(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut players: Query<(&Player, &mut Deflector)>,
    ships: Query<(&Body, &Owner, Option<&Recovery>, Option<&Shield>), With<Ship>>,
    passages: Query<Passage>,
    mut others: Query<(&mut Body, &Kind, &Class), Without<Ship>>,
) {
    let now = spawner.now();
    let pairs = contacts.read().map(|contact| contact.entities);
    for (entity, other) in pairs.flat_map(|[a, b]| [(a, b), (b, a)]) {
        if let Ok((ship, owner, recovery, shield)) = ships.get(entity)
            && let Ok((mut body, &by, class @ (Class::Shot | Class::Rock | Class::Craft))) =
                others.get_mut(other)
            && passages
                .get_many([entity, other])
                .is_ok_and(|[a, b]| !a.passes(&b, now))
            && !recovery.is_some_and(|recovery| recovery.is_safe(now))
            && !shield.is_some_and(|shield| shield.is_up(now))
            && let Some((_, mut deflector)) = players
                .iter_mut()
                .find(|(player, _)| player.number == owner.0)
            && deflector.0.is_ready(now)
        {
            deflector.0.spend(now);
            if *class == Class::Shot {
                body.touches |= ENEMIES;
            }
            spawner.commands.entity(entity).insert((Bouncy, BOUNCE));
            spawner.log(Event::Deflected { id: ship.id.0, by });
        }
    }
}

fn lower(mut spawner: Spawner, ships: Query<Entity, (With<Ship>, With<Bouncy>)>) {
    for ship in &ships {
        let safe = Shield(spawner.after(PARTING));
        spawner
            .commands
            .entity(ship)
            .remove::<Bouncy>()
            .insert((safe, CRASH));
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Deflector)>) {
    for (player, deflector) in &players {
        let share = deflector.0.share(frame.tick);
        frame.gear_mut(player.number).shield = Some(share);
    }
}
