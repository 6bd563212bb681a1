//! The bracket pair: one aims at the ship's course, and the other, at the same moment, at its likeliest
//! dodge.

use deflection_gunnery::Aimer;
use deflection_weapons::{Battery, ExpectsDodge, Patience, Reload, Signal};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::Cruise,
    thinker::Thinker,
};

const BRACKET: Thinker = Thinker {
    kind: Kind::new("bracket"),
    radius: 18.0,
    points: 800,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Second>()
        .add_to_phase(Phase::Steer, wait_for_leader)
        .add_enemy(Enemy {
            partner: Some(BRACKET.kind),
            ..Enemy::new(BRACKET.kind, spawn, Some(Cruise::within([300.0, 380.0])))
        });
}

/// A gun that signals only when this other gun does, while that lasts.
#[derive(Component, Debug, Clone, Copy, Save)]
pub(crate) struct Second(Entity);

/// What makes a gun with the aimer `learner` the second of a pair.
pub(crate) fn second_to(leader: Entity) -> impl Bundle {
    (
        Second(leader),
        Link(Some(leader)),
        ExpectsDodge,
        Patience::NONE,
    )
}

fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let Some(leader) = orders.leader else {
        return BRACKET.spawn_armed(spawner, orders, Aimer::Deadeye);
    };
    let mut second = BRACKET.spawn_armed(spawner, orders, Aimer::Learner);
    second.insert((
        second_to(leader),
        const { Appearance::new("second-bracket") },
    ));
    second
}

fn wait_for_leader(
    mut seconds: Populated<(&Second, &mut Battery, &mut Reload)>,
    tick: Res<Tick>,
    leaders: Query<&Signal>,
) {
    for (Second(leader), mut battery, mut reload) in &mut seconds {
        let leader = leaders.get(*leader).ok();
        let has_signalled = |leader: &Signal| leader.leaves.is_some() && leader.began + 1 == tick.0;
        battery.is_silenced = leader.is_some_and(|leader| !has_signalled(leader));
        if leader.is_some_and(has_signalled) {
            reload.due = tick.0;
        }
    }
}
