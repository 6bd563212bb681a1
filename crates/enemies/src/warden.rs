//! The warden: it keeps armour on the nearest of its friends. A gold or returned shot goes through that.

use deflection_gunnery::Aimer;
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::{Cruise, Cruiser},
    thinker::Thinker,
};

const WARDEN: Thinker = Thinker {
    kind: Kind::new("warden"),
    radius: 20.0,
    points: 800,
};
/// How far off a friend can be.
const REACH: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Warden>()
        .add_to_phase(Phase::Steer, (choose_wards, armour_wards))
        .add_enemy(Enemy {
            partner: Some(Kind::SAUCER),
            ..Enemy::new(WARDEN.kind, spawn, Some(Cruise::within([420.0, 500.0])))
        });
}

/// Its [`Link`] is to the friend that it protects.
#[derive(Component, Debug, Clone, Save)]
#[require(Link)]
struct Warden;

type CanBeWarded = (With<Cruiser>, Without<Warden>, Without<Champion>);

fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = WARDEN.spawn_armed(spawner, orders, Aimer::Direct);
    craft.insert(Warden);
    craft
}

/// It keeps to one friend for as long as that is in reach.
fn choose_wards(
    mut wardens: Populated<(&Transform, &mut Link), With<Warden>>,
    torus: Res<Torus>,
    friends: Query<(Entity, &Body, &Transform), CanBeWarded>,
) {
    for (at, mut link) in &mut wardens {
        let from = at.translation.xy();
        let is_in_reach = |(.., at): &(Entity, &Body, &Transform)| {
            torus.distance(from, at.translation.xy()) < REACH
        };
        let kept = link
            .0
            .filter(|ward| friends.get(*ward).is_ok_and(|ward| is_in_reach(&ward)));
        link.0 = kept.or_else(|| nearest(&torus, from, friends.iter().filter(is_in_reach)));
    }
}

fn armour_wards(
    friends: Populated<(Entity, Has<Armour>), CanBeWarded>,
    wardens: Query<&Link, With<Warden>>,
    mut commands: Commands,
) {
    for (friend, is_armoured) in &friends {
        let is_warded = wardens.iter().any(|link| link.0 == Some(friend));
        if is_warded && !is_armoured {
            commands.entity(friend).insert(Armour);
        } else if is_armoured && !is_warded {
            commands.entity(friend).remove::<Armour>();
        }
    }
}
