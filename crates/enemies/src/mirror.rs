//! The mirror: it hops out of the way of a shot that is well led. It always points at where it will hop
//! to, which is to each side in turn.

use deflection_gunnery::Aimer;
use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::{Cruise, Cruiser},
    thinker::{Gunfire, Thinker},
};

const MIRROR: Thinker = Thinker {
    kind: Kind::new("mirror"),
    radius: 18.0,
    points: 1000,
};
/// How far it hops, which its appearance shows too, and in how many seconds.
const HOP: f32 = 4.0 * MIRROR.radius;
const HOPPING: f32 = 0.15;
/// The seconds from the start of one hop until it can make another.
const RECOVERY: f32 = 0.6;
/// It hops for a shot that is between these many seconds away.
const NOTICES: [f32; 2] = [0.1, 0.3];

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Mirror>()
        .add_to_phase(Phase::Fired, hop)
        .add_enemy(Enemy::new(
            MIRROR.kind,
            spawn,
            Some(Cruise::within([300.0, 380.0])),
        ));
}

#[derive(Component, Debug, Clone, Save)]
struct Mirror {
    /// 1 if its next hop is anticlockwise from the line to its quarry, and otherwise −1.
    side: f32,
    /// The first tick at which it can hop.
    ready: u64,
    /// While it hops, the velocity that it goes back to.
    resumes: Option<Vec2>,
}

fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = MIRROR.spawn_armed(spawner, orders, Aimer::Iterative);
    craft.insert(Mirror {
        side: 1.0,
        ready: 0,
        resumes: None,
    });
    craft
}

fn hop(
    mut mirrors: Populated<(
        &Transform,
        &Quarry,
        &mut Mirror,
        &mut Cruiser,
        &mut Velocity,
        &mut Heading,
    )>,
    spawner: Spawner,
    known: Known,
    gunfire: Gunfire,
) {
    for (at, quarry, mut mirror, mut cruiser, mut velocity, mut heading) in &mut mirrors {
        if cruiser.is_paused(spawner.now()) {
            continue;
        }
        let (position, course) = (
            at.translation.xy(),
            mirror.resumes.take().unwrap_or(velocity.linear),
        );
        *velocity = Velocity::linear(course);
        if let Some(ship) = known.get(quarry.0) {
            heading.0 =
                (spawner.torus.delta(position, ship.position).perp() * mirror.side).to_angle();
        }
        if spawner.now() >= mirror.ready
            && gunfire
                .aimed_at((position, course), 1.2 * MIRROR.radius, NOTICES)
                .is_some()
        {
            velocity.linear += Vec2::from_angle(heading.0) * HOP / HOPPING;
            cruiser.pause_until(spawner.after(HOPPING));
            *mirror = Mirror {
                side: -mirror.side,
                ready: spawner.after(RECOVERY),
                resumes: Some(course),
            };
        }
    }
}
