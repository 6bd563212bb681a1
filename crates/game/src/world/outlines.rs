//! Makes rocks and craft collide by the outlines that they are drawn with.

use std::{collections::BTreeMap, f32::consts::TAU, sync::LazyLock};

use bevy::prelude::*;
use deflection_physics::{Body, Engine, Flying, FlyingItem, Intent, Outline};
use deflection_snapshot::{RegisterState, Save};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{AddToPhase, Class, Phase};
use crate::{Appearance, Kind};

/// The corners of a rock.
const CORNERS: usize = 11;

static SHAPES: LazyLock<BTreeMap<String, Vec<Vec<Vec2>>>> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/shapes.toml");
    toml::from_str(text).expect("the embedded shapes are valid")
});

/// The seed of a rock's outline. It comes from the rock's first course and not from its id, which
/// depends on how many shots a hidden ship has fired.
#[derive(Component, Debug, Clone, Copy, Save)]
pub(crate) struct RockSeed(pub u16);

impl RockSeed {
    fn of(rock: &FlyingItem) -> Self {
        let numbers = [rock.position(), rock.velocity()].map(<[f32; 2]>::from);
        let bits = numbers.as_flattened().iter().map(|it| it.to_bits());
        let mixed = bits.fold(0, |sum: u64, it| sum.rotate_left(16) ^ u64::from(it));
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed).random())
    }
}

/// Add it after every plugin that spawns a body.
pub(crate) fn plugin(app: &mut App) {
    app.register_component_state::<RockSeed>()
        .add_to_phase(Phase::Start, give_outlines)
        .add_to_phase(Phase::Arrive, give_outlines);
}

/// The corners of a rock of radius 1, and its spin in radians a second at this radius. The seed
/// decides both.
pub fn rock_shape(seed: u64, radius: f32) -> ([Vec2; CORNERS], f32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let dents = [
        rng.random_range(0..4_u32),
        rng.random_range(5..CORNERS as u32 - 1),
    ];
    let corners = std::array::from_fn(|corner| {
        let angle = TAU * (corner as f32 + rng.random_range(-0.3..0.3)) / CORNERS as f32;
        let reach = match dents.contains(&(corner as u32)) {
            true => 0.58..0.82,
            false => 0.92..1.12,
        };
        Vec2::from_angle(angle) * rng.random_range(reach)
    });
    let spin = rng.random_range(0.3..1.2) * if rng.random() { 1.0 } else { -1.0 };
    // Smaller pieces spin faster.
    (corners, spin * 30.0 / (radius + 10.0))
}

/// The first stroke of the shape that is named after a craft's appearance, or else its kind. A shape
/// whose first stroke is not its whole edge has another beside it, with `-edge` after its name.
fn edge(appearance: Appearance, kind: Kind) -> Option<&'static Vec<Vec2>> {
    let names = [appearance.name(), kind.name()].into_iter();
    let mut names = names.flat_map(|name| [format!("{name}-edge"), name.to_owned()]);
    names.find_map(|name| SHAPES.get(&name)?.first())
}

fn give_outlines(
    mut commands: Commands,
    bodies: Query<(Entity, &Body, &Class, &Appearance, &Kind, Flying), Without<Outline>>,
) {
    for (entity, body, class, appearance, kind, flying) in &bodies {
        let polygon =
            |corners: &[Vec2]| Outline::polygon(corners.iter().map(|it| it * body.radius));
        let outline = match class {
            Class::Rock => {
                let seed = RockSeed::of(&flying);
                let (corners, spin) = rock_shape(seed.0.into(), body.radius);
                let spin = (
                    Engine::new(0.0, spin.abs()),
                    Intent::new(spin.signum(), 0.0),
                );
                commands.entity(entity).insert((seed, spin));
                polygon(&corners)
            }
            Class::Craft => edge(*appearance, *kind).and_then(|corners| polygon(corners)),
            _ => None,
        };
        if let Some(outline) = outline {
            commands.entity(entity).insert(outline);
        }
    }
}
