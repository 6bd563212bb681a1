//! The campaign's own rules. `assets/rules/campaign.toml` explains each key.

use std::collections::BTreeMap;

use deflection_guidance::Law;
use deflection_gunnery::Aimer;

use super::{Rules, Slot, Turret};
use crate::{
    Kind, Named,
    files::{clipped, names::spell},
    limits::*,
    sector::SectorKind,
};

/// An offer's options are numbered in a byte, and every route and refit looks through them all.
const MOST_COMPONENTS: usize = 200;

tables! {
    Campaign {
        pace: f32 = "scale",
        threat_pace: f32 = "share",
        threat_growth: f32 = "share",
        overtime: f32 = "seconds",
        collecting: f32 = "seconds",
        reward: u32 = "count",
        first_prize: String,
        repair: u32 = "count",
        crash: u32 = "hull",
        stock: u32 = "pellets",
        rank_price: u32 = "count",
        reroll: u32 = "count",
        wit_families: Vec<String>,
        wingman: super::TurretKeys,
        torpedo: super::LauncherKeys,
        mine: super::LauncherKeys,
        file: Vec<u32> = "crowds",
        file_every: Vec<f32> = "seconds_list",
        usual_mass: f32 = "scale",
        orbit_throttle: super::Throttle,
        aimers: Vec<Named<Aimer>> = "aimers",
        laws: Vec<Named<Law>> = "laws",
        nebula_range: [f32; 2] = "distance_span",
        saucer: Foe,
        carrier: Foe,
        raider: Foe,
        freighter: Foe,
        drone: Foe,
        lancer: Foe,
        bluffer: Foe,
        bracket: Foe,
        minelayer: Foe,
        spotter: Foe,
        artillery: Foe,
        warden: Foe,
        mirror: Foe,
        hive: Foe,
        rival: Foe,
        rival_sectors: Vec<u32> = "act_counts",
        screen: Vec<u32> = "act_counts",
        weakness: Vec<u32> = "squads",
        elite: f32 = "scale",
        sector: Sectors,
        boss: Bosses,
        ship: BTreeMap<String, ShipModel>,
    }
    Foe {
        hull: Vec<u32> = "hulls",
        speed: f32 = "speed",
        salvage: u32 = "count",
        #[serde(default)]
        from: u32 = "count",
        #[serde(default)]
        gun: Option<Turret>,
    }
    Sectors {
        belt: SectorKeys,
        picket: SectorKeys,
        moons: SectorKeys,
        #[serde(rename = "twin-stars")]
        twin_stars: SectorKeys,
        nebula: SectorKeys,
        convoy: SectorKeys,
        escort: SectorKeys,
        fortress: SectorKeys,
        serpent: SectorKeys,
        mothership: SectorKeys,
        twins: SectorKeys,
        warlord: SectorKeys,
    }
    SectorKeys {
        enemies: Vec<u32> = "act_counts",
        at_once: Vec<u32> = "squads",
        drones: Vec<u32> = "act_counts",
        rocks: u32 = "pile",
        #[serde(default)]
        goals: u32 = "pile",
    }
    Bosses {
        fortress: Boss,
        serpent: Boss,
        mothership: Boss,
        twins: Boss,
        warlord: Boss,
    }
    Boss {
        hull: u32 = "hull",
        part_hull: u32 = "hull",
        salvage: u32 = "count",
        points: u32 = "points",
        #[serde(default)]
        launch_every: f32 = "seconds",
        #[serde(default)]
        gun: Option<Turret>,
        main_gun: Turret,
    }
    ShipModel {
        name: String,
        about: String,
        hull: f32 = "scale",
        mass: f32 = "scale",
        opens_at: u32 = "count",
        components: Vec<String>,
    }
}

impl Sectors {
    /// The keys of one kind.
    pub fn of(&self, kind: SectorKind) -> &SectorKeys {
        match kind {
            SectorKind::Belt => &self.belt,
            SectorKind::Picket => &self.picket,
            SectorKind::Moons => &self.moons,
            SectorKind::TwinStars => &self.twin_stars,
            SectorKind::Nebula => &self.nebula,
            SectorKind::Convoy => &self.convoy,
            SectorKind::Escort => &self.escort,
            SectorKind::Fortress => &self.fortress,
            SectorKind::Serpent => &self.serpent,
            SectorKind::Mothership => &self.mothership,
            SectorKind::Twins => &self.twins,
            SectorKind::Warlord => &self.warlord,
        }
    }
}

impl Campaign {
    /// Each kind of enemy that has keys of its own, and those keys.
    pub fn foes(&self) -> [(Kind, &Foe); 14] {
        [
            (Kind::SAUCER, &self.saucer),
            (Kind::CARRIER, &self.carrier),
            (Kind::RAIDER, &self.raider),
            (Kind::DRONE, &self.drone),
            (const { Kind::new("lancer") }, &self.lancer),
            (const { Kind::new("bluffer") }, &self.bluffer),
            (const { Kind::new("bracket") }, &self.bracket),
            (const { Kind::new("minelayer") }, &self.minelayer),
            (const { Kind::new("spotter") }, &self.spotter),
            (const { Kind::new("artillery") }, &self.artillery),
            (const { Kind::new("warden") }, &self.warden),
            (const { Kind::new("mirror") }, &self.mirror),
            (const { Kind::new("hive") }, &self.hive),
            (Kind::RIVAL, &self.rival),
        ]
    }

    /// The keys of this kind of enemy, if it has keys of its own.
    pub fn foe(&self, kind: Kind) -> Option<&Foe> {
        (self.foes().into_iter()).find_map(|(own, keys)| (own == kind).then_some(keys))
    }
}

impl Rules {
    /// The campaign's own keys, in a game of it.
    pub fn campaign(&self) -> &Campaign {
        const PRESENT: &str = "the mode's own rules give them, and no file can take a key away";
        self.campaign.as_ref().expect(PRESENT)
    }

    /// The ships that a run can start with, and their keys, in the order in which they are opened.
    pub fn ship_models(&self) -> Vec<(&str, &ShipModel)> {
        let models = self.campaign.iter().flat_map(|campaign| &campaign.ship);
        let mut models: Vec<_> = models.map(|(key, model)| (key.as_str(), model)).collect();
        models.sort_by_key(|(_, model)| model.opens_at);
        models
    }

    /// Finds a component that fits no one slot, and a key that names one that is not there.
    pub(super) fn check_campaign(&mut self) -> Result<(), String> {
        if self.components.len() > MOST_COMPONENTS {
            return Err(format!("component: the limit is {MOST_COMPONENTS}"));
        }
        for (key, component) in &self.components {
            if component.slots().count() != 1 {
                let slots: Vec<_> = Slot::ALL.iter().map(|slot| slot.name()).collect();
                let (key, slots) = (clipped(key), slots.join(", "));
                return Err(format!(
                    "component.{key}: must have just one of the tables {slots}, harpoon"
                ));
            }
        }
        let Some(campaign) = &mut self.campaign else {
            return Ok(());
        };
        spell("component", &mut campaign.first_prize, &self.components)
            .map_err(|problem| format!("campaign.first_prize: {problem}"))?;
        for (key, ShipModel { components, .. }) in &mut campaign.ship {
            (components.iter_mut())
                .try_for_each(|name| spell("component", name, &self.components))
                .map_err(|problem| {
                    format!("campaign.ship.{}.components: {problem}", clipped(key))
                })?;
        }
        for (key, ShipModel { components, .. }) in &self.campaign().ship {
            let key = format!("campaign.ship.{}", clipped(key));
            self.check_slots(components)
                .map_err(|problem| format!("{key}.{problem}"))?;
            let has = |slot: &Slot| {
                components
                    .iter()
                    .any(|name| self.slot_of(name) == Some(*slot))
            };
            if let Some(slot) = Slot::ALL.iter().find(|slot| slot.is_needed() && !has(slot)) {
                return Err(format!("{key}.components: nothing fills the {slot} slot"));
            }
        }
        Ok(())
    }
}
