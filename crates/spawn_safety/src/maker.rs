//! The component that waits for a safe moment to bring a ship back, and its plugin.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_host::{
    internal::{AnyBody, AnyBodyItem, Motion, Space, connect, needs, watch},
    warn_once,
};
use deflection_motion::{BodyId, DT, Gravity, TickSet, ticks};
use deflection_snapshot::{RegisterState, Save};

use crate::{Hazard, Site, Spot, Survey};

/// Ticks between checks for blockers during the delay, when the result is only displayed.
const DELAY_CHECK_EVERY: u32 = 6;
/// A wait for enemies of this many seconds is worth a warning.
const LONG_WAIT: f32 = 60.0;

/// Runs every [`ShipMaker`] at the end of each tick's consequences, so that a system in
/// [`TickSet::Spawn`] can read [`ShipReady`] and spawn the ship.
#[derive(Debug, Default)]
pub struct SpawnSafetyPlugin;

impl Plugin for SpawnSafetyPlugin {
    fn build(&self, app: &mut App) {
        let schedule = connect::<Self>(app);
        watch::<BlocksSpawn>(app);
        app.register_component_state::<ShipMaker>()
            .register_component_state::<BlocksSpawn>()
            .register_component_state_with::<SpotVeto>(|_, _| {})
            .add_tick_message::<ShipReady>()
            .add_systems(
                schedule,
                make_ships
                    .after(deflection_motion::SolverSystems)
                    .before(TickSet::Spawn),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<(ShipMaker, BlocksSpawn)>();
        #[cfg(feature = "gizmos")]
        deflection_host::internal::add_drawing(app, crate::gizmos::draw);
    }
}

/// Marks a body that can keep a ship waiting.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub enum BlocksSpawn {
    /// Blocks from anywhere in the arena, for as long as it is there, unless the maker has an
    /// [`enemy_range`](ShipMaker::enemy_range) or an [`enemy_patience`](ShipMaker::enemy_patience).
    Enemy,
    /// Marks something that was fired. It blocks as an enemy does.
    Shot,
    /// Blocks when it is close to the spot, or on course for it.
    Hazard,
    /// A player's shot. It counts as a [`Shot`](Self::Shot), but never for a maker that
    /// [has company](ShipMaker::has_company).
    FriendlyShot,
}

/// Why a body keeps a ship waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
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

/// A [`ShipMaker`] has finished waiting. Spawn the ship in this tick.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ShipReady {
    /// The entity that has the maker.
    pub maker: Entity,
    /// Where the ship appears.
    pub position: Vec2,
    /// Zero, or under gravity the velocity of a circular orbit.
    pub velocity: Vec2,
    /// Seconds for which to protect the ship. It is set if no spot was safe, or if the patience ran
    /// out while another player's ship was in play.
    pub shield: Option<f32>,
}

/// Beside a [`ShipMaker`], rules out spots such as those inside walls.
#[derive(Component, Clone)]
pub struct SpotVeto(Arc<dyn Fn(Vec2) -> bool + Send + Sync>);

impl SpotVeto {
    /// Makes the component from a function that is true where no ship may appear.
    pub fn new(is_ruled_out: impl Fn(Vec2) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(is_ruled_out))
    }
}

/// Waits for a safe moment to bring one player's ship back. Put it on any entity.
#[derive(Component, Debug, Clone, PartialEq, Save)]
#[component(on_add = needs::<SpawnSafetyPlugin>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct ShipMaker {
    /// Where the ship should appear.
    pub site: Site,
    /// The shortest wait, in seconds.
    pub delay: f32,
    /// For how many seconds hazards alone may hold the ship back before it appears elsewhere.
    pub patience: f32,
    /// Whether another player's ship is in play, so that the fight goes on and the arena may never
    /// clear. Then friendly shots do not count, and nothing holds the ship back for longer than the
    /// patience: it takes the safest spot, with a shield. Keep it up to date in each tick.
    pub has_company: bool,
    /// With this, an enemy or a shot blocks only from within this distance of home.
    #[cfg_attr(feature = "serde", serde(default))]
    pub enemy_range: Option<f32>,
    /// With this, enemies and shots block for no more than this many seconds after the delay. The ship then takes
    /// the safest spot, with a shield.
    #[cfg_attr(feature = "serde", serde(default))]
    pub enemy_patience: Option<f32>,
    wait: Option<WaitTimers>,
    #[cfg_attr(feature = "serde", serde(skip))]
    holds: Vec<(Hold, BodyId)>,
}

/// How long a requested ship has waited.
#[derive(Debug, Default, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
struct WaitTimers {
    /// Ticks since the request, not counting the one in which it was made.
    ticks: Option<u32>,
    /// Ticks of patience that have been used.
    held: u32,
}

impl ShipMaker {
    /// Makes a maker that does nothing until you [`request`](Self::request) a ship.
    pub fn new(site: Site, delay: f32, patience: f32) -> Self {
        Self {
            site,
            delay,
            patience,
            has_company: false,
            enemy_range: None,
            enemy_patience: None,
            wait: None,
            holds: Vec::new(),
        }
    }

    /// Sets the [`enemy_range`](Self::enemy_range).
    #[must_use]
    pub fn with_enemy_range(mut self, range: f32) -> Self {
        self.enemy_range = Some(range);
        self
    }

    /// Sets the [`enemy_patience`](Self::enemy_patience).
    #[must_use]
    pub fn with_enemy_patience(mut self, seconds: f32) -> Self {
        self.enemy_patience = Some(seconds);
        self
    }

    /// Asks for a ship, during the tick in which the last was lost. The delay starts at the end
    /// of that tick. Asking again while it waits changes nothing.
    pub fn request(&mut self) {
        self.wait.get_or_insert_default();
    }

    /// Asks for a ship between ticks, or before the first. The delay starts at once.
    pub fn request_now(&mut self) {
        self.wait.get_or_insert(WaitTimers {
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
        let left = |wait: WaitTimers| ticks(self.delay).saturating_sub(wait.ticks.unwrap_or(0));
        self.wait.map_or(0, left) as f32 * DT
    }

    /// The seconds left of its patience.
    pub fn patience_left(&self) -> f32 {
        ticks(self.patience).saturating_sub(self.wait.map_or(0, |wait| wait.held)) as f32 * DT
    }

    /// Each body that is in the way and why, in the order of [`Hold`] and then by id. During
    /// the delay it is up to a tenth of a second old. [`BodyId::entity`] gives the entity of a body that
    /// your game moves.
    pub fn holds(&self) -> &[(Hold, BodyId)] {
        &self.holds
    }
}

fn make_ships(
    space: Space,
    mut makers: Query<(Entity, &mut ShipMaker, Option<&SpotVeto>)>,
    blockers: Query<(&BlocksSpawn, AnyBody)>,
    mut ready: MessageWriter<ShipReady>,
) {
    let (gravity, elapsed) = (space.gravity(), space.step().ticks);
    for (entity, mut maker, veto) in &mut makers {
        let Some(mut wait) = maker.wait else { continue };
        let waited = wait.ticks.map_or(0, |ticks| ticks.saturating_add(elapsed));
        wait.ticks = Some(waited);
        maker.wait = Some(wait);
        if waited < ticks(maker.delay) && waited % DELAY_CHECK_EVERY >= elapsed.max(1) {
            continue;
        }

        let (site, mut hazards) = (maker.site, Vec::new());
        let survey = Survey::new(site, space.torus()).with_gravity(gravity);
        let danger = survey.dangers_at(site.home);
        let allows = |spot| veto.is_none_or(|veto| !veto.0(space.wrap(spot)));
        let has_home = allows(site.home) && survey.is_in_bounds(site.home);
        let since_delay = waited.saturating_sub(ticks(maker.delay));
        let is_overdue =
            (maker.enemy_patience).is_some_and(|seconds| since_delay >= ticks(seconds));
        let is_out_of_patience = wait.held >= ticks(maker.patience) || is_overdue || !has_home;
        let is_far = |body: &AnyBodyItem, range: f32| {
            (body.position()).is_some_and(|at| space.torus().distance(at.xy(), site.home) > range)
        };
        let mut are_all_known = true;
        maker.holds.clear();
        for (blocks, body) in &blockers {
            let hazard = hazard(&body, gravity, &site);
            let hold = match blocks {
                BlocksSpawn::FriendlyShot if maker.has_company => continue,
                BlocksSpawn::Enemy | BlocksSpawn::Shot | BlocksSpawn::FriendlyShot
                    if maker.enemy_range.is_some_and(|range| is_far(&body, range)) =>
                {
                    None
                }
                BlocksSpawn::Enemy => Some(Hold::Enemy),
                BlocksSpawn::Shot | BlocksSpawn::FriendlyShot => Some(Hold::Shot),
                // One that has only just been seen could be going anywhere.
                BlocksSpawn::Hazard => {
                    hazard.map_or(Some(Hold::OnCourse), |hazard| danger(&hazard))
                }
            };
            are_all_known &= hazard.is_some();
            if is_out_of_patience {
                hazards.extend(hazard);
            }
            maker.holds.extend(hold.map(|hold| (hold, body.id())));
        }
        maker.holds.sort_unstable();

        let is_in_danger = matches!(maker.holds.first(), Some((Hold::Enemy | Hold::Shot, _)));
        let spot = match maker.holds.first() {
            _ if waited < ticks(maker.delay) => None,
            None if has_home && survey.is_clear_of_moons(site.home) => Some(Spot {
                position: site.home,
                is_safe: true,
            }),
            _ if is_in_danger && !maker.has_company && !is_overdue => {
                if since_delay >= ticks(LONG_WAIT) && maker.enemy_patience.is_none() {
                    warn_once!(
                        "a ship has waited a minute for enemies to go: see `ShipMaker::with_enemy_patience`"
                    );
                }
                None
            }
            _ if !is_out_of_patience => {
                wait.held = wait.held.saturating_add(elapsed);
                None
            }
            _ => {
                let mut spot = survey.nearest_safe_spot_where(&hazards, allows);
                spot.is_safe &= !maker.has_company && !is_in_danger && are_all_known;
                spot.position = space.wrap(spot.position);
                Some(spot)
            }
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

/// The body as a hazard, unless too little has been seen of it to tell its course.
fn hazard(body: &AnyBodyItem, gravity: &Gravity, site: &Site) -> Option<Hazard> {
    let flight = body.flight()?;
    let Some(Motion::Estimated(estimate)) = body.motion() else {
        return Some(Hazard::new(flight, body.radius()));
    };
    let doubt = estimate.doubt(site.lookahead);
    let hazard = Hazard::tracked(&estimate, body.radius() + doubt, gravity);
    (doubt <= site.clearance.max(site.radius)).then_some(hazard)
}
