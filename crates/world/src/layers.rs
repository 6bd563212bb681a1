//! What touches what, as the layers that the search for contacts compares.

use deflection_rules::prelude::*;

use crate::{body::Owner, policies::Policies};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<HitByOwnTorpedoes>()
        .register_component_state::<RamsOwnKind>()
        .register_component_state::<Intangible>();
}

/// An enemy craft that its own side's torpedoes hit, once they are armed. Spawn it with this.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct HitByOwnTorpedoes;

/// An enemy craft that collides with others that have this. Spawn it with this.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct RamsOwnKind;

/// A body that touches nothing. Spawn it with this.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Intangible;

const ROCK: u8 = 0;
/// Ships, their torpedoes, and the freighter that they escort.
const FRIEND: u8 = 1;
const FRIENDLY_SHOT: u8 = 2;
const DECOY: u8 = 3;
/// The first of four: one is added for [`HitByOwnTorpedoes`], and two for [`RamsOwnKind`].
const ENEMY: u8 = 4;
const ENEMY_TORPEDO: u8 = 8;
const ENEMY_SHOT: u8 = 9;
const PICKUP: u8 = 10;
const GROUND: u8 = 11;
const NOWHERE: u8 = 12;
/// With friendly fire, each of these is the first of four: one for each player.
const RIVAL: u8 = 13;
const RIVAL_TORPEDO: u8 = 17;
const RIVAL_SHOT: u8 = 21;
const RIVAL_DECOY: u8 = 25;

/// Every enemy craft.
pub const ENEMIES: u32 = 0b1111 << ENEMY;
const RAMMERS: u32 = 0b1100 << ENEMY;
/// What an enemy torpedo comes to touch once it is armed.
pub const ARMED_TORPEDO: u32 = 0b1010 << ENEMY;
/// The layer of a player's shot, and what it touches.
pub const FRIENDLY_SHOTS: (u8, u32) = (FRIENDLY_SHOT, ENEMIES | 1 << ENEMY_TORPEDO);
/// The layer of terrain, and what it touches.
pub const TERRAIN: (u8, u32) = (GROUND, (1 << GROUND) - 1);

/// A new body's layer, and the layers that it touches. Each pair is listed once.
pub(super) fn layer_of(body: &EntityWorldMut, team: Team, class: Class) -> (u8, u32) {
    let targets = ENEMIES | 1 << ENEMY_TORPEDO;
    let policies = body.world().resource::<Policies>();
    let rocks = u32::from(policies.real_shapes) << ROCK;
    let has_crossfire = body.resource::<Rules>().crossfire.on;
    match (team, class) {
        _ if body.contains::<Intangible>() => (NOWHERE, 0),
        (Team::Players, _) if policies.friendly_fire => {
            of_rival(body.get::<Owner>().map_or(0, |owner| owner.0), class)
        }
        (_, Class::Terrain) => TERRAIN,
        (_, Class::Pickup) => (PICKUP, 1 << FRIEND),
        (_, Class::Rock) | (Team::Neutral, _) => (
            ROCK,
            targets | rocks | 1 << ENEMY_SHOT | 1 << FRIEND | 1 << FRIENDLY_SHOT,
        ),
        (Team::Players, Class::Craft | Class::Torpedo) => (FRIEND, targets | 1 << ENEMY_SHOT),
        (Team::Players, Class::Shot) => FRIENDLY_SHOTS,
        (Team::Players, Class::Decoy) => (DECOY, 1 << ENEMY_TORPEDO),
        (Team::Enemies, Class::Craft) => {
            let exposed = u8::from(has_crossfire || body.contains::<HitByOwnTorpedoes>());
            if body.contains::<RamsOwnKind>() {
                (ENEMY + exposed + 2, RAMMERS)
            } else {
                (ENEMY + exposed, 0)
            }
        }
        (Team::Enemies, Class::Torpedo) => (ENEMY_TORPEDO, 0),
        (Team::Enemies, Class::Shot | Class::Decoy) => {
            (ENEMY_SHOT, ENEMIES * u32::from(has_crossfire))
        }
    }
}

/// The layer of a player's body and the layers that it touches, where the other players are enemies too.
fn of_rival(player: usize, class: Class) -> (u8, u32) {
    let own = (player % MAX_PLAYERS) as u8;
    let others = |first: u8| (0b1111 & !(1 << own)) << first;
    let hazards = 1 << ROCK | ENEMIES | 1 << ENEMY_TORPEDO;
    let solid =
        hazards | 1 << ENEMY_SHOT | others(RIVAL) | others(RIVAL_TORPEDO) | others(RIVAL_SHOT);
    let (first, touches) = match class {
        Class::Shot => (RIVAL_SHOT, hazards),
        Class::Decoy => (RIVAL_DECOY, 1 << ENEMY_TORPEDO | others(RIVAL_TORPEDO)),
        Class::Torpedo => (RIVAL_TORPEDO, solid),
        _ => (RIVAL, solid),
    };
    (first + own, touches | 1 << GROUND)
}
