//! A ship's numbers.

use super::RunShip;
use crate::rules::{Rules, ShipComponent, ShipModel};

/// What a ship's components make of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Performance {
    /// The ship's own and its components'.
    pub mass: f32,
    /// Its acceleration.
    pub thrust: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// The damage that would destroy it when it is whole.
    pub hull: u32,
}

impl Rules {
    fn ship_model(&self, ship: &RunShip) -> Option<&ShipModel> {
        self.campaign.as_ref()?.ship.get(&ship.model)
    }

    /// Each of a ship's components.
    pub fn fitted(&self, ship: &RunShip) -> impl Iterator<Item = &ShipComponent> {
        (ship.components.iter()).filter_map(|key| self.components.get(key))
    }

    /// The damage that would destroy a ship when it is whole.
    pub fn full_hull(&self, ship: &RunShip) -> u32 {
        let share = self.ship_model(ship).map_or(1.0, |model| model.hull);
        let plating = self.fitted(ship).filter_map(|it| it.defence.as_ref());
        let own = (self.ship.hull as f32 * share).round().max(1.0) as u32;
        own + plating.map(|it| it.hull).sum::<u32>()
    }

    /// An engine's thrust is what it gives a bare ship, and mass slows the turn by its square root.
    pub fn performance(&self, ship: &RunShip) -> Performance {
        let bare = self.ship_model(ship).map_or(1.0, |model| model.mass);
        let mass = bare + self.fitted(ship).map(|it| it.mass).sum::<f32>();
        let share = self.campaign.as_ref().map_or(bare, |it| it.usual_mass) / mass;
        let engine = self.fitted(ship).find_map(|it| it.engine.as_ref());
        Performance {
            mass,
            thrust: engine.map_or(0.0, |it| it.thrust) * share,
            turn_rate: engine.map_or(0.0, |it| it.turn_rate) * share.sqrt(),
            hull: self.full_hull(ship),
        }
    }
}
