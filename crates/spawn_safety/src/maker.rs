//! The ShipMaker and its plugin.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId, DT, Flying, Gravity, TickSet, Torus, ticks};

use crate::{Hazard, Site, Spot, Survey};

/// During the delay what is in the way is only for show, so it is looked at once in this many ticks.
const GLANCE_EVERY: u32 = 6;

/// Runs every [`ShipMaker`] at the end of each tick's consequences, so that a system in
/// [`TickSet::Spawn`] can read [`ShipReady`] and spawn the ship. It needs
/// [`PhysicsPlugin`](deflection_physics::PhysicsPlugin).
#[derive(Debug, Default)]
pub struct SpawnSafetyPlugin;

impl Plugin for SpawnSafetyPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<ShipReady>().add_systems(
            FixedUpdate,
            make_ships
                .after(TickSet::Consequences)
                .before(TickSet::Spawn),
        );
    }
}

/// Marks a [`Body`] that can keep a ship waiting.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlocksSpawn {
    /// Blocks from anywhere in the arena, for as long as it is there.
    Enemy,
    /// The same, for something that was fired.
    Shot,
    /// Blocks when it is close to the spot, or on course for it.
    Hazard,
}

/// Why a body keeps a ship waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Hold {
    /// It is an enemy.
    Enemy,
    /// It is a shot in flight.
    Shot,
    /// It is a hazard within the clearance.
    TooClose,
    /// It is a hazard that would touch the ship within the lookahead.
    OnCourse,
}

/// A [`ShipMaker`] has found its moment. Spawn the ship in this tick.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ShipReady {
    /// The entity that has the maker.
    pub maker: Entity,
    /// Where the ship appears.
    pub position: Vec2,
    /// Zero, or under gravity the velocity of a circular orbit.
    pub velocity: Vec2,
    /// Where no spot was safe: for how many seconds to keep the ship from harm.
    pub shield: Option<f32>,
}

/// Waits for a safe moment to bring one player's ship back. Put it on any entity.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct ShipMaker {
    /// Where the ship should appear.
    pub site: Site,
    /// The least wait, in seconds.
    pub delay: f32,
    /// For how many seconds hazards alone may hold the ship back before it appears elsewhere.
    pub patience: f32,
    wait: Option<Wait>,
    holds: Vec<(Hold, BodyId)>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
struct Wait {
    /// Ticks since the request, not counting the one in which it was made.
    ticks: Option<u32>,
    /// Ticks in which only hazards were in the way.
    held: u32,
}

impl ShipMaker {
    /// An idle maker.
    pub fn new(site: Site, delay: f32, patience: f32) -> Self {
        Self {
            site,
            delay,
            patience,
            wait: None,
            holds: Vec::new(),
        }
    }

    /// Asks for a ship, during the tick in which the last was lost. The delay starts at the end
    /// of that tick.
    pub fn request(&mut self) {
        self.wait = Some(Wait::default());
    }

    /// Asks for a ship between ticks, or before the first. The delay starts at once.
    pub fn request_now(&mut self) {
        self.wait = Some(Wait {
            ticks: Some(0),
            held: 0,
        });
    }

    /// Whether a ship has been asked for and has not yet appeared.
    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    /// The seconds left of the delay.
    pub fn delay_left(&self) -> f32 {
        let left = |wait: Wait| ticks(self.delay).saturating_sub(wait.ticks.unwrap_or(0));
        self.wait.map_or(0, left) as f32 * DT
    }

    /// The seconds left of its patience.
    pub fn patience_left(&self) -> f32 {
        ticks(self.patience).saturating_sub(self.wait.map_or(0, |wait| wait.held)) as f32 * DT
    }

    /// Each body that is in the way and why, in the order of [`Hold`] and then by id. During
    /// the delay it is up to a tenth of a second old.
    pub fn holds(&self) -> &[(Hold, BodyId)] {
        &self.holds
    }
}

fn make_ships(
    (torus, gravity): (Res<Torus>, Res<Gravity>),
    mut makers: Query<(Entity, &mut ShipMaker)>,
    blockers: Query<(&BlocksSpawn, &Body, Flying)>,
    mut ready: MessageWriter<ShipReady>,
) {
    for (entity, mut maker) in &mut makers {
        let Some(mut wait) = maker.wait else { continue };
        let waited = wait.ticks.map_or(0, |ticks| ticks.saturating_add(1));
        wait.ticks = Some(waited);
        maker.wait = Some(wait);
        if waited < ticks(maker.delay) && !waited.is_multiple_of(GLANCE_EVERY) {
            continue;
        }

        let (site, mut hazards) = (maker.site, Vec::new());
        let survey = Survey::new(site, *torus).with_gravity(&gravity);
        let danger = survey.dangers_at(site.home);
        maker.holds.clear();
        for (blocks, body, flying) in &blockers {
            let hold = match blocks {
                BlocksSpawn::Enemy => Some(Hold::Enemy),
                BlocksSpawn::Shot => Some(Hold::Shot),
                BlocksSpawn::Hazard => {
                    let hazard = Hazard::new(flying.flight(), body.radius);
                    hazards.push(hazard);
                    danger(&hazard)
                }
            };
            maker.holds.extend(hold.map(|hold| (hold, body.id)));
        }
        maker.holds.sort_unstable();

        let spot = match maker.holds.first() {
            _ if waited < ticks(maker.delay) => None,
            None => Some(Spot {
                position: site.home,
                is_safe: true,
            }),
            Some((Hold::Enemy | Hold::Shot, _)) => None,
            Some(_) if wait.held < ticks(maker.patience) => {
                wait.held += 1;
                None
            }
            Some(_) => Some(survey.nearest_safe_spot(&hazards)),
        };
        maker.wait = spot.is_none().then_some(wait);
        if let Some(Spot { position, is_safe }) = spot {
            maker.holds.clear();
            ready.write(ShipReady {
                maker: entity,
                position,
                velocity: gravity.circular_velocity(position),
                shield: (!is_safe).then_some(site.lookahead),
            });
        }
    }
}
