//! Each player's hull and streak within a sector. Outwitting shots builds the streak, which
//! multiplies points, and a hit ends it.

use deflection_mods::Mods;
use deflection_rules::{frame::GearView, run::RunShip};
use deflection_spawn_safety::ShipReady;
use deflection_world::prelude::*;

use super::{progress::Progress, sector::Sector};

/// The deeds that raise the multiplier by one, and the highest that it gets.
const STEP: u32 = 4;
const HIGHEST: u32 = 5;
/// No more deeds than this count in one sector, so that keeping an enemy alive does not pay.
const MOST_IN_A_SECTOR: u32 = 2 * STEP;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Tally>()
        .register_component_state::<Multiplier>()
        .add_to_phase(Phase::Start, begin)
        .add_to_phase(Phase::React, (count_deeds, note_hits))
        .add_to_phase(Phase::Advance, keep_damage)
        .add_to_phase(Phase::Describe, describe);
}

/// How a player stands in this sector.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Tally {
    /// The ship's hull, which is kept here even while the ship is in hyperspace.
    pub hull: u32,
    pub(super) streak: u32,
    counted: u32,
}

impl Tally {
    /// The parts that a player begins a sector with.
    pub(super) fn of(ship: &RunShip, rules: &Rules) -> (Self, Multiplier) {
        let tally = Self {
            hull: rules.full_hull(ship).saturating_sub(ship.damage).max(1),
            streak: ship.streak,
            counted: 0,
        };
        let multiplier = tally.multiplier();
        (tally, multiplier)
    }

    fn multiplier(&self) -> Multiplier {
        Multiplier((1 + self.streak / STEP).min(HIGHEST))
    }

    /// Notes the ship's hull as it is now.
    pub(super) fn set_hull(&mut self, hull: u32) {
        if hull < self.hull {
            self.streak = 0;
        }
        self.hull = hull;
    }
}

fn begin(
    mut commands: Commands,
    rules: Res<Rules>,
    progress: Res<Progress>,
    scenario: Res<Scenario>,
    players: Query<(Entity, &Player)>,
) {
    for (entity, player) in &players {
        let ship = &progress.ships[player.number];
        let mods = Mods::of(
            &ship.mods,
            &rules,
            Chance::of(scenario.seed, player.number as u64),
        );
        // Where there are sectors, each gives the mods anew.
        (commands.entity(entity).insert(Tally::of(ship, &rules)))
            .insert_if(mods, || !scenario.waves);
    }
}

fn count_deeds(mut deeds: MessageReader<Outwitted>, mut players: Query<(&Player, &mut Tally)>) {
    for deed in deeds.read() {
        for (player, mut tally) in &mut players {
            if player.number == deed.by.0 && tally.counted < MOST_IN_A_SECTOR {
                tally.counted += 1;
                tally.streak = (tally.streak + 1).min(STEP * (HIGHEST - 1));
            }
        }
    }
}

fn note_hits(
    mut players: Query<(&Player, &mut Tally, &mut Multiplier)>,
    ships: Query<(&Owner, &Hull), With<Ship>>,
) {
    for (player, mut tally, mut multiplier) in &mut players {
        if let Some((_, hull)) = ships.iter().find(|(owner, _)| owner.0 == player.number) {
            tally.set_hull(hull.0);
        }
        *multiplier = tally.multiplier();
    }
}

/// A player who leaves and comes back gets the hull that they left with.
fn keep_damage(
    mut ready: PopulatedMessageReader<ShipReady>,
    players: Query<(&Player, &Tally)>,
    mut ships: Query<(&Owner, &mut Hull), With<Ship>>,
) {
    for (player, tally) in players.iter_many(ready.read().map(|ready| ready.maker)) {
        for (owner, mut hull) in &mut ships {
            if owner.0 == player.number && tally.hull > 0 {
                hull.0 = hull.0.min(tally.hull);
            }
        }
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    rules: Res<Rules>,
    progress: Res<Progress>,
    sector: Option<Res<Sector>>,
    players: Query<(&Player, &Tally)>,
) {
    let is_between = sector.as_ref().is_some_and(|sector| !sector.is_open());
    let present = players.iter().filter(|(player, _)| !player.has_left());
    let share = sector.map_or(0, |sector| sector.share(present.count()));
    for (player, tally) in &players {
        let ship = &progress.ships[player.number];
        let refitted = Tally::of(ship, &rules).0;
        let tally = if is_between { &refitted } else { tally };
        let multiplier = tally.multiplier().0;
        let gear = frame.gear_mut(player.number);
        *gear = GearView {
            components: ship.components.clone(),
            hull: tally.hull,
            full_hull: rules.full_hull(ship),
            salvage: (ship.salvage).saturating_add(share * u32::from(!player.has_left())),
            multiplier,
            streak: match multiplier {
                HIGHEST => 1.0,
                _ => (tally.streak % STEP) as f32 / STEP as f32,
            },
            ..std::mem::take(gear)
        };
    }
}
