//! An act's map: three lanes of sectors, with ways across between them. It depends only on the run's seed.

use deflection_rules::run::{ACT_LENGTH, Route, SectorKind, Stop, act_of};
use deflection_world::prelude::*;

use super::progress::Purpose;

/// The rows of a map.
pub const LANES: u32 = 3;
/// What each later act adds to a route's salvage, as a share.
const ACT_BONUS: f32 = 0.25;
/// The chance that something lies on the way to a sector.
const WITH_STOP: f32 = 0.45;
/// A run begins in open space, with a job that is easy to grasp.
const OPENINGS: [SectorKind; 3] = [SectorKind::Belt, SectorKind::Picket, SectorKind::Escort];

/// One sector on a map.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// Its number in the run.
    pub sector: u32,
    /// The way there. A prize is drawn only when it is offered.
    pub route: Route,
    /// The lanes of the next sector that it leads to.
    pub exits: Vec<u32>,
}

/// The salvage for the job of a sector of this number and threat.
pub(super) fn reward(sector: u32, threat: u32, rules: &Rules) -> u32 {
    let act = 1.0 + ACT_BONUS * (act_of(sector) - 1) as f32;
    (rules.campaign().reward as f32 * act * threat.max(1) as f32).min(1e6) as u32
}

/// Every sector of an act, in order of number and then of lane. The run's first, and a boss, are in the middle lane.
pub fn map_of_act(act: u32, seed: u64, rules: &Rules) -> Vec<Place> {
    let (mut chance, mut places) = (Purpose::Map.chance(seed, act), Vec::<Place>::new());
    for sector in (act - 1) * ACT_LENGTH + 1..=act * ACT_LENGTH {
        let place = |kind, threat, lane, exits| Place {
            sector,
            route: Route {
                kind,
                threat,
                lane,
                salvage: reward(sector, threat, rules),
                ..default()
            },
            exits,
        };
        let opening = || chance.take(&mut OPENINGS.to_vec()).filter(|_| sector == 1);
        if let Some(kind) = SectorKind::boss_of(sector, seed).or_else(opening) {
            places.push(place(kind, u32::from(sector > 1), 1, (0..LANES).collect()));
            continue;
        }
        // A scenario that names no first sector begins in a belt.
        let is_recent = |kind| {
            (sector == 2 && kind == SectorKind::Belt)
                || (places.iter()).any(|last| last.sector + 1 == sector && last.route.kind == kind)
        };
        let mut kinds: Vec<_> = (SectorKind::ALL.iter().copied())
            .filter(|kind| !kind.is_boss() && !is_recent(*kind))
            .collect();
        let mut threats = vec![1, 2, if sector == 2 { 1 } else { 3 }];
        for lane in 0..LANES {
            let mut exits: Vec<_> = (0..LANES).filter(|next| next.abs_diff(lane) <= 1).collect();
            if (sector + 1).is_multiple_of(ACT_LENGTH) {
                exits = vec![1];
            } else if exits.len() > 2 && chance.happens(0.5) {
                chance.take(&mut exits);
            }
            let (kind, threat) = (chance.take(&mut kinds), chance.take(&mut threats));
            let mut place = place(kind.unwrap_or_default(), threat.unwrap_or(1), lane, exits);
            place.route.elite = threat == Some(3) && sector % ACT_LENGTH > 2;
            place.route.stop = chance
                .take(&mut Stop::ALL.to_vec())
                .filter(|_| chance.happens(WITH_STOP));
            places.push(place);
        }
    }
    places
}
