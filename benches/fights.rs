//! The campaign's busiest fights, for four players.

use deflection_game::run::SectorKind;

/// The guns that put the most shots in flight, the costliest aimers and laws, and the busiest defences.
const SHIPS: [&str; 4] = [
    "'repeater', 'sweep-turret', 'predictive-torpedoes', 'lead-marker', 'point-defence'",
    "'scatter', 'deadeye-turret', 'pn3d-torpedoes', 'plotter', 'jammer'",
    "'beam', 'deadeye-turret', 'mines', 'radar', 'decoys'",
    "'scatter', 'sweep-turret', 'harpoon', 'lead-marker', 'shield'",
];
/// Ten mods for each, as a ship has in the last act, from the families that make the most bodies.
const MODS: [&str; 4] = [
    "'wingman', 'press-gang', 'retort', 'squadron', 'bomber-wing', 'heavy-rounds', 'needle', 'twist-the-knife', 'hair-trigger', 'second-opinion'",
    "'fools-gold', 'small-change', 'ricochet', 'turncoat', 'gold-rush', 'counter-battery', 'stowaway', 'warhead', 'time-on-target', 'litter'",
    "'attraction', 'pothole', 'slingshot', 'sinkhole', 'event-horizon', 'sling', 'moonlets', 'shrapnel', 'belt', 'avalanche'",
    "'parting-gift', 'false-ghost', 'poltergeist', 'vanishing-act', 'haunting', 'prism', 'wide-ring', 'shock-ring', 'return-to-sender', 'chain-letter'",
];

/// Four autopilots at the highest threat, as late in a run as the sector can come. The hulls last on both sides.
pub fn fight(kind: SectorKind) -> String {
    let ship = |(components, mods)| {
        format!(
            "[[player]]\npilot = 'auto'\n[[run.ship]]\ncomponents = [{components}]\nmods = [{mods}]"
        )
    };
    let ships = Vec::from_iter(SHIPS.into_iter().zip(MODS).map(ship));
    let hulls = if kind.is_boss() {
        format!("campaign.boss.{kind} = {{ hull = 1000, part_hull = 1000 }}")
    } else {
        format!("campaign.sector.{kind}.enemies = [100]")
    };
    format!(
        "mode = 'campaign'\nwaves = true\ndifficulty = 'hard'\nrules = {{ ship.hull = 1000, {hulls} }}
        [run]\nsector = {}\nroute = {{ kind = '{kind}', threat = 3 }}\n{}",
        kind.numbers().last().unwrap_or(1),
        ships.join("\n"),
    )
}
