//! One torpedo of each of Hunter's waves, in an empty arena, against the autopilot.

use deflection_game::{Steered, scenario::Torpedo};
use deflection_guidance::Law;

use super::{Figure, ends, setups};
use crate::prelude::*;

/// Each pilot, and the rules that make it.
const PILOTS: [(&str, &str); 3] = [
    (
        "still",
        "autopilot.evades = false\nautopilot.shoots = false",
    ),
    ("evades", "autopilot.shoots = false\ndecoy.stock = 0"),
    ("armed", ""),
];
/// How far from the ship the launch is.
const DISTANCE: std::ops::Range<f32> = 300.0..600.0;

pub(super) fn study(seed: u64, cases: usize) -> Result<Vec<Figure>, LoadError> {
    let usual = setups::torpedo_duel("")?;
    let (rules, mut figures) = (usual.rules(), Vec::new());
    for (law, share) in rules.hunter.laws.iter().zip(&rules.hunter.turn) {
        let turn_rate = rules.torpedo.turn_rate * share;
        for (pilot, own) in PILOTS {
            let keys = format!("{own}\ntorpedo.turn_rate = {turn_rate}");
            let setup = setups::torpedo_duel(&keys)?;
            let duels =
                trials::seeded(law.0.name(), seed, cases, |rng| escapes(&setup, law.0, rng));
            let count = duels.into_iter().filter(|escaped| *escaped).count();
            figures.push(Figure {
                test: "escaped",
                enemy: format!("{} at {turn_rate:.0}°/s", law.0),
                pilot,
                cases,
                count,
            });
        }
    }
    Ok(figures)
}

fn escapes(setup: &Setup, law: Law, rng: &mut TrialRng) -> bool {
    let (mut setup, torus) = (setup.clone().piloted_by(Pilot::Auto), setup.rules().torus());
    // A place that is nearer across an edge is drawn again.
    let position = loop {
        let offset = trials::any_way(DISTANCE, rng);
        if torus.shortest(offset) == offset {
            break torus.centre() + offset;
        }
    };
    let inward = torus.delta(position, torus.centre());
    setup.scenario.torpedoes = vec![Torpedo {
        position: position.as_dvec2(),
        velocity: Vec2::ZERO,
        heading: inward.to_angle().to_degrees(),
        steered: Steered::Law(law),
    }];

    let mut game = Game::new(&setup);
    loop {
        game.step(&Inputs::default());
        let events = game.take_events();
        // A torpedo's life is finite, so the loop ends.
        if events.iter().any(|stamped| ends(stamped, Kind::TORPEDO)) {
            return !events.iter().any(|stamped| ends(stamped, Kind::SHIP));
        }
    }
}
