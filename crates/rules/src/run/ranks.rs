//! A component's three ranks: what each does, what it costs, and what a component is sold for.

use super::RunShip;
use crate::rules::{Rules, ShipComponent, Slot};

/// The highest rank. A component is bought at the first.
pub const TOP_RANK: u32 = 3;

/// The share by which each rank above the first improves a component in this slot.
fn step(slot: Slot) -> f32 {
    match slot {
        Slot::Engine | Slot::Sensor => 0.12,
        Slot::Gun => 0.25,
        Slot::Turret | Slot::Launcher | Slot::Defence => 0.5,
    }
}

impl ShipComponent {
    /// What a rank multiplies its strength by.
    pub(super) fn gain(&self, rank: u32) -> f32 {
        1.0 + step(self.slot()) * rank.saturating_sub(1) as f32
    }

    /// The hull that it adds at this rank.
    pub(super) fn plating(&self, rank: u32) -> u32 {
        (self.defence.as_ref()).map_or(0, |keys| (keys.hull as f32 * self.gain(rank)) as u32)
    }

    /// Its keys at this rank. The engine's thrust and the hull are the ship's, and are worked out with that.
    pub(super) fn at_rank(&self, rank: u32) -> Self {
        let (mut own, gain) = (self.clone(), self.gain(rank));
        if let Some(gun) = &mut own.gun {
            (gun.reload, gun.heat) = (gun.reload / gain, gun.heat / gain);
        }
        if let Some(turret) = &mut own.turret {
            (turret.reload, turret.guard) = (turret.reload / gain, turret.guard / gain);
        }
        if let Some(launcher) = &mut own.launcher {
            launcher.reload /= gain;
        }
        if let Some(harpoon) = &mut own.harpoon {
            (harpoon.range, harpoon.throw) = (harpoon.range * gain, harpoon.throw * gain.sqrt());
        }
        if let Some(defence) = &mut own.defence {
            (defence.recharge, defence.jam) = (defence.recharge / gain, defence.jam * gain);
        }
        own
    }

    /// What this rank does for it, beside the first: "Fires 25% faster".
    pub fn rank_in_words(&self, rank: u32) -> String {
        let more = (100.0 * (self.gain(rank) - 1.0)).round();
        match (self.slot(), &self.defence) {
            (Slot::Engine, _) => format!("Thrusts and turns {more}% better"),
            (Slot::Gun | Slot::Turret, _) => format!("Fires {more}% faster"),
            (Slot::Launcher, _) if self.harpoon.is_some() => format!("Reaches {more}% further"),
            (Slot::Launcher, _) => format!("Reloads {more}% faster"),
            (Slot::Sensor, _) => format!("Makes Deflect's ring {more}% wider"),
            (_, Some(keys)) if keys.hull > 0 => format!("Adds {} hull", self.plating(rank)),
            (_, Some(keys)) if keys.jam > 0.0 => format!("Spoils their aim {more}% more"),
            (Slot::Defence, _) => format!("Recharges {more}% faster"),
        }
    }
}

impl RunShip {
    /// The rank of one of its components.
    pub fn rank(&self, component: &str) -> u32 {
        self.ranks.get(component).copied().unwrap_or(1)
    }
}

impl Rules {
    /// The price of three other mods to choose from.
    pub fn reroll_price(&self, ship: &RunShip) -> u32 {
        self.campaign().reroll * (1 + ship.rerolls)
    }

    /// The price of raising a component to this rank.
    pub fn rank_price(&self, rank: u32) -> u32 {
        self.campaign().rank_price * rank.saturating_sub(1)
    }

    /// What one of a ship's components is sold for: half of what it and its ranks cost.
    pub fn resale(&self, ship: &RunShip, component: &str) -> u32 {
        let ranks: u32 = (2..=ship.rank(component))
            .map(|rank| self.rank_price(rank))
            .sum();
        self.components
            .get(component)
            .map_or(0, |own| (own.price + ranks) / 2)
    }
}
