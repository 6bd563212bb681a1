//! The minelayer: it throws a mine to where the ship's course leads, and the mine waits there.

use deflection_gunnery::Aimer;
use deflection_rules::frame::Shot;
use deflection_sensors::Blind;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::Threat;
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy},
    cruising::Cruise,
    thinker::Thinker,
};

const MINELAYER: Thinker = Thinker {
    kind: Kind::new("minelayer"),
    radius: 23.0,
    points: 700,
};
const MINE: Kind = Kind::new("mine");
const MINE_RADIUS: f32 = 13.0;
/// For how many seconds a mine waits.
const MINE_LIFE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Lands>()
        .add_to_phase(Phase::Leave, (time_throws, land))
        .add_enemy(Enemy::new(
            MINELAYER.kind,
            |spawner, orders| MINELAYER.spawn_armed(spawner, orders, Aimer::FixedLead),
            Some(Cruise::within([340.0, 440.0]).nose_first()),
        ));
}

/// The tick at which a thrown mine stops.
#[derive(Component, Debug, Clone, Copy, Save)]
struct Lands(u64);

fn time_throws(shots: Populated<(Entity, &FiredBy, &Shot), Without<Lands>>, mut spawner: Spawner) {
    for (entity, _, shot) in shots.iter().filter(|(_, by, _)| by.0 == MINELAYER.kind) {
        // One that should have hit is left long enough to count as dodged.
        let late = if shot.expects_hit { 0.3 } else { 0.0 };
        let lands = Lands(spawner.after((shot.time + late).min(MINE_LIFE)));
        spawner.commands.entity(entity).insert(lands);
    }
}

fn land(
    throws: Populated<(Entity, &Body, &Lands, &Transform, &Threat), Without<Turned>>,
    mut spawner: Spawner,
) {
    for (entity, body, lands, at, threat) in &throws {
        if lands.0 > spawner.now() {
            continue;
        }
        spawner.act_for(body);
        spawner.remove([entity]);
        let mine = Blueprint::new(MINE, Team::Enemies, Class::Torpedo, MINE_RADIUS);
        let threat = threat.sender.map_or_else(Threat::default, Threat::from);
        let parts = (
            FiredBy(MINELAYER.kind),
            Expires(spawner.after(MINE_LIFE)),
            threat,
        );
        (spawner.spawn(mine, at.translation.xy(), Vec2::ZERO)).insert((
            parts,
            Weightless,
            Blind,
            BlocksSpawn::Shot,
        ));
    }
}
