//! Unguided shots.

use deflection_rules::scenario::Shooter;
use deflection_spawn_safety::BlocksSpawn;
use deflection_world::prelude::*;

use crate::outwit::Threat;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, place.in_set(Table::Missiles));
}

/// Spawns a missile of this kind of shooter's, which lasts until the tick `expires`. Its appearance
/// is the shooter's kind with `-missile` after it.
pub fn spawn_missile<'a>(
    spawner: &'a mut Spawner,
    shooter: Kind,
    (position, velocity): (Vec2, Vec2),
    expires: u64,
) -> EntityCommands<'a> {
    let (team, blocks) = match shooter {
        Kind::SHIP => (Team::Players, BlocksSpawn::FriendlyShot),
        _ => (Team::Enemies, BlocksSpawn::Shot),
    };
    let body = Blueprint::new(
        Kind::MISSILE,
        team,
        Class::Shot,
        spawner.rules.missile.radius,
    )
    .looking_like(Appearance::missile_of(shooter));
    let mut missile = spawner.spawn(body, position, velocity);
    missile
        .insert((FiredBy(shooter), Expires(expires), blocks))
        .insert_if(Threat::default(), || team == Team::Enemies);
    missile
}

/// A scenario's missiles. Those that are a ship's are the first player's.
fn place(mut spawner: Spawner, scenario: Res<Scenario>) {
    for missile in &scenario.missiles {
        let shooter = missile.owner.unwrap_or(Shooter::Ship);
        let (kind, life) = shooter.kind_and_life(&spawner.rules);
        let course = (spawner.rules.place(missile.position), missile.velocity);
        let expires = spawner.after(life);
        spawn_missile(&mut spawner, kind, course, expires)
            .insert_if(Owner(0), || kind == Kind::SHIP);
    }
}
