//! What a track stores of the campaign's display.

use bevy::prelude::default;
use serde::{Deserialize, Serialize};

use crate::{
    frame::{Frame, GearView, SectorView},
    run::SectorKind,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct CampaignRecord {
    sector: Option<SectorRecord>,
    ships: Vec<ShipRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SectorRecord {
    number: u32,
    kind: SectorKind,
    threat: u32,
    done: u32,
    needed: u32,
    #[serde(default)]
    boss_phase: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ShipRecord {
    components: Vec<String>,
    hull: u32,
    full_hull: u32,
    salvage: u32,
    multiplier: u32,
}

impl CampaignRecord {
    pub fn of(frame: &Frame) -> Option<Self> {
        let ships = frame.players.iter().map(|player| {
            player.gear.as_ref().map(|gear| ShipRecord {
                components: gear.components.clone(),
                hull: gear.hull,
                full_hull: gear.full_hull,
                salvage: gear.salvage,
                multiplier: gear.multiplier,
            })
        });
        Some(Self {
            ships: ships.collect::<Option<_>>()?,
            sector: frame.sector.map(|sector| SectorRecord {
                number: sector.number,
                kind: sector.kind,
                threat: sector.threat,
                done: sector.done,
                needed: sector.needed,
                boss_phase: sector.boss_phase,
            }),
        })
    }

    pub fn fill_in(&self, frame: &mut Frame) {
        frame.sector = self.sector.as_ref().map(|sector| SectorView {
            number: sector.number,
            kind: sector.kind,
            threat: sector.threat,
            done: sector.done,
            needed: sector.needed,
            boss_phase: sector.boss_phase,
            ..default()
        });
        for (player, ship) in frame.players.iter_mut().zip(&self.ships) {
            player.gear = Some(GearView {
                components: ship.components.clone(),
                hull: ship.hull,
                full_hull: ship.full_hull,
                salvage: ship.salvage,
                multiplier: ship.multiplier,
                ..default()
            });
        }
    }
}
