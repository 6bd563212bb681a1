//! The stages of the Dyson sphere, and the ships that they open.

use std::sync::LazyLock;

use deflection_catalogue::HELP;
use deflection_game::{Difficulty, Mode, rules::RuleSheet};

/// The finished sphere takes this many times the salvage that opens the last ship.
const FINISHED: u32 = 2;

/// The campaign's own rules at a difficulty.
pub fn usual_rules(difficulty: Difficulty) -> RuleSheet {
    RuleSheet::at(Mode::Campaign, difficulty)
}

/// A stage for each ship, and a last one for the finished sphere.
pub static STAGES: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let sheet = usual_rules(Difficulty::Normal);
    let models = sheet.rules().ship_models();
    let ships = (models.iter()).map(|(_, model)| (model.opens_at, Some(model.name.clone())));
    let finished = models
        .last()
        .map(|(_, last)| (FINISHED * last.opens_at, None));
    (ships.chain(finished).zip(&HELP.notes.sphere_stages))
        .map(|((salvage, ship), name)| Stage {
            name,
            salvage,
            ship,
        })
        .collect()
});

/// A stage of the sphere.
pub struct Stage {
    pub name: &'static str,
    /// What must have been brought home to reach it.
    pub salvage: u32,
    /// The name of the ship that it opens.
    pub ship: Option<String>,
}

/// The last stage that this much salvage reaches, and the next if there is one.
pub fn around(salvage: u32) -> (&'static Stage, Option<&'static Stage>) {
    let next = STAGES
        .partition_point(|stage| stage.salvage <= salvage)
        .max(1);
    (&STAGES[next - 1], STAGES.get(next))
}

/// How many stages this much salvage has built, with a share of the next.
pub fn built(salvage: f32) -> f32 {
    let share = |[from, to]: &[Stage; 2]| {
        let length = to.salvage.saturating_sub(from.salvage).max(1);
        ((salvage - from.salvage as f32) / length as f32).clamp(0.0, 1.0)
    };
    STAGES.array_windows().map(share).sum()
}

/// What more salvage will bring.
pub fn outlook(salvage: u32) -> String {
    let Some(next) = around(salvage).1 else {
        return "The sphere is finished".to_owned();
    };
    let more = next.salvage - salvage;
    match &next.ship {
        Some(ship) => format!("{more} more opens a new ship, the {ship}"),
        None => format!("{more} more finishes the sphere"),
    }
}

#[test]
fn each_ship_has_a_stage_and_the_sphere_grows_with_every_piece_of_salvage() {
    let ships = usual_rules(Difficulty::Normal).rules().ship_models().len();
    assert_eq!(STAGES.len(), ships + 1);
    assert_eq!(STAGES.len(), HELP.notes.sphere_stages.len());
    for (index, stage) in STAGES.iter().enumerate() {
        assert_eq!(built(stage.salvage as f32), index as f32);
        assert_eq!(around(stage.salvage).0.name, stage.name);
    }
    let finished = STAGES[ships].salvage;
    assert!((0..finished).all(|salvage| built(salvage as f32) < built(salvage as f32 + 1.0)));
    assert_eq!(built(u32::MAX as f32), super::dyson::FINISHED);
}
