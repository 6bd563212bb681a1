//! The list of enemies that a mode can send for.

use std::collections::BTreeMap;

use deflection_gunnery::Aimer;
use deflection_world::prelude::*;

use crate::cruising::Cruise;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Loot>()
        .register_component_state::<Capture>();
}

/// One kind of enemy. Give it to [`add_enemy`](AddEnemy::add_enemy).
#[derive(Clone, Copy)]
pub struct Enemy {
    /// Its name in events.
    pub kind: Kind,
    /// Spawns its body and its weapons. The mode then adds how it flies, and what its wreck leaves.
    pub spawn: for<'a> fn(&'a mut Spawner, Orders) -> EntityCommands<'a>,
    /// How it circles its quarry in open space. With none it flies itself, and comes only where
    /// there is gravity.
    pub cruise: Option<Cruise>,
    /// The chance that it comes in place of a mode's usual enemy, in the wave or sector of this number.
    pub chance: fn(u32) -> f32,
    /// The kind that comes with it in the campaign, and has it for a leader.
    pub partner: Option<Kind>,
}

impl Enemy {
    /// One that comes by itself, and only when a mode sends for it.
    pub fn new(
        kind: Kind,
        spawn: for<'a> fn(&'a mut Spawner, Orders) -> EntityCommands<'a>,
        cruise: Option<Cruise>,
    ) -> Self {
        Self {
            kind,
            spawn,
            cruise,
            chance: |_| 0.0,
            partner: None,
        }
    }
}

/// What a mode asks of an enemy that it sends for.
pub struct Orders {
    /// Its position and velocity.
    pub course: (Vec2, Vec2),
    /// The number of the wave or the sector.
    pub wave: u32,
    /// The aimer for its gun, if it takes any.
    pub aimer: Aimer,
    /// What steers its torpedoes and their turn limit in degrees a second, if it is to have them.
    pub torpedoes: Option<(Steered, f32)>,
    /// The craft that it comes with.
    pub leader: Option<Entity>,
    /// A generator of its own.
    pub chance: Chance,
}

impl Orders {
    /// Orders with the usual aimer and no torpedoes.
    pub fn new(course: (Vec2, Vec2), wave: u32, chance: Chance) -> Self {
        Self {
            course,
            wave,
            aimer: Aimer::Iterative,
            torpedoes: None,
            leader: None,
            chance,
        }
    }
}

/// The salvage that a body leaves when it is destroyed, in a mode that has salvage.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Loot(pub u32);

/// What can be taken from the wreck of a body that has [`Loot`].
#[derive(Component, Debug, Clone, Copy, Save)]
pub enum Capture {
    /// Its gun's aimer.
    Aimer(Aimer),
    /// What steers its torpedoes.
    Steering(Steered),
}

/// Every kind of enemy in this game.
#[derive(Resource, Default)]
pub struct Enemies(BTreeMap<Kind, Enemy>);

impl Enemies {
    /// The enemy of this kind, which must have been added.
    pub fn get(&self, kind: Kind) -> &Enemy {
        &self.0[&kind]
    }

    /// The kind that comes in place of the usual one in this wave, if any does.
    pub fn draw(&self, wave: u32, is_in_orbit: bool, dice: &mut Chance) -> Option<Kind> {
        let fit = self
            .0
            .values()
            .filter(|enemy| enemy.cruise.is_none() == is_in_orbit);
        let mut chances = fit.map(|enemy| (enemy.kind, (enemy.chance)(wave)));
        chances.find_map(|(kind, chance)| (chance > 0.0 && dice.happens(chance)).then_some(kind))
    }
}

/// Adds enemies to a game.
pub trait AddEnemy {
    /// Lets every mode that sends enemies send this one.
    fn add_enemy(&mut self, enemy: Enemy) -> &mut Self;
}

impl AddEnemy for App {
    fn add_enemy(&mut self, enemy: Enemy) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Enemies>()
            .0
            .insert(enemy.kind, enemy);
        self
    }
}
