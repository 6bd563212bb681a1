//! A ship's components. `assets/rules/components.toml` explains each key.

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Rules, one};
use crate::{Named, files::names::read_by_name, limits::*};

tables! {
    ShipComponent {
        name: String,
        #[serde(default)]
        line: String,
        about: String,
        mass: f32 = "mass",
        price: u32 = "count",
        #[serde(default = "one")]
        signature: f32 = "scale",
        #[serde(default)]
        never_cold: bool,
        #[serde(default)]
        engine: Option<EngineKeys>,
        #[serde(default)]
        gun: Option<GunKeys>,
        #[serde(default)]
        turret: Option<TurretKeys>,
        #[serde(default)]
        launcher: Option<LauncherKeys>,
        #[serde(default)]
        harpoon: Option<HarpoonKeys>,
        #[serde(default)]
        sensor: Option<SensorKeys>,
        #[serde(default)]
        defence: Option<DefenceKeys>,
    }
    EngineKeys {
        thrust: f32 = "acceleration",
        turn_rate: f32 = "turn_rate",
        #[serde(default)]
        cold: bool,
        #[serde(default)]
        kick: f32 = "speed",
        #[serde(default)]
        recharge: f32 = "seconds",
    }
    GunKeys {
        speed: f32 = "moving",
        life: f32 = "brief",
        reload: f32 = "reload",
        #[serde(default = "one")]
        damage: u32 = "hull",
        #[serde(default = "one")]
        pellets: u32 = "pellets",
        #[serde(default)]
        spread: f32 = "angle",
        #[serde(default)]
        recoil: f32 = "speed",
        #[serde(default)]
        beam: bool,
        #[serde(default)]
        heat: f32 = "share",
        #[serde(default)]
        cooling: f32 = "seconds",
        #[serde(default)]
        limit: Option<u32> = "crowd",
    }
    TurretKeys {
        aimer: Named<Aimer>,
        speed: f32 = "moving",
        life: f32 = "brief",
        reload: f32 = "reload",
        #[serde(default = "one")]
        damage: u32 = "hull",
        #[serde(default)]
        guard: f32 = "lasting",
    }
    LauncherKeys {
        law: Named<Law>,
        stock: u32 = "pellets",
        reload: f32 = "reload",
        speed: f32 = "moving",
        turn_rate: f32 = "turn_rate",
        life: f32 = "brief",
        damage: u32 = "hull",
        #[serde(default)]
        trigger: f32 = "distance",
        #[serde(default)]
        every: u32 = "points",
        #[serde(default)]
        most: u32 = "crowd",
    }
    HarpoonKeys {
        range: f32 = "distance",
        rope: f32 = "distance",
        throw: f32 = "speed",
    }
    SensorKeys {
        #[serde(default)]
        lead: bool,
        #[serde(default)]
        path: f32 = "lookahead",
        #[serde(default = "one")]
        sight: f32 = "scale",
        #[serde(default = "one")]
        ring: f32 = "boost",
    }
    DefenceKeys {
        #[serde(default)]
        hull: u32 = "crowd",
        #[serde(default)]
        shield: bool,
        #[serde(default)]
        decoys: u32 = "crowd",
        #[serde(default)]
        jam: f32 = "angle",
        #[serde(default)]
        point_defence: bool,
        #[serde(default)]
        range: f32 = "distance",
        #[serde(default)]
        recharge: f32 = "seconds",
    }
}

/// A place on a ship for one component.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Engine,
    Gun,
    Turret,
    Launcher,
    Sensor,
    Defence,
}

read_by_name!(Slot, "slot");

impl Slot {
    /// Whether no ship can leave it empty.
    pub fn is_needed(self) -> bool {
        matches!(self, Self::Engine | Self::Gun)
    }
}

impl ShipComponent {
    /// The slot that it fills.
    pub fn slot(&self) -> Slot {
        self.slots().next().unwrap_or(Slot::Defence)
    }

    /// The slots that it has a table for. The rules are refused unless there is just one.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        let tables = [
            (Slot::Engine, self.engine.is_some()),
            (Slot::Gun, self.gun.is_some()),
            (Slot::Turret, self.turret.is_some()),
            (Slot::Launcher, self.launcher.is_some()),
            (Slot::Launcher, self.harpoon.is_some()),
            (Slot::Sensor, self.sensor.is_some()),
            (Slot::Defence, self.defence.is_some()),
        ];
        (tables.into_iter()).filter_map(|(slot, has)| has.then_some(slot))
    }

    /// The enemy's aimer that it is made from, if it is a turret.
    pub fn aimer(&self) -> Option<Aimer> {
        self.turret.as_ref().map(|turret| turret.aimer.0)
    }

    /// The enemy's law that it is made from, if it launches torpedoes.
    pub fn law(&self) -> Option<Law> {
        let torpedoes = self
            .launcher
            .as_ref()
            .filter(|launcher| launcher.trigger == 0.0);
        torpedoes.map(|launcher| launcher.law.0)
    }

    /// Whether it is offered only once it has been taken from a wreck.
    pub fn must_be_captured(&self) -> bool {
        self.aimer().is_some() || self.law().is_some()
    }
}

impl Rules {
    /// The slot of the component with this key.
    pub fn slot_of(&self, component: &str) -> Option<Slot> {
        self.components.get(component).map(ShipComponent::slot)
    }

    /// Finds two of these components that need the same slot.
    pub(crate) fn check_slots(&self, components: &[String]) -> Result<(), String> {
        for (index, key) in components.iter().enumerate() {
            let slot = self.slot_of(key);
            let other = (components[..index].iter()).find(|earlier| self.slot_of(earlier) == slot);
            if let (Some(other), Some(slot)) = (other, slot) {
                return Err(format!(
                    "components: `{other}` and `{key}` both need the {slot} slot"
                ));
            }
        }
        Ok(())
    }
}
