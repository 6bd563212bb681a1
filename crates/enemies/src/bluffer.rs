//! The bluffer: some of its signals are false. It shoots at once at a ship that flinches, and is exposed
//! by one that does not.

use deflection_gunnery::{Aimer, Gun};
use deflection_sensors::Known;
use deflection_weapons::{Reload, Signal};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::Cruise,
    thinker::Thinker,
};

const BLUFFER: Thinker = Thinker {
    kind: Kind::new("bluffer"),
    radius: 19.0,
    points: 700,
};
/// The chance that a signal is false, unless the last one was.
const BLUFFS: f32 = 0.7;
/// A ship has flinched if it is this far from where its controls were taking it.
const FLINCH: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Bluffer>()
        .add_to_phase(Phase::Steer, show_hand)
        .add_to_phase(Phase::Signalled, decide)
        .add_to_phase(Phase::Describe, describe)
        .add_enemy(Enemy::new(
            BLUFFER.kind,
            spawn,
            Some(Cruise::within([280.0, 380.0])),
        ));
}

#[derive(Component, Debug, Clone, Save)]
struct Bluffer {
    /// Whether its present signal, or else its last, is false.
    is_bluffing: bool,
    chance: Chance,
}

fn spawn<'a>(spawner: &'a mut Spawner, mut orders: Orders) -> EntityCommands<'a> {
    let bluffer = Bluffer {
        is_bluffing: false,
        chance: orders.chance.fork(),
    };
    let mut craft = BLUFFER.spawn_armed(spawner, orders, Aimer::Deadeye);
    craft.insert(bluffer);
    craft
}

fn decide(mut bluffers: Populated<(&Signal, &mut Bluffer)>, tick: Res<Tick>) {
    for (signal, mut bluffer) in &mut bluffers {
        if signal.begins_at(tick.0).is_some() {
            bluffer.is_bluffing = !bluffer.is_bluffing && bluffer.chance.happens(BLUFFS);
        }
    }
}

/// Ends a false signal just before its shot would leave.
fn show_hand(
    mut bluffers: Populated<(
        Entity,
        &Bluffer,
        &Target,
        &mut Gun,
        &mut Signal,
        &mut Reload,
    )>,
    mut spawner: Spawner,
    known: Known,
) {
    let now = spawner.now();
    for (entity, bluffer, target, mut gun, mut signal, mut reload) in &mut bluffers {
        if !bluffer.is_bluffing || signal.leaves.take_if(|leaves| *leaves <= now).is_none() {
            continue;
        }
        let has_flinched =
            (gun.belief().zip(known.get(target.0))).is_none_or(|(expected, ship)| {
                spawner
                    .torus
                    .distance(expected.position + expected.velocity * DT, ship.position)
                    > FLINCH
            });
        gun.release();
        if !has_flinched {
            let exposed = spawner.after(spawner.rules.crossfire.exposed);
            reload.due = now + u64::from(reload.ticks);
            spawner.commands.entity(entity).insert(Exposed(exposed));
        }
    }
}

fn describe(bluffers: Populated<(&Body, &Bluffer)>, mut frame: ResMut<Frame>) {
    for (body, bluffer) in &bluffers {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.condition.is_bluffing = bluffer.is_bluffing && view.signal.is_some();
        }
    }
}
