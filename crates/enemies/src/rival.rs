//! The rival: a learner that cannot be destroyed. It flees when its hull is nearly gone, and the campaign
//! sends it again in the next act.

use deflection_gunnery::Aimer;
use deflection_sensors::Conspicuous;
use deflection_weapons::Unjammable;
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::Cruise,
    thinker::Thinker,
};

const RIVAL: Thinker = Thinker {
    kind: Kind::RIVAL,
    radius: 22.0,
    points: 0,
};
/// It flees with this much hull.
const FLEES_AT: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Leave, flee).add_enemy(Enemy::new(
        Kind::RIVAL,
        spawn,
        Some(Cruise::within([300.0, 380.0])),
    ));
}

fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = RIVAL.spawn_armed(spawner, orders, Aimer::Learner);
    craft.insert((Champion { floor: FLEES_AT }, Conspicuous, Unjammable));
    craft
}

fn flee(champions: Populated<(Entity, &Body, &Kind, &Hull), With<Champion>>, mut spawner: Spawner) {
    for (entity, body, &kind, hull) in &champions {
        if kind == Kind::RIVAL && hull.0 <= FLEES_AT {
            spawner.act_for(body);
            spawner.log(Event::Fled {
                id: body.id.0,
                kind,
            });
            spawner.remove([entity]);
        }
    }
}
