//! A ship's loadout, and the one place where its numbers are worked out from that.

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_physics::{Engine, Gravity};
use deflection_snapshot::Save;

use super::RunShip;
use crate::{
    Appearance, Kind, Named,
    rules::{
        Boosts, DefenceKeys, GunKeys, LauncherKeys, Rules, ShipComponent, ShipModel, Throttle,
    },
};

/// All that a player flies with.
#[derive(Debug, Clone)]
pub struct Loadout {
    /// What each of the player's ships is built from.
    pub numbers: ShipNumbers,
    /// The components, each with its key in the rules.
    pub components: Vec<(String, ShipComponent)>,
}

/// What each new ship of a player's is built from. It is on the player's entity.
#[derive(Component, Debug, Clone, Save)]
pub struct ShipNumbers {
    /// In world units.
    pub radius: f32,
    /// How it looks.
    pub appearance: Appearance,
    /// How much damage destroys it when it is whole.
    pub hull: u32,
    /// How it turns and thrusts.
    pub engine: Engine,
    /// How thrust builds up while a key is held.
    pub throttle: Throttle,
    /// How many times as far as a ship of the usual mass it is moved by a kick or a recoil.
    pub lightness: f32,
    /// How well it sees and hides.
    pub stealth: Stealth,
    /// What its mods add to Deflect, grazes and hyperspace. Its gun's keys have their share already.
    pub boosts: Boosts,
}

/// How well a ship sees, and how easily it is seen.
#[derive(Debug, Clone, Copy, Save)]
pub struct Stealth {
    /// How many times the usual range it sees.
    pub sight: f32,
    /// From how many times the usual range it is seen.
    pub size: f32,
    /// Whether thrust leaves it cold.
    pub has_cold_engine: bool,
    /// Whether something aboard always gives it away.
    pub is_never_cold: bool,
}

impl Stealth {
    fn of(components: &[(String, ShipComponent)]) -> Self {
        let parts = || components.iter().map(|(_, part)| part);
        let sensors = parts().filter_map(|part| part.sensor.as_ref());
        Self {
            sight: sensors.map(|sensor| sensor.sight).product(),
            size: parts().map(|part| part.signature).product(),
            has_cold_engine: parts()
                .flat_map(|part| &part.engine)
                .any(|engine| engine.cold),
            is_never_cold: parts().any(|part| part.never_cold),
        }
    }
}

impl Loadout {
    /// The ship that the rules' `ship` and `decoy` tables describe.
    pub fn standard(rules: &Rules) -> Self {
        let (ship, torpedo) = (&rules.ship, &rules.ship.torpedo);
        let gun = GunKeys {
            speed: ship.gun.speed,
            life: ship.gun.life,
            limit: Some(ship.gun.limit),
            reload: 0.0,
            damage: 1,
            pellets: 1,
            spread: 0.0,
            recoil: 0.0,
            beam: false,
            heat: 0.0,
            cooling: 0.0,
        };
        let launcher = LauncherKeys {
            law: Named(Law::Predictive),
            stock: torpedo.stock,
            every: torpedo.every,
            most: torpedo.most,
            speed: torpedo.speed,
            turn_rate: torpedo.turn_rate,
            life: torpedo.life,
            reload: f32::INFINITY,
            damage: 1,
            trigger: 0.0,
        };
        let decoys = DefenceKeys {
            decoys: rules.decoy.stock,
            recharge: f32::INFINITY,
            hull: 0,
            shield: false,
            jam: 0.0,
            point_defence: false,
            range: 0.0,
        };
        let equipment = ShipComponent {
            gun: Some(gun),
            launcher: (torpedo.stock > 0 || torpedo.every > 0).then_some(launcher),
            defence: Some(decoys),
            name: String::new(),
            line: String::new(),
            about: String::new(),
            mass: 0.0,
            price: 0,
            signature: 1.0,
            never_cold: false,
            engine: None,
            turret: None,
            harpoon: None,
            sensor: None,
        };
        let components = vec![(String::new(), equipment)];
        let numbers = ShipNumbers {
            radius: ship.radius,
            appearance: Kind::SHIP.into(),
            hull: ship.hull,
            engine: ship.engine(),
            throttle: ship.throttle.clone(),
            lightness: 1.0,
            stealth: Stealth::of(&components),
            boosts: Boosts::default(),
        };
        Self {
            numbers,
            components,
        }
    }

    /// A run's ship, set up to fly in this gravity.
    pub fn fitted(ship: &RunShip, rules: &Rules, gravity: &Gravity) -> Self {
        let (performance, campaign) = (rules.performance(ship), rules.campaign());
        let mods = rules.in_force(&ship.mods).map(|(_, own)| &own.ship);
        let (mut boosts, mut components) = (mods.fold(Boosts::default(), Boosts::and), Vec::new());
        for (key, (component, rank)) in ship.components.iter().zip(rules.ranked(ship)) {
            let mut own = component.at_rank(rank);
            if let Some(sensor) = &own.sensor {
                boosts.ring *= sensor.ring * component.gain(rank);
            }
            if let Some(gun) = &mut own.gun {
                (gun.reload, gun.heat) = (gun.reload / boosts.rate, gun.heat / boosts.rate);
                (gun.damage, gun.life) = (gun.damage + boosts.damage, gun.life * boosts.range);
            }
            components.push((key.clone(), own));
        }
        // Drag would bring an orbit down.
        let (drag, throttle) = if gravity.wells().is_empty() {
            (rules.ship.drag, &rules.ship.throttle)
        } else {
            (0.0, &campaign.orbit_throttle)
        };
        let numbers = ShipNumbers {
            radius: rules.ship.radius,
            // The first model has the ordinary ship's appearance.
            appearance: match rules.ship_model(ship) {
                Some(model) if model.opens_at > 0 => Appearance::joined("ship", &ship.model),
                _ => Kind::SHIP.into(),
            },
            hull: performance.hull,
            engine: Engine::new(performance.thrust, performance.turn_rate.to_radians())
                .with_top_speed(rules.ship.top_speed)
                .with_drag(drag),
            throttle: throttle.clone(),
            lightness: campaign.usual_mass / performance.mass,
            boosts,
            stealth: Stealth::of(&components),
        };
        Self {
            numbers,
            components,
        }
    }
}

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

    /// Each of a ship's components, with its rank.
    fn ranked(&self, ship: &RunShip) -> impl Iterator<Item = (&ShipComponent, u32)> {
        (ship.components.iter()).filter_map(|key| Some((self.components.get(key)?, ship.rank(key))))
    }

    /// The damage that would destroy a ship when it is whole.
    pub fn full_hull(&self, ship: &RunShip) -> u32 {
        let share = self.ship_model(ship).map_or(1.0, |model| model.hull);
        let plating = self.ranked(ship).map(|(part, rank)| part.plating(rank));
        let own = (self.ship.hull as f32 * share).round().max(1.0) as u32;
        own + plating.sum::<u32>()
    }

    /// A ship's mass, thrust, turn rate and hull. An engine's keys are for a ship of the usual
    /// mass: thrust falls in proportion to mass, and the turn rate by its square root.
    pub fn performance(&self, ship: &RunShip) -> Performance {
        let bare = self.ship_model(ship).map_or(1.0, |model| model.mass);
        let mass = bare + self.fitted(ship).map(|part| part.mass).sum::<f32>();
        let share = self
            .campaign
            .as_ref()
            .map_or(bare, |campaign| campaign.usual_mass)
            / mass;
        let engine = (self.ranked(ship))
            .find_map(|(part, rank)| Some((part.engine.as_ref()?, part.gain(rank))));
        Performance {
            mass,
            thrust: engine.map_or(0.0, |(engine, gain)| engine.thrust * gain) * share,
            turn_rate: engine.map_or(0.0, |(engine, gain)| engine.turn_rate * gain) * share.sqrt(),
            hull: self.full_hull(ship),
        }
    }
}
