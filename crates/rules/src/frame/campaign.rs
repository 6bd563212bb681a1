//! The campaign's part of a frame.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::run::SectorKind;

/// The sector that is being played.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct SectorView {
    /// From 1, through the whole run.
    pub number: u32,
    /// What there is to do in it.
    pub kind: SectorKind,
    /// From 0, for the first sector, to 3.
    pub threat: u32,
    /// Whether its job is over.
    pub phase: SectorPhase,
    /// How much of the job is done. For a boss it is damage, and for an escort the per cent of the way.
    pub done: u32,
    /// How much there is in all.
    pub needed: u32,
    /// A boss's phase, from 1 to 3; 0 where there is no boss.
    pub boss_phase: u32,
    /// Until the ships jump out, or until the next of a convoy gets away.
    pub seconds_left: Option<f32>,
    /// Whether it has gone on so long that hunters are coming, and the ships cannot hide.
    pub is_overtime: bool,
}

/// How far a sector has got.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Save)]
pub enum SectorPhase {
    /// Its job is not over.
    #[default]
    Working,
    /// The job is done, and there is a little time to collect salvage.
    Succeeded,
    /// The job has failed and the route's reward is lost, but there is a little time to collect
    /// salvage.
    Failed,
}

/// A ship's components, and their state. A share runs from 0 to 1.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct GearView {
    /// Their keys in the rules, in order of slot.
    pub components: Vec<String>,
    /// The damage that would destroy the ship; 0 if it is destroyed.
    pub hull: u32,
    /// The hull that the ship has when it is undamaged.
    pub full_hull: u32,
    /// What the player has to spend, with a share of what has been collected in this sector.
    pub salvage: u32,
    /// What the player's points are multiplied by.
    pub multiplier: u32,
    /// The share of the way to the next multiplier.
    pub streak: f32,
    /// The share of its charge that a pulse engine has.
    pub kick: Option<f32>,
    /// The share of the way to overheating that a gun has got, and whether it has and is cooling.
    pub heat: Option<(f32, bool)>,
    /// The direction of a turret's last shot.
    pub turret: Option<f32>,
    /// The share of its charge that a shield has. It is up at 1.
    pub shield: Option<f32>,
    /// The share of its charge that point defence has, and its range.
    pub point_defence: Option<(f32, f32)>,
    /// The range of a jammer.
    pub jammer: Option<f32>,
    /// For each enemy in the gun's range: its id, and where to point to hit it.
    pub leads: Vec<(u64, Vec2)>,
    /// From a sensor that looks far ahead: where the ship will coast.
    pub long_path: Vec<Vec2>,
    /// From a sensor that looks far ahead: each body that will hit the ship if it coasts, and in
    /// how many seconds.
    pub warnings: Vec<(u64, f32)>,
}

impl GearView {
    /// Whether the ship is damaged, and is down to a quarter of its hull or to two points.
    pub fn is_critical(&self) -> bool {
        (1..self.full_hull).contains(&self.hull) && self.hull <= (self.full_hull / 4).max(2)
    }
}
